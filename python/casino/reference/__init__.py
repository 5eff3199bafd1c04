"""Casino in plain Python: the baseline that the Rust core is timed against, and a second opinion on its answers.

It shares no code with the core, only the error classes. It keeps every list of moves in memory, and raises
`TooManyMovesError` once its search passes five million sets of cards.

Examples:
    >>> from casino import reference
    >>> position = reference.Position("hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]")
    >>> sorted(str(move) for move in position.legal_moves())
    ['8C takes 3H 5S', '8C takes 3H 5S 8D']
    >>> reference.solve(position).value
    5
"""

from casino.reference.position import Position
from casino.reference.search import perft, solve

__all__ = ["Position", "perft", "solve"]
