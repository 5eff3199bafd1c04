"""The games in the data folder, which are all that the page can open. A game's id is its file's name, less `.json`.

The server keeps no game in memory. Each request reads the file, so a restart, a second tab and the terminal all see
the same game.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.responses import Response

from casino import Game, PlayerError, RecordError, SavedGameError
from casino.app import inputs, seats, words
from casino.app.controller import Controller
from casino.app.saves import SaveFile
from casino.app.words import Narrator
from casino.files import textfile
from casino.game import HUMAN, AnyGame, RecordedGame, visibility
from casino.web import changes, folder, invitations
from casino.web.protocol import Json, error_answer

_PAGE = 20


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


def load(request: GameRequest) -> AnyGame:
    """A game or a record to look back on."""
    game = inputs.read_game(_find(request, folder.RECORDS)[0])
    visibility.check_review(game)
    return game


@contextmanager
def controlling(request: GameRequest) -> Iterator[Controller]:
    """The game's controller, which no other request has meanwhile. A change that cannot be saved is refused."""
    path, guest = _find(request)
    try:
        with folder.locked(path):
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


def record(request: GameRequest) -> Json:
    """The text of a record, or a game's record as the screen that asks has seen it."""
    if _find(request, folder.RECORDS)[0].match(folder.RECORDS):
        return visibility.shown_record(load(request)).to_dict()
    with controlling(request) as controller:
        return controller.game.record(seat=controller.viewer).to_dict()


def listing(request: ListRequest) -> Json:
    """A page of the games, the last saved first, and the `offset` of the next page."""
    paths, end = folder.paths(folder.GAMES, folder.RECORDS), request.offset + _PAGE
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
    """Copies a saved game or a record into the data folder."""
    game = inputs.game_in(text := textfile.decode(request), None)
    return {"id": folder.add_record(text)} if isinstance(game, RecordedGame) else _add(game)


def branch(request: PlayRequest) -> Json:
    """A new game that is another up to that play, with a person in the seat to move."""
    original = load(request)
    if isinstance(original, RecordedGame):
        raise ValueError("a record has no stock to play on from")
    visibility.check_copy(original)
    game = original.before(request.round, request.play)
    game.seats = seats.playable(game, person=game.position.turn)
    game.guests, game.is_replay = (), True
    return _add(game)


def _find(request: GameRequest, *patterns: str) -> tuple[Path, int | None]:
    """The game's file, and the seat of a guest who asks."""
    if not request.secret:
        return folder.find(request.id, folder.GAMES, *patterns), None
    if not (invitation := invitations.find(request.secret)):
        raise HTTPException(403, invitations.NOT_VALID)
    return folder.find(invitation.game, folder.GAMES), invitation.seat


def _add(game: Game) -> Json:
    file = SaveFile.create(None)
    if warning := file.write(game):
        _refuse(warning)
    return {"id": file.path.stem}


def _refuse(warning: str) -> None:
    raise SavedGameError(warning.removesuffix("."))


def _summary(path: Path) -> Json:
    known = {"id": path.stem, "is_record": path.match(folder.RECORDS)}
    try:
        game, saved = inputs.read_game(path), path.stat().st_mtime
    except (SavedGameError, RecordError, OSError) as error:
        return {**known, "problem": error_answer(error)["error"]}
    return {
        **known,
        "sides": Narrator(game, lettered=True).sides,
        "scores": game.scores,
        "rules": words.rules_name(game.rules),
        "saved": saved,
        "is_over": game.is_over,
        "can_continue": not game.is_over and bool(game.people),
    }
