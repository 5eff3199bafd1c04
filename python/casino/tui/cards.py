"""Draws cards and builds as lines of text, in several sizes."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from rich.text import Text

from casino._core import Card
from casino.files.escaping import escaped

GOLD = "#ffd75f"
_HALO, _NOTE = "#00d7ff", "#005faf"
_PIPS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_NOTATION = re.compile(r"\b(10|[2-9AJQK])([CDHS])\b")


class Look(Enum):
    """The colour of a card's face."""

    PLAIN = "#ffffff"
    DIM = "#9e9e9e"
    CHOSEN = GOLD
    PLAYED = "#afd7ff"
    BACK = "#5f5faf"
    UNSEEN = ""  # Takes up its room, so that the others do not shift when it appears.


class Size(NamedTuple):
    """A card's face, in cells. A frame adds a cell on each side."""

    width: int
    height: int
    has_frame: bool = True


SIZES = (Size(5, 3), Size(3, 2), Size(3, 1), Size(3, 1, has_frame=False))


class Tag(NamedTuple):
    """What a build says above and below its cards, and on what colour."""

    top: str
    bottom: str
    colour: str


@dataclass(frozen=True)
class Stack:
    """What is chosen as one: a card, or a build. With no cards it is a back, or a gap."""

    cards: tuple[Card, ...] = ()
    look: Look = Look.PLAIN
    has_cursor: bool = False
    tag: Tag | None = None
    note: str | None = None
    """What a card counts, if its face does not say."""


def dressed(text: str, style: str = "") -> Text:
    """Words with their cards in pips, the red ones red."""
    line = Text(_NOTATION.sub(lambda card: card[1] + _PIPS[card[2]], escaped(text)), style)
    line.highlight_regex(r"\w+[♦♥]", "#ff8787")
    return line


def draw(stack: Stack, size: Size, room: int) -> list[Text]:
    """Lines of equal width, which is at most `room`."""
    if stack.look is Look.UNSEEN:
        return [Text(" " * line.cell_len) for line in draw(Stack(look=Look.BACK), size, room)]
    tag = stack.tag
    if not size.has_frame:
        return [_chip(stack, room)]
    if tag:
        face = _fan(stack.cards, size.height, room - 2)
        width = max(face[0].cell_len, len(tag.top), len(tag.bottom))
        for line in face:
            line.align("center", width)
    else:
        face = _face(stack.cards[0], size) if stack.cards else [Text("░" * size.width, "#d7d7ff")] * size.height
    lines = _framed(face, stack)
    if tag:
        lines[0], lines[-1] = (_band(words, lines[0].cell_len, stack, tag) for words in (tag.top, tag.bottom))
    elif stack.note:
        note = Text(f"={stack.note}", f"bold {_NOTE} on {stack.look.value}")
        base, start = lines[-1], (lines[-1].cell_len - len(note) + 1) // 2
        lines[-1] = Text.assemble(base[:start], note, base[start + len(note) :])
    return lines


def _marks(card: Card) -> tuple[str, str, str]:
    """Its rank, its pip and their style."""
    return str(card)[:-1], _PIPS[card.suit], "bold #d70000" if card.suit in "DH" else "bold #000000"


def _face(card: Card, size: Size) -> list[Text]:
    rank, pip, ink = _marks(card)
    rows = {
        1: [(rank + pip).rjust(size.width)],
        2: [rank.ljust(size.width), pip.center(size.width)],
        3: [rank.ljust(size.width), pip.center(size.width), rank.rjust(size.width)],
    }
    return [Text(row, ink) for row in rows[size.height]]


def _fan(cards: tuple[Card, ...], height: int, room: int) -> list[Text]:
    """The corners of overlapping cards. Those that there is no room for are counted."""
    fit = len(cards) if 4 * len(cards) <= room else room // 4 - 1
    corners = []
    for rank, pip, ink in map(_marks, cards[:fit]):
        rows = [rank + pip] if height == 1 else [rank.ljust(2), pip.ljust(2), "  "]
        corners.append([Text(row, ink) for row in rows])
    if fit < len(cards):
        corners.append([Text(row.ljust(3), "#000000") for row in (f"+{len(cards) - fit}", "", "")])
    edge = Text("│", "#808080")
    return [edge.join(corner[row] for corner in corners) for row in range(height)]


def _framed(face: list[Text], stack: Stack) -> list[Text]:
    """Half blocks make the card's edge. Under the cursor, the other half of each cell is a halo."""
    colour, width = stack.look.value, face[0].cell_len
    if stack.has_cursor:
        top, sides, bottom, style = "▛▀▜", "▌▐", "▙▄▟", f"{_HALO} on {colour}"
    else:
        top, sides, bottom, style = "▗▄▖", "▐▌", "▝▀▘", colour
    lid, base = (Text(edge[0] + edge[1] * width + edge[2], style) for edge in (top, bottom))
    if stack.look is Look.CHOSEN:  # Colour alone would not do.
        lid = Text.assemble(lid[: width // 2 + 1], ("✓", f"#000000 on {colour}"), lid[width // 2 + 2 :])
    filled = (Text.assemble(line, style=f"on {colour}") for line in face)
    return [lid, *(Text.assemble((sides[0], style), line, (sides[1], style)) for line in filled), base]


def _band(words: str, width: int, stack: Stack, tag: Tag) -> Text:
    left, right, style = ("▌", "▐", f"{_HALO} on {tag.colour}") if stack.has_cursor else ("▐", "▌", tag.colour)
    middle = (words.center(width - 2), f"bold #ffffff on {tag.colour}")
    return Text.assemble(
        ("✓", f"#000000 on {GOLD}") if stack.look is Look.CHOSEN else (left, style), middle, (right, style)
    )


def _chip(stack: Stack, room: int) -> Text:
    """A stack on one line, for a table too crowded for anything more."""
    tag = Text(f"{stack.tag.top}, {stack.tag.bottom} ", f"#ffffff on {stack.tag.colour}") if stack.tag else Text()
    face = _fan(stack.cards, 1, room - tag.cell_len - 2)[0] if stack.cards else Text("░░░")
    face.align("right", max(3, face.cell_len))
    if stack.note:
        face.append(f"={stack.note}", _NOTE)
    end = "✓" if stack.look is Look.CHOSEN else " "
    cursor = ("▶" if stack.has_cursor else " ", f"bold {_HALO}")
    return Text.assemble(cursor, tag, Text.assemble(face, end, style=f"#000000 on {stack.look.value}"))
