"""A bot that tries each move on deals that fit its view, and lets the greedy player finish them."""

import casino
import numpy as np


class MonteCarlo:
    def __init__(self, deals: int = 50) -> None:
        self.deals = deals

    def choose(self, view: casino.View) -> casino.Move:
        deals = view.samples(self.deals, seed=0)
        moves = deals.legal_moves()
        points = deals.play(moves).playout("greedy").points()
        side = view.side_of(view.seat)
        leads = points[:, side] - np.delete(points, side, axis=1).max(axis=1)
        # The mover's hand and the table are the same in every deal, so each has the same moves in the same order.
        return moves[leads.reshape(self.deals, -1).mean(axis=0).argmax()]


if __name__ == "__main__":
    result = casino.arena(MonteCarlo, "greedy", rounds=20)
    low, high = result.interval
    print(f"Against greedy: {result.margin:+.1f} points a round ({low:+.1f} to {high:+.1f})")
