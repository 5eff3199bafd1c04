"""Keeps the record of a game that is played with real cards, for the terminal and for the page."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from casino._core import Card, Record, Replay, View, outline
from casino.app import inputs, words
from casino.errors import CasinoError, NotationError, RecordError
from casino.files import textfile
from casino.files.atomic import write_atomically
from casino.game import RecordedGame, Round


class Request(NamedTuple):
    """What to ask for next. Any line that fits the record is taken in its place."""

    kind: Literal["seats", "rules", "table", "hand", "play", "scores", "over"]
    prompt: str
    seat: int | None = None
    """Whose hand or play it is. For a hand it is `None` until somebody has said whose they can see."""
    cards: int = 0
    """How many cards answer it."""


class Follower:
    """A record and its file, which is written after each line. Raises `RecordError` if the file holds anything else.

    The file is read again before each change, so comments may be added to it at any time. `replay` and `round` are the
    latest round on some deal that fits: only the hands that `replay` knows are real.
    """

    record: Record
    game: RecordedGame
    replay: Replay | None
    round: Round | None
    narrator: words.Narrator

    def __init__(self, path: Path, *, lettered: bool = False) -> None:
        self.path, self._lettered = path, lettered
        self._text: str | None = None
        self._skipped: set[Request] = set()
        self._own_seat: int | None = None
        self._read()

    @property
    def request(self) -> Request:
        """The next question that has not been skipped."""
        return next(each for each in self.requests if each not in self._skipped)

    def enter(self, typed: str) -> list[str] | None:
        """Takes a line of a record or a bare answer to `request`, and says what came of it.

        That is `None` if it adds no line to the record. Nothing at all skips a question that need not be answered.
        Raises `RecordError`, and then changes nothing.
        """
        lines = outline(typed)
        if len(lines) > 1:
            raise RecordError("give one line at a time")
        text = self._read()
        kind, said, comment = lines[0] if lines else (None, "", "")
        request, said = self.request, said.strip()
        if kind is None:
            if comment:
                self._write(text + comment)
            elif request.kind in ("seats", "rules", "hand"):
                self._skipped.add(request)
            return None
        if request.kind == "hand" and request.seat is None:
            with suppress(NotationError):
                self._own_seat = self.record._seat(said)
                return None
        if kind == "play" and ":" not in said:
            said = self._as_line(said, request)
        record, kind = self.record.add(said), outline(said)[0][0]
        if kind in ("seats", "table", "holds", "play"):
            said = next(line for each, line, _ in reversed(outline(str(record))) if each == kind)
        gap = "\n" if kind == "table" and text and not text.endswith("\n\n") else ""
        self._write(f"{text}{gap}{said}  {comment}".rstrip())
        if kind in ("table", "play"):
            self._skipped.clear()
        return self._news(kind)

    def undo(self) -> str:
        """Takes back the last line but not its comment, and returns it. Raises `RecordError` if there is none."""
        lines = outline(self._read())
        if (last := max((at for at, (kind, _, _) in enumerate(lines) if kind), default=None)) is None:
            raise RecordError("there is no line to undo")
        kept = [said + comment for _, said, comment in lines]
        _, said, comment = lines[last]
        kept[last : last + 1] = [comment] if comment else []
        self._write("\n".join(kept).rstrip())
        self._skipped.clear()
        return said.strip()

    def view(self) -> View:
        """The mover's view, for advice. Raises `RecordError` if nobody is to move, or that hand is not known."""
        if self.record._expects != "play":
            raise RecordError("nobody is to play, so there is no advice")
        return self.record.view()

    def explain(self, error: CasinoError) -> str:
        """An error as a sentence. The line that was just typed needs no number."""
        cause = str(error).removeprefix(f"line {len(outline(self._text or '')) + 1}: ")
        return cause + "." if cause.startswith(self.record.seats) else words.sentence(cause)

    def _read(self) -> str:
        """The file's text, which ends with a line break unless it is empty."""
        try:
            text = textfile.read_text(self.path, limit=textfile.MAX_FILE)
        except FileNotFoundError:
            text = self._text or ""
        text += "\n" * (text[-1:] not in ("", "\n"))
        if text != self._text:
            self._adopt(text, inputs.read_record(text, str(self.path)))
        return text

    def _write(self, text: str) -> None:
        text += "\n" * bool(text)
        record = Record(text)
        write_atomically(self.path, text)
        self._adopt(text, record)

    def _adopt(self, text: str, record: Record) -> None:
        self.game = game = RecordedGame(record)
        self._text, self.record, self.narrator = text, record, words.Narrator(game, lettered=self._lettered)
        self.round = game.rounds[-1] if game.rounds else None
        self.replay = self.round.replay if self.round else None

    @property
    def requests(self) -> list[Request]:
        """The questions that are open, of which the last cannot be skipped."""
        expects, names = self.record._expects, self.narrator.names
        if expects == "over":
            return [Request("over", "The game is over")]
        if expects == "scores":
            return [Request("scores", f"The game's totals for {', '.join(self.narrator.sides)}")]
        if self.round and self.replay and expects == "play":
            turn = self.round.position.turn
            return [*self._hand_requests(self.round, self.replay), Request("play", f"{names[turn]} plays", turn)]
        heading = [
            Request("seats", "Who plays? Start with who leads, as in Ann / Bo"),
            Request("rules", "House rules (Enter for standard)"),
        ]
        given = {kind for kind, _, _ in outline(self._text or "")}
        table = Request("table", f"{names[self.record._dealer]} deals. The four cards on the table", cards=4)
        return [each for each in heading if not self.round and each.kind not in given] + [table]

    def _hand_requests(self, played: Round, replay: Replay) -> list[Request]:
        """A request for each hand that is being kept, if it has just been given cards that cannot be deduced."""
        hands, names = played.position.hands, self.narrator.names
        kept = self.record._shown or ([] if self._own_seat is None else [self._own_seat])
        if not kept:
            whose = Request("hand", "Whose hand can you see? A name, or Enter to only keep the score")
            return [whose] if self.record._rounds == 1 and not played.moves and not replay.knows_position() else []
        before = played.before(len(played.moves)).position.hands if played.moves else [()] * len(hands)
        requests = []
        for seat in kept:
            if not replay.knows_hand(seat) and (new := set(hands[seat]) - set(before[seat])):
                is_draw = len(new) < len(hands[seat]) and replay.knows_hand(seat, len(played.moves) - 1)
                prompt = f"{names[seat]} {'draws' if is_draw else 'holds'}"
                requests.append(Request("hand", prompt, seat, len(new if is_draw else hands[seat])))
        return requests

    def _as_line(self, answer: str, request: Request) -> str:
        """The line that a bare answer stands for. One that answers nothing else is a play, and a lone card a trail."""
        cards = _cards(answer)
        if cards and self.record._expects == "table":
            return f"table: {answer}"
        if request.kind == "seats":
            return f"seats: {answer if '/' in answer else answer.replace(',', '/')}"
        if request.kind in ("rules", "table", "scores"):
            return f"{request.kind}: {answer}"
        if cards and request.kind == "hand" and self.round and self.replay:
            if request.seat is None:
                return f"holds {answer}"
            moves = self.round.moves
            if moves and len(cards) == request.cards and (view := self.replay.view(request.seat, len(moves) - 1)):
                cards += [card for card in view.hand if card != moves[-1].card]
            return f"{request.seat} holds {words.listed(cards)}"
        return f"{answer} trails" if len(cards) == 1 else answer

    def _news(self, kind: str | None) -> list[str]:
        played, narrator = self.round, self.narrator
        if played is None:
            return []
        news = narrator.round_news(played) if kind == "table" else []
        if kind == "play":
            news = [narrator.move(played), *narrator.news(played)]
        return news + ([narrator.result()] if self.record.is_over else [])


def _cards(text: str) -> list[Card]:
    """The cards of a text that is nothing else."""
    try:
        return [Card(word) for word in text.replace(",", " ").split()]
    except NotationError:
        return []
