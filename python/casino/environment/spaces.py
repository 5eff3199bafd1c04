"""The spaces that every environment shares."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from casino._core import Rules, space_bounds


def actions(rules: Rules) -> Space[Any]:
    return Discrete(space_bounds(rules)[0])


def masks(rules: Rules) -> Space[Any]:
    return _up_to(np.ones(space_bounds(rules)[0], np.int8))


def observations(rules: Rules) -> Space[Any]:
    return _up_to(space_bounds(rules)[1])


def states(rules: Rules) -> Space[Any]:
    return _up_to(space_bounds(rules)[2])


def _up_to(bounds: NDArray[np.int8]) -> Space[Any]:
    return Box(0, bounds, dtype=np.int8)
