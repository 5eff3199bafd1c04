"""The analysis board. Each request names a `position`, a `line` of moves from it, and how many (`at`) are played.

It may also give the game's `scores`, and a `seat` whose view to take. The server remembers none of this.
"""

from __future__ import annotations

from dataclasses import dataclass

from casino import Game, Position, View, _core
from casino.app import inputs
from casino.app.words import Narrator
from casino.files import textfile
from casino.game import Round, savefile
from casino.web import boards
from casino.web.protocol import Json, Question

EXAMPLE = "hands: 3D 5D 6H 10D / AS 3C 9H QS; table: 2S 4H 7D 9D 10S QD"
"""What the board opens with."""


@dataclass(frozen=True)
class Study:
    """The round on the board, as far as it has been played."""

    round: Round
    narrator: Narrator
    scores: tuple[int, ...] | None
    notes: list[str]

    @classmethod
    def read(cls, question: Question) -> Study:
        given = _given(question)
        game = Game(start=given.position, scores=given.scores, seed=0)
        played = game.rounds[0]
        for move in question.texts("line")[: question.get("at", int)]:
            played = played.after(move)
        return cls(played, Narrator(game), given.scores, [*given.notes, *inputs.assumptions(given.known)])

    def view(self, seat: int) -> View:
        """With the line as its history, and with scores only if some were given."""
        history = _core.History(self.round.deal)
        for move in self.round.moves:
            history = history.after(move)
        return history.view(seat, self.scores)


def read_file(question: Question) -> Json:
    """The text of the file in the request's body, however it was saved."""
    text = textfile.decode(question.body)
    if not text.strip():
        raise ValueError("that file is empty")
    if f'"{savefile.FORMAT}"' in text:
        raise ValueError("that is a saved game: open it under Review, and choose a move there to analyse")
    return {"text": text}


def show(question: Question) -> Json:
    if view := typed_view(question):
        return _show_view(view)
    study, seat = Study.read(question), question.get("seat", int)
    position, narrator = study.round.position, study.narrator
    shown = range(position.players) if seat is None else [study.view(seat).seat]
    near = study.round.deal.turn if seat is None else seat
    return {
        "root": str(study.round.deal),
        "text": str(position),
        "scores": " ".join(map(str, study.scores or ())),
        "is_view": False,
        "board": boards.board(position, narrator.names, shown=shown, near=near, scores=study.scores),
        "play": boards.play(study.round.played()[-1], narrator) if study.round.moves else None,
        "prompt": "The round is over." if position.is_over else f"{narrator.names[position.turn]} to move.",
        "sheet": boards.sheet(study.round, narrator, with_game=study.scores is not None),
        "notes": study.notes,
        "fields": _fields(position),
    }


def _given(question: Question) -> inputs.Given:
    scores = (question.get("scores", str) or "").strip() or None
    return inputs.read(question.get("position", str) or EXAMPLE, scores=scores)


def typed_view(question: Question) -> View | None:
    """The question's `position`, if it is one seat's view and so cannot be played on."""
    given = _given(question)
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
