"""Checks JSON from outside against a msgspec struct, and says what is wrong in a user's words."""

from __future__ import annotations

import json
import re
from typing import Any, TypeVar

import msgspec

_T = TypeVar("_T")
_KINDS = {"int": "a whole number", "str": "text", "bool": "true or false", "array": "a list", "object": "an object"}


def convert(fields: dict[str, Any], struct: type[_T], *, strict: bool = True) -> _T:
    """The struct with those fields. Unless `strict`, a number may be text. Raises `ValueError` with the cause."""
    try:
        return msgspec.convert(fields, struct, strict=strict)
    except msgspec.ValidationError as error:
        raise ValueError(_explained(str(error), fields)) from None


def shown(value: object) -> str:
    """A value from outside, made fit for a message: as JSON, so with no control characters, and cut short."""
    text = json.dumps(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _explained(message: str, value: Any) -> str:
    """Rewords a message such as "Expected `str`, got `null` - at `$.rounds[0].moves[2]`"."""
    problem, _, path = message.partition(" - at ")
    places = []
    for key, index in re.findall(r"\.(\w+)(?:\[(\d+)\])?", path):
        value = value[key][int(index)] if index else value[key]
        places.append((key, int(index) + 1 if index else None))
    if missing := re.match(r"Object missing required field `(\w+)`", problem):
        problem = f'"{missing[1]}" is missing'
    elif wrong := re.match(r"Expected `(\w+)", problem):
        key, number = places.pop()
        name = f'item {number} of "{key}"' if number else f'"{key}"'
        problem = f"{name} must be {_KINDS.get(wrong[1], wrong[1])}, not {shown(value)}"
    return "".join(f"{key.removesuffix('s')} {number}: " for key, number in places) + problem
