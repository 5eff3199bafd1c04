"""What the form for a new game offers, and the rule book."""

from __future__ import annotations

from casino import Position, Rules, players
from casino.app import rulebook, seats, words
from casino.app.house_rules import HOUSE_RULES, NAMED_GAMES
from casino.web.protocol import Json, Question

_FIRST_LEVEL = "novice"


def options(question: Question) -> Json:
    return {
        "introduction": rulebook.introduction(Rules()),
        "human": seats.HUMAN,
        "levels": players.LEVELS,
        "opponent": _FIRST_LEVEL,
        "games": NAMED_GAMES,
        "words": {word: line for word, line in HOUSE_RULES.items() if not word.endswith("=N")},
        "numbers": {word.removesuffix("=N"): line for word, line in HOUSE_RULES.items() if word.endswith("=N")},
    }


def book(question: Question) -> Json:
    """The rules in plain words. With `players`, they are refused unless that many can play them."""
    rules = Rules(question.need("rules", str))
    if count := question.get("players", int):
        Position.deal(players=count, rules=rules)
    return {"text": words.rules_name(rules), "sections": [section._asdict() for section in rulebook.sections(rules)]}
