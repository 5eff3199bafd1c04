"""What the moves on the analysis board are worth: exactly, or by one seat's view. Requests are as in `analysis`."""

from __future__ import annotations

import math

from casino import Move, SolveTimeout, _core, players
from casino.app import words
from casino.app.doubt import doubts, plus_minus
from casino.web import boards, limits
from casino.web.analysis import AnalysisRequest, Study
from casino.web.jobs import Job

_REPORT_SECONDS = 0.1


def solve(request: AnalysisRequest, job: Job) -> None:
    """Sends the moves, then bounds until the value is known, then the value, each move's value, and their order."""
    study = Study.read(request)
    if study.hidden:
        raise ValueError("solving needs every card to be known")
    position, scores = study.round.position, study.round.scores or None
    count = position.count_moves()
    moves = sorted(position.legal_moves()) if count <= limits.MOVES_VALUED else []
    side = study.narrator.sides[position.side_of(position.turn)]
    job.send({"side": side, "moves": [move.to_dict() for move in moves]})

    solver = _core.Solver(memory_mb=limits.SOLVE_MEMORY_MB)
    too_long = f"the solve reached its limit of {limits.SOLVE_SECONDS} s"
    try:
        best = solver.solve(position, scores=scores, time_limit=_seconds_left(job), progress=_Reporter(job))
    except SolveTimeout as proven:
        job.send({"bounds": [proven.lower, proven.upper]})
        so_far = f"; the best move so far is {proven.best_move}" if proven.best_move else ""
        raise TimeoutError(too_long + so_far) from None
    job.send({"value": best.value, "outcome": best.outcome, "line": [str(move) for move in best.line]})

    ranks: dict[Move, tuple[int, int]] = {}
    for move in moves:
        try:
            found = solver.evaluate(
                position, move, scores=scores, time_limit=_seconds_left(job), progress=lambda *_: job.check()
            )
        except SolveTimeout:
            raise TimeoutError(f"{too_long}, with {len(ranks):,} of the {count:,} moves valued") from None
        ranks[move] = found.outcome or 0, found.value
        is_best = (found.outcome, found.value) == (best.outcome, best.value)
        job.send({"move": str(move), "value": found.value, "outcome": found.outcome, "is_best": is_best})

    summary = f"{words.count_of(count, 'legal move')}."
    if count > len(moves):
        summary += f" Past {limits.MOVES_VALUED:,}, only the best is valued."
    if len(study.narrator.sides) > 2:
        summary += " The other sides are taken to play together."
    order = sorted(moves, key=ranks.__getitem__, reverse=True)
    job.send({"order": [str(move) for move in order], "summary": summary})


def advise(request: AnalysisRequest, job: Job) -> None:
    """Ranks the moves by what the mover can see, if that hand is on show: with a `seat`, only that seat's is."""
    study = Study.read(request)
    played, names, turn = study.round, study.narrator.names, study.round.position.turn
    if turn not in (boards.known_seats(played) if study.hidden else [request.seat or 0]):
        job.send({"advice": [], "summary": "There is no advice for a hand that is hidden."})
        return
    view = played.view(turn)
    ranked, count = players.advise(view), view.count_moves()
    summary = "By what this seat can see, in points ahead."
    if count > len(ranked):
        summary += f" These are the best {len(ranked)} of {count:,}."
    job.send(
        {
            "advice": [{**each.to_dict(), "move": each.move.to_dict()} for each in ranked],
            "values": list(map(plus_minus, ranked)),
            "outlook": f"{names[turn]} {words.outlook(ranked[0])}",
            "summary": summary,
            "doubts": doubts(view, ranked, names).sentences,
        }
    )


def _seconds_left(job: Job) -> float:
    return max(limits.SOLVE_SECONDS - job.seconds, 1e-6)


class _Reporter:
    """A solve's `progress`. It sends the bounds, no faster than they can be read, and ends a cancelled solve."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._sent_at = -math.inf

    def __call__(self, lower: int, upper: int, nodes: int) -> None:
        self._job.check()
        if self._job.seconds >= self._sent_at + _REPORT_SECONDS:
            self._sent_at = self._job.seconds
            self._job.send({"bounds": [lower, upper], "nodes": nodes})
