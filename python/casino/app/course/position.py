"""Makes a position of a course save's fields, and says what it had to assume."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from casino._core import HAND_SIZE, PACK_SIZE, Card, Position, Rules, check_scores, count_moves, deal_size
from casino.app.course.sections import CLOSERS, OPENERS, PLAYERS, Sections, Word, read_sections, split_items
from casino.errors import CasinoError, InvalidPositionError, NotationError

RULES = "royal no-own-raise must-pair"
_DEAL = deal_size(len(PLAYERS))


@dataclass
class _Build:
    words: list[Word] = field(default_factory=list)
    """All that is between its outer brackets."""
    owner: int | None = None

    @property
    def cards(self) -> list[Card]:
        return [word.card() for word in self.words if word.text not in OPENERS + CLOSERS]

    def __str__(self) -> str:
        return f"[{_listed(self.cards)}]"


def read_save(
    text: str, *, rules: Rules | str | None = None, **fields: str
) -> tuple[Position, tuple[int, ...] | None, tuple[str, ...]]:
    """The position, the scores and what was assumed. `fields` add to the position what the file does not say."""
    notes: list[str] = []
    sections = read_sections(text, notes)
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
        dealt = _DEAL + HAND_SIZE * (len(deck) == PACK_SIZE)
        hands, loose, deck = [deck[HAND_SIZE:_DEAL], deck[:HAND_SIZE]], loose + deck[_DEAL:dealt], deck[dealt:]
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


def _check_cards(sections: Sections) -> None:
    lines: dict[Card, int] = {}
    for (label, _), words in sections.items():
        for word in words if label in ("Hand", "Pile", "Table", "Deck") else []:
            if word.text in OPENERS + CLOSERS:
                continue
            if (card := word.card()) in lines:
                raise InvalidPositionError(
                    f"line {word.line}: {word.text} appears twice: {card} is also on line {lines[card]}"
                )
            lines[card] = word.line


def _cards(words: list[Word]) -> list[Card]:
    """Some programs print a list in brackets."""
    return _Build(words).cards


def _listed(cards: list[Card]) -> str:
    return " ".join(map(str, cards)) or "-"


def _player(sections: Sections, label: str) -> int | None:
    words = [word for word in sections.get((label, None), []) if word.text.lower() != "player"]
    if len(words) > 1:
        raise words[1].error(f"is too much: '{label}:' names one player")
    return words[0].seat() if words else None


def _scores(sections: Sections, rules: Rules, notes: list[str]) -> tuple[int, ...] | None:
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


def _split_builds(words: list[Word]) -> tuple[list[Word], list[_Build]]:
    """The words outside all brackets, and what each outermost pair holds."""
    items = split_items(words)
    builds = [_Build(item[1:-1]) for item in items if len(item) > 1]
    return [item[0] for item in items if len(item) == 1], [build for build in builds if build.cards]


def _assign_owners(builds: list[_Build], words: list[Word]) -> None:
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
        "[" if word.text in OPENERS else "]" if word.text in CLOSERS else str(word.card()) for word in build.words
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
