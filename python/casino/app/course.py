"""Reads the save files of Ramapo College's Casino course. docs/notation.md describes them.

Each student writes a program of their own, so the labels are found wherever they stand and in several wordings.
Programs in Lisp and Prolog save the same fields as one list, with no labels.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from casino._core import Card, Position, Rules, check_scores, count_moves
from casino.errors import CasinoError, InvalidPositionError, NotationError

RULES = "royal no-own-raise must-pair"
PLAYERS = ("Computer", "Human")
"""By seat."""

_HAND, _DEAL, _PACK = 4, 8, 52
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
_OPENERS, _CLOSERS = ("[", "{", "("), ("]", "}", ")")
_NOTHING = ("-", "none", "null", "nil", "n/a", "empty", "nobody")
_LIST_COMMENT = re.compile("[;%].*")
_LIST_START = re.compile(r"(?:[a-z]+ ?)?[([]\s*(?:\d+\s+){2}(?:[([]|nil)", re.I)
# As in ["S"|7], [s,7], (S . 7) and card(s,7), once the separators are spaces.
_CARD_AS_PAIR = re.compile(r"(?:card)?[([] ?(?:([CDHS])[ |.-]+(10|\w)|(10|\w)[ |.-]+([CDHS])) ?[])]", re.I)
_LIST_ORDER = [
    ("Round", None),
    *((label, seat) for seat in (0, 1) for label in _PLAYERS_OWN),
    ("Table", None),
]


class _Word(NamedTuple):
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


@dataclass
class _Build:
    words: list[_Word] = field(default_factory=list)
    """All that is between its outer brackets."""
    owner: int | None = None

    @property
    def cards(self) -> list[Card]:
        return [word.card() for word in self.words if word.text not in _OPENERS + _CLOSERS]

    def __str__(self) -> str:
        return f"[{_listed(self.cards)}]"


_Sections = dict[tuple[str, int | None], list[_Word]]
"""The words after each label. The key is the label and, for a player's own, the seat."""


def is_save(text: str) -> bool:
    """Whether the text is meant as a course save. The engine's own notation names no player."""
    return bool(re.search(_HEADING, _plain(text), re.I) or _list_words(text))


def read_save(
    text: str, *, rules: Rules | str | None = None, **fields: str
) -> tuple[Position, tuple[int, ...] | None, tuple[str, ...]]:
    """The position, the scores and what was assumed. `fields` add to the position what the file does not say."""
    notes: list[str] = []
    sections = _list_sections(words) if (words := _list_words(text)) else _sections(_plain(text), notes)
    _check_cards(sections)
    if rules is None:
        notes.append(f"This is a course save, so the rules are {RULES}. Some years add low-aces.")
    rules = Rules(RULES if rules is None else rules)
    notes.append("Computer is seat 0 and Human is seat 1.")

    hands, piles = ([_cards(sections.get((label, seat), [])) for seat in (0, 1)] for label in ("Hand", "Pile"))
    deck = _cards(sections.get(("Deck", None), []))
    outside, builds = _split_builds(sections["Table", None])
    loose = _cards(outside)
    turn = _player(sections, "Next Player")
    if turn is None:
        turn = int(len(hands[1]) >= len(hands[0]))
        notes.append(f"The file names no next player, so {PLAYERS[turn]} is to move.")
    if not any(hands) and len(deck) >= _DEAL:
        dealt = _DEAL + _HAND * (len(deck) == _PACK)
        hands, loose, deck = [deck[_HAND:_DEAL], deck[:_HAND]], loose + deck[_DEAL:dealt], deck[dealt:]
        notes.append("Both hands are empty, so the next cards are dealt.")
    if "draw" not in rules.words:
        deck = _stock(deck, turn if len(hands[0]) == len(hands[1]) else 1 - turn, notes)
    last = _player(sections, "Last Capturer")
    if last is None and all(piles) and "last" not in fields:
        last = 1 - turn
        notes.append(f"The file names no last capturer, so {PLAYERS[last]}, who is not to move, captured last.")
    _assign_owners(builds, sections.get(("Build Owner", None), []))

    own = {
        "hands": " / ".join(map(_listed, hands)),
        "table": " ".join([*map(str, loose), *(_notation(build, hands, turn, rules, notes) for build in builds)]),
        "turn": str(turn),
        "stock": _listed(deck),
        "piles": " / ".join(map(_listed, piles)),
        "rules": str(rules),
    } | ({} if last is None else {"last": str(last)})
    if twice := own.keys() & fields.keys():
        raise NotationError(f"'{min(twice)}' is given twice: the save file has its own")
    try:
        position = Position(None, **own, **fields)
    except InvalidPositionError as error:
        message = re.sub(r"seat ([01])\b", lambda seat: f"{seat[0]} ({PLAYERS[int(seat[1])]})", str(error))
        raise InvalidPositionError(message) from None
    return position, _scores(sections, rules, notes), tuple(notes)


