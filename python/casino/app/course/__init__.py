"""Reads the save files of Ramapo College's Casino course. docs/notation.md describes them."""

from casino.app.course.position import read_save
from casino.app.course.sections import PLAYERS, is_save

__all__ = ["PLAYERS", "is_save", "read_save"]
