"""Finds the fields of a course save.

Each student writes a program of their own, so the labels are found wherever they stand and in several wordings.
Programs in Lisp and Prolog save the same fields as one list, with no labels.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from casino._core import Card
from casino.errors import NotationError

PLAYERS = ("Computer", "Human")
"""By seat."""

_WORDINGS = {
    "Round": "round(?: ?(?:number|no))?",
    "Score": "(?:tournament |total |game )?(?:score|points)",
    "Hand": "hand(?: ?cards)?",
    "Pile": "(?:captured? ?)?pile(?: ?cards)?|captured(?: ?cards)?",
    "Table": "table(?: ?cards)?|board|layout",
    "Build Owner": "builds? ?owners?|owners?",
    "Last Capturer": "last ?(?:player )?(?:to )?captur(?:er?|ed|or)(?: ?(?:by|player))?",
    "Deck": "deck(?: ?cards)?|stock(?: ?pile)?|draw ?pile",
    "Next Player": "(?:next|current) ?(?:player|turn)|next|turn",
}
_PLAYERS_OWN = ("Score", "Hand", "Pile")
_OWN_LABEL = "|".join(_WORDINGS[label] for label in _PLAYERS_OWN)
# A player's name is a heading only with a colon or that player's lines after it. Elsewhere it is a value.
_HEADING = rf"\b(computer|human)(?: s\b)?(?: player)?(?: ?:|(?=\s*(?:{_OWN_LABEL}) ?:))"
_LABEL = re.compile(rf"{_HEADING}|\b({'|'.join(_WORDINGS.values())}) ?:|^([a-z][\w ]*):", re.I | re.M)
_SEPARATORS = re.compile("(?:[^\\S\n]|[,;_\"'`\u2018-\u201f]|[-=*~\u2013\u2014\u2500-\u257f]{2,})+")
OPENERS, CLOSERS = ("[", "{", "("), ("]", "}", ")")
_NOTHING = ("-", "none", "null", "nil", "n/a", "empty", "nobody")
_LIST_COMMENT = re.compile("[;%].*")
_LIST_START = re.compile(r"(?:[a-z]+ ?)?[([]\s*(?:\d+\s+){2}(?:[([]|nil)", re.I)
# As in ["S"|7], [s,7], (S . 7) and card(s,7), once the separators are spaces.
_CARD_AS_PAIR = re.compile(r"(?:card)?[([] ?(?:([CDHS])[ |.-]+(10|\w)|(10|\w)[ |.-]+([CDHS])) ?[])]", re.I)
_LIST_ORDER = [("Round", None), *((label, seat) for seat in (0, 1) for label in _PLAYERS_OWN), ("Table", None)]


class Word(NamedTuple):
    text: str
    line: int

    def error(self, complaint: str) -> NotationError:
        return NotationError(f"line {self.line}: {self.text[:30]!r} {complaint}")

    def card(self) -> Card:
        try:
            return Card(re.sub("(?i)^([CDHS])1$", r"\1A", self.text))
        except NotationError:
            raise self.error("is not a card: write a suit and a rank, as in H5, DX or SA") from None

    def is_card(self) -> bool:
        try:
            self.card()
        except NotationError:
            return False
        return True

    def seat(self) -> int:
        for seat, name in enumerate(PLAYERS):
            if self.text.lower() in (name.lower(), name[0].lower()):
                return seat
        raise self.error("is not a player: write Computer or Human")


Sections = dict[tuple[str, int | None], list[Word]]
"""The words after each label. The key is the label and, for a player's own, the seat."""


def is_save(text: str) -> bool:
    """Whether the text is meant as a course save. The engine's own notation names no player."""
    return bool(re.search(_HEADING, _plain(text), re.I) or _list_words(text))


def read_sections(text: str, notes: list[str]) -> Sections:
    """The words of each field. What is left out of them is added to `notes`."""
    return _list_sections(words) if (words := _list_words(text)) else _labelled_sections(_plain(text), notes)


def _plain(text: str) -> str:
    """The text without comments or invisible characters, and with one space for each run of separators."""
    lines = (line.partition("#")[0] for line in unicodedata.normalize("NFKC", text).splitlines())
    visible = ("".join(c for c in line if unicodedata.category(c) not in ("Cf", "Mn")) for line in lines)
    return "\n".join(_SEPARATORS.sub(" ", line).strip(" \x1a") for line in visible)


