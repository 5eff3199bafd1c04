"""The one controller that every front drives: whose turn it is, the computer's moves, hints, undo and saving."""

from __future__ import annotations

import zlib
from collections.abc import Callable

from casino import players
from casino._core import Move, View
from casino.app.saves import SaveFile
from casino.app.seats import HUMAN
from casino.app.words import Narrator
from casino.errors import IllegalMoveError
from casino.game import Game, Played
from casino.game.review import Assessment, assess


class Controller:
    """A game with someone in each seat, saved after every change. Its `seats` are `HUMAN` or players' names."""

    def __init__(self, game: Game, file: SaveFile) -> None:
        assert game.seats is not None
        self.game = game
        self.file = file
        self.seats = game.seats
        self.humans = tuple(seat for seat, name in enumerate(self.seats) if name == HUMAN)
        self.narrator = Narrator(game)
        self.warn: Callable[[str], object] = lambda warning: None
        """The front sets this, to show trouble with saving."""
        self._warning: str | None = None

    @property
    def is_human_turn(self) -> bool:
        return not self.game.is_over and self.game.position.turn in self.humans

    @property
    def shares_keyboard(self) -> bool:
        """Whether there are hands to hide between turns."""
        return len(self.humans) > 1

    @property
    def view(self) -> View:
        """What the seat to move knows, with the round's history and the scores."""
        return self.game.view()

    def think(self) -> Move:
        """The move of the computer whose turn it is. It changes nothing, so another thread may run it."""
        view = self.view
        # Seeded by what the seat sees, so that undoing or resuming does not change how the computer plays.
        seed = zlib.crc32(f"{self.game.seed} {view}".encode())
        return players.player(self.seats[view.seat], seed=seed).choose(view)

    def hint(self) -> players.Advice:
        """The best move for the seat to move, by what it can see. Another thread may run it."""
        return players.advise(self.view, limit=1)[0]

    def judge(self, move: Move | str) -> Assessment:
        """How a move compares with the best, by what the seat to move can see. Another thread may run it."""
        return assess(self.view, move)

    def preview(self, move: Move | str) -> Played:
        """What a move would do. Raises as `Game.play` does."""
        return self.game.rounds[-1].after(move).played()[-1]

    def play(self, move: Move | str) -> Played:
        """Plays a move and saves. Raises as `Game.play` does."""
        played = self.preview(move)
        self.game.play(played.move)
        self.save()
        return played

    def undo(self) -> Played:
        """Takes back the last move that a person made, and the computer's moves since, and saves."""
        history = (played for each in reversed(self.game.rounds) for played in reversed(each.played()))
        for count, played in enumerate(history, 1):
            if played.seat in self.humans:
                for _ in range(count):
                    self.game.undo()
                self.save()
                return played
        raise IllegalMoveError("there is no move of yours to undo")

    def this_round(self) -> list[Played]:
        """The moves of the round on the table."""
        return self.game.rounds[-1].played()

    def save(self) -> None:
        """Saves the game. A warning is given once, not at every move that it stays true."""
        warning = self.file.write(self.game)
        if warning and warning != self._warning:
            self.warn(warning)
        self._warning = warning
