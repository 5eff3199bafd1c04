"""Draws a position or a view as SVG, for notebooks.

The picture has its own background, so it suits light and dark pages. It has no ids or style sheets, which would clash
between the pictures on one page, and its suits are shapes, since some fonts would turn them into emoji.
"""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from casino._core import Build, Card, Position, Rules, View
from casino.app import words

_WIDTH = 680
_MARGIN = 16
_GAP = 6
_LINE = 16
_CARD, _SMALL_CARD = (46, 64), (22, 34)
_CARDS_LEFT, _PILES_LEFT = 124, 352
_RIGHT = _WIDTH - _MARGIN

_FELT, _PANEL, _CHALK, _FAINT, _GOLD = "#14532d", "#1b6b3d", "#ffffff", "#c4e3cf", "#ffd75f"
_FACE, _EDGE, _BACK, _RED, _BLACK = "#fffefa", "#8a9a8f", "#33508f", "#c81e2b", "#1a1a1a"

# Each suit fills a box 20 units wide, centred on the origin.
_SUITS = {
    "C": "M0-10a4.7 4.7 0 0 1 0 9.4a4.7 4.7 0 0 1 0-9.4ZM-5-2.6a4.7 4.7 0 0 1 0 9.4a4.7 4.7 0 0 1 0-9.4Z"
    "M5-2.6a4.7 4.7 0 0 1 0 9.4a4.7 4.7 0 0 1 0-9.4ZM-2-2H2V3H-2ZM0 1Q0 8 4 10H-4Q0 8 0 1Z",
    "D": "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
    "H": "M0 10C-3 5-9.5 1-9.5-4C-9.5-10-2-11 0-4.5C2-11 9.5-10 9.5-4C9.5 1 3 5 0 10Z",
    "S": "M0-10C3-5 9-2 9 2.5C9 7.5 3 8 .8 4.5Q1 8 4 10H-4Q-1 8-.8 4.5C-3 8-9 7.5-9 2.5C-9-2-3-5 0-10Z",
}


class _Piece(NamedTuple):
    """A drawing with its top left corner at the origin, and the room that it takes."""

    element: Element
    width: float
    height: float


def draw(shown: Position | View) -> str:
    """The table, each seat's hand and pile, and the stock. A card that a view hides is face down."""
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    svg.set("font-family", "Helvetica, Arial, sans-serif")
    _add(svg, "title").text = str(shown)
    felt = _add(svg, "rect", width=_WIDTH, rx=14, fill=_FELT)
    y: float = _MARGIN
    for line in _heading(shown):
        _text(svg, line, _MARGIN, y + 10, fill=_FAINT)
        y += _LINE
    y = _table(svg, y + _GAP, shown)
    for seat in range(shown.players):
        y = _seat(svg, y + 2 * _GAP, shown, seat)
    if not shown.is_last_deal:
        y = _stock(svg, y + 2 * _GAP, shown)
    height = f"{y + _MARGIN:g}"
    felt.set("height", height)
    svg.attrib.update(width=str(_WIDTH), height=height, viewBox=f"0 0 {_WIDTH} {height}")
    return tostring(svg, encoding="unicode")


def _heading(shown: Position | View) -> list[str]:
    facts = [f"As seat {shown.seat} sees it"] if isinstance(shown, View) else []
    if shown.is_last_deal:
        facts.append("The round is over" if shown.is_over else "Last deal")
    if pot := words.pot(shown):
        facts.append(pot.capitalize())
    return textwrap.wrap(" · ".join([*facts, f"Rules: {words.rules_name(shown.rules)}"]), 95, break_on_hyphens=False)


def _table(svg: Element, y: float, shown: Position | View) -> float:
    panel = _add(svg, "rect", x=_GAP, y=y, width=_WIDTH - 2 * _GAP, rx=10, fill=_PANEL)
    top = y + 10
    pieces = [*(_valued_card(card, shown.rules, in_hand=False) for card in shown.loose), *map(_build, shown.builds)]
    label_end = _label(svg, top, "Table", [] if pieces else ["empty"])
    bottom = max(label_end, _flow(svg, _CARDS_LEFT, top, pieces)) + 10
    panel.set("height", f"{bottom - y:g}")
    return bottom


def _seat(svg: Element, y: float, shown: Position | View, seat: int) -> float:
    hand: Sequence[Card | None]
    pile: Sequence[Card | None] = shown.piles[seat]
    if isinstance(shown, Position):
        hand = shown.hands[seat]
    else:
        hand = shown.hand if seat == shown.seat else [None] * shown.hand_sizes[seat]
        pile = [*pile, *[None] * (shown.pile_sizes[seat] - len(pile))]
    is_mover = seat == shown.turn and not shown.is_over
    facts = {
        "to move": is_mover,
        f"side {shown.side_of(seat)}": "partners" in shown.rules.words,
        f"{len(pile)} captured": bool(pile),
        "captured last": seat == shown.last,
        f"sweeps: {shown.sweeps[seat]}": bool(shown.sweeps[seat]),
    }
    return max(
        _label(svg, y, f"Seat {seat}", [fact for fact, holds in facts.items() if holds], _GOLD if is_mover else _CHALK),
        _flow(svg, _CARDS_LEFT, y, (_valued_card(card, shown.rules, in_hand=True) for card in hand)),
        _flow(svg, _PILES_LEFT, y, map(_small_card, pile), gap=2),
    )


