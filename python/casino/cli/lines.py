"""Shows a line of play and the score that it ends in, for `solve` and `puzzle`."""

from collections.abc import Iterable

from casino._core import Move, Position, rule_numbers
from casino.cli import output

OUTCOMES = {1: "wins the game", 0: "the game goes on", -1: "loses the game"}

_POINTS = ("cards", "spades", "big_casino", "little_casino", "aces", "sweeps", "last_capture", "total")


def show(position: Position, line: Iterable[Move]) -> None:
    """Writes the plays, and each side's points after them. Each table comes after an empty line."""
    plays = []
    for number, move in enumerate(line, 1):
        plays.append([str(number), str(position.turn), str(move)])
        position = position.play(move)
    if plays:
        output.say()
        output.table(["Play", "Seat", "Move"], plays, align=">><")

    scores, rules = position.score(), position.rules
    is_counted = {"sweeps": "sweeps" in rules.words, "last_capture": rule_numbers(rules)["last-capture"]}
    rows = [
        [name.replace("_", " ").capitalize(), *(str(getattr(score, name)) for score in scores)]
        for name in _POINTS
        if is_counted.get(name, True)
    ]
    output.say()
    output.table(["Final score", *(f"Side {side}" for side in range(len(scores)))], rows, align="<" + ">" * len(scores))
