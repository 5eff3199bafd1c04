"""The format of a saved game, as docs/playing.md gives it. `casino.game` checks the deals and moves by replay.

Every later release has to read each version. A game is written in the lowest that can hold it, so that as many releases
as possible can open it.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from casino.errors import NotationError, SavedGameError
from casino.files import textfile

FORMAT = "casino-game"
VERSION = 2
MAX_CHARACTERS = 16_000_000
MAX_NESTING = 16

_T = TypeVar("_T")
_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
_TOO_DEEP = f"it is nested deeper than the limit of {MAX_NESTING} levels"


class SavedRound(NamedTuple):
    deal: str
    moves: list[str]


class Record(NamedTuple):
    players: int
    rules: str
    seed: int
    seats: list[str] | None
    start: str | None
    scores: list[int] | None
    rounds: list[SavedRound]


def encode(record: Record) -> str:
    """The file for a record: indented JSON, a move a line."""
    rounds = [each._asdict() for each in record.rounds]
    fields = {"format": FORMAT, "version": VERSION, **record._asdict(), "rounds": rounds}
    if record.start is None and record.scores is None:
        fields["version"] = 1
        del fields["start"], fields["scores"]
    text = json.dumps(fields, indent=2) + "\n"
    if len(text) > MAX_CHARACTERS:
        raise SavedGameError(f"the game is too long to save: the limit is {MAX_CHARACTERS:,} characters")
    return text


def read(path: Path) -> str:
    """A file's text, however an editor saved it."""
    try:
        return textfile.read_text(path, limit=MAX_CHARACTERS)
    except NotationError as error:
        raise SavedGameError(f"the saved game {error}") from None


def decode(text: str) -> Record:
    """The record in a file's text. An error's message gives the cause, and calls the file "it"."""
    fields = _parse(text.replace("\N{NO-BREAK SPACE}", " "))  # Mail and web pages indent with these.
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise SavedGameError(f'it is not a saved game of Casino, which has "format": "{FORMAT}"')
    version = _field(fields, "version", int)
    if version > VERSION:
        raise SavedGameError(f"it is in format version {shown(version)}, which needs a newer release of Casino")
    if version < 1:
        raise SavedGameError(f"there is no format version {shown(version)}")
    rounds = [_round(each, number) for number, each in enumerate(_items(fields, "rounds", dict), 1)]
    if not rounds:
        raise SavedGameError('"rounds" is empty')
    seats = None if fields.get("seats") is None else _items(fields, "seats", str)
    start = None if version < 2 or fields.get("start") is None else _field(fields, "start", str)
    scores = None if version < 2 or fields.get("scores") is None else _items(fields, "scores", int)
    players, seed = _field(fields, "players", int), _field(fields, "seed", int)
    return Record(players, _field(fields, "rules", str), seed, seats, start, scores, rounds)


def shown(value: object) -> str:
    """A value from a file, made fit for a message: as JSON, so with no control characters, and cut short."""
    text = json.dumps(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _parse(text: str) -> object:
    if not text.strip():
        raise SavedGameError("it is empty")
    try:
        value = json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except RecursionError:
        raise SavedGameError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise SavedGameError(_why_not_json(text.strip(), error)) from None
    level = [value]
    for _ in range(MAX_NESTING):
        level = [item for each in level for item in _inside(each) if isinstance(item, list | dict)]
    if level:
        raise SavedGameError(_TOO_DEEP)
    return value


def _why_not_json(text: str, error: json.JSONDecodeError) -> str:
    if not text.startswith("{"):
        return "it is not a saved game of Casino, which is a JSON object"
    if error.pos >= len(error.doc.rstrip()) or ("\n" not in error.doc[error.pos :] and not text.endswith("}")):
        return f"it is truncated: it stops short at line {error.lineno}"
    return f"it is damaged at line {error.lineno}, column {error.colno}, which is not valid JSON ({error.msg})"


def _inside(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = {}
    for key, value in pairs:
        if key in fields:
            raise SavedGameError(f"{shown(key)} is given twice")
        fields[key] = value
    return fields


def _integer(digits: str) -> int:
    if len(digits) > 100:  # Python reads long numbers in quadratic time.
        raise SavedGameError(f"it has a number of {len(digits):,} digits")
    return int(digits)


def _round(fields: dict[str, Any], number: int) -> SavedRound:
    try:
        return SavedRound(_field(fields, "deal", str), _items(fields, "moves", str))
    except SavedGameError as error:
        raise SavedGameError(f"round {number}: {error}") from None


def _field(fields: dict[str, Any], key: str, kind: type[_T]) -> _T:
    if key not in fields:
        raise SavedGameError(f'"{key}" is missing')
    return _checked(fields[key], f'"{key}"', kind)


def _items(fields: dict[str, Any], key: str, kind: type[_T]) -> list[_T]:
    return [_checked(item, f'item {n} of "{key}"', kind) for n, item in enumerate(_field(fields, key, list), 1)]


def _checked(value: object, name: str, kind: type[_T]) -> _T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise SavedGameError(f"{name} must be {_KINDS[kind]}, not {shown(value)}")
    return value
