"""Mixes of players and rules that have every word among them, and random rounds to play under them."""

import random

from casino import Position

GAMES = [
    (2, "standard"),
    (3, "sweeps faces-three must-capture"),
    (4, "partners spade"),
    (2, "royal draw build-sums merge-builds"),
    (4, "faces-any owner-trails no-own-raise"),
    (2, "norwegian one-build loose-raise take-all"),
    (3, "finnish sweeps-until=10 count-out"),
    (4, "low-aces must-pair misere carry-ties big-casino=5 little-casino=0"),
]


def random_round(players, rules, seed, to_the_end=False):
    """Each position of a round that is not yet over, or `to_the_end`. Its players like to build."""
    rng = random.Random(seed)
    position = Position.deal(players=players, rules=rules, seed=seed)
    if "carry-ties" in position.rules.words:
        position = position.replace(pot=(3, 1))
    while not position.is_over:
        yield position
        moves = position.legal_moves()
        position = position.play(rng.choices(moves, [5 if move.kind == "build" else 1 for move in moves])[0])
    if to_the_end:
        yield position
