"""A widget that lays cards out in rows, as large as they fit, and knows which one is where."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text
from textual.events import Click
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget

from casino._core import Card
from casino.tui.cards import SIZES, Size, Stack, draw


class _Placed(NamedTuple):
    stack: Stack
    region: Region
    lines: list[Text]


class Spread(Widget):
    """A hand or the table. A stack goes by its first card."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        card: Card | None
        """`None` for a card that is face down."""

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self.stacks: Sequence[Stack] = ()

    def show(self, stacks: Sequence[Stack]) -> None:
        if stacks != self.stacks:
            self.stacks = stacks
            self.refresh()

    def regions(self) -> dict[Card, Region]:
        """Where each stack is, in reading order."""
        return {stack.cards[0]: region for stack, region, _ in self._lay_out() if stack.cards}

    def render(self) -> Text:
        placed = self._lay_out()
        rows = [Text() for _ in range(max((each.region.bottom for each in placed), default=0))]
        for _, region, lines in placed:
            for row, line in zip(rows[region.y :], lines, strict=False):
                row.pad_right(region.x - row.cell_len)
                row.append(line)
        return Text("\n").join(rows)

    def on_click(self, event: Click) -> None:
        point = event.get_content_offset(self)
        for stack, region, _ in self._lay_out():
            if point is not None and region.contains_point(point):
                self.post_message(self.Clicked(stack.cards[0] if stack.cards else None))

    def _lay_out(self) -> list[_Placed]:
        """Centred rows, in the largest size that has room for them all."""
        width, height = self.size
        for size in SIZES:
            rows = self._rows(size)
            tall = len(rows[0][0][1]) if rows else 0
            if len(rows) * tall <= height:
                break
        pitch = 2 if tall == 1 and 2 * len(rows) - 1 <= height else tall  # A frame leaves its own gap.
        y = max(0, (height - (len(rows) - 1) * pitch - tall) // 2)
        placed = []
        for row in rows:
            x = max(0, (width - sum(lines[0].cell_len for _, lines in row)) // 2)
            for stack, lines in row:
                placed.append(_Placed(stack, Region(x, y, lines[0].cell_len, tall), lines))
                x += lines[0].cell_len
            y += pitch
        return placed

    def _rows(self, size: Size) -> list[list[tuple[Stack, list[Text]]]]:
        rows: list[list[tuple[Stack, list[Text]]]] = []
        free = 0
        for stack in self.stacks:
            lines = draw(stack, size, self.size.width)
            if lines[0].cell_len > free or not rows:
                rows.append([])
                free = self.size.width
            rows[-1].append((stack, lines))
            free -= lines[0].cell_len
        return rows
