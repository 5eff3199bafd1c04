"""A fast engine for the card game Casino: legal moves, exact solving and computer players.

The names in `__all__` are the public interface, with `casino.reference` and the commands. Other modules may change.
"""

from __future__ import annotations

from casino._core import (
    Batch,
    BatchSolution,
    Build,
    Card,
    Move,
    MoveBatch,
    Play,
    Position,
    Record,
    Rules,
    Score,
    Solution,
    View,
    legal_moves,
    perft,
    solve,
)
from casino._core import __version__ as __version__
from casino.errors import (
    AmbiguousMoveError,
    CasinoError,
    ClusterError,
    IllegalMoveError,
    InvalidPositionError,
    NotationError,
    PlayerError,
    RecordError,
    SavedGameError,
    SolveTimeout,
    TooManyMovesError,
)

__all__ = [
    "Advice",
    "AmbiguousMoveError",
    "ArenaRecord",
    "ArenaResult",
    "Batch",
    "BatchSolution",
    "Beliefs",
    "Build",
    "Card",
    "CasinoError",
    "ClusterError",
    "Game",
    "IllegalMoveError",
    "InvalidPositionError",
    "Move",
    "MoveBatch",
    "NotationError",
    "Play",
    "Player",
    "PlayerError",
    "PolicyPlayer",
    "Position",
    "Puzzle",
    "Record",
    "RecordError",
    "Rules",
    "SavedGameError",
    "Score",
    "Solution",
    "SolveTimeout",
    "TooManyMovesError",
    "View",
    "advise",
    "arena",
    "beliefs",
    "env",
    "gym_env",
    "legal_moves",
    "perft",
    "player",
    "puzzle",
    "review",
    "solve",
    "solve_many",
    "vector_env",
]

# The module of each public name that is written in Python. It is loaded on first use, to keep `import casino` quick.
_LAZY: dict[str, str] = {
    "Game": "casino.game",
    "review": "casino.game.review",
    "Advice": "casino.players",
    "Player": "casino.players",
    "advise": "casino.players",
    "Beliefs": "casino.inference",
    "beliefs": "casino.inference",
    "ArenaRecord": "casino.matches",
    "ArenaResult": "casino.matches",
    "arena": "casino.matches",
    "env": "casino.environment",
    "gym_env": "casino.environment",
    "vector_env": "casino.environment",
    "PolicyPlayer": "casino.environment.policy",
    "player": "casino.players",
    "Puzzle": "casino.puzzles",
    "puzzle": "casino.puzzles",
    "solve_many": "casino.workers.solving",
}
_LAZY_MODULES = ("players", "reference")

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Each name in `_LAZY` is imported here, for type checkers.
    from casino import players as players
    from casino import reference as reference
    from casino.environment import env, gym_env, vector_env
    from casino.environment.policy import PolicyPlayer
    from casino.game import Game
    from casino.game.review import review
    from casino.inference import Beliefs, beliefs
    from casino.matches import ArenaRecord, ArenaResult, arena
    from casino.players import Advice, Player, advise, player
    from casino.puzzles import Puzzle, puzzle
    from casino.workers.solving import solve_many
else:

    def _module(name: str) -> object:
        return __import__(name, fromlist=["*"])  # `importlib` is not always loaded.

    def __getattr__(name: str) -> object:
        if name in _LAZY_MODULES:
            return _module(f"casino.{name}")
        if name not in _LAZY:
            raise AttributeError(f"module 'casino' has no attribute {name!r}")
        value = globals()[name] = getattr(_module(_LAZY[name]), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY, *_LAZY_MODULES})

    # Notebooks look for these methods.
    Position._repr_svg_ = View._repr_svg_ = lambda shown: _module("casino.drawing.svg").draw(shown)
    Solution._repr_html_ = lambda solution: _module("casino.drawing.notebook").solution_table(solution)
