"""The errors that both engines raise."""

from __future__ import annotations

TYPE_CHECKING = False  # Importing `typing` would be a large part of the time that `import casino` takes.
if TYPE_CHECKING:
    from casino._core import Build, Move


class CasinoError(Exception):
    """The base of every error that this package raises."""


class NotationError(CasinoError, ValueError):
    """Text that cannot be read as a card, a move, a position, a view or rules."""


class InvalidPositionError(CasinoError, ValueError):
    """A position or view that can be read, but that the rules do not allow."""


class IllegalMoveError(CasinoError, ValueError):
    """A move that breaks a rule; the message says which."""

    reason: str | None = None
    """A name for the rule, such as `"owner-trails"`; `None` where no one rule is to blame."""

    _parts: tuple[str | Build, ...] | None = None

    @property
    def parts(self) -> tuple[str | Build, ...]:
        """The message in pieces, with any build that it names as a `Build`, so that it can be shown in other ways."""
        return self._parts or (str(self),)


class AmbiguousMoveError(CasinoError, ValueError):
    """Typed text that fits several legal moves; the message lists up to ten."""


class RecordError(CasinoError, ValueError):
    """A line of a record that cannot be read, or after which no deal fits; the message gives the line and the cause."""

    line: int = 1
    """The line's number, from 1. Where the record lacks something, it is that of the line to add."""


class SavedGameError(CasinoError, ValueError):
    """A saved game that is damaged, too large, or from a newer release; the message names the cause."""


class PlayerError(CasinoError):
    """A player in a match raised, crashed, was too slow or made an illegal move; the message says who and where."""


class ClusterError(CasinoError):
    """Dask is not installed, or the cluster cannot be reached, lacks Casino or cannot finish the work."""


class UsageError(CasinoError):
    """Options that cannot be followed."""


class TooManyMovesError(CasinoError):
    """More moves than one list may hold; `iter_moves` and `count_moves` still work."""


class SolveTimeout(CasinoError):
    """The time ran out. The value is proven to lie between `lower` and `upper`, both included."""

    def __init__(self, lower: int, upper: int, best_move: Move | None) -> None:
        super().__init__(lower, upper, best_move)
        self.lower = lower
        self.upper = upper
        self.best_move = best_move

    def __str__(self) -> str:
        so_far = f"; the best move so far is {self.best_move}" if self.best_move else ""
        return f"the time limit was reached with the value between {self.lower:+} and {self.upper:+}{so_far}"
