"""Players in their seats, who play round after round."""

from __future__ import annotations

import math
from collections.abc import Sequence
from time import perf_counter

from casino._core import History, Position
from casino.matches.bots import Bot
from casino.matches.faults import blame, too_slow
from casino.matches.protocol import Scores
from casino.players import Player
from casino.workers.cancellation import stop_if_cancelled
from casino.workers.child import set_deadline


class Table:
    """`where` ends the message of any fault, before the position."""

    def __init__(
        self, names: Sequence[str], players: Sequence[Player | Bot], move_timeout: float | None, where: str
    ) -> None:
        self._names, self._players, self._timeout, self._where = names, players, move_timeout, where
        self.seconds, self.turns = [0.0] * len(players), [0] * len(players)
        """By seat, the time spent thinking and the moves made."""

    def play_round(self, deal: Position, scores: Scores) -> History:
        history = History(deal)
        while not history.is_over:
            stop_if_cancelled()
            seat = history.turn
            player = self._players[seat]
            if isinstance(player, Bot):
                history, seconds = self._ask_bot(player, history, scores)
            else:
                history, seconds = self._ask_player(player, history, scores)
            self.seconds[seat] += seconds
            self.turns[seat] += 1
        for seat, player in enumerate(self._players):
            if isinstance(player, Bot):
                player.tell_end(history, scores, seat)
        return history

    def _ask_bot(self, bot: Bot, history: History, scores: Scores) -> tuple[History, float]:
        set_deadline("", math.inf)  # It keeps its own.
        start = perf_counter()
        move = bot.ask(history, scores, self._timeout, self._at(history))
        return history.after(move), perf_counter() - start

    def _ask_player(self, player: Player, history: History, scores: Scores) -> tuple[History, float]:
        view, timeout = history.view(history.turn, scores), self._timeout
        if timeout:
            set_deadline(f"{self._who(history)}\n{self._at(history)}", timeout)
        try:
            start = perf_counter()
            move = player.choose(view)
            seconds = perf_counter() - start
            if not timeout or seconds <= timeout:
                return history.after(move), seconds
        except BaseException as error:
            blame(self._who(history), error, self._at(history))
        raise too_slow(self._who(history), timeout, self._at(history))

    def _who(self, history: History) -> str:
        return f"the player {self._names[history.turn]}"

    def _at(self, history: History) -> str:
        return f"{self._where}; position: {history.position}"