def _plain(text: str) -> str:
    """The text without comments or invisible characters, and with one space for each run of separators."""
    lines = (line.partition("#")[0] for line in unicodedata.normalize("NFKC", text).splitlines())
    visible = ("".join(c for c in line if unicodedata.category(c) not in ("Cf", "Mn")) for line in lines)
    return "\n".join(_SEPARATORS.sub(" ", line).strip(" \x1a") for line in visible)


def _labelled(text: str) -> Iterator[tuple[re.Match[str], list[_Word]]]:
    """Each label, with itself as the first word and then those up to the next label."""
    line, seen = 1, 0
    for label, following in pairwise([*_LABEL.finditer(text), None]):
        assert label is not None
        line, seen = line + text.count("\n", seen, label.start()), label.start()
        yield label, [_Word(label[0], line), *_said(_words(text[label.end() : following and following.start()], line))]


def _words(text: str, first_line: int) -> list[_Word]:
    lines = enumerate(text.split("\n"), first_line)
    return [_Word(word, number) for number, line in lines for word in re.findall(r"[][{}()]|[^][{}()\s]+", line)]


def _said(words: list[_Word]) -> list[_Word]:
    return [word for word in words if word.text.lower() not in _NOTHING]


def _sections(text: str, notes: list[str]) -> _Sections:
    sections: _Sections = {}
    seat = None
    for match, (start, *words) in _labelled(text):
        player, known, _ = match.groups("")
        label = next((label for label, wording in _WORDINGS.items() if re.fullmatch(wording, known, re.I)), None)
        key = (label or "", seat if label in _PLAYERS_OWN else None)
        if player:
            seat = _Word(player, start.line).seat()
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


def _list_words(text: str) -> list[_Word]:
    """The words of a Lisp or Prolog save, from its first bracket on. Any other text has none."""
    text = _plain(_LIST_COMMENT.sub("", text))
    if not _LIST_START.match(text.lstrip()):
        return []
    words = _words(_CARD_AS_PAIR.sub(r"\1\2\4\3", text).rstrip("\n. "), 1)
    return words if words[0].text in _OPENERS else words[1:]


def _list_sections(words: list[_Word]) -> _Sections:
    """After the table come the builds' owners and the last capturer, if at all, then the deck and the next player."""
    save, *after = _items(words)
    if after:
        raise after[0][0].error("comes after the end of the save")
    items = _items(save[1:-1])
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


def _items(words: list[_Word]) -> list[list[_Word]]:
    """Each word outside all brackets, and each outermost pair with what it holds."""
    items: list[list[_Word]] = []
    depth = 0
    for word in words:
        if depth == 0:
            items.append([])
        items[-1].append(word)
        depth += (word.text in _OPENERS) - (word.text in _CLOSERS)
        if depth < 0:
            raise word.error("closes no build")
    if depth:
        raise items[-1][0].error("opens a build or a list that is never closed")
    return items


def _claims(words: list[_Word]) -> list[_Word]:
    """The words without the brackets that hold a player's name, which pair it with a build."""
    for _ in range(2):  # The pairs may be in a list of their own.
        items, words = _items(words), []
        for item in items:
            is_pair = len(item) > 1 and any(word.text.title() in PLAYERS for word in item)
            words += item[1:-1] if is_pair else item
    return words


def _check_cards(sections: _Sections) -> None:
    lines: dict[Card, int] = {}
    for (label, _), words in sections.items():
        for word in words if label in ("Hand", "Pile", "Table", "Deck") else []:
            if word.text in _OPENERS + _CLOSERS:
                continue
            if (card := word.card()) in lines:
                raise InvalidPositionError(
                    f"line {word.line}: {word.text} appears twice: {card} is also on line {lines[card]}"
                )
            lines[card] = word.line


def _cards(words: list[_Word]) -> list[Card]:
    """Some programs print a list in brackets."""
    return _Build(words).cards


def _listed(cards: list[Card]) -> str:
    return " ".join(map(str, cards)) or "-"


