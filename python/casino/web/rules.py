"""What the form for a new game offers, and the rule book."""

from __future__ import annotations

from msgspec import Struct

from casino import Position, Rules, players
from casino.app import rulebook, words
from casino.app.house_rules import HOUSE_RULES, NAMED_GAMES
from casino.game import HUMAN
from casino.web.protocol import EmptyRequest, Json

FIRST_LEVEL = "novice"


def options(request: EmptyRequest, *, opponent: str | None = None) -> Json:
    """`opponent` is the one that the command line names."""
    named = {opponent: "named when Casino was started"} if opponent else {}
    return {
        "introduction": rulebook.introduction(Rules()),
        "human": HUMAN,
        "levels": named | players.LEVELS,
        "opponent": opponent or FIRST_LEVEL,
        "is_opponent_named": bool(opponent),
        "games": NAMED_GAMES,
        "words": {word: line for word, line in HOUSE_RULES.items() if not word.endswith("=N")},
        "numbers": {word.removesuffix("=N"): line for word, line in HOUSE_RULES.items() if word.endswith("=N")},
    }


class BookRequest(Struct):
    rules: str
    players: int = 0


def book(request: BookRequest) -> Json:
    """The rules in plain words. With `players`, they are refused unless that many can play them."""
    rules = Rules(request.rules)
    if request.players:
        Position.deal(players=request.players, rules=rules)
    return {"text": words.rules_name(rules), "sections": [section._asdict() for section in rulebook.sections(rules)]}
