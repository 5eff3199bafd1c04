"""A game in progress. Each answer is the game's state as a person at the screen may see it.

A request that acts names the `version` that its page shows. If the game has changed since, nothing is done, and the
answer is the present state, marked `is_stale`.
"""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Callable
from typing import TypeVar

from casino import Position
from casino.app import words
from casino.app.controller import Controller
from casino.web import boards, games
from casino.web.protocol import Json


class StateRequest(games.GameRequest, kw_only=True):
    version: str = ""


class MoveRequest(StateRequest):
    move: str
    tutor: bool = False


_R = TypeVar("_R", bound=StateRequest)


def state(request: StateRequest) -> Json:
    with games.controlling(request) as controller:
        return _state(controller, since=request.version)


def _action(act: Callable[[Controller, _R], Json]) -> Callable[[_R], Json]:
    @functools.wraps(act)
    def checked(request: _R) -> Json:
        with games.controlling(request) as controller:
            if request.version != _version(controller):
                return {**_state(controller, since=request.version), "is_stale": True}
            return act(controller, request)

    return checked


@_action
def move(controller: Controller, request: MoveRequest) -> Json:
    """Plays a person's move, unless the `tutor` is asked and has a warning."""
    if request.tutor and (warning := words.warning(controller.judge(request.move))):
        return {"warning": warning}
    controller.play(request.move)
    return _state(controller, since=request.version)


@_action
def advance(controller: Controller, request: StateRequest) -> Json:
    """Plays the computer's move."""
    controller.apply(controller.think())
    return _state(controller, since=request.version)


@_action
def undo(controller: Controller, request: StateRequest) -> Json:
    controller.undo()
    return _state(controller)


@_action
def hint(controller: Controller, request: StateRequest) -> Json:
    advice = controller.hint()
    return {"text": words.hint(advice), "move": advice.move.to_dict()}


@_action
def reveal(controller: Controller, request: StateRequest) -> Json:
    """Shows the mover's hand, where people share the screen."""
    return _state(controller, revealed=controller.view.seat)


def _version(controller: Controller, *, plays_ago: int = 0) -> str:
    """A digest of the moves so far. They are public, so it gives nothing away, and it is the same after a restart."""
    moves = [str(move) for each in controller.game.rounds for move in each.moves]
    return hashlib.sha256(repr(moves[: len(moves) - plays_ago]).encode()).hexdigest()[:16]


def _state(controller: Controller, *, since: str | None = None, revealed: int | None = None) -> Json:
    """With the `play` that led to it, if that is the only one `since` that version."""
    game, narrator = controller.game, controller.narrator
    *earlier, current = game.rounds
    name = narrator.names[game.position.turn]
    waits_for: str = controller.waits_for
    if game.is_over:
        prompt = narrator.result()
    elif waits_for != "person":
        prompt = f"{name} is to play."
    elif controller.is_shared and revealed is None:
        waits_for, prompt = "reveal", f"It is {name}'s turn. The others look away."
    else:
        prompt = "Your turn. Choose a card, then any table cards, then what to do."
    version = _version(controller)
    is_one_behind = since != version and since == _version(controller, plays_ago=1)
    return {
        "version": version,
        "waits_for": waits_for,
        "prompt": prompt,
        "board": _board(controller, game.position, revealed=revealed),
        "play": _last_play(controller) if is_one_behind else None,
        "title": "The last round" if game.is_over else f"Round {len(game.rounds)}, as the piles stand",
        "sheet": boards.sheet(current, narrator),
        "earlier_sheet": boards.sheet(earlier[-1], narrator) if earlier else None,
        "log": [{"text": narrator.move(each), "news": narrator.news(each)} for each in current.steps()],
        "rules": str(game.rules),
        "can_undo": controller.can_undo,
        "result": narrator.result() if game.is_over else None,
        "seed": narrator.seed(),
    }


def _board(controller: Controller, position: Position, *, revealed: int | None = None) -> Json:
    viewer = controller.viewer if revealed is None else revealed
    shown, near = ([], controller.here[0]) if viewer is None else ([viewer], viewer)
    return boards.board(position, controller.narrator.names, shown=shown, near=near, scores=controller.game.scores)


def _last_play(controller: Controller) -> Json:
    rounds = [each for each in controller.game.rounds if each.moves]
    played = rounds[-1]
    data = boards.play(played, controller.narrator)
    if played.is_over:
        data["round_end"] = {
            "title": f"Round {len(rounds)} is over",
            "board": _board(controller, played.position),
            "sheet": boards.sheet(played, controller.narrator),
        }
    return data
