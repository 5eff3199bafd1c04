"""Positions and moves as text."""

import re
from collections.abc import Iterable

from casino.errors import NotationError
from casino.reference.cards import NAMES, PACK, RANK, Card, Cards, members, set_of
from casino.reference.groups import splits
from casino.reference.rules import Rules, read_rules
from casino.reference.state import Build, Play, Pot, State, leftovers_taken, rotated
from casino.reference.validity import require, sizes_allow, validate

FIELDS = ("hands", "table", "turn", "stock", "piles", "last", "sweeps", "pot", "rules")
POT_PARTS = ("cards", "spades")

# Commas are spaces, a suit's symbol is its letter, and emoji selectors and byte-order marks are nothing.
_PLAIN = str.maketrans(",♣♧♦♢♥♡♠♤", " CCDDHHSS", "\ufe0e\ufe0f\ufeff")
_CARDS = {
    spelling: card
    for card, name in enumerate(NAMES)
    for rank in (["10", "T", "X"] if RANK[card] == 10 else [name[:-1]])
    for spelling in (rank + name[-1], name[-1] + rank)
}
_BUILD = re.compile(r"\[([^\[\]]*)\]")
_MOVE = re.compile(r"(\S+) (?:trails?|takes? (.+)|builds? ([1-9][0-9]?) with (.+))", re.IGNORECASE)


def write_play(play: Play) -> str:
    card, cards, value = play
    if not cards:
        return f"{NAMES[card]} trails"
    verb = f"builds {value} with" if value else "takes"
    return f"{NAMES[card]} {verb} {_names(members(cards))}"


def write_state(state: State) -> str:
    """The canonical text."""
    table = [NAMES[card] for card in members(state.loose)]
    for build in sorted(state.builds, key=lambda build: members(build.cards)):
        table.append(f"[{_names(members(build.cards))} ={build.value} @{build.owner}]")
    fields = {
        "hands": " / ".join(_names(hand) or "-" for hand in state.hands_by_seat),
        "table": " ".join(table) or "-",
        "turn": str(state.turn),
        "stock": _names(state.stock),
        "piles": " / ".join(_names(members(pile)) or "-" for pile in state.piles) if any(state.piles) else "",
        "last": "" if state.last is None else str(state.last),
        "sweeps": " / ".join(map(str, state.sweeps)) if any(state.sweeps) else "",
        "pot": " ".join(f"{prize}={points}" for prize, points in zip(POT_PARTS, state.pot, strict=True) if points),
        "rules": str(state.rules).removeprefix("standard"),
    }
    return "; ".join(f"{name}: {text}" for name, text in fields.items() if text)


def read_play(text: str) -> Play:
    """A move with its card first and all of its table cards named."""
    match = _MOVE.fullmatch(" ".join(text.translate(_PLAIN).split()))
    if not match:
        raise NotationError(f"{text!r} is not a move like '5H trails', '8C takes 3H 5D' or '3D builds 8 with 5H'")
    card, taken, value, built_on = match.groups(default="")
    cards = [_card(word) for word in (taken or built_on).split()]
    if len(set(cards)) < len(cards):
        raise NotationError(f"{text!r} names a table card twice")
    return _card(card), set_of(cards), int(value or 0)


def read_state(text: str) -> State:
    """A position, checked."""
    fields = _fields(text)
    rules = read_rules(fields.get("rules", ""))
    reader = _CardReader()
    loose, builds = _table(fields.get("table", ""), rules, reader)
    stock = reader.read(fields.get("stock", ""))

    hand_texts = fields["hands"].split("/")
    players = len(hand_texts)
    pile_texts = fields["piles"].split("/") if "piles" in fields else ["-"] * players
    sets = reader.read_sets(hand_texts + pile_texts)
    hands, piles = tuple(tuple(members(hand)) for hand in sets[:players]), tuple(sets[players:])

    if "turn" in fields:
        turn = _number(fields["turn"], "turn")
    else:
        turn = next((seat for seat in range(players) if sizes_allow(rotated(hands, seat))), 0)
    if "last" in fields:
        last: int | None = _number(fields["last"], "last")
    else:
        capturers = [seat for seat, pile in enumerate(piles) if pile]
        require(len(capturers) <= 1, "several seats have a pile, so 'last' must say who captured last")
        last = capturers[0] if capturers else None
    sweep_texts = fields["sweeps"].split("/") if "sweeps" in fields else ["0"] * players
    sweeps = tuple(_number(count, "sweeps") for count in sweep_texts)
    pot = _pot(fields.get("pot", ""))

    state = State(rotated(hands, turn), loose, builds, turn, tuple(stock), piles, last, sweeps, pot, rules)
    validate(state)
    if state.is_over:
        state.loose, state.piles = leftovers_taken(loose, piles, last)
    return state


