"""A game in progress. Each answer is the game's state as a person at the screen may see it.

A request that acts names the `version` that its page shows. If the game has changed since, nothing is done, and the
answer is the present state, marked `is_stale`.
"""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Callable

from casino import IllegalMoveError, Position
from casino.app import words
from casino.app.controller import Controller
from casino.web import boards, games
from casino.web.protocol import Json, Question


def state(question: Question) -> Json:
    with games.controlling(question) as controller:
        return _state(controller, since=question.get("version", str))


def _action(act: Callable[[Controller, Question], Json]) -> Callable[[Question], Json]:
    @functools.wraps(act)
    def checked(question: Question) -> Json:
        version = question.need("version", str)
        with games.controlling(question) as controller:
            if version != _version(controller):
                return {**_state(controller, since=version), "is_stale": True}
            return act(controller, question)

    return checked


@_action
def move(controller: Controller, question: Question) -> Json:
    """Plays a person's move, unless the `tutor` is asked and has a warning."""
    _need_person(controller)
    chosen = controller.view.parse_move(question.need("move", str))
    if question.get("tutor", bool) and (warning := words.warning(controller.judge(chosen))):
        return {"warning": warning}
    controller.play(chosen)
    return _state(controller, since=question.need("version", str))


@_action
def advance(controller: Controller, question: Question) -> Json:
    """Plays the computer's move."""
    if controller.is_human_turn or controller.game.is_over:
        raise IllegalMoveError("it is not the computer's turn")
    controller.play(controller.think())
    return _state(controller, since=question.need("version", str))


@_action
def undo(controller: Controller, question: Question) -> Json:
    controller.undo()
    return _state(controller)


@_action
def hint(controller: Controller, question: Question) -> Json:
    _need_person(controller)
    advice = controller.hint()
    return {"text": words.hint(advice), "move": advice.move.to_dict()}


@_action
def reveal(controller: Controller, question: Question) -> Json:
    """Shows the mover's hand, where people share the screen."""
    _need_person(controller)
    return _state(controller, is_revealed=True)


def _need_person(controller: Controller) -> None:
    if not controller.is_human_turn:
        raise IllegalMoveError("it is not your turn")


def _version(controller: Controller, *, plays_ago: int = 0) -> str:
    """A digest of the moves so far. They are public, so it gives nothing away, and it is the same after a restart."""
    moves = [str(move) for each in controller.game.rounds for move in each.moves]
    return hashlib.sha256(repr(moves[: len(moves) - plays_ago]).encode()).hexdigest()[:16]


def _state(controller: Controller, *, since: str | None = None, is_revealed: bool = False) -> Json:
    """With the `play` that led to it, if that is the only one `since` that version."""
    game, narrator = controller.game, controller.narrator
    *earlier, current = game.rounds
    name = narrator.names[game.position.turn]
    if game.is_over:
        waits_for, prompt = "nobody", narrator.result()
    elif not controller.is_human_turn:
        waits_for, prompt = "computer", f"{name} is to play."
    elif controller.shares_keyboard and not is_revealed:
        waits_for, prompt = "reveal", f"It is {name}'s turn. The others look away."
    else:
        waits_for, prompt = "person", "Your turn. Choose a card, then any table cards, then what to do."
    version = _version(controller)
    is_one_behind = since != version and since == _version(controller, plays_ago=1)
    return {
        "version": version,
        "waits_for": waits_for,
        "prompt": prompt,
        "board": _board(controller, game.position, is_revealed=is_revealed),
        "play": _last_play(controller) if is_one_behind else None,
        "title": "The last round" if game.is_over else f"Round {len(game.rounds)}, as the piles stand",
        "sheet": boards.sheet(current, narrator),
        "earlier_sheet": boards.sheet(earlier[-1], narrator) if earlier else None,
        "log": [{"text": narrator.move(each), "news": narrator.news(each)} for each in controller.this_round()],
        "rules": str(game.rules),
        "can_undo": bool(earlier) or any(each.seat in controller.humans for each in controller.this_round()),
        "result": narrator.result() if game.is_over else None,
        "seed": narrator.seed() if game.is_over else None,
    }


def _board(controller: Controller, position: Position, *, is_revealed: bool = False) -> Json:
    humans = controller.humans
    near = position.turn if is_revealed else humans[0]
    shown = [near] if is_revealed or not controller.shares_keyboard else []
    return boards.board(position, controller.narrator.names, shown=shown, near=near, scores=controller.game.scores)


def _last_play(controller: Controller) -> Json:
    rounds = [each for each in controller.game.rounds if each.moves]
    played = rounds[-1].played()[-1]
    data = boards.play(played, controller.narrator)
    if rounds[-1].is_over:
        data["round_end"] = {
            "title": f"Round {len(rounds)} is over",
            "board": _board(controller, played.after),
            "sheet": boards.sheet(rounds[-1], controller.narrator),
        }
    return data