def _labelled(text: str) -> Iterator[tuple[re.Match[str], list[Word]]]:
    """Each label, with itself as the first word and then those up to the next label."""
    line, seen = 1, 0
    for label, following in pairwise([*_LABEL.finditer(text), None]):
        assert label is not None
        line, seen = line + text.count("\n", seen, label.start()), label.start()
        yield label, [Word(label[0], line), *_said(_words(text[label.end() : following and following.start()], line))]


def _words(text: str, first_line: int) -> list[Word]:
    lines = enumerate(text.split("\n"), first_line)
    return [Word(word, number) for number, line in lines for word in re.findall(r"[][{}()]|[^][{}()\s]+", line)]


def _said(words: list[Word]) -> list[Word]:
    return [word for word in words if word.text.lower() not in _NOTHING]


def _labelled_sections(text: str, notes: list[str]) -> Sections:
    sections: Sections = {}
    seat = None
    for match, (start, *words) in _labelled(text):
        player, known, _ = match.groups("")
        label = next((label for label, wording in _WORDINGS.items() if re.fullmatch(wording, known, re.I)), None)
        key = (label or "", seat if label in _PLAYERS_OWN else None)
        if player:
            seat = Word(player, start.line).seat()
            if words:
                raise words[0].error("needs a label before it, such as 'Hand:'")
        elif label is None:
            if any(word.is_card() for word in words):
                raise start.error(f"is not a label of a course save: those are {', '.join(_WORDINGS)}")
            notes.append(f"Line {start.line}, {start.text[:30]!r}, is ignored.")
        elif label in _PLAYERS_OWN and seat is None:
            raise start.error("needs 'Computer:' or 'Human:' before it")
        elif key in sections and label != "Build Owner":
            raise start.error("is given twice")
        else:
            sections.setdefault(key, []).extend(words)
    # Without these, a file that was cut short would be read as some other position.
    for label, seat in [("Hand", 0), ("Hand", 1), ("Table", None), ("Deck", None)]:
        if (label, seat) not in sections:
            raise NotationError(f"the save has no '{label}:'" + ("" if seat is None else f" for {PLAYERS[seat]}"))
    return sections


def _list_words(text: str) -> list[Word]:
    """The words of a Lisp or Prolog save, from its first bracket on. Any other text has none."""
    text = _plain(_LIST_COMMENT.sub("", text))
    if not _LIST_START.match(text.lstrip()):
        return []
    words = _words(_CARD_AS_PAIR.sub(r"\1\2\4\3", text).rstrip("\n. "), 1)
    return words if words[0].text in OPENERS else words[1:]


def _list_sections(words: list[Word]) -> Sections:
    """After the table come the builds' owners and the last capturer, if at all, then the deck and the next player."""
    save, *after = split_items(words)
    if after:
        raise after[0][0].error("comes after the end of the save")
    items = split_items(save[1:-1])
    if len(items) < len(_LIST_ORDER) + 2:
        raise NotationError(
            f"the save has only {len(items)} items: it needs the round, Computer's score, hand and pile, "
            "the same for Human, the table, the deck and the next player"
        )
    *middle, deck, turn = items[len(_LIST_ORDER) :]
    last = middle.pop() if middle and len(middle[-1]) == 1 else []
    sections = dict(zip(_LIST_ORDER, items, strict=False))
    sections |= {("Last Capturer", None): last, ("Deck", None): deck, ("Next Player", None): turn}
    sections = {key: _said(item[1:-1] if len(item) > 1 else item) for key, item in sections.items()}
    return sections | {("Build Owner", None): _said(_claims([word for item in middle for word in item]))}


def split_items(words: list[Word]) -> list[list[Word]]:
    """Each word outside all brackets, and each outermost pair with what it holds."""
    items: list[list[Word]] = []
    depth = 0
    for word in words:
        if depth == 0:
            items.append([])
        items[-1].append(word)
        depth += (word.text in OPENERS) - (word.text in CLOSERS)
        if depth < 0:
            raise word.error("closes no build")
    if depth:
        raise items[-1][0].error("opens a build or a list that is never closed")
    return items


def _claims(words: list[Word]) -> list[Word]:
    """The words without the brackets that hold a player's name, which pair it with a build."""
    for _ in range(2):  # The pairs may be in a list of their own.
        items, words = split_items(words), []
        for item in items:
            is_pair = len(item) > 1 and any(word.text.title() in PLAYERS for word in item)
            words += item[1:-1] if is_pair else item
    return words
