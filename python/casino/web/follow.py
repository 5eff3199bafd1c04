"""A game with real cards. Its record is a file in the data folder, which `casino follow` can keep too."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from casino._core import Record, Rules, check_names
from casino.app import words
from casino.app.doubt import doubts
from casino.app.follow import Follower
from casino.errors import RecordError
from casino.inference import beliefs
from casino.players import advise
from casino.web import boards, folder
from casino.web.protocol import Json


class NewRecordRequest(Struct):
    names: list[str]
    rules: str = "standard"


class RecordRequest(Struct):
    """One that acts names the `version` that its page shows, as in `play`."""

    id: str
    version: str = ""
    line: str = ""


def create(request: NewRecordRequest) -> Json:
    names = check_names(
        [name.strip() or f"Player {letter}" for name, letter in zip(request.names, "ABCDE", strict=False)]
    )
    rules = words.rules_name(Rules(request.rules))
    return {"id": folder.add_record(str(Record(f"seats: {' / '.join(names)}\nrules: {rules}")))}


def state(request: RecordRequest) -> Json:
    with _following(request) as follower:
        return _state(follower, [])


def enter(request: RecordRequest) -> Json:
    """Adds a line, or the cards that were asked for."""
    return _change(request, lambda follower: follower.enter(request.line) or [])


def undo(request: RecordRequest) -> Json:
    return _change(request, lambda follower: [f"Taken back: {follower.undo()}"])


def hint(request: RecordRequest) -> Json:
    """The ranks that the others may hold and, if the mover's hand is known, advice. With no hand known, nothing."""
    with _following(request) as follower:
        record, names, played = follower.record, follower.narrator.names, follower.round
    if not (played and (known := boards.known_seats(played))):
        return {}
    view = record.view(played.position.turn if played.position.turn in known else known[0])
    ranked = advise(view) if view.seat == view.turn else []
    doubt = doubts(view, ranked, names) if ranked else None
    chances = (doubt.beliefs if doubt else beliefs(view)).to_dict()["holds_rank"]
    return {
        "advice": [words.hint(ranked[0]), *doubt.closeness] if doubt else [],
        "move": ranked[0].move.to_dict() if ranked else None,
        "others": [
            {"name": names[seat], "ranks": sorted(chances[seat].items(), key=lambda pair: -pair[1])}
            for seat, size in enumerate(view.hand_sizes)
            if size and seat != view.seat
        ],
    }


@contextmanager
def _following(request: RecordRequest) -> Iterator[Follower]:
    with folder.locked(path := folder.find(request.id, folder.RECORDS)):
        yield Follower(path, lettered=True)


def _change(request: RecordRequest, act: Callable[[Follower], list[str]]) -> Json:
    with _following(request) as follower:
        if request.version != _version(follower.record):
            return _state(follower, ["The record had changed elsewhere, so that was not entered."])
        try:
            return _state(follower, act(follower))
        except RecordError as error:
            return {"error": follower.explain(error)}


def _version(record: Record) -> str:
    return hashlib.sha256(str(record).encode()).hexdigest()[:16]


def _state(follower: Follower, news: list[str]) -> Json:
    record, narrator, played = follower.record, follower.narrator, follower.round
    *optional, needed = follower.requests
    near = next(iter(record._shown), 0)
    return {
        "version": _version(record),
        "needs": needed.kind,
        "prompt": narrator.result() if record.is_over else needed.prompt,
        "hand": next((each._asdict() for each in optional if each.kind == "hand"), None),
        "news": news,
        "board": boards.recorded(follower.game, narrator.names, near=near),
        "candidates": [boards.texts(record._candidates(seat)) for seat in range(len(record.seats))],
        "rounds": len(follower.game.rounds),
        "sheet": played and boards.sheet(played, narrator),
        "log": boards.log(played, narrator) if played else [],
        "rules": str(record.rules),
    }
