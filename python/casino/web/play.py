"""A game in progress. Each answer is the game's state as a person at the screen may see it.

A request that acts names the `version` that its page shows. If the game has changed since, nothing is done, and the
answer is marked `is_stale`. A page that is a few plays behind is given them one at a time, so that it can show each.
"""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Callable, Sequence
from typing import TypeVar

from casino import Move, Position
from casino.app import words
from casino.app.controller import Controller
from casino.game import Game
from casino.web import boards, games
from casino.web.protocol import Json

_MOST_REPLAYED = 8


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
            if request.version != _version(_moves(controller.game)):
                return {**_state(controller, since=request.version), "is_stale": True}
            return act(controller, request)

    return checked


@_action
def move(controller: Controller, request: MoveRequest) -> Json:
    """Plays a person's move, unless the `tutor` is asked and has a warning."""
    if request.tutor and controller.gives_help and (warning := words.warning(controller.judge(request.move))):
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


def _moves(game: Game) -> list[Move]:
    return [move for each in game.rounds for move in each.moves]


def _version(moves: Sequence[Move]) -> str:
    """A digest of the moves so far. They are public, so it gives nothing away, and it is the same after a restart."""
    return hashlib.sha256(";".join(map(str, moves)).encode()).hexdigest()[:16]


def _state(controller: Controller, *, since: str = "", revealed: int | None = None) -> Json:
    """The state one `play` after the version `since`, if that is a recent one. Otherwise it is the present state."""
    game, narrator = controller.game, controller.narrator
    moves = _moves(game)
    behind = next((count for count in range(_MOST_REPLAYED + 1) if _version(moves[: len(moves) - count]) == since), 0)
    for _ in range(behind - 1):
        game.undo()  # The game is this request's own copy, and is not saved again.
    *earlier, current = game.rounds
    name = narrator.names[game.position.turn]
    waits_for: str = "replay" if behind > 1 else controller.waits_for
    if game.is_over:
        prompt = narrator.result()
    elif waits_for != "person":
        prompt = f"{name} is to play."
    elif controller.is_shared and revealed is None:
        waits_for, prompt = "reveal", f"It is {name}'s turn. The others look away."
    else:
        prompt = "Your turn. Choose a card, then any table cards, then what to do."
    return {
        "version": _version(_moves(game)),
        "waits_for": waits_for,
        "prompt": prompt,
        "board": _board(controller, game.position, revealed=revealed),
        "play": _last_play(controller) if behind else None,
        "title": "The last round" if game.is_over else f"Round {len(game.rounds)}, as the piles stand",
        "sheet": boards.sheet(current, narrator),
        "earlier_sheet": boards.sheet(earlier[-1], narrator) if earlier else None,
        "log": boards.log(current, narrator),
        "rules": str(game.rules),
        "people": _people(controller),
        "gives_help": controller.gives_help,
        "can_undo": controller.can_undo,
        "result": narrator.result() if game.is_over else None,
        "seed": narrator.seed(),
    }


def _people(controller: Controller) -> list[Json]:
    """Each person's seat, any name that they have given, and whether they play at this screen."""
    game = controller.game
    return [{"seat": seat, "name": game.names[seat], "is_here": seat in controller.here} for seat in game.people]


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
