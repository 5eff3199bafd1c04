"""The house rules: their words, and what each card counts as under them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from casino.errors import NotationError
from casino.reference.cards import ACE, BIG_CASINO, HIGH_ACE, LITTLE_CASINO, RANK, Card

WORDS = frozenset().union(
    ("partners", "draw", "royal", "low-aces", "hand-values", "faces-three", "faces-any"),
    ("must-capture", "must-pair", "take-all", "build-sums"),
    ("no-builds", "one-build", "merge-builds", "loose-raise", "no-own-raise", "owner-trails"),
    ("spade", "sweeps", "sweeps-cancel", "no-last-sweeps", "carry-ties", "misere", "count-out"),
)

DEFAULTS = {"cards": 3, "spades": 1, "big-casino": 2, "little-casino": 1, "last-capture": 0, "sweeps-until": 0}
"""The words that take a number, besides `target`, whose default depends on `spade`."""

NAMED_GAMES = {
    "finnish": "hand-values no-builds cards=1 spades=2 carry-ties sweeps-cancel no-last-sweeps target=16",
    "laisto": "hand-values no-builds misere must-capture cards=1 spades=2 sweeps target=16",
    "swedish": "royal no-builds cards=1 spades=2 last-capture=1 sweeps target=16",
    "norwegian": "hand-values cards=1 last-capture=1 sweeps target=16",
    "byggkasino": "hand-values sweeps",
}

_BRINGS = {
    "low-aces": "royal",
    "misere": "must-capture",
    "sweeps-cancel": "sweeps",
    "no-last-sweeps": "sweeps",
    "sweeps-until": "sweeps",
}

_AT_MOST_ONE_OF = [
    set(NAMED_GAMES),
    {"royal", "hand-values", "faces-three", "faces-any"},
    {"spade", "spades"},
    {"misere", "count-out"},
]


@dataclass(frozen=True, slots=True)
class Rules:
    """The words in force, the number of every word that takes one, and what follows from them."""

    words: frozenset[str]
    numbers: dict[str, int] = field(hash=False)
    values: list[tuple[int, ...]] = field(compare=False)
    """For each card, what it counts as when it captures or is held for a build. A face card has no value."""
    has_high_aces: bool = field(compare=False)
    """Whether an ace on the table or played into a build may count 14. Every other card there counts its rank."""

    @property
    def build_values(self) -> set[int]:
        """A build needs a card that can take it."""
        return set().union(*self.values)

    def without_sweeps(self) -> Rules:
        words = self.words - {"sweeps", "sweeps-cancel", "no-last-sweeps"}
        return replace(self, words=words, numbers=self.numbers | {"sweeps-until": 0})

    def __str__(self) -> str:
        """The canonical text."""
        defaults = _defaults(self.words)
        numbers = [f"{name}={number}" for name, number in self.numbers.items() if number != defaults[name]]
        return " ".join(sorted([*self.words, *numbers])) or "standard"


@lru_cache
def read_rules(text: str) -> Rules:
    """Words, numbers and at most one game's name, in any order."""
    words, numbers = _words_and_numbers(text)
    for name in words & NAMED_GAMES.keys():
        its_words, its_numbers = _words_and_numbers(NAMED_GAMES[name])
        words, numbers = words | its_words, its_numbers | numbers
    words |= {_BRINGS[word] for word in [*words, *numbers] if word in _BRINGS}
    for group in _AT_MOST_ONE_OF:
        if len(conflicting := sorted(group & {*words, *numbers})) > 1:
            raise NotationError(f"the house rules {' and '.join(conflicting)} cannot be combined")
    in_force = WORDS & words
    values = [_values(card, in_force) for card in range(52)]
    return Rules(in_force, _defaults(in_force) | numbers, values, has_high_aces=(ACE, HIGH_ACE) in values)


def _values(card: Card, words: frozenset[str]) -> tuple[int, ...]:
    rank = RANK[card]
    if "hand-values" in words:
        return (HIGH_ACE if rank == ACE else {LITTLE_CASINO: 15, BIG_CASINO: 16}.get(1 << card, rank),)
    if "royal" in words:
        return (ACE, HIGH_ACE) if rank == ACE and "low-aces" not in words else (rank,)
    return (rank,) if rank <= 10 else ()


def _defaults(words: frozenset[str]) -> dict[str, int]:
    return DEFAULTS | {"target": 61 if "spade" in words else 21}


def _words_and_numbers(text: str) -> tuple[set[str], dict[str, int]]:
    words: set[str] = set()
    numbers: dict[str, int] = {}
    for word in re.sub(r"\s*=\s*", "=", text).lower().split():
        name, _, digits = word.partition("=")
        if name == "target" or name in DEFAULTS:
            least, most = (1, 65_535) if name in ("target", "sweeps-until") else (0, 20)
            if not re.fullmatch("[0-9]{1,9}", digits) or not least <= int(digits) <= most:
                raise NotationError(f"{name} needs a whole number from {least} to {most}, not {digits!r}")
            if numbers.setdefault(name, int(digits)) != int(digits):
                raise NotationError(f"the house rules {name}={numbers[name]} and {word} cannot be combined")
        elif word in WORDS or word in NAMED_GAMES:
            words.add(word)
        elif word != "standard":
            raise NotationError(f"{word!r} is not a house rule")
    return words, numbers
