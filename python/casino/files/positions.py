"""Reads a position from a user's text, whether that is the engine's notation or a course's save file."""

from __future__ import annotations

from casino._core import Position, View
from casino.files import course
from casino.files.course import Save


def read_position(text: str, **fields: str) -> Save:
    """The position, with any scores and assumptions that come with it. `fields`, such as `rules`, add to the text."""
    if course.is_save(text):
        return course.read_save(text, **fields)
    return Save(Position(with_fields(text, fields)))


def with_fields(text: str, fields: dict[str, str]) -> str:
    """The notation with more fields. They go on lines after it, so that its own keep their numbers."""
    return "\n".join([text, *(f"{field}: {value}" for field, value in fields.items())])


def assumptions(known: Position | View) -> list[str]:
    """What is taken for granted because of fields that may have been forgotten, as sentences."""
    position = known.sample(seed=0) if isinstance(known, View) else known
    places = (*position.hands, *position.piles, *(build.cards for build in position.builds))
    missing = 52 - sum(map(len, (*places, position.loose, position.stock)))
    said = []
    if missing:
        said.append(f"{missing} {'card named nowhere is' if missing == 1 else 'cards named nowhere are'} out of play.")
    if position.is_last_deal and not position.is_over:
        said.append("The stock is empty, so this is the last deal.")
    return said
