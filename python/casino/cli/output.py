"""Writes results to standard output, and notes and progress to standard error.

All text is written as text: it is never read as markup, and control characters in it, line breaks too, are shown as
escapes. Rich is imported only for a terminal.
"""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from casino.files.escaping import escaped
from casino.text import count_of as count_of

Part = str | tuple[str, str]
"""Text, or text and the Rich style that it has on a terminal, such as `("+3", "bold")`."""

_RED_CARD = r"\b(?:10|[2-9AJQK])[DH]\b"


def prepare_streams() -> None:
    """Makes writing safe when a stream is closed, or its encoding lacks a character."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def is_terminal(stream: TextIO) -> bool:
    """Whether the stream is a terminal that understands escape codes."""
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def say(*parts: Part, end: str = "\n", stream: TextIO | None = None) -> None:
    """Writes one line of results. On a terminal the parts have their styles, and red cards are red."""
    pairs = [(escaped(part), "") if isinstance(part, str) else (escaped(part[0]), part[1]) for part in parts]
    _write(pairs, end, stream or sys.stdout)


def say_lines(lines: Iterable[str]) -> None:
    """Writes several lines of results at once."""
    _write([("\n".join(map(escaped, lines)), "")], "\n", sys.stdout)


def _write(pairs: list[tuple[str, str]], end: str, stream: TextIO) -> None:
    if not is_terminal(stream) or os.environ.get("NO_COLOR"):
        stream.write("".join(text for text, _ in pairs) + end)
        return
    from rich.console import Console
    from rich.text import Text

    text = Text.assemble(*pairs)
    text.highlight_regex(_RED_CARD, "red")
    Console(file=stream).print(text, end=end, soft_wrap=True)


def note(*parts: Part) -> None:
    """Writes one line to standard error."""
    sys.stdout.flush()  # Keeps the order when both streams go to one place.
    say(*parts, stream=sys.stderr)


def emit(data: object, *, stream: TextIO | None = None) -> None:
    """Writes one line of JSON. It is all ASCII, so it suits any encoding."""
    (stream or sys.stdout).write(json.dumps(data) + "\n")


def table(header: Sequence[str], rows: Sequence[Sequence[str]], *, align: str) -> None:
    """Writes columns, never wrapped or cut. `align` has `<` or `>` for each."""
    lines = [[escaped(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (f"{cell:{side}{width}}" for cell, side, width in zip(line, align, widths, strict=True))
        say(("  ".join(cells).rstrip(), "bold" if line is lines[0] else ""))


def duration(seconds: float) -> str:
    """Such as "0.042 ms", "18.5 ms" and "2.31 s"."""
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


@contextmanager
def progress(label: str, *, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Shows a bar on standard error while the block runs, if that is a terminal.

    Gives `update(completed=None, *, label=None, total=None)`, which is cheap enough to call for every item.
    """
    if not is_terminal(sys.stderr):
        yield lambda completed=None, *, label=None, total=None: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(20), TaskProgressColumn(), TimeElapsedColumn()
    # Lines written to the terminal meanwhile go through this console, which keeps them above the bar.
    console = Console(stderr=True, soft_wrap=True, markup=False, emoji=False, highlight=False)
    with Progress(*columns, console=console, transient=True, redirect_stdout=is_terminal(sys.stdout)) as bar:
        task = bar.add_task(escaped(label), total=total)

        def update(completed: int | None = None, *, label: str | None = None, total: int | None = None) -> None:
            bar.update(task, completed=completed, total=total, description=label and escaped(label))

        yield update
