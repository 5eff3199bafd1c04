"""Which cards may be shown to whoever opens a game: the host, in a game with guests.

A seat's own knowledge is `Game.view`. Whatever shows more than a view of the seat at the screen asks here first.
"""

from __future__ import annotations

from casino._core import Record, View
from casino.errors import CasinoError
from casino.game.game import Game
from casino.game.recorded import RecordedGame


class HiddenCardsError(CasinoError, ValueError):
    """What was asked for would show cards that are still hidden."""


def may_see_hand(game: Game | RecordedGame, seat: int) -> bool:
    """Whether the cards that a seat holds now may be shown: it is the only person's, or no seats are named."""
    return game.is_over or game.seats is None or game.people == (seat,)


def shown_view(game: Game | RecordedGame, seat: int | None = None) -> View:
    """The view of that seat, or else of the one to move. Raises unless its hand is known and may be shown."""
    view = game.view(seat) if isinstance(game, Game) else game.record.view(seat)
    if not may_see_hand(game, view.seat):
        raise HiddenCardsError(f"the game is not over, and the hand of seat {view.seat} is still hidden")
    return view


def shown_record(game: Game | RecordedGame, seat: int | None = None) -> Record:
    """The record with only that seat's hands, if they may be shown. By default a game's has none, and a record all."""
    if isinstance(game, RecordedGame):
        return game.record if seat is None else Record(game.record._seen_by(seat))
    return game.record(seat=None if seat is None else shown_view(game, seat).seat)


def may_see_play(game: Game | RecordedGame, round: int, play: int) -> bool:
    """Whether the hand that made a play may be shown. Both numbers count from 1."""
    now = game.rounds[round - 1]
    then = now.before(play).position
    seat = then.turn
    if now.replay:
        return now.replay.knows_hand(seat, play - 1)
    # With drawing, which of a hand's cards have been played since is itself a secret.
    is_played_out = "draw" not in then.rules.words and not set(then.hands[seat]) & set(now.position.hands[seat])
    return is_played_out or now.is_over or may_see_hand(game, seat)


def may_see_position(game: Game | RecordedGame, round: int, play: int) -> bool:
    """Whether every card may be shown as it lay before that play, as hindsight needs."""
    played = game.rounds[round - 1]
    return played.is_over and (played.replay is None or played.replay.knows_position(play - 1))


def may_see_seed(game: Game) -> bool:
    """Whether the seed may be shown. It gives every card of every round."""
    return game.is_over


def check_review(game: Game | RecordedGame) -> None:
    """Raises `HiddenCardsError` while guests are still playing, since a review would be a help that they lack."""
    if game.guests and not game.is_over:
        raise HiddenCardsError("a game with guests can be reviewed or copied only when it is over")


def check_guests(game: Game) -> None:
    """Raises `HiddenCardsError` if the host could look up a guest's cards in another game."""
    if game.is_replay:
        raise HiddenCardsError("this game repeats another's deals, so they are no secret: start a new one to invite")


def check_copy(game: Game) -> None:
    """Raises `HiddenCardsError` if a copy, which has the same deals, would show a person another's cards."""
    if len(game.people) > 1 and not may_see_seed(game):
        raise HiddenCardsError("the game is not over, and a copy of it would show the other people's cards")
