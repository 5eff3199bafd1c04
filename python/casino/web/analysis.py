"""The analysis board. The server remembers nothing of it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from msgspec import Struct

from casino import Game, Position, Record
from casino.app import inputs
from casino.app.words import Narrator
from casino.files import textfile
from casino.game import RecordedGame, Round, savefile
from casino.web import boards
from casino.web.protocol import Json

EXAMPLE = "hands: 3D 5D 6H 10D / AS 3C 9H QS; table: 2S 4H 7D 9D 10S QD"
"""What the board opens with."""


class AnalysisRequest(Struct):
    """A `position`, a `line` of moves from it of which `at` are played, the game's `scores`, and a `seat` to view."""

    position: str = ""
    line: list[str] = []
    at: int | None = None
    scores: str = ""
    seat: int | None = None


@dataclass(frozen=True)
class Study:
    """The round on the board, as far as it has been played.

    The `root` is a position, or else a view or a record, whose hidden cards are followed in the record `hidden`.
    """

    root: str
    line: list[str]
    at: int
    round: Round
    narrator: Narrator
    notes: list[str]
    hidden: RecordedGame | None = None

    @classmethod
    def read(cls, request: AnalysisRequest) -> Study:
        text, line = request.position or EXAMPLE, request.line
        at = len(line[: request.at])
        if inputs.is_record(text):
            return cls._of_record(Record(text), line, at)
        given = inputs.read(text, scores=request.scores.strip() or None)
        notes = [*given.notes, *inputs.assumptions(given.known)]
        if isinstance(given.known, Position):
            return cls._of_position(given.known, given.scores, line, at, notes)
        scores = f"scores: {' '.join(map(str, given.scores))}" if given.scores else ""
        game = _played_on(Record(f"{scores}\nstart: {given.known}"), line[:at])
        played = replace(game.rounds[-1], scores=given.scores or ())
        return cls(str(given.known), line, at, played, Narrator(game, you=given.known.seat, lettered=True), notes, game)

    @classmethod
    def _of_position(
        cls, position: Position, scores: tuple[int, ...] | None, line: list[str], at: int, notes: list[str]
    ) -> Study:
        game = Game(start=position, scores=scores, seed=0)
        played = game.rounds[0] if scores else Round.start(game.position)
        for move in line[:at]:
            played = played.after(move)
        return cls(str(played.deal), line, at, played, Narrator(game, lettered=True), notes)

    @classmethod
    def _of_record(cls, record: Record, line: list[str], at: int) -> Study:
        """If it gives every card of its last round, that is a position and a line of moves like any other."""
        game = _played_on(record, line[:at])
        if not game.rounds:
            raise ValueError("that record has no round yet")
        last = game.rounds[-1]
        if not line and last.replay and last.replay.knows_position(0):
            return cls._of_position(last.deal, last.scores, boards.texts(last.moves), len(last.moves), [])
        return cls(str(record), line, at, last, Narrator(game, lettered=True), [], game)


def _played_on(record: Record, moves: list[str]) -> RecordedGame:
    return RecordedGame(record.add("\n".join(moves)))


def read_file(request: bytes) -> Json:
    """The text of the file in the request's body, however it was saved."""
    text = textfile.decode(request)
    if not text.strip():
        raise ValueError("that file is empty")
    if f'"{savefile.FORMAT}"' in text:
        raise ValueError("that is a saved game: open it under Review, and choose a move there to analyse")
    return {"text": text}


def show(request: AnalysisRequest) -> Json:
    study = Study.read(request)
    played, narrator, position = study.round, study.narrator, study.round.position
    mover = narrator.names[position.turn]
    if study.hidden:
        near = next(iter(study.hidden.record._shown), position.turn)
        board = boards.recorded(study.hidden, narrator.names, near=near, scores=played.scores)
        shown = {"text": str(study.hidden.record) if study.at else study.root, "board": board}
    else:
        near = played.deal.turn if request.seat is None else played.view(request.seat).seat
        seats = range(position.players) if request.seat is None else [near]
        board = boards.board(position, narrator.names, shown=seats, near=near, scores=played.scores)
        shown = {"text": str(position), "board": board, "fields": _fields(position)}
    return {
        **shown,
        "root": study.root,
        "line": study.line,
        "at": study.at,
        "scores": " ".join(map(str, played.scores)),
        "is_view": study.hidden is not None,
        "play": boards.play(played, narrator) if played.moves else None,
        "prompt": "The round is over." if position.is_over else "Your move." if mover == "You" else f"{mover} to move.",
        "sheet": boards.sheet(played, narrator),
        "notes": study.notes,
    }


def _fields(position: Position) -> Json:
    """The position, as the editor holds it."""
    written = dict(field.split(": ") for field in str(position).split("; "))
    return {
        "hands": [boards.texts(hand) for hand in position.hands],
        "piles": [boards.texts(pile) for pile in position.piles],
        "loose": boards.texts(position.loose),
        "builds": [boards.build(each) for each in position.builds],
        "stock": boards.texts(position.stock),
        "turn": position.turn,
        "last": position.last,
        "more": {name: written.get(name, "") for name in ("rules", "sweeps", "pot")},
    }
