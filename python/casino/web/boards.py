"""A round as the page draws it, and the choice of a move on it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from casino._core import Build, Card, Move, Position, Record, View
from casino.app import inputs, words
from casino.app.choice import Choice
from casino.app.words import Narrator
from casino.game import RecordedGame, Round
from casino.web.protocol import Json

_KINDS = ("capture", "build", "trail")


def texts(items: Iterable[Card | Move]) -> list[str]:
    return [str(each) for each in items]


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
            "score": scores[position.side_of(seat)] if scores else None,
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
        **(_choosing(view, view.hand) if view else {"view": None, "playable": []}),
    }


def recorded(game: RecordedGame, names: Sequence[str], *, near: int, scores: Sequence[int] | None = None) -> Json:
    """The end of a record. If the mover's hand is hidden, the `candidates` for it take its place in choosing a move."""
    position = game.position
    shown = {near, position.turn} & set(known_seats(game.rounds[-1]) if game.rounds else ())
    drawn = board(position, names, shown=shown, near=near, scores=game.scores if scores is None else scores)
    if position.turn not in shown and (candidates := game.record._candidates(position.turn)):
        drawn |= {**_choosing(game.record, candidates), "candidates": texts(candidates)}
    return drawn


def known_seats(played: Round) -> list[int]:
    """The seats that hold cards which the round's record gives."""
    hands = enumerate(played.position.hands)
    return [seat for seat, hand in hands if hand and played.replay and played.replay.knows_hand(seat)]


def _choosing(known: View | Record, cards: Iterable[Card]) -> Json:
    return {"view": str(known), "playable": texts(card for card in cards if _is_alive(Choice(known, card)))}


def play(played: Round, narrator: Narrator) -> Json:
    """The round's latest play, for the page to show happening."""
    latest = played.latest
    is_last_deal = latest.is_new_deal and latest.empties_stock
    return {
        "seat": latest.seat,
        "move": latest.move.to_dict(),
        "text": narrator.move(played),
        "news": narrator.news(played),
        "headline": "Sweep!" if latest.is_sweep else "Last deal" if is_last_deal else None,
        "leftovers": texts(latest.leftovers),
        "leftovers_to": played.position.last,
    }


def log(played: Round, narrator: Narrator) -> list[Json]:
    return [{"text": narrator.move(each), "news": narrator.news(each)} for each in played.steps()]


def sheet(played: Round, narrator: Narrator) -> Json | None:
    """A round's score by category, as its piles stand. Only a finished round counts toward the game, if it has one."""
    if played.replay and not played.replay.knows_piles:
        return None
    rows = narrator.scoresheet(played)
    first = len(rows) - (2 if played.scores else 1)
    totals = rows[first:] if played.is_over else [rows[first]]
    return {"sides": narrator.sides, "rows": rows[:first], "totals": totals}


class ChoiceRequest(Struct):
    view: str
    card: str
    cards: list[str] = []
    fill: bool = False


def choice(request: ChoiceRequest) -> Json:
    """Where a card of the hand and some table cards can lead, and why not to the other kinds of move."""
    known = Record(request.view) if inputs.is_record(request.view) else View(request.view)
    chosen = Choice(known, Card(request.card), frozenset(map(Card, request.cards)))
    if request.fill:
        chosen = chosen.filled()
    kinds = {move.kind for move in chosen.moves}
    refusals = {kind: words.sentence(chosen.why_not(kind)) for kind in _KINDS if kind not in kinds}
    return {
        "cards": texts(chosen.cards),
        "moves": [move.to_dict() for move in chosen.moves],
        "addable": texts(chosen.addable),
        "refusals": refusals,
        "dead_end": None if _is_alive(chosen) else refusals["capture" if chosen.cards else "trail"],
    }


def _is_alive(chosen: Choice) -> bool:
    return bool(chosen.moves or chosen.addable)
