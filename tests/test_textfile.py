"""Files give the same text however they were saved."""

import io
import sys

import pytest
from casino import NotationError
from casino._core import MAX_TEXT
from casino.files import textfile

TEXT = "hands: 4♦ 8♣ / 2S 9H\n# 🂡\n\ntable: 8D\n"
ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


class Pipe:
    """Standard input that arrives in the given pieces."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)
        self.buffer = self

    def read1(self, _size):
        return next(self.pieces, b"")


@pytest.fixture
def file(tmp_path):
    def save(data):
        path = tmp_path / "saved.txt"
        path.write_bytes(data)
        return path

    return save


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(file, encoding, mark, line_end):
    path = file((mark + TEXT.replace("\n", line_end)).encode(encoding))
    assert textfile.read_text(path) == TEXT
    assert list(textfile.read_lines(path)) == TEXT.splitlines()


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_input_that_arrives_a_byte_at_a_time(monkeypatch, encoding):
    data = ("\ufeff" + TEXT.replace("\n", "\r\n")).encode(encoding)
    monkeypatch.setattr(sys, "stdin", Pipe(bytes([byte]) for byte in data))
    assert textfile.read_text("-") == TEXT


def test_what_is_not_utf8_is_read_as_windows_1252(file):
    assert textfile.read_text(file("“4D\xa08C” # café".encode("cp1252"))) == "“4D\xa08C” # café"


def test_a_cut_off_character_is_marked_and_not_dropped(file):
    assert textfile.read_text(file("\ufeff10D".encode("utf-16-le")[:-1])) == "10\ufffd"


@pytest.mark.parametrize(("data", "lines"), [(b"", []), (b"\xef\xbb\xbf", []), (b"a", ["a"]), (b"a\r", ["a"])])
def test_the_shortest_files(file, data, lines):
    assert list(textfile.read_lines(file(data))) == lines


def test_endless_input_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(sys, "stdin", Pipe(iter(lambda: b"x" * 1000, None)))
    with pytest.raises(NotationError, match=r"standard input is too long.*5,000"):
        textfile.read_text("-", limit=5000)


def test_an_overlong_line_is_cut_but_stays_too_long(file):
    lines = list(textfile.read_lines(file(b"x" * 3 * MAX_TEXT + b"\nnext")))
    assert lines == ["x" * (MAX_TEXT + 1), "next"]


def test_a_burst_ends_without_waiting_for_more_input(monkeypatch):
    pipe = Pipe([b"a\nb\nc", b"c\n"])
    monkeypatch.setattr(sys, "stdin", pipe)
    assert list(next(textfile.read_bursts("-"))) == ["a", "b"]
    assert list(pipe.pieces) == [b"c\n"]


def test_input_that_keeps_up_is_one_burst(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a line\n" * 10_000)))
    assert [len(list(burst)) for burst in textfile.read_bursts("-")] == [10_000]
