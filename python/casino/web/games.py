"""The games in the data folder, which are all that the page can open. A game's id is its file's name, less `.json`.

The server keeps no game in memory. Each request reads the file, so a restart, a second tab and the terminal all see
the same game.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.responses import Response

from casino import Game, PlayerError, SavedGameError
from casino.app import saves, seats, words
from casino.app.controller import Controller
from casino.app.saves import SaveFile
from casino.app.words import Narrator
from casino.files import textfile
from casino.game import HUMAN, decode, visibility
from casino.web import changes, invitations
from casino.web.protocol import Json, error_answer

_PAGE = 20
_locks: dict[Path, threading.Lock] = {}


class GameRequest(Struct, kw_only=True):
    """The host names a game by its `id`. The `secret` of a guest's invitation names both the game and the seat."""

    id: str = ""
    secret: str = ""


class PlayRequest(GameRequest):
    """Names one play of a game. Both numbers count from 1."""

    round: int
    play: int


class ListRequest(Struct):
    offset: int = 0


class NewGameRequest(Struct):
    """`seats`, any `names` and `rules`, or a `start` position with any `scores`."""

    seats: list[str] = []
    names: list[str | None] | None = None
    rules: str = "standard"
    start: str = ""
    scores: str = ""


def load(request: GameRequest) -> Game:
    """A game to look back on."""
    game = Game.load(_find(request)[0])
    visibility.check_review(game)
    return game


@contextmanager
def controlling(request: GameRequest) -> Iterator[Controller]:
    """The game's controller, which no other request has meanwhile. A change that cannot be saved is refused."""
    path, guest = _find(request)
    try:
        with _locks.setdefault(path, threading.Lock()):
            game, file = SaveFile.resume(path)
            if guest not in (None, *game.guests):
                raise HTTPException(403, invitations.NOT_VALID)
            game.seats = seats.playable(game)
            controller = Controller(game, file, guest=guest)
            controller.narrator, controller.warn = narrator(controller), _refuse
            yield controller
    except (SavedGameError, PlayerError, OSError):
        if guest is None:
            raise
        # Their messages name the host's files, and may quote cards.
        raise SavedGameError("the game cannot go on just now: the host's page says why") from None
    finally:
        changes.announce()


def narrator(controller: Controller) -> Narrator:
    return Narrator(controller.game, you=controller.viewer, lettered=True)


def watch(request: GameRequest) -> Response:
    """An event for each change to the game, for as long as the asker may see it."""
    path, guest = _find(request)

    def look() -> object:
        with suppress(OSError):
            if guest is None or invitations.find(request.secret):
                file = path.stat()
                return file.st_ino, file.st_mtime_ns, file.st_size
        return None

    return changes.stream(look)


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
        game = Game(players=len(request.seats), rules=request.rules, seats=request.seats, names=request.names)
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


def _find(request: GameRequest) -> tuple[Path, int | None]:
    """The game's file, and the seat of a guest who asks. The id is looked up, and never made into a path."""
    name, guest = request.id, None
    if request.secret:
        if not (invitation := invitations.find(request.secret)):
            raise HTTPException(403, invitations.NOT_VALID)
        name, guest = invitation.game, invitation.seat
    path = next((path for path in _paths() if path.stem == name), None)
    if path is None:
        raise HTTPException(404, "There is no such game in the data folder.")
    return path, guest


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
        "sides": Narrator(game, lettered=True).sides,
        "scores": game.scores,
        "rules": words.rules_name(game.rules),
        "saved": saved,
        "is_over": game.is_over,
        "can_continue": not game.is_over and bool(game.people),
    }
