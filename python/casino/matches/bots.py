"""Bots: players that are programs of their own, in any language."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from time import monotonic

from casino._core import History, Move
from casino.errors import AmbiguousMoveError, IllegalMoveError, NotationError, PlayerError
from casino.files.escaping import escaped
from casino.matches import protocol
from casino.workers.cancellation import POLL_SECONDS, stop_if_cancelled
from casino.workers.pool import Pool
from casino.workers.process import Process

PREFIX = "cmd:"
MOVE_SECONDS = 60.0
# Four times the longest move.
_MAX_ANSWER = 1000
# How much of the lines exchanged, and of the log, is kept to explain a fault.
_LINES_KEPT, _LINE_BYTES, _LOG_BYTES = 6, 160, 2000
# A process's exit and the ends of its two outputs are noticed at most this far apart.
_SETTLE_SECONDS = 1


class Command:
    """The command that a name such as `cmd:./bot --fast` gives, and the bots that it has started."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.words = _split(name)
        self._bots: Pool[Bot] = Pool()

    @contextmanager
    def borrow(self, key: Hashable, seed: int) -> Iterator[Bot]:
        """A bot that only ever plays under that key, with the seed to tell it."""
        with self._bots.borrow(self._start, key) as bot:
            bot.seed = seed
            yield bot

    def close(self) -> None:
        self._bots.close()

    def _start(self) -> Bot:
        program = self.words[0]
        try:
            return Bot(self)
        except FileNotFoundError:
            cause = f"the command {program!r} was not found"
            if os.path.isfile(program):
                is_bare = os.path.basename(program) == program
                cause += f": write ./{program}" if is_bare else ": its first line names a program that is missing"
        except OSError as error:
            cause = f"{program!r} cannot be run ({error.strerror}): a script needs its interpreter before it"
        raise PlayerError(f"the player {self.name} could not start, because {cause}")


class Bot(Process):
    """A running bot. Its output is read only when an answer is due, so a flood of it takes no memory."""

    seed: int

    def __init__(self, command: Command) -> None:
        self._name = command.name
        self._requests: SimpleQueue[tuple[bytes, bool] | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._exchanged: deque[tuple[str, bytes]] = deque(maxlen=_LINES_KEPT)
        self._log = b""
        super().__init__(command.words, stderr=subprocess.PIPE)
        # Any read or write can block, and only threads can wait for a pipe on every platform.
        self._logger = threading.Thread(target=self._read_log, name="casino-bot-log", daemon=True)
        self._logger.start()
        threading.Thread(target=self._exchange, name="casino-bot", daemon=True).start()

    def ask(self, history: History, scores: protocol.Scores, limit: float | None = None, where: str = "") -> Move:
        """The bot's legal move for the seat to move. If it gives none, it is killed, and `PlayerError` says why."""
        try:
            self._send(protocol.turn(history, scores, self.seed), wants_answer=True)
            return self._read_move(self._next_answer(limit or MOVE_SECONDS), history)
        except _Fault as fault:
            self.kill()
            raise PlayerError(f"the player {self._name} {fault}{where}{self._evidence()}") from None
        except BaseException:
            self.kill()
            raise

    def tell_end(self, history: History, scores: protocol.Scores, seat: int) -> None:
        self._send(protocol.end(history, scores, seat), wants_answer=False)

    def close_input(self) -> None:
        self._requests.put(None)

    def _send(self, line: bytes, *, wants_answer: bool) -> None:
        self._exchanged.append((">", line[: _LINE_BYTES + 1]))
        self._requests.put((line, wants_answer))

    def _exchange(self) -> None:
        with self.stdout:
            for line, wants_answer in iter(self._requests.get, None):
                with suppress(OSError):  # It has died, which the read finds out.
                    self.stdin.write(line)
                    self.stdin.flush()
                if wants_answer:
                    self._answers.put(self.stdout.readline(_MAX_ANSWER + 1))
            super().close_input()
            self.wait()  # A last word on a closed pipe would kill it.

    def _read_log(self) -> None:
        assert self.stderr
        with self.stderr:
            while data := os.read(self.stderr.fileno(), 1 << 16):
                self._log = (self._log + data)[-_LOG_BYTES:]

    def _next_answer(self, limit: float) -> bytes:
        deadline = monotonic() + limit
        while (left := deadline - monotonic()) > 0:
            with suppress(Empty):
                if answer := self._answers.get(timeout=min(left, POLL_SECONDS)):
                    return answer
                with suppress(subprocess.TimeoutExpired):
                    self.wait(_SETTLE_SECONDS)
                raise _Fault(f"crashed: it ended without an answer ({self.ending or 'it closed its output'})")
            stop_if_cancelled()
            if self.ending:  # A process that it started may be holding its output open.
                deadline = min(deadline, monotonic() + _SETTLE_SECONDS)
        if self.ending:
            raise _Fault(f"crashed: it ended without an answer ({self.ending})")
        raise _Fault(
            f"stalled: it passed its time limit of {limit:g} s. "
            "The usual cause is a bot that does not flush its output, or does not end its answer with a line break"
        )

    def _read_move(self, answer: bytes, history: History) -> Move:
        self._exchanged.append(("<", answer[: _LINE_BYTES + 1]))
        try:
            if len(answer) > _MAX_ANSWER:
                raise NotationError(f"its line is longer than {_MAX_ANSWER:,} bytes")
            # By the view, so that what an answer means depends on no hidden card.
            return history.view(history.turn).parse_move(answer.decode("utf-8-sig", "replace").strip())
        except (NotationError, AmbiguousMoveError) as error:
            advice = 'Only a turn gets an answer, which is the "text" of a move. All else belongs on standard error'
            raise _Fault(f"gave an unreadable answer: {escaped(str(error))}. {advice}") from None
        except IllegalMoveError as error:
            raise _Fault(f"made an illegal move: {escaped(str(error))}") from None

    def _evidence(self) -> str:
        self._logger.join(_SETTLE_SECONDS)
        lines = ["", "The last lines sent to it (>) and from it (<):"]
        for way, line in self._exchanged:
            text = line[:_LINE_BYTES].decode(errors="replace").rstrip("\r\n")
            lines.append(f"  {way} {text}{'...' if len(line) > _LINE_BYTES else ''}")
        log = self._log.decode(errors="replace").expandtabs(4).splitlines()
        lines += ["The end of its log:" if log else "Its log is empty.", *(f"  {line}" for line in log)]
        return "\n".join(map(escaped, lines))


class _Fault(Exception):
    """What a bot did wrong, in words that follow its name."""


def _split(name: str) -> list[str]:
    words = shlex.shlex(name.removeprefix(PREFIX), posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if sys.platform == "win32" else "\\"  # There it separates folders.
    try:
        command = list(words)
    except ValueError as error:
        raise ValueError(f"cannot split {name!r} into words: {str(error).lower()}") from None
    if not command:
        raise ValueError(f"{PREFIX} needs a command after it, in quotes if it has spaces: '{PREFIX}python bot.py'")
    return command
