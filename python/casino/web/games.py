"""The games in the data folder, which are all that the page can open. A game's id is its file's name, less `.json`.

The server keeps no game in memory. Each request reads the file, so a restart, a second tab and the terminal all see
the same game.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.exceptions import HTTPException

from casino import Game, Position, SavedGameError, players
from casino.app import saves, seats, words
from casino.app.controller import Controller
from casino.app.saves import SaveFile
from casino.app.words import Narrator
from casino.files import textfile
from casino.game import decode
from casino.web.protocol import Json, Question, refusal

_PAGE = 20
_locks: dict[Path, threading.Lock] = {}


def load(question: Question) -> Game:
    return Game.load(_path(question))


@contextmanager
def controlling(question: Question) -> Iterator[Controller]:
    """The game's controller, which no other request has meanwhile. A change that cannot be saved is refused."""
    path = _path(question)
    with _locks.setdefault(path, threading.Lock()):
        game, file = SaveFile.resume(path)
        game.seats = _playable_seats(game)
        controller = Controller(game, file)
        controller.warn = _refuse
        yield controller


def listing(question: Question) -> Json:
    """A page of the games, the last saved first, and the `offset` of the next page."""
    paths, start = _paths(), int(question.get("offset", str) or 0)
    end = start + _PAGE
    return {"games": [_summary(path) for path in paths[start:end]], "next": end if end < len(paths) else None}


def create(question: Question) -> Json:
    """A new game: of `seats` under `rules`, or from a `start` position with a person in the seat to move."""
    if text := question.get("start", str):
        start = Position(text)
        game = Game(start=start, scores=question.get("scores", str) or None)
        game.seats = _playable_seats(game, person=start.turn)
    else:
        names = question.texts("seats")
        seats.check(names)
        if seats.HUMAN not in names:
            raise ValueError("give at least one seat to a person")
        game = Game(players=len(names), rules=question.need("rules", str), seats=names)
    return _add(game)


def upload(question: Question) -> Json:
    """Copies the game in the request's body into the data folder."""
    return _add(decode(textfile.decode(question.body), name="that you chose"))


def branch(question: Question) -> Json:
    """A new game that is another up to a `round` and `play`, with a person in the seat to move."""
    game = load(question).before(question.need("round", int), question.need("play", int))
    game.seats = _playable_seats(game, person=game.position.turn)
    return _add(game)


def _paths() -> list[Path]:
    return [path for path in saves.saved_games() if not path.is_symlink()]  # A link could lead out of the folder.


def _path(question: Question) -> Path:
    """The id is looked up among the files, and never made into a path."""
    path = next((path for path in _paths() if path.stem == question.need("id", str)), None)
    if path is None:
        raise HTTPException(404, "There is no such game in the data folder.")
    return path


def _playable_seats(game: Game, *, person: int = 0) -> list[str]:
    """The game's seats, with the usual opponent in place of any player that is not built in, such as an arena's bot.

    If no person has a seat, one takes the seat `person`.
    """
    known = (seats.HUMAN, *players.NAMES)
    names = [name if name in known else seats.DEFAULT_OPPONENT for name in game.seats or [""] * game.players]
    if seats.HUMAN not in names:
        names[person] = seats.HUMAN
    return names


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
        return {"id": path.stem, "problem": refusal(error)["refusal"]}
    return {
        "id": path.stem,
        "sides": Narrator(game).sides,
        "scores": game.scores,
        "rules": words.rules_name(game.rules),
        "saved": saved,
        "is_over": game.is_over,
        "can_continue": not game.is_over and seats.HUMAN in (game.seats or ()),
    }