def _player(sections: _Sections, label: str) -> int | None:
    words = [word for word in sections.get((label, None), []) if word.text.lower() != "player"]
    if len(words) > 1:
        raise words[1].error(f"is too much: '{label}:' names one player")
    return words[0].seat() if words else None


def _scores(sections: _Sections, rules: Rules, notes: list[str]) -> tuple[int, ...] | None:
    given = [sections.get(("Score", seat), []) for seat in (0, 1)]
    if not any(given):
        return None
    for name, words in zip(PLAYERS, given, strict=True):
        if not words:
            notes.append(f"The file gives {name} no score, so it is 0.")
        elif len(words) > 1 or not re.fullmatch("[0-9]{1,5}", words[0].text):
            raise words[-1].error("is not a score: write one whole number")
    try:
        return check_scores([int(words[0].text) if words else 0 for words in given], len(PLAYERS), rules)
    except ValueError as error:
        notes.append(f"The file's scores are ignored: {error}.")
        return None


def _stock(deck: list[Card], first: int, notes: list[str]) -> list[Card]:
    """The course deals four to Human and then four to Computer; the engine deals in twos, from the seat `first`."""
    whole = len(deck) - len(deck) % _DEAL
    if deck[whole:]:
        notes.append(f"The end of the deck makes no whole deal, so it is out of play: {_listed(deck[whole:])}.")
    order = (0, 1, 4, 5, 2, 3, 6, 7) if PLAYERS[first] == "Human" else (4, 5, 0, 1, 6, 7, 2, 3)
    return [deck[start + offset] for start in range(0, whole, _DEAL) for offset in order]


def _split_builds(words: list[_Word]) -> tuple[list[_Word], list[_Build]]:
    """The words outside all brackets, and what each outermost pair holds."""
    items = _items(words)
    builds = [_Build(item[1:-1]) for item in items if len(item) > 1]
    return [item[0] for item in items if len(item) == 1], [build for build in builds if build.cards]


def _assign_owners(builds: list[_Build], words: list[_Word]) -> None:
    """Each name goes with the build beside it. Names alone go with the table's builds in order."""
    names, claims = _split_builds([word for word in words if word.text != ":"])
    seats = [name.seat() for name in names]
    claims = claims or builds * bool(names)
    if len(seats) == 1 or not claims:
        seats = seats[:1] * len(claims)
    if seats and len(seats) != len(claims):
        raise NotationError(f"line {words[0].line}: 'Build Owner:' needs one player for each build")
    for number, claim in enumerate(claims):
        place = f"line {claim.words[0].line}"
        build = next((build for build in builds if set(claim.cards) <= set(build.cards)), None)
        if build is None:
            raise InvalidPositionError(f"{place}: 'Build Owner:' names {claim}, but the table has no such build")
        if seats and build.owner not in (None, seats[number]):
            raise InvalidPositionError(f"{place}: the build {build} has two owners")
        build.owner = seats[number] if seats else None


def _notation(build: _Build, hands: list[list[Card]], turn: int, rules: Rules, notes: list[str]) -> str:
    """The build in the engine's notation. What the file leaves open is settled by the cards that each player holds."""
    written = " ".join(
        "[" if word.text in _OPENERS else "]" if word.text in _CLOSERS else str(word.card()) for word in build.words
    )
    groups = re.findall(r"\[([^][]*\w[^][]*)\]", written)
    sums = [sum(Card(card).rank for card in group.split()) for group in groups or [written]]
    # Cards with no inner brackets are one group, or else several groups of a value that divides their sum.
    values = [max(sums)] if groups else [value for value in range(sums[0], 0, -1) if sums[0] % value == 0]
    written = _listed(build.cards)

    def fits(value: int, hand: list[Card]) -> bool:
        try:
            count_moves(hand, f"[{written} ={value} @0]", rules=rules)
        except CasinoError:
            return False
        return True

    owners = [1 - turn, turn] if build.owner is None else [build.owner]
    fitting = [(value, owner) for value in values for owner in owners if fits(value, hands[owner])]
    value, owner = fitting[0] if fitting else (values[0], owners[0])
    if build.owner is None:
        notes.append(f"The file names no owner for the build {build}, so it is {PLAYERS[owner]}'s.")
    if any(other != values[0] for other, _ in fitting):
        notes.append(f"The build {build} shows no groups, so it is taken as a build of {value}.")
    return f"[{written} ={value} @{owner}]"
