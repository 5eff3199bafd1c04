"""Puzzles. The page is told the position, and learns the answer only by trying a move or giving up."""

from __future__ import annotations

from casino import Game, Position, puzzles
from casino.app import words
from casino.app.seats import HUMAN
from casino.app.words import Narrator
from casino.web import boards
from casino.web.jobs import Job
from casino.web.protocol import Json, Question


def pose(question: Question, job: Job) -> None:
    """The puzzle of a `seed`, or of any, under those `rules`."""
    puzzle = _puzzle(question)
    game, narrator = _game(puzzle.position)
    job.send(
        {
            "seed": str(puzzle.seed),  # JavaScript would round a large number.
            "rules": str(puzzle.position.rules),
            "position": str(puzzle.position),
            "board": _board(puzzle.position, puzzle, narrator),
            "sheet": boards.sheet(game.rounds[0], narrator, with_game=False),
            "task": "Your rival's cards are face up, since by the last deal you could tell them. "
            f"One move does {words.count_of(puzzle.gap, 'point')} better than the next best.",
        }
    )


def answer(question: Question, job: Job) -> None:
    """Judges a `move`, or with none shows the best, and gives best play from there to the end of the round."""
    puzzle = _puzzle(question)
    move = puzzle.position.parse_move(question.get("move", str) or puzzle.best_move)
    value, line = puzzles.follow(puzzle.position, move)
    game, narrator = _game(puzzle.position)
    for each in line:
        game.play(each)
    verdict = f"{move} ends the round with a lead of {value:+}"
    if move == puzzle.best_move:
        verdict += f". The next best move does {words.count_of(puzzle.gap, 'point')} worse."
    else:
        verdict += f" against best play. Another move does {words.count_of(puzzle.value - value, 'point')} better."
    job.send(
        {
            "is_right": move == puzzle.best_move,
            "verdict": verdict,
            "plays": [
                {**boards.play(each, narrator), "board": _board(each.after, puzzle, narrator)}
                for each in game.rounds[0].played()
            ],
            "sheet": boards.sheet(game.rounds[0], narrator, with_game=False),
        }
    )


def _puzzle(question: Question) -> puzzles.Puzzle:
    seed = question.get("seed", str)
    if seed and not seed.isdecimal():
        raise ValueError("a puzzle's seed is a whole number")
    return puzzles.puzzle(int(seed) if seed else None, rules=question.get("rules", str) or "standard")


def _game(position: Position) -> tuple[Game, Narrator]:
    game = Game(start=position, seats=[HUMAN if seat == position.turn else "rival" for seat in range(position.players)])
    return game, Narrator(game)


def _board(position: Position, puzzle: puzzles.Puzzle, narrator: Narrator) -> Json:
    return boards.board(position, narrator.names, shown=range(position.players), near=puzzle.position.turn)
