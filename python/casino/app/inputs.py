"""Reads whatever a user hands over as a position: a position, a view, a course save, a record or a saved game."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from casino._core import MAX_TEXT, PACK_SIZE, Position, Record, View, check_scores, outline
from casino._core import is_record as starts_as_record
from casino.app import course
from casino.errors import CasinoError, NotationError, RecordError, SavedGameError
from casino.files import textfile
from casino.text import count_of

if TYPE_CHECKING:
    from casino.game import AnyGame

Scores = Iterable[int] | str

FIELDS = {
    "hands": "each seat's hand, such as '4D 8C / 2S 9H'",
    "table": "loose cards and builds, such as '8D [3H 5S =8 @0]'",
    "turn": "the seat to move, from 0",
    "stock": "the undealt cards, top first; in a view, how many",
    "piles": "each seat's captured cards",
    "last": "the seat that captured last",
    "sweeps": "each seat's sweeps, such as '1 / 0'",
    "pot": "the points carried over from ties, such as 'cards=1 spades=2'",
    "rules": "house rules, such as 'royal sweeps'",
}

_HIDDEN = re.compile(r"^[^#\n]*hidden", re.I | re.M)


class Given(NamedTuple):
    """What a user has said about a round."""

    known: Position | View
    scores: tuple[int, ...] | None = None
    """Each side's points before this round, if they are known."""
    notes: tuple[str, ...] = ()
    """What had to be assumed, as sentences."""
    person: int | None = None
    """The person's seat, if the text says which that is."""
    is_game: bool = False
    """Whether it came from a whole game."""

    @property
    def position(self) -> Position:
        """Every card. A view gives them only if those that it has not seen can be in just one place."""
        if isinstance(view := self.known, Position):
            return view
        if len(view.unseen) in (0, *(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)):
            return view.sample(seed=0)
        raise NotationError(
            f"this needs every card to be known, but {count_of(len(view.unseen), 'card')} are hidden "
            f"from seat {view.seat}: casino hint works from one seat's view"
        )

    @property
    def view(self) -> View:
        """The view that was given, or else the mover's, with the scores."""
        view = self.known.view(self.known.turn) if isinstance(self.known, Position) else self.known
        return view._at_scores(self.scores)

    def with_scores(self, scores: Scores | None) -> Given:
        """With these scores, if there are any, in place of its own. They can end the sweeps of `sweeps-until`."""
        if scores is None:
            return self
        points = check_scores(scores, self.known.players, self.known.rules)
        return self._replace(known=self.known._at_scores(points), scores=points)


def read(text: str | None, *, name: str | None = None, scores: Scores | None = None, **fields: str) -> Given:
    """What the text says. `fields`, such as `rules`, add to it or stand in for it, and `scores` replace its own.

    `name` is what an error calls the file that it came from.
    """
    if text is not None and is_game(text):
        from casino.game import visibility

        if options := [*fields, *["scores"] * (scores is not None)]:
            raise NotationError(f"'{options[0]}' is given twice: a saved game or a record has its own")
        view = visibility.shown_view(game_in(text, name))
        return Given(view, view.scores, is_game=True)
    try:
        given = _read_round(text, fields)
    except CasinoError as error:
        raise (error if name is None else type(error)(f"{name}: {error}")) from None
    return given.with_scores(given.scores if scores is None else scores)


def read_source(source: str, *, scores: Scores | None = None, **fields: str) -> Given:
    """As `read`, where `source` is the text, a file, or `-` for standard input."""
    if source == textfile.STDIN or os.path.exists(source):
        return read(
            textfile.read_text(source, limit=textfile.MAX_FILE), name=textfile.name_of(source), scores=scores, **fields
        )
    try:
        return read(source, name=None, scores=scores, **fields)
    except NotationError as error:
        if ":" in source or is_document(source) or not source.strip():
            raise
        raise NotationError(f"there is no file named {source[:200]!r}, and as text: {error}") from None


def read_game(source: textfile.Source) -> AnyGame:
    """The saved game or the record in a file, or on standard input."""
    name = textfile.name_of(source)
    try:
        return game_in(textfile.read_text(source, limit=textfile.MAX_FILE), name)
    except NotationError as error:
        raise SavedGameError(f"the saved game or record {error}") from None


def game_in(text: str, name: str | None) -> AnyGame:
    """The saved game or the record that a text is. `name` is what an error calls its file."""
    from casino.game import RecordedGame, decode  # Most commands never need these, and start sooner without them.

    # No position is expected here, so a record that has only a heading or a table is not in doubt.
    first = next((kind for kind, _, _ in outline(text[:MAX_TEXT]) if kind), "play")
    if is_record(text) or first != "play":
        return RecordedGame(read_record(text, name))
    return decode(text, name=name or "that you gave")


def read_record(text: str, name: str | None) -> Record:
    try:
        return Record(text)
    except RecordError as error:
        error.args = (f"{name}: {error}",) if name else error.args
        raise


def is_record(start: str) -> bool:
    """Whether a text that starts like this is a record."""
    return starts_as_record(start) and not (_is_saved_game(start) or course.is_save(start[:MAX_TEXT]))


def is_game(start: str) -> bool:
    """Whether a text that starts like this is a saved game or a record."""
    return _is_saved_game(start) or is_record(start)


def is_document(start: str) -> bool:
    """Whether a text that starts like this is in a format of its own, and not in the notation."""
    return is_game(start) or course.is_save(start)


def assumptions(known: Position | View) -> list[str]:
    """What is taken for granted because of fields that may have been forgotten, as sentences."""
    position = known.sample(seed=0) if isinstance(known, View) else known
    places = (*position.hands, *position.piles, *(build.cards for build in position.builds))
    missing = PACK_SIZE - sum(map(len, (*places, position.loose, position.stock)))
    said = []
    if missing:
        said.append(f"{count_of(missing, 'card')} named nowhere {'is' if missing == 1 else 'are'} out of play.")
    if position.is_last_deal and not position.is_over:
        said.append("The stock is empty, so this is the last deal.")
    return said


def _read_round(text: str | None, fields: dict[str, str]) -> Given:
    if text is None:
        return Given(_kind("\n".join(fields.values()))(None, **fields))
    if len(text) > MAX_TEXT:
        raise NotationError(f"the text is too long: the limit is {MAX_TEXT:,} characters")
    if course.is_save(text):
        return Given(*course.read_save(text, **fields), person=course.PLAYERS.index("Human"))
    # The fields go on lines after the text, so that its own keep their numbers.
    text = "\n".join([text, *(f"{field}: {value}" for field, value in fields.items())])
    return Given(_kind(text)(text))


def _kind(notation: str) -> type[Position] | type[View]:
    return View if _HIDDEN.search(unicodedata.normalize("NFKC", notation)) else Position


def _is_saved_game(text: str) -> bool:
    return text.lstrip().startswith("{") and '"' in text
