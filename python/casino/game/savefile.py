"""The format of a saved game, as docs/playing.md gives it. `casino.game` checks the deals and moves by replay.

Every later release has to read each version.
"""

from __future__ import annotations

import json
from pathlib import Path

import msgspec
from msgspec import UNSET, Struct, UnsetType

from casino.errors import NotationError, SavedGameError
from casino.files import structs, textfile

FORMAT = "casino-game"
VERSION = 2
MAX_CHARACTERS = textfile.MAX_FILE
MAX_NESTING = 16

_TOO_DEEP = f"it is nested deeper than the limit of {MAX_NESTING} levels"


class _Header(Struct):
    version: int


class SavedRound(Struct):
    deal: str
    moves: list[str]


class SavedGame(Struct, kw_only=True):
    players: int
    rules: str
    seed: int
    seats: list[str] | None = None
    names: list[str | None] | UnsetType = UNSET
    guests: list[int] | UnsetType = UNSET
    is_replay: bool | UnsetType = UNSET
    start: str | None = None
    scores: list[int] | None = None
    rounds: list[SavedRound]


def encode(saved: SavedGame) -> str:
    """The file's text: indented JSON, a move a line."""
    text = json.dumps({"format": FORMAT, "version": VERSION, **msgspec.to_builtins(saved)}, indent=2) + "\n"
    if len(text) > MAX_CHARACTERS:
        raise SavedGameError(f"the game is too long to save: the limit is {MAX_CHARACTERS:,} characters")
    return text


def read(path: Path) -> str:
    """A file's text, however an editor saved it."""
    try:
        return textfile.read_text(path, limit=MAX_CHARACTERS)
    except NotationError as error:
        raise SavedGameError(f"the saved game {error}") from None


def decode(text: str) -> SavedGame:
    """What a file's text holds. A `ValueError` gives the cause, and calls the file "it"."""
    fields = _parse(text.replace("\N{NO-BREAK SPACE}", " "))  # Mail and web pages indent with these.
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise SavedGameError(f'it is not a saved game of Casino, which has "format": "{FORMAT}"')
    version = structs.convert(fields, _Header).version
    if version > VERSION:
        raise SavedGameError(f"it is in format version {structs.shown(version)}, which needs a newer release of Casino")
    if version < 1:
        raise SavedGameError(f"there is no format version {structs.shown(version)}")
    saved = structs.convert(fields, SavedGame)
    if not saved.rounds:
        raise SavedGameError('"rounds" is empty')
    return saved


def _parse(text: str) -> object:
    """By `json`, since msgspec gives no line and column."""
    if not text.strip():
        raise SavedGameError("it is empty")
    try:
        value = json.loads(text, parse_int=_integer)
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


def _integer(digits: str) -> int:
    if len(digits) > 100:  # Python reads long numbers in quadratic time.
        raise SavedGameError(f"it has a number of {len(digits):,} digits")
    return int(digits)
