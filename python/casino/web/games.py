"""The games in the data folder, which are all that the page can open. A game's id is its file's name, less `.json`.

The server keeps no game in memory. Each request reads the file, so a restart, a second tab and the terminal all see
the same game.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from starlette.exceptions import HTTPException

from casino import Game, SavedGameError
from casino.app import saves, seats, words
from casino.app.controller import Controller
from casino.app.saves import SaveFile
from casino.app.words import Narrator
from casino.files import textfile
from casino.game import HUMAN, decode, visibility
from casino.web.protocol import Json, error_answer

_PAGE = 20
_locks: dict[Path, threading.Lock] = {}


class GameRequest(Struct, kw_only=True):
    id: str


class PlayRequest(GameRequest):
    """Names one play of a game. Both numbers count from 1."""

    round: int
    play: int


class ListRequest(Struct):
    offset: int = 0


class NewGameRequest(Struct):
    """`seats` and `rules`, or a `start` position with any `scores`."""

    seats: list[str] = []
    rules: str = "standard"
    start: str = ""
    scores: str = ""


def load(request: GameRequest) -> Game:
    return Game.load(_path(request))


@contextmanager
def controlling(request: GameRequest) -> Iterator[Controller]:
    """The game's controller, which no other request has meanwhile. A change that cannot be saved is refused."""
    path = _path(request)
    with _locks.setdefault(path, threading.Lock()):
        game, file = SaveFile.resume(path)
        game.seats = seats.playable(game)
        controller = Controller(game, file)
        controller.warn = _refuse
        yield controller


def listing(request: ListRequest) -> Json:
    """A page of the games, the last saved first, and the `offset` of the next page."""
    paths, end = _paths(), request.offset + _PAGE
    games = [_summary(path) for path in paths[request.offset : end]]
    return {"games": games, "next": end if end < len(paths) else None}


def create(request: NewGameRequest) -> Json:
    """A new game. From a position, a person has the seat to move."""
    if request.start:
        game = Game(start=request.start, scores=request.scores or None)
        game.seats = seats.playable(game, person=game.position.turn)
    else:
        seats.check(request.seats)
        if HUMAN not in request.seats:
            raise ValueError("give at least one seat to a person")
        game = Game(players=len(request.seats), rules=request.rules, seats=request.seats)
    return _add(game)


def upload(request: bytes) -> Json:
    """Copies a saved game into the data folder."""
    return _add(decode(textfile.decode(request), name="that you chose"))


def branch(request: PlayRequest) -> Json:
    """A new game that is another up to that play, with a person in the seat to move."""
    original = load(request)
    visibility.check_copy(original)
    game = original.before(request.round, request.play)
    game.seats = seats.playable(game, person=game.position.turn)
    game.guests, game.is_replay = (), True
    return _add(game)


def _paths() -> list[Path]:
    return [path for path in saves.saved_games() if not path.is_symlink()]  # A link could lead out of the folder.


def _path(request: GameRequest) -> Path:
    """The id is looked up among the files, and never made into a path."""
    path = next((path for path in _paths() if path.stem == request.id), None)
    if path is None:
        raise HTTPException(404, "There is no such game in the data folder.")
    return path


def _add(game: Game) -> Json:
    file = SaveFile.create(None)
    if warning := file.write(game):
        _refuse(warning)
    return {"id": file.path.stem}


def _refuse(warning: str) -> None:
    raise SavedGameError(warning.removesuffix("."))


def _summary(path: Path) -> Json:
    try:
        game, saved = Game.load(path), path.stat().st_mtime
    except (SavedGameError, OSError) as error:
        return {"id": path.stem, "problem": error_answer(error)["error"]}
    return {
        "id": path.stem,
        "sides": Narrator(game).sides,
        "scores": game.scores,
        "rules": words.rules_name(game.rules),
        "saved": saved,
        "is_over": game.is_over,
        "can_continue": not game.is_over and bool(game.people),
    }