def _stock(svg: Element, y: float, shown: Position | View) -> float:
    stock: Sequence[Card | None] = shown.stock if isinstance(shown, Position) else [None] * shown.stock_size
    label_end = _label(svg, y, "Stock", [f"{len(stock)} left"])
    return max(label_end, _flow(svg, _CARDS_LEFT, y, map(_small_card, stock), gap=2))


def _label(svg: Element, y: float, name: str, facts: Sequence[str], colour: str = _CHALK) -> float:
    """Writes a row's name with its facts beneath, and returns where they end."""
    _text(svg, name, _MARGIN, y + 14, font_size=15, font_weight="bold", fill=colour)
    for number, fact in enumerate(facts, 1):
        _text(svg, fact, _MARGIN, y + 14 + number * _LINE, fill=_FAINT)
    return y + 18 + len(facts) * _LINE


def _flow(svg: Element, left: float, y: float, pieces: Iterable[_Piece], gap: float = _GAP) -> float:
    """Lays pieces out in as many lines as they need, and returns where they end."""
    x, bottom = left, y
    for piece in pieces:
        if x + piece.width > _RIGHT:
            x, y = left, bottom + gap
        _place(svg, piece, x, y)
        x, bottom = x + piece.width + gap, max(bottom, y + piece.height)
    return bottom


def _build(build: Build) -> _Piece:
    """Its cards above a tag. They overlap, so that only the corner of each but the last shows."""
    corner_width, corner_height = _SMALL_CARD
    per_line = (_RIGHT - _CARDS_LEFT - _CARD[0]) // corner_width + 1
    fan_width = _CARD[0] + corner_width * (min(len(build.cards), per_line) - 1)
    fan_height = _CARD[1] + corner_height * ((len(build.cards) - 1) // per_line)
    width, group = max(fan_width, 88), Element("g")
    _add(group, "rect", y=fan_height - 12, width=width, height=46, rx=6, fill=_GOLD)
    for number, card in enumerate(build.cards):
        line, column = divmod(number, per_line)
        _place(group, _card(card), (width - fan_width) / 2 + column * corner_width, line * corner_height)
    value = f"{'multiple' if build.is_multiple else 'single'} {build.value}"
    _text(group, value, width / 2, fan_height + 15, font_weight="bold", text_anchor="middle", fill=_BLACK)
    _text(group, f"seat {build.owner}", width / 2, fan_height + 29, text_anchor="middle", fill=_BLACK)
    return _Piece(group, width, fan_height + 34)


def _card(card: Card | None) -> _Piece:
    piece = _blank(card, *_CARD)
    if card:
        _index(piece.element, card)
        _suit(piece.element, card, 32.5, 48, 1)
    return piece


def _valued_card(card: Card | None, rules: Rules, *, in_hand: bool) -> _Piece:
    """A card with what it counts in its free corner, if its face does not say."""
    piece = _card(card)
    if card and (note := words.card_note(card, rules, in_hand=in_hand)):
        _text(piece.element, note, _CARD[0] - 3, 13, font_size=10, font_weight="bold", text_anchor="end", fill=_BACK)
    return piece


def _small_card(card: Card | None) -> _Piece:
    piece = _blank(card, *_SMALL_CARD)
    if card:
        _index(piece.element, card)
    return piece


def _blank(card: Card | None, width: int, height: int) -> _Piece:
    """A card's empty face, or a back for `None`."""
    group, radius = Element("g"), width / 9
    _add(group, "rect", width=width, height=height, rx=radius, fill=_FACE, stroke=_EDGE, stroke_width=0.75)
    if card:
        _add(group, "title").text = str(card)
    else:
        inset = width / 14
        _add(group, "rect", x=inset, y=inset, width=width - 2 * inset, height=height - 2 * inset, rx=2, fill=_BACK)
    return _Piece(group, width, height)


def _index(group: Element, card: Card) -> None:
    """The rank above the suit, in the card's corner."""
    _text(group, str(card)[:-1], 11, 14.5, font_size=13, font_weight="bold", text_anchor="middle", fill=_ink(card))
    _suit(group, card, 11, 25, 0.55)


def _suit(group: Element, card: Card, x: float, y: float, scale: float) -> None:
    _add(group, "path", d=_SUITS[card.suit], transform=f"translate({x} {y}) scale({scale})", fill=_ink(card))


def _ink(card: Card) -> str:
    return _RED if card.suit in "DH" else _BLACK


def _place(parent: Element, piece: _Piece, x: float, y: float) -> None:
    piece.element.set("transform", f"translate({x:g} {y:g})")
    parent.append(piece.element)


def _text(parent: Element, text: str, x: float, y: float, font_size: int = 12, **style: str) -> None:
    _add(parent, "text", x=x, y=y, font_size=font_size, **style).text = text


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    texts = {name: value if isinstance(value, str) else f"{value:.4g}" for name, value in attributes.items()}
    return SubElement(parent, tag, {name.replace("_", "-"): text for name, text in texts.items()})
