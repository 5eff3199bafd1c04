"""Reads a file of many positions as it arrives: one a line, a field a line, or a spreadsheet's rows."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, dropwhile, islice, takewhile
from typing import NamedTuple

from casino._core import MAX_TEXT
from casino.app import inputs
from casino.files import textfile

# A course save, a saved game or a header shows what it is within this many lines.
_OPENING_LINES = 30
_LABEL = re.compile(r"\b([a-z]+)\s*:")
_FIELD_WORD = re.compile(rf"\W*({'|'.join(inputs.FIELDS)})\b", re.I)
_POSITION_HEADING = re.compile(r"(\w+ )?(position|endgame|hand)s?( \w+)?:?")
# A comment, a ruled line or an empty one, perhaps as a spreadsheet saves it.
_BLANK = re.compile("""[-=\\s,;"'\x1a\u200b-\u200f\u2018-\u201f\ufeff]*(#|$)""")


class Entry(NamedTuple):
    """One position's text, not yet read, with the number of its first line and any scores that came with it."""

    line: int
    text: str
    scores: inputs.Scores | None = None


def read_entries(source: str, note: Callable[[str], None]) -> Iterator[Entry | None]:
    """Each entry, and `None` wherever the source has no more to give for now. `note` is told what is assumed.

    A course save or a saved game is a batch of one.
    """
    lines = dropwhile(lambda line: line is None, textfile.read_lines_and_pauses(source))
    opening = list(islice(iter(lines.__next__, None), _OPENING_LINES))
    if inputs.is_document("\n".join(opening)):
        pieces = (f"{line}\n" for line in chain(opening, lines) if line is not None)
        name = textfile.name_of(source)
        given = inputs.read(textfile.joined(pieces, name, textfile.MAX_FILE), name=name)
        for each in given.notes:
            note(each)
        yield Entry(1, str(given.position), given.scores)
        return
    header = _Header.find(opening)
    skipped = header.line if header else 0
    pause = [None] * (len(opening) < _OPENING_LINES)
    rows = _numbered(chain(opening[skipped:], pause, lines), skipped + 1)
    if header:
        if header.ignored:
            note(f"These columns are ignored: {', '.join(header.ignored)}.")
        rows = (row and header.read(row) for row in rows)
    yield from _joined(rows)


def _numbered(lines: Iterable[str | None], first: int) -> Iterator[Entry | None]:
    numbers = count(first)
    for line in lines:
        entry = None if line is None else Entry(next(numbers), line)
        if entry is None or len(entry.text) > MAX_TEXT or not _BLANK.match(entry.text):
            yield entry


def _labels(line: str) -> set[str]:
    return set(_LABEL.findall(unicodedata.normalize("NFKC", line).partition("#")[0].lower()))


class _Header(NamedTuple):
    """A spreadsheet's header row. A column may hold whole positions, one field of them, or their scores."""

    line: int
    delimiter: str
    columns: list[str]

    @classmethod
    def find(cls, opening: list[str]) -> _Header | None:
        """The last line above the first position, if it reads as headings. Any above it are a title."""
        above = takewhile(lambda line: _BLANK.match(line) or not re.search(r"/|:.*\w", line), opening)
        for number, text, _ in reversed(list(filter(None, _numbered(above, 1)))):
            delimiter = max("\t,;", key=text.count)
            columns = [cell.strip(' :"').lower() for cell in text.split(delimiter)]
            named = list(filter(None, columns))
            if (len(named) > 1 and not re.search(r"\b\d", text)) or any(map(_POSITION_HEADING.fullmatch, named)):
                return cls(number, delimiter, columns)
        return None

    @property
    def ignored(self) -> list[str]:
        known = ("", "scores", *inputs.FIELDS)
        return [name for name in self.columns if name not in known and not _POSITION_HEADING.fullmatch(name)]

    def read(self, row: Entry) -> Entry:
        """The row in the notation. If no cell gives a field, it is left as it is, to be refused."""
        cells = next(csv.reader([row.text], delimiter=self.delimiter, skipinitialspace=True))
        text, scores = "", None
        for cell, column in zip(cells, chain(self.columns, [""] * len(cells)), strict=False):
            if _FIELD_WORD.match(cell) and ":" in cell:
                text += f"; {cell}"
            elif column in inputs.FIELDS and cell:
                text += f"; {column}: {cell}"
            elif column == "scores":
                scores = cell.strip() or None
            elif not column and text:  # A comma that was not quoted has cut a field in two.
                text += f" {cell}"
        return Entry(row.line, text or row.text, scores)


def _joined(rows: Iterable[Entry | None]) -> Iterator[Entry | None]:
    """Makes one entry of the lines of each position. Only a line with hands and more is answered without the next."""
    held: list[tuple[Entry, set[str]]] = []

    def release(lines: int) -> Entry:
        entries = [entry for entry, _ in held[:lines]]
        del held[:lines]
        if lines == 1:
            return entries[0]
        return entries[0]._replace(text="; ".join(entry.text.partition("#")[0] for entry in entries))

    for row in rows:
        if row is None:
            if held and (_is_whole(held[0][1]) or not held[0][1]):
                yield release(len(held))
            yield None
            continue
        labels = _labels(row.text)
        while held and not _continues(held, row, labels):
            yield release(_length(held, row))
        held.append((row, labels))
    if held:
        yield release(len(held))


def _is_whole(labels: set[str]) -> bool:
    return "hands" in labels and len(labels) > 1


def _continues(held: list[tuple[Entry, set[str]]], row: Entry, labels: set[str]) -> bool:
    """Whether the row is more of the same position. A mistyped field is, so that no part of a position is solved."""
    first = held[0][1]
    if _is_whole(labels) or not first & inputs.FIELDS.keys() or any(labels & seen for _, seen in held):
        return False
    if _is_whole(first):
        return bool(labels) and labels <= inputs.FIELDS.keys()
    is_within = len(held) > 1 and row.line == held[-1][0].line + 1
    return len(held) < len(inputs.FIELDS) and bool(labels or is_within or _FIELD_WORD.match(row.text))


def _length(held: list[tuple[Entry, set[str]]], following: Entry) -> int:
    """How many of the held lines are one position. Those after its last empty line go with the line that follows."""
    for length in range(len(held), 0, -1):
        if following.line > held[length - 1][0].line + 1:
            return length
        following, labels = held[length - 1]
        if "hands" in labels:
            break
    return len(held)
