"""Turns users' files and standard input into text, however they were saved.

UTF-8 and UTF-16 are read with or without a byte-order mark, and so is Windows-1252. CRLF and CR become LF.
A source is a path, or the string "-" for standard input.
"""

from __future__ import annotations

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import cast

from casino._core import MAX_TEXT
from casino.errors import NotationError

Source = str | os.PathLike[str]
STDIN = "-"
MAX_FILE = 16_000_000
"""The most characters in a file that may be a whole game."""

_BLOCK = 16_384
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def name_of(source: Source) -> str:
    """What a message calls the source."""
    return "standard input" if source == STDIN else os.fspath(source)


def read_text(source: Source, *, limit: int = MAX_TEXT) -> str:
    """The whole text. Raises `NotationError` as soon as it passes `limit` characters, and `OSError` as `open` does."""
    return joined((block for block, _ in _blocks(source)), name_of(source), limit)


def joined(pieces: Iterable[str], name: str, limit: int) -> str:
    """The pieces as one text, which a message calls `name` if it passes `limit` characters."""
    text = ""
    for piece in pieces:
        text += piece
        if len(text) > limit:
            raise NotationError(f"{name} is too long: the limit is {limit:,} characters")
    return text


def decode(data: bytes) -> str:
    """The text of a file that is already in memory."""
    return "".join(block for block, _ in _decoded(io.BytesIO(data), "that file"))


def read_lines(source: Source) -> Iterator[str]:
    """Each line as soon as it is complete, without its end, in constant memory.

    A line longer than `MAX_TEXT` is cut to one character more than that, so that the notation still refuses it.
    """
    return (line for line in read_lines_and_pauses(source) if line is not None)


def read_lines_and_pauses(source: Source) -> Iterator[str | None]:
    """The lines of `read_lines`, and `None` wherever the source has no more to give for now.

    A reader that looks ahead can finish its work there before it waits, so a slow pipe gets its answers.
    """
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
        yield from _decoded(stream, name_of(source))


def _open(source: Source) -> AbstractContextManager[io.BufferedIOBase]:
    if source != STDIN:
        if os.path.isdir(source):  # Windows would say only that permission is denied.
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(source))
        return open(source, "rb")
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return nullcontext(cast(io.BufferedIOBase, sys.stdin.buffer))


def _decoded(stream: io.BufferedIOBase, name: str) -> Iterator[tuple[str, bool]]:
    """The text in the pieces in which it arrives, each with whether it filled a block.

    ASCII is read as UTF-8, and the first block that is not ASCII decides the encoding of the rest.
    """
    decoder, newlines = None, io.IncrementalNewlineDecoder(None, translate=True)
    while data := stream.read1(_BLOCK):
        if decoder is None and (0 in data or not data.isascii()):
            if b"\n" not in data[-2:]:  # Half a character would mislead.
                data += stream.readline(_BLOCK)
            decoder = codecs.getincrementaldecoder(_encoding(data, name))("replace")
        yield newlines.decode(decoder.decode(data) if decoder else data.decode()), len(data) >= _BLOCK
    yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True), False


def _encoding(data: bytes, name: str) -> str:
    import chardet  # It takes longer to load than most commands take to run.

    # chardet calls unmarked UTF-16 binary if it is very short, or thick with suit symbols, whose bytes are all ASCII.
    unmarked: dict[tuple[bool, ...], str] = {(True, False, True): "utf-16-be", (False, True, False): "utf-16-le"}
    found = chardet.detect(data, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    if encoding := found or unmarked.get(tuple(byte == 0 for byte in data[:3])):
        return encoding
    raise NotationError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252")
