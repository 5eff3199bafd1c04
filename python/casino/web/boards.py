"""A round as the page draws it, and the choice of a move on it. Here it is decided which cards are face up."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from casino import Build, Card, Position, View
from casino.app import words
from casino.app.choice import Choice
from casino.app.words import Narrator
from casino.game import Played, Round
from casino.web.protocol import Json, Question

_KINDS = ("capture", "build", "trail")


def texts(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def build(pile: Build) -> Json:
    return {"cards": texts(pile.cards), "value": pile.value, "owner": pile.owner, "kind": words.kind_of(pile)}


def board(
    position: Position,
    names: Sequence[str],
    *,
    shown: Collection[int],
    near: int,
    scores: Sequence[int] | None = None,
) -> Json:
    """The round with only the hands of the `shown` seats face up. The `near` seat is drawn at the bottom.

    If the mover's hand is shown, `view` is the text to ask `choice` with, and `playable` the cards that have a move.
    """
    turn = None if position.is_over else position.turn
    view = position.view(turn) if turn is not None and turn in shown else None
    held = [card for seat in shown for card in position.hands[seat]]
    on_table = [*position.loose, *(card for each in position.builds for card in each.cards)]
    counts = {str(card): words.card_note(card, position.rules, in_hand=card in held) for card in (*held, *on_table)}
    seats = [
        {
            "name": name,
            "hand": texts(position.hands[seat]) if seat in shown else None,
            "hand_size": len(position.hands[seat]),
            "pile_size": len(position.piles[seat]),
            "is_partner": seat != near and position.side_of(seat) == position.side_of(near),
            "score": scores and scores[position.side_of(seat)],
        }
        for seat, name in enumerate(names)
    ]
    return {
        "seats": seats,
        "near": near,
        "turn": turn,
        "loose": texts(position.loose),
        "builds": [build(each) for each in position.builds],
        "counts": {card: note for card, note in counts.items() if note},
        "notes": [note for note in (words.deals_left(position), words.pot(position)) if note],
        "is_last_deal": position.is_last_deal,
        "has_builds": "no-builds" not in position.rules.words,
        "view": view and str(view),
        "playable": texts(card for card in view.hand if _is_alive(Choice(view, card))) if view else [],
    }


def play(played: Played, narrator: Narrator) -> Json:
    """One play, for the page to show happening."""
    return {
        "seat": played.seat,
        "move": played.move.to_dict(),
        "text": narrator.move(played),
        "news": narrator.news(played),
        "headline": "Sweep!"
        if played.is_sweep
        else "Last deal"
        if played.brings_deal and played.empties_stock
        else None,
        "leftovers": texts(played.leftovers),
        "leftovers_to": played.after.last,
    }


def sheet(played: Round, narrator: Narrator, *, with_game: bool = True) -> Json:
    """A round's score by category, as its piles stand. Only a finished round counts toward the game."""
    *rows, this_round, game = narrator.scoresheet(played)
    totals = [this_round, game] if with_game and played.is_over else [this_round]
    return {"sides": narrator.sides, "rows": rows, "totals": totals}


def choice(question: Question) -> Json:
    """Where a card of the hand and some table cards can lead, and why not to the other kinds of move."""
    cards = frozenset(map(Card, question.texts("cards")))
    chosen = Choice(View(question.need("view", str)), Card(question.need("card", str)), cards)
    if question.get("fill", bool):
        chosen = chosen.filled()
    kinds = {move.kind for move in chosen.moves}
    refusals = {kind: words.sentence(chosen.refusal(kind)) for kind in _KINDS if kind not in kinds}
    return {
        "cards": texts(chosen.cards),
        "moves": [move.to_dict() for move in chosen.moves],
        "addable": texts(chosen.addable),
        "refusals": refusals,
        "dead_end": None if _is_alive(chosen) else refusals["capture" if chosen.cards else "trail"],
    }


def _is_alive(chosen: Choice) -> bool:
    return bool(chosen.moves or chosen.addable)