class _CardReader:
    """Reads the cards of one position, and sees that none is named twice."""

    def __init__(self) -> None:
        self.named: Cards = 0

    def read(self, text: str) -> list[Card]:
        if "hidden" in text.lower():
            raise NotationError("a position names every card: only a view has 'hidden' ones")
        cards = [] if text.strip() == "-" else [_card(word) for word in text.split()]
        for card in cards:
            require(not self.named >> card & 1, f"{NAMES[card]} appears twice")
            self.named |= 1 << card
        return cards

    def read_sets(self, texts: list[str]) -> list[Cards]:
        """The last sets of the position, since one of them may be `rest`."""
        sets = [None if text.strip().lower() == "rest" else set_of(self.read(text)) for text in texts]
        if sets.count(None) > 1:
            raise NotationError("only one hand or pile may be 'rest'")
        return [PACK & ~self.named if cards is None else cards for cards in sets]


def _fields(text: str) -> dict[str, str]:
    """The text of each field that says something."""
    lines = [line.partition("#")[0] for line in text.translate(_PLAIN).splitlines()]
    parts = [part.strip() for line in lines for part in line.split(";") if part.strip()]
    if not parts:
        raise NotationError("the position is empty")
    fields: dict[str, str] = {}
    for part in parts:
        name, colon, content = part.partition(":")
        name = name.strip().lower()
        if not colon or name not in FIELDS:
            raise NotationError(f"{name!r} is not a field; write 'name: ...' with one of {', '.join(FIELDS)}")
        if name in fields:
            raise NotationError(f"the field {name!r} is given twice")
        fields[name] = content
    fields = {name: content for name, content in fields.items() if content.strip() not in ("", "-")}
    if "hands" not in fields:
        raise NotationError("the field 'hands' is missing")
    return fields


def _pot(text: str) -> Pot:
    parts: dict[str, int] = {}
    for part in re.sub(r"\s*=\s*", "=", text).lower().split():
        prize, _, points = part.partition("=")
        if prize not in POT_PARTS or prize in parts:
            raise NotationError(f"{text.strip()!r} is not a pot like 'cards=1 spades=2'")
        parts[prize] = _number(points, f"the pot for {prize}")
    return parts.get("cards", 0), parts.get("spades", 0)


def _table(text: str, rules: Rules, reader: _CardReader) -> tuple[Cards, tuple[Build, ...]]:
    loose = _BUILD.sub(" ", text)
    if "[" in loose or "]" in loose:
        raise NotationError("each build needs one '[' and one ']'")
    return set_of(reader.read(loose)), tuple(sorted(_build(inside, rules, reader) for inside in _BUILD.findall(text)))


def _build(text: str, rules: Rules, reader: _CardReader) -> Build:
    text, at, owner = text.partition("@")
    if not at:
        raise NotationError(f"the build {text!r} needs an owner, such as @0")
    text, equals, value = text.partition("=")
    cards = set_of(reader.read(text))
    if equals:
        return Build(cards, _number(value, "a build's value"), _number(owner, "a build's owner"))
    total = sum(RANK[card] for card in members(cards))
    if any(splits(cards, other, rules) for other in rules.build_values - {total}):
        raise NotationError(f"the build {text.strip()!r} could be multiple, so it needs its value, such as =8")
    return Build(cards, total, _number(owner, "a build's owner"))


def _card(word: str) -> Card:
    if word.upper() not in _CARDS:
        raise NotationError(f"{word!r} is not a card: write a rank and a suit, such as 10D")
    return _CARDS[word.upper()]


def _number(text: str, what: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
        raise NotationError(f"{what} must be a whole number, not {text.strip()!r}")
    return int(text)


def _names(cards: Iterable[Card]) -> str:
    return " ".join(NAMES[card] for card in cards)
