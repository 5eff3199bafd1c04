"""The game in words, for both fronts and for review. Cards are in notation, which a front may dress up."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from casino.files.escaping import escaped

if TYPE_CHECKING:
    from casino._core import Build, Card, Position
    from casino.game import Game, Round
    from casino.play.played import Played
    from casino.players import Advice

HUMAN = "human"

INTRODUCTION = (
    "In Casino you win cards from the table by matching them, or their sum, with a card from your hand. "
    "An ace counts 1. On your turn, play one card:",
    "Capture: 8C takes an 8, or 3H and 5S, or all three. A face card takes a card of its own rank.",
    "Build: put 3H on 5S and call it 8, if you hold an 8 to take it with later. Others may take it first!",
    "Trail: leave the card on the table. Not while you own a build.",
    "Each round, most cards scores 3, most spades 1, 10D 2, 2S 1, and each ace 1.",
)
"""The standard game in brief."""

_CATEGORIES = {
    "cards": "Most cards",
    "spades": "Spades",
    "big_casino": "Big casino, 10D",
    "little_casino": "Little casino, 2S",
    "aces": "Aces",
    "sweeps": "Sweeps",
}
_BUILD = re.compile(r"\[([^\[\]=]+) =(\d+) @\d\]")


def listed(cards: Iterable[Card], separator: str = " ") -> str:
    return separator.join(map(str, cards))


def sentence(error: Exception | str) -> str:
    """An error's message as a sentence, with builds in words."""
    text = _BUILD.sub(r"the build of \2 (\1)", str(error))
    return f"{text[:1].upper()}{text[1:]}."


def kind_of(build: Build) -> str:
    return "multiple" if build.is_multiple else "single"


def hint(advice: Advice) -> str:
    lead = f"a sure lead of {advice.value:+g}" if advice.exact else f"an estimated lead of {advice.value:+.1f}"
    return f"Hint: {advice.move}. Why: {advice.reason}; {lead} this round."


def deals_left(position: Position) -> str:
    if "draw" in position.rules.words:
        return f"{len(position.stock)} to draw"
    deals = len(position.stock) // (4 * position.players)
    return {0: "last deal", 1: "1 deal left"}.get(deals, f"{deals} deals left")


def haul(position: Position, side: int) -> list[Card]:
    """The cards that a side has captured."""
    return sorted(card for seat, pile in enumerate(position.piles) if position.side_of(seat) == side for card in pile)


def count_spades(cards: Iterable[Card]) -> int:
    return sum(card.suit == "S" for card in cards)


class Narrator:
    """Puts one game into words. `names` has a name for each seat, and `sides` one for each side."""

    def __init__(self, game: Game) -> None:
        self._game = game
        seats = game.seats or ("seat",) * game.players
        self.names = [_name(kind, seat, is_only=seats.count(kind) == 1) for seat, kind in enumerate(seats)]
        self.sides = [
            " & ".join(name for seat, name in enumerate(self.names) if game.position.side_of(seat) == side)
            for side in range(len(game.scores))
        ]

    def introduction(self) -> list[str]:
        rules = self._game.rules
        goal = f"This game is to {rules.target}."
        if rules.words:
            goal += f" Its house rules ({', '.join(rules.words)}) change some of this: see the rules."
        return [*INTRODUCTION, goal]

    def move(self, played: Played, groups_shown: int | None = None) -> str:
        """Who played what, with the groups that it takes or builds: all of them, or only the first few."""
        move, groups = played.move, ", ".join(listed(group, "+") for group in played.groups[:groups_shown])
        does = {"trail": "trails", "capture": f"takes {groups}", "build": f"builds {move.value} ({groups})"}
        return f"{self.names[played.seat]}: {move.card} {does[move.kind]}"

    def news(self, played: Played) -> list[str]:
        """What came of a move, beyond the move itself."""
        lines = ["A sweep!"] if played.is_sweep else []
        if played.brings_deal:
            lines.append('New cards. The dealer says "last".' if played.empties_stock else "New cards are dealt.")
        elif played.empties_stock:
            lines.append("The last card is drawn.")
        if (last := played.after.last) is not None and played.leftovers:
            lines.append(f"{self.names[last]} captured last, and got what was left: {listed(played.leftovers)}.")
        return lines

    def scoresheet(self, finished: Round) -> list[tuple[str, list[str]]]:
        """The round that was scored last, as rows: a label, and a cell for each side."""
        scores = finished.score()
        hauls = [haul(finished.position, side) for side in range(len(scores))]
        counts = {"cards": [len(cards) for cards in hauls], "spades": [count_spades(cards) for cards in hauls]}
        rows = []
        for category, label in _CATEGORIES.items():
            cells = [str(getattr(score, category)) for score in scores]
            if category in counts:
                cells = [f"{points} ({count} won)" for points, count in zip(cells, counts[category], strict=True)]
            if category != "sweeps" or "sweeps" in self._game.rules.words:
                rows.append((label, cells))
        rows.append(("This round", [str(score.total) for score in scores]))
        rows.append((f"Game, to {self._game.rules.target}", [str(total) for total in self._game.scores]))
        return rows

    def result(self) -> str:
        """Who has won the game."""
        winner = self._game.winner
        assert winner is not None
        name = self.sides[winner]
        scores = " to ".join(map(str, sorted(self._game.scores, reverse=True)))
        return f"{name} {'win' if name == 'You' or ' & ' in name else 'wins'} the game, {scores}!"

    def seed(self) -> str:
        return f"The deals came from seed {self._game.seed}."


def _name(kind: str, seat: int, *, is_only: bool) -> str:
    if kind == HUMAN:
        return "You" if is_only else f"Player {seat}"
    name = escaped(kind[:1].upper() + kind[1:])  # A saved game may call a seat anything.
    return name if is_only else f"{name} {seat}"
