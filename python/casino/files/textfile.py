"""Turns users' files and standard input into text, however they were saved.

UTF-8, UTF-16 and UTF-32 are read with or without a byte-order mark, and bytes that are not UTF-8 as Windows-1252.
CRLF and CR become LF. A source is a path, or the string "-" for standard input.
"""

from __future__ import annotations

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, groupby
from typing import cast

from casino._core import MAX_TEXT
from casino.errors import NotationError

Source = str | os.PathLike[str]
STDIN = "-"

_BLOCK = 16_384
# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_MARKS = {"\ufeff".encode(encoding): encoding for encoding in (*_WIDE_ENCODINGS, "utf-8")}


def name_of(source: Source) -> str:
    """What a message calls the source."""
    return "standard input" if source == STDIN else os.fspath(source)


def read_text(source: Source, *, limit: int = MAX_TEXT) -> str:
    """The whole text. Raises `NotationError` as soon as it passes `limit` characters, and `OSError` as `open` does."""
    text = ""
    for block, _ in _blocks(source):
        text += block
        if len(text) > limit:
            raise NotationError(f"{name_of(source)} is too long: the limit is {limit:,} characters")
    return text


def decode(data: bytes) -> str:
    """The text of a file that is already in memory."""
    return "".join(block for block, _ in _decoded(io.BytesIO(data)))


def read_lines(source: Source) -> Iterator[str]:
    """Each line as soon as it is complete, without its end, in constant memory.

    A line longer than `MAX_TEXT` is cut to one character more than that, so that the notation still refuses it.
    """
    return chain.from_iterable(read_bursts(source))


def read_bursts(source: Source) -> Iterator[Iterator[str]]:
    """The lines of `read_lines`, in runs that end wherever the source has no more to give for now.

    A reader that looks ahead can finish with one run before it waits for the next, so a slow pipe gets its answers.
    """
    for has_lines, run in groupby(_lines_and_pauses(source), key=lambda line: line is not None):
        if has_lines:
            yield cast(Iterator[str], run)


def _lines_and_pauses(source: Source) -> Iterator[str | None]:
    partial = ""
    for block, is_full in _blocks(source):
        *lines, partial = (line[: MAX_TEXT + 1] for line in (partial + block).split("\n"))
        yield from lines
        if not is_full:
            yield None
    if partial:
        yield partial


def _blocks(source: Source) -> Iterator[tuple[str, bool]]:
    with _open(source) as stream:
        yield from _decoded(stream)


def _decoded(stream: io.BufferedIOBase) -> Iterator[tuple[str, bool]]:
    """The text in the pieces in which it arrives, each with whether it filled a block."""
    data = more = stream.read1(_BLOCK)
    while more and any(mark.startswith(data) and mark != data for mark in _MARKS):
        data += (more := stream.read1(_BLOCK))
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    encoding = _MARKS.get(mark) or _guess_encoding(data)
    errors = "casino.windows" if encoding == "utf-8" else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    while data:
        yield decoder.decode(data.removeprefix(mark)), len(data) >= _BLOCK
        data, mark = stream.read1(_BLOCK), b""
    yield decoder.decode(b"", final=True), False


def _open(source: Source) -> AbstractContextManager[io.BufferedIOBase]:
    if source != STDIN:
        return open(source, "rb")
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return nullcontext(cast(io.BufferedIOBase, sys.stdin.buffer))


def _guess_encoding(start: bytes) -> str:
    """The encoding of text with no mark. Ours starts with a Latin character, whose zero bytes show its width."""
    zeros = [byte == 0 for byte in start[:4]]
    for encoding in _WIDE_ENCODINGS:
        pattern = [byte == 0 for byte in "a".encode(encoding)]
        if zeros[: len(pattern)] == pattern:
            return encoding
    return "utf-8"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Older Windows programs save non-breaking spaces and curly quotes in this encoding."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("casino.windows", _as_windows_1252)
