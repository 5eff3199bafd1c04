"""The lines that a bot is sent, as docs/bots.md describes them: how to write them, and how to read a turn."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Sequence
from itertools import islice

import msgspec

from casino import _core
from casino._core import History, Move, View

VERSION = 1
MAX_MOVES = 10_000
# Twice the longest that a turn can be.
MAX_LINE = 8_000_000

Scores = Sequence[int] | None
"""Each side's points in the game before the round, or `None` in a round on its own."""


def turn(history: History, scores: Scores, seed: int) -> bytes:
    """Asks the seat to move for its move."""
    view = history.view(history.turn, scores)
    moves = [move.to_dict() for move in islice(view.iter_moves(), MAX_MOVES)]
    count = len(moves) if len(moves) < MAX_MOVES else view.count_moves()
    record = _core.transcript([history], seat=view.seat, scores=scores)
    return _line("turn", view=view.to_dict(), record=record, moves=moves, count=count, seed=seed)


def end(history: History, scores: Scores, seat: int) -> bytes:
    """Tells a seat how a round ended."""
    points = [side.total for side in history.position.score()]
    return _line("end", seat=seat, record=_core.transcript([history], seat=seat, scores=scores), points=points)


def read_turn(line: bytes) -> tuple[View, int] | None:
    """A turn's view, with its history and scores, and its seed; or `None` for any other event. Raises `ValueError`."""
    if len(line) > MAX_LINE:
        raise ValueError(f"it is longer than {MAX_LINE:,} bytes")
    line = line.removeprefix(BOM_UTF8).strip()
    if not line or msgspec.json.decode(line, type=_Event).event != "turn":
        return None
    turn = msgspec.json.decode(line, type=_Turn)
    plays = [(play.view, Move(play.move)) for play in turn.view.history]
    return View(turn.view.text)._with(plays, turn.view.scores), turn.seed


def _line(event: str, **fields: object) -> bytes:
    """Spaced as the commands' JSON is, for a bot that only searches the text."""
    return msgspec.json.format(msgspec.json.encode({"event": event, "protocol": VERSION, **fields}), indent=0) + b"\n"


class _Event(msgspec.Struct):
    event: object = None


class _Play(msgspec.Struct):
    view: str
    move: str


class _View(msgspec.Struct):
    text: str
    history: tuple[_Play, ...] = ()
    scores: tuple[int, ...] | None = None


class _Turn(msgspec.Struct):
    view: _View
    seed: int = 0
