"""The one controller that every interface drives: who may act, the computer's moves, hints, undo and saving."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from typing import Literal

from casino import players
from casino._core import Move, View
from casino.app import outsiders
from casino.app.saves import SaveFile
from casino.app.words import Narrator
from casino.errors import IllegalMoveError
from casino.game import Game, Round, is_outsider, visibility
from casino.game.review import Assessment, assess


class Controller:
    """A game with someone in each seat, as one screen has it. It is saved after every change.

    The screen is that of one `guest`, or else of all the people who are not guests.
    """

    def __init__(self, game: Game, file: SaveFile, *, guest: int | None = None) -> None:
        assert game.seats is not None
        self.game = game
        self.file = file
        self.seats = game.seats
        self.here = tuple(seat for seat in game.people if seat not in game.guests) if guest is None else (guest,)
        """The seats that are played from this screen."""
        self.narrator = Narrator(game)
        self.warn: Callable[[str], object] = lambda warning: None
        """The interface sets this, to show trouble with saving."""
        self._warning: str | None = None

    @property
    def waits_for(self) -> Literal["person", "friend", "computer", "nobody"]:
        """Who is to move. A person is at this screen, and a friend at another."""
        turn = self.game.position.turn
        if self.game.is_over:
            return "nobody"
        return "person" if turn in self.here else "friend" if turn in self.game.people else "computer"

    @property
    def is_shared(self) -> bool:
        """Whether several people use this screen, so that their hands are hidden between turns."""
        return len(self.here) > 1

    @property
    def viewer(self) -> int | None:
        """The seat whose hand is face up without asking. Whoever watches the computer play itself sees the mover's."""
        if not self.game.people:
            return self.game.position.turn
        return self.here[0] if len(self.here) == 1 else None

    @property
    def view(self) -> View:
        """What the person to move knows. Raises `IllegalMoveError` unless that person is at this screen."""
        if self.waits_for != "person":
            raise IllegalMoveError("it is not your turn")
        return self.game.view()

    @property
    def gives_help(self) -> bool:
        """Whether there are hints and undo. Against a guest, they would be cheating."""
        return not self.game.guests

    @property
    def can_undo(self) -> bool:
        return self.gives_help and self._plays_to_undo() > 0

    def play(self, move: Move | str) -> Round:
        """Plays the person's move, and gives the round after it. Raises as `Game.play` does."""
        return self.apply(self.view.parse_move(move))

    def think(self) -> Move:
        """The computer's move, to `apply`. It changes nothing, so another thread may run it."""
        if self.waits_for != "computer":
            raise IllegalMoveError("it is not the computer's turn")
        view = self.game.view()
        if is_outsider(self.seats[view.seat]):
            return outsiders.required().choose(self.game.rounds[-1], self.game.seed)
        # Seeded by what the seat sees, so that undoing or resuming does not change how the computer plays.
        seed = zlib.crc32(f"{self.game.seed} {view}".encode())
        return players.player(self.seats[view.seat], seed=seed).choose(view)

    def apply(self, move: Move) -> Round:
        """Plays a move for whoever is to move, saves, and gives the round after it."""
        index = len(self.game.rounds) - 1
        self.game.play(move)
        self.save()
        played = self.game.rounds[index]
        for seat, name in enumerate(self.seats):
            if played.is_over and outsiders.admitted and is_outsider(name):
                outsiders.admitted.tell_end(played, self.game.seed, seat)
        return played

    def hint(self) -> players.Advice:
        """The person's best move, by what they can see. Another thread may run it."""
        self._check_help()
        return players.advise(self.view, limit=1)[0]

    def judge(self, move: Move | str) -> Assessment:
        """How a move of the person's compares with the best. Another thread may run it."""
        self._check_help()
        return assess(self.view, move)

    def undo(self) -> Round:
        """Takes back the last move that a person made, and the computer's since. Gives the round after that move."""
        self._check_help()
        if not (count := self._plays_to_undo()):
            raise IllegalMoveError("there is no move of yours to undo")
        for _ in range(count):
            undone = next(each for each in reversed(self.game.rounds) if each.moves)
            self.game.undo()
        self.save()
        return undone

    def rename(self, seat: int, name: str) -> None:
        """Says what a person at this screen is called. An empty name takes the old one away."""
        if seat not in self.here:
            raise ValueError("that seat is not yours to name")
        self.game.names = [name.strip() or None if each == seat else old for each, old in enumerate(self.game.names)]
        self.save()

    def invite(self) -> None:
        """Makes guests of all the people but the first. That lasts, so this screen never shows their hands again."""
        host, *others = self.game.people
        if not others:
            raise ValueError("there is no other person in this game")
        visibility.check_guests(self.game)
        self.game.guests, self.here = tuple(others), (host,)
        self.save()

    def save(self) -> None:
        """Saves the game. A warning is given once, not at every move that it stays true."""
        warning = self.file.write(self.game)
        if warning and warning != self._warning:
            self.warn(warning)
        self._warning = warning

    def _check_help(self) -> None:
        if not self.gives_help:
            raise IllegalMoveError("a game with guests has no hints and no undo")

    def _plays_to_undo(self) -> int:
        steps = (step for each in reversed(self.game.rounds) for step in reversed(each.steps()))
        return next((count for count, step in enumerate(steps, 1) if step.latest.seat in self.here), 0)
