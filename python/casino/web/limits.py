"""How much a request may ask for. docs/web.md states each of these."""

BODY_BYTES = 1_000_000

SOLVES_AT_ONCE = 2
"""Solves, advice on the analysis board, reviews and puzzles all count. A game's own moves and hints do not."""

SOLVE_SECONDS = 60
"""For a position and all of its moves."""

SOLVE_MEMORY_MB = 512

MOVES_VALUED = 2_000
"""With more legal moves than this, the analysis board values only the best."""

REVIEW_SECONDS = 300

HINDSIGHT_SECONDS = 0.5
"""For each solve in a review."""
