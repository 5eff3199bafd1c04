"""The review of a saved game or a record."""

from __future__ import annotations

from itertools import accumulate

from casino import Game
from casino.app import words
from casino.app.words import Narrator
from casino.game import AnyGame, visibility
from casino.game.review import ReviewedMove, assess, review_round, seats_to_review
from casino.game.round import round_before
from casino.web import boards, games, limits
from casino.web.jobs import Job
from casino.web.protocol import Json


class ReviewRequest(games.GameRequest):
    seat: int | None = None


class RetryRequest(games.PlayRequest):
    move: str


def moves(request: ReviewRequest, job: Job) -> None:
    """Sends an outline of the game, then each move of the `seat` as it is judged. Its `number` counts all plays."""
    game = games.load(request)
    seat, narrator = seats_to_review(game, request.seat)[0], Narrator(game, lettered=True)
    *firsts, plays = accumulate((len(each.moves) for each in game.rounds), initial=0)
    is_cut_short = any(each.moves and not each.is_over for each in game.rounds)
    note = "The last round is not over, so it has no hindsight, and hidden hands are left out." if is_cut_short else ""
    job.send(
        {
            "names": narrator.names,
            "seat": seat,
            "plays": plays,
            "rounds": [first for first in firsts if first < plays],
            "final_chance": int(game.winner == game.position.side_of(seat)) if game.is_over else None,
            "note": note,
            "can_play_on": isinstance(game, Game),
        }
    )
    for number, first in enumerate(firsts, 1):
        for each in review_round(game, number, [seat], time_limit=limits.HINDSIGHT_SECONDS):
            if job.seconds > limits.REVIEW_SECONDS:
                raise TimeoutError(f"the review reached its limit of {limits.REVIEW_SECONDS} s: casino review has none")
            job.send({"number": first + each.play, **_reviewed(game, each, narrator)})


def retry(request: RetryRequest) -> Json:
    """Judges another `move` in place of that `round` and `play`."""
    game, number, play = games.load(request), request.round, request.play
    before = round_before(game.rounds, number, play)
    if not visibility.may_see_play(game, number, play):
        raise ValueError("that hand is still hidden")
    judged = assess(before.view(before.position.turn), request.move)
    if judged.is_loss:
        text = f"{judged.move} is not it: {words.cost(judged)} beside the best. Try another."
    else:
        text = (
            f"Yes! {judged.move} is {'the best move' if judged.move == judged.best_move else 'about as good as any'}."
        )
    return {"is_mistake": judged.is_loss, "text": f"{text} Chance of winning: {words.percent(judged.win_chance)}."}


def _reviewed(game: AnyGame, each: ReviewedMove, narrator: Narrator) -> Json:
    before = game.rounds[each.round - 1].before(each.play)
    known = before.position if visibility.may_see_position(game, each.round, each.play) else each.view
    return {
        "round": each.round,
        "play": each.play,
        "board": boards.board(before.position, narrator.names, shown=[each.seat], near=each.seat, scores=before.scores),
        "sheet": boards.sheet(before, narrator),
        "move": each.move.to_dict(),
        "text": narrator.move(before.after(each.move)),
        "is_mistake": each.is_loss,
        "cost": words.cost(each),
        "win_chance": each.win_chance,
        "best_win_chance": each.best_win_chance,
        "drop": each.chance_lost,
        "explanation": words.mistake(each),
        "hindsight": _in_hindsight(each),
        "analysis": {"position": str(known), "scores": " ".join(map(str, before.scores))},
    }


def _in_hindsight(each: ReviewedMove) -> str | None:
    if each.hindsight is None:
        return None
    if not each.hindsight.is_loss:
        return "In hindsight, with every card open, no move was better."
    return f"In hindsight, with every card open, {each.hindsight.best_move} was best."
