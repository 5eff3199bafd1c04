"""Files give the same text however they were saved."""

import io
import sys

import pytest
from casino import NotationError
from casino._core import MAX_TEXT
from casino.files import textfile

TEXT = "hands: 4♦ 8♣ / 2S 9H\n# 🂡\n\ntable: 8D\n"
ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be"]


class Pipe(io.RawIOBase):
    """Standard input that arrives in the given pieces."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)
        self.buffer = io.BufferedReader(self)

    def readable(self):
        return True

    def readinto(self, space):
        piece = next(self.pieces, b"")
        space[: len(piece)] = piece
        return len(piece)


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


def test_a_pause_is_told_without_waiting_for_more_input(monkeypatch):
    pipe = Pipe([b"a\nb\nc", b"c\n"])
    monkeypatch.setattr(sys, "stdin", pipe)
    assert list(iter(textfile.read_lines_and_pauses("-").__next__, None)) == ["a", "b"]
    assert list(pipe.pieces) == [b"c\n"]


def test_input_that_keeps_up_has_no_pause(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a line\n" * 10_000)))
    assert list(textfile.read_lines_and_pauses("-")).index(None) == 10_000


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["1\n", "hands:4♦/2♠", "hands: ♠4 ♠5 ♠6 ♠7/♥2 ♥3 ♥4 ♥5"])
def test_short_texts_and_suit_symbols_need_no_mark(file, encoding, text):
    assert textfile.read_text(file(text.encode(encoding))) == text


@pytest.mark.parametrize(("encoding", "last"), [("utf-8", "4♦\n"), ("cp1252", "4D\xa08C\n")])
@pytest.mark.parametrize("length", [16_381, 16_382, 50_000])
def test_the_first_character_past_ascii_may_come_late(file, encoding, last, length):
    text = "\n" * length + last
    assert textfile.read_text(file(text.encode(encoding))) == text


@pytest.mark.parametrize(
    "data", [b"PK\x03\x04" + bytes(range(256)), *map(TEXT.encode, ["utf-32", "utf-32-le", "utf-32-be"])]
)
def test_what_is_not_text_is_refused(file, data):
    with pytest.raises(NotationError, match=r"saved\.txt is not text in UTF-8, UTF-16 or Windows-1252"):
        textfile.read_text(file(data))
