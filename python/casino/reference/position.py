"""The public face of the engine: positions and moves that read and write the notation."""

from __future__ import annotations

from casino.reference.notation import read_play, read_state, write_play, write_state
from casino.reference.plays import check, legal_plays
from casino.reference.scoring import Score, scores
from casino.reference.state import Play, State, after


class Move(Play):
    """A move. Its `str` is the notation, and equal moves compare equal."""

    __slots__ = ()

    def __str__(self) -> str:
        return write_play(self)

    def __repr__(self) -> str:
        return f"<Move {self}>"


class Position:
    """An immutable position, read from its notation."""

    __slots__ = ("_state",)
    _state: State

    def __init__(self, text: str) -> None:
        self._state = read_state(str(text))

    @property
    def is_over(self) -> bool:
        """Whether the round's last card has been played."""
        return self._state.is_over

    def legal_moves(self) -> list[Move]:
        """Each legal move once, in a deterministic order."""
        return list(map(Move, legal_plays(self._state)))

    def play(self, move: Move | str) -> Position:
        """The position after a move, or its text with every card named. A move that is not legal is refused."""
        play = move if isinstance(move, Move) else read_play(str(move))
        check(self._state, play)
        following = Position.__new__(Position)
        following._state = after(self._state, play)
        return following

    def score(self) -> tuple[Score, ...]:
        """A score for each side, as the piles stand."""
        return scores(self._state)

    def __str__(self) -> str:
        return write_state(self._state)

    def __repr__(self) -> str:
        return f"Position({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state)
