"""Shows a solution as HTML, for notebooks. It sets no colours, so it follows the page's theme."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from itertools import islice

from casino._core import Solution

MOST_ROWS = 100
_OUTCOMES = {None: "", 1: ", wins the game", 0: ", the game goes on", -1: ", loses the game"}


def solution_table(solution: Solution) -> str:
    """The value and the best line, beside each move's value if those are known."""
    tables = []
    if moves := solution.moves:
        is_cut = len(moves) > MOST_ROWS
        caption = f"The best {MOST_ROWS} of {len(moves):,} moves; .moves has them all" if is_cut else "Every move"
        outcomes = solution.outcomes or {}
        rows = ((f"{lead:+}{_OUTCOMES[outcomes.get(move)]}", move) for move, lead in islice(moves.items(), MOST_ROWS))
        tables.append(_table(caption, "Lead", rows))
    if line := solution.line:
        tables.append(_table("Best line", "Play", enumerate(line, 1)))
    verdict = f"The best move is {solution.best_move}." if line else "The round is over."
    return (
        f"<div><p><strong>Value {solution.value:+} for side {solution.side}{_OUTCOMES[solution.outcome]}.</strong> "
        f"{escape(verdict)}</p>"
        f'<div style="display:flex;flex-wrap:wrap;gap:1em 2em;align-items:flex-start">{"".join(tables)}</div></div>'
    )


def _table(caption: str, heading: str, rows: Iterable[tuple[object, object]]) -> str:
    """A number and a move to each row. A long table scrolls, so that a whole round does not fill the page."""
    body = "".join(_row("td", number, move) for number, move in rows)
    return (
        '<div style="max-height:28em;overflow-y:auto"><table>'
        f'<caption style="caption-side:top;text-align:left;color:inherit">{escape(caption)}</caption>'
        f"<thead>{_row('th', heading, 'Move')}</thead><tbody>{body}</tbody></table></div>"
    )


def _row(tag: str, number: object, move: object) -> str:
    cells = (
        f'<{tag} style="text-align:{side}">{escape(str(content))}</{tag}>'
        for side, content in (("right", number), ("left", move))
    )
    return f"<tr>{''.join(cells)}</tr>"
