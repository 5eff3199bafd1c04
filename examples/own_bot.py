"""Writes a bot, and enters it in the arena. From this folder, `casino arena own_bot:Hoarder counter` does too."""

import casino


class Hoarder:
    """Takes as many cards as it can, and otherwise gets rid of its highest."""

    def choose(self, view: casino.View) -> casino.Move:
        return max(view.iter_moves(), key=lambda move: (move.kind == "capture", len(move.cards), move.card))


if __name__ == "__main__":
    for rival in "random", "counter":
        result = casino.arena(Hoarder, rival, rounds=200)
        low, high = result.interval
        print(f"Against {rival}: {result.margin:+.1f} points a round ({low:+.1f} to {high:+.1f})")
