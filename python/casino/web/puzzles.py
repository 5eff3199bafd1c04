"""Puzzles. The page is told the position, and learns the answer only by trying a move or giving up."""

from __future__ import annotations

from msgspec import Struct

from casino import Game, Position, puzzles
from casino.app import words
from casino.app.words import Narrator
from casino.game import HUMAN, Round
from casino.web import boards
from casino.web.jobs import Job
from casino.web.protocol import Json


class PuzzleRequest(Struct):
    seed: str = ""
    rules: str = ""
    move: str = ""


def pose(request: PuzzleRequest, job: Job) -> None:
    """The puzzle of a `seed`, or of any, under those `rules`."""
    puzzle = _puzzle(request)
    played, narrator = Round.start(puzzle.position), _narrator(puzzle.position)
    job.send(
        {
            "seed": str(puzzle.seed),  # JavaScript would round a large number.
            "rules": str(puzzle.position.rules),
            "position": str(puzzle.position),
            "board": _board(puzzle.position, puzzle, narrator),
            "sheet": boards.sheet(played, narrator),
            "task": "Your rival's cards are face up, since by the last deal you could tell them. "
            f"One move does {words.count_of(puzzle.gap, 'point')} better than the next best.",
        }
    )


def answer(request: PuzzleRequest, job: Job) -> None:
    """Judges a `move`, or with none shows the best, and gives best play from there to the end of the round."""
    puzzle = _puzzle(request)
    move = puzzle.position.parse_move(request.move or puzzle.best_move)
    value, line = puzzles.follow(puzzle.position, move)
    played, narrator = Round.start(puzzle.position), _narrator(puzzle.position)
    for each in line:
        played = played.after(each)
    verdict = f"{move} ends the round {words.lead(value, exact=True)}"
    if move == puzzle.best_move:
        verdict += f". The next best move does {words.count_of(puzzle.gap, 'point')} worse."
    else:
        verdict += f" against best play. Another move does {words.count_of(puzzle.value - value, 'point')} better."
    job.send(
        {
            "is_right": move == puzzle.best_move,
            "verdict": verdict,
            "plays": [
                {**boards.play(each, narrator), "board": _board(each.position, puzzle, narrator)}
                for each in played.steps()
            ],
            "sheet": boards.sheet(played, narrator),
        }
    )


def _puzzle(request: PuzzleRequest) -> puzzles.Puzzle:
    seed = request.seed
    if seed and not seed.isdecimal():
        raise ValueError("a puzzle's seed is a whole number")
    return puzzles.puzzle(int(seed) if seed else None, rules=request.rules or "standard")


def _narrator(position: Position) -> Narrator:
    game = Game(start=position, seats=[HUMAN if seat == position.turn else "rival" for seat in range(position.players)])
    return Narrator(game)


def _board(position: Position, puzzle: puzzles.Puzzle, narrator: Narrator) -> Json:
    return boards.board(position, narrator.names, shown=range(position.players), near=puzzle.position.turn)
