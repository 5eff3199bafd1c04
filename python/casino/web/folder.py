"""The games and the records in the data folder. A file's id is its name without the suffix."""

from __future__ import annotations

import threading
from pathlib import Path

from starlette.exceptions import HTTPException

from casino.app import saves
from casino.app.saves import GAMES as GAMES
from casino.app.saves import RECORDS as RECORDS
from casino.files.atomic import write_atomically

_locks: dict[Path, threading.Lock] = {}


def paths(*patterns: str) -> list[Path]:
    """Those of the `GAMES` or the `RECORDS`, the last saved first."""
    return [path for path in saves.saved(*patterns) if not path.is_symlink()]  # A link could lead out of the folder.


def find(id: str, *patterns: str) -> Path:
    """The id is looked up among the files, and never made into a path."""
    path = next((path for path in paths(*patterns) if path.stem == id), None)
    if path is None:
        raise HTTPException(404, "There is no such game in the data folder.")
    return path


def locked(path: Path) -> threading.Lock:
    """What a request holds while it reads a file in order to change it."""
    return _locks.setdefault(path, threading.Lock())


def add_record(text: str) -> str:
    """Keeps a new record, and gives its id."""
    path = saves.new_path(RECORDS)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text, replace=False)
    return path.stem
