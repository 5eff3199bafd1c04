"""Where games are kept, and how one is never written over another."""

from __future__ import annotations

import contextlib
import os
import secrets
import time
from pathlib import Path

import platformdirs

from casino.errors import SavedGameError
from casino.files.atomic import write_atomically
from casino.game import Game, decode, encode, savefile

GAMES, RECORDS = "game-*.json", "record-*.txt"
"""The names of the data folder's files."""


def data_folder() -> Path:
    """The folder for games that are given no file of their own."""
    return Path(os.environ.get("CASINO_DATA_DIR") or platformdirs.user_data_path("casino-cards", appauthor=False))


def note_first_run() -> bool:
    """Whether this user has never played before. It is true only once."""
    marker = data_folder() / "introduced"
    is_first = not os.path.exists(marker)
    if is_first:
        with contextlib.suppress(OSError):  # The worst that follows is a second introduction.
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch()
    return is_first


def new_path(pattern: str) -> Path:
    """A name in the data folder for one more of the `GAMES` or `RECORDS`."""
    return _unused(data_folder() / pattern.replace("*", time.strftime("%Y%m%d-%H%M%S")))


def saved(*patterns: str) -> list[Path]:
    """The `GAMES` or `RECORDS` in the data folder, the last saved first."""
    times = {}
    for path in (path for pattern in patterns for path in data_folder().glob(pattern)):
        with contextlib.suppress(FileNotFoundError):  # It has just been deleted, or is a link to nothing.
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def latest_unfinished() -> Path:
    """The unfinished game in the data folder that was saved last, of those with no guests.

    A damaged file is reported, never passed over.
    """
    for path in saved(GAMES):
        game = Game.load(path)
        if not (game.is_over or game.guests):
            return path
    raise SavedGameError(f"there is no unfinished game in {data_folder()}; for one saved elsewhere, name its file")


class SaveFile:
    """The file that one game is saved to, again and again.

    Before each save it checks that nobody else has written there. If somebody has, such as a second `casino play` on
    the same game, it moves to a new file, so that both games survive. Unlike a lock, this leaves nothing behind.
    A game with nothing new writes nothing, so a window that was left open never passes for the latest game.
    """

    def __init__(self, path: Path, found: str | None = None, *, saved: str | None = None) -> None:
        self.path = path
        self._has_failed = False
        self._found = found  # The file's text when it was last read or written.
        self._saved = saved  # The game as it was then, which differs if an editor has laid the file out anew.

    @classmethod
    def create(cls, path: Path | None) -> SaveFile:
        """A place for a new game: a new file in the data folder, or `path` if nothing is there to lose."""
        if path is None:
            return cls(new_path(GAMES))
        if not os.path.exists(path):
            return cls(path)
        if not path.is_file():
            raise SavedGameError(f"cannot save to {path}: it is not an ordinary file")
        if found := savefile.read(path):
            try:
                is_over = decode(found, name=str(path)).is_over
            except SavedGameError as error:
                raise SavedGameError(f"{error}. It is left as it is: save to another file") from None
            has = "a finished game:" if is_over else "an unfinished game: continue it with --resume, or"
            raise SavedGameError(f"{path} has {has} save to another file")
        return cls(path, found)

    @classmethod
    def resume(cls, path: Path) -> tuple[Game, SaveFile]:
        """The game in a file, and that file to go on saving it to."""
        found = savefile.read(path)
        game = decode(found, name=str(path))
        return game, cls(path, found, saved=encode(game))

    @property
    def is_current(self) -> bool:
        """Whether the last save worked, and its file is still there."""
        return not self._has_failed and os.path.exists(self.path)

    @property
    def is_stale(self) -> bool:
        """Whether something else has written to the file since it was last read or written here."""
        return self._read() not in (None, self._found)

    def write(self, game: Game) -> str | None:
        """Saves the game. What goes wrong is returned as a warning, since play can go on without a save."""
        warning = None
        try:
            text = encode(game)
            if text != self._saved:
                if self.is_stale and self._read() != text:
                    taken, self.path = self.path, _unused(self.path)
                    warning = f"Something else has changed {taken}, so this game is now saved to {self.path}."
                self.path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self.path, text)
                self._found = self._saved = text
        except (OSError, SavedGameError) as error:
            self._has_failed = True
            return f"The game could not be saved to {self.path}: {getattr(error, 'strerror', None) or error}."
        self._has_failed = False
        return warning

    def _read(self) -> str | None:
        return savefile.read(self.path) if self.path.is_file() else None


def _unused(path: Path) -> Path:
    """A name like `path` that no other game has, or is about to pick."""
    return path.with_name(f"{path.stem}-{secrets.token_hex(3)}{path.suffix}")
