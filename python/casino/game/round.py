"""One round of a game, as far as it has been played."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from casino import _core
from casino._core import Card, History, Move, Outcome, Position, Replay, Score, View


@dataclass(frozen=True)
class Round:
    """One round of a game: its `deal`, the `moves` played so far, and the `position` that they have led to.

    In a game that began from a given position, that is the first round's `deal`. A round knows every card, so no player
    is given one.
    """

    deal: Position
    moves: tuple[Move, ...]
    scores: tuple[int, ...]
    """Each side's points before the round. A round that is no part of a game has none."""
    history: History = field(compare=False, repr=False)
    replay: Replay | None = field(default=None, compare=False, repr=False)
    """In a round from a record, what says which of its hidden cards are real."""

    @classmethod
    def start(cls, deal: Position, scores: tuple[int, ...] = ()) -> Round:
        """The round before its first move."""
        return cls(deal, (), scores, History(deal))

    @classmethod
    def replayed(cls, replay: Replay) -> Round:
        """A record's round, as far as it goes."""
        history = replay.history
        return cls(history.start, history.moves, replay.scores, history, replay)

    @property
    def position(self) -> Position:
        """Where the moves have led."""
        return self.history.position

    @property
    def dealer(self) -> int:
        """The seat that dealt, which is the one to play the round's last card."""
        plays = sum(map(len, self.deal.hands)) + len(self.deal.stock)
        return (self.deal.turn + plays - 1) % self.deal.players

    @property
    def is_over(self) -> bool:
        """Whether its last card has been played."""
        return self.history.is_over

    @property
    def scores_after(self) -> tuple[int, ...]:
        """Each side's points in the game with this round's added, as the piles stand."""
        return _core.end_round(self.position, self.scores)[0] if self.scores else ()

    @property
    def latest(self) -> Outcome:
        """The latest move: who played it, and what came of it."""
        if (outcome := self.history.outcome) is None:
            raise ValueError("no move of this round has been played")
        return outcome

    @property
    def groups(self) -> tuple[tuple[Card, ...], ...]:
        """The groups of cards that the latest move took or built."""
        return self.before(len(self.moves)).position.groups(self.latest.move)

    def score(self) -> tuple[Score, ...]:
        """Each side's points, as the piles stand."""
        return self.position.score()

    def view(self, seat: int) -> View:
        """What that seat knows, with the round's plays and the game's scores."""
        recorded = self.replay and self.replay.view(seat, len(self.moves))
        return recorded or self.history.view(seat, self.scores or None)

    def plays(self) -> Iterator[tuple[Position, Move]]:
        """Each move, with the position in which it was played."""
        return zip([self.deal, *(step.position for step in self.steps())], self.moves, strict=False)

    def steps(self) -> list[Round]:
        """The round as it stood after each of its moves, oldest first."""
        steps, step = [], self
        while step.moves:
            steps.append(step)
            step = step.before(len(step.moves))
        return steps[::-1]

    def after(self, move: Move | str) -> Round:
        """The round with one more move. Raises as `Position.play` does."""
        move = self.position.parse_move(move)
        return Round(self.deal, (*self.moves, move), self.scores, self.history.after(move))

    def before(self, play: int) -> Round:
        """The round as it was before its move of that number, from 1."""
        history = self.history
        for _ in self.moves[play - 1 :]:
            assert history.before is not None
            history = history.before
        return Round(self.deal, self.moves[: play - 1], self.scores, history, self.replay)


def round_before(rounds: Sequence[Round], number: int, play: int) -> Round:
    """The round of that number as it was before that play. Both count from 1."""
    if not (1 <= number <= len(rounds) and 1 <= play <= len(rounds[number - 1].moves)):
        raise ValueError(f"the game has no play {play} in round {number}")
    return rounds[number - 1].before(play)
