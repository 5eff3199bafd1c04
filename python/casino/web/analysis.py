"""The analysis board. The server remembers nothing of it."""

from __future__ import annotations

from dataclasses import dataclass

from msgspec import Struct

from casino import Game, Position, View
from casino.app import inputs
from casino.app.words import Narrator
from casino.files import textfile
from casino.game import Round, savefile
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
    """The round on the board, as far as it has been played."""

    round: Round
    narrator: Narrator
    notes: list[str]

    @classmethod
    def read(cls, request: AnalysisRequest) -> Study:
        given = _given(request)
        game = Game(start=given.position, scores=given.scores, seed=0)
        played = game.rounds[0] if given.scores else Round.start(game.position)
        for move in request.line[: request.at]:
            played = played.after(move)
        return cls(played, Narrator(game), [*given.notes, *inputs.assumptions(given.known)])


def read_file(request: bytes) -> Json:
    """The text of the file in the request's body, however it was saved."""
    text = textfile.decode(request)
    if not text.strip():
        raise ValueError("that file is empty")
    if f'"{savefile.FORMAT}"' in text:
        raise ValueError("that is a saved game: open it under Review, and choose a move there to analyse")
    return {"text": text}


def show(request: AnalysisRequest) -> Json:
    if view := typed_view(request):
        return _show_view(view)
    study, seat = Study.read(request), request.seat
    position, narrator = study.round.position, study.narrator
    shown = range(position.players) if seat is None else [study.round.view(seat).seat]
    near = study.round.deal.turn if seat is None else seat
    return {
        "root": str(study.round.deal),
        "text": str(position),
        "scores": " ".join(map(str, study.round.scores)),
        "is_view": False,
        "board": boards.board(position, narrator.names, shown=shown, near=near, scores=study.round.scores or None),
        "play": boards.play(study.round, narrator) if study.round.moves else None,
        "prompt": "The round is over." if position.is_over else f"{narrator.names[position.turn]} to move.",
        "sheet": boards.sheet(study.round, narrator),
        "notes": study.notes,
        "fields": _fields(position),
    }


def _given(request: AnalysisRequest) -> inputs.Given:
    scores = request.scores.strip() or None
    return inputs.read(request.position or EXAMPLE, scores=scores)


def typed_view(request: AnalysisRequest) -> View | None:
    """The request's `position`, if it is one seat's view and so cannot be played on."""
    given = _given(request)
    return given.view if isinstance(given.known, View) else None


def _show_view(view: View) -> Json:
    names = [f"Seat {seat}" for seat in range(view.players)]
    board = boards.board(view.sample(seed=0), names, shown=[view.seat], near=view.seat, scores=view.scores)
    return {
        "root": str(view),
        "text": str(view),
        "scores": " ".join(map(str, view.scores or ())),
        "is_view": True,
        "board": {**board, "view": None},
        "prompt": f"This is what {names[view.seat]} can see. Moves can be played only with every card known.",
        "notes": inputs.assumptions(view),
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
