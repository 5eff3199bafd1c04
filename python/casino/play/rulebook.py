"""The rules in force, in plain words, for someone who has never seen the game."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from casino._core import Rules

HOUSE_RULES = {
    "build-sums": "A single build may be captured as part of a sum, like one card.",
    "draw": "One deal only; draw a card after each play.",
    "faces-any": "A face card takes one, two or three of its rank. Not with royal.",
    "faces-three": "A face card takes one or three of its rank. Not with royal or faces-any.",
    "merge-builds": "Adding to or raising a build may gather in other builds of that value.",
    "must-capture": "A card that can capture may not be trailed.",
    "no-own-raise": "You may not raise a build that you own.",
    "owner-trails": "You may trail while you own a build.",
    "partners": "Four players, in two teams of two.",
    "royal": "Jack, queen and king count 11, 12 and 13; an ace counts 1 or 14.",
    "spade": "Every spade scores, and the game is to 61.",
    "sweeps": "Clearing the table scores a point.",
    "target=N": "The game is to N points.",
}
"""The house rules on offer: each word, and one line on what it changes."""


class Section(NamedTuple):
    """A title, and paragraphs of plain text that are not yet wrapped."""

    title: str
    paragraphs: tuple[str, ...]


def sections(rules: Rules) -> list[Section]:
    """The whole game as it is played under `rules`, in the order that a beginner needs it."""
    words = frozenset(rules.words)
    paragraphs = {
        "The game": _game(words, rules.target),
        "The deal": _deal(words),
        "Your turn": ["Play exactly one card from your hand, in one of three ways: capture, build or trail."],
        "Capturing": _capturing(words),
        "Building": _building(words),
        "Owning a build": _owning(words),
        "Trailing": _trailing(words),
        "Scoring": _scoring(words, rules.target),
    }
    return [Section(title, tuple(text)) for title, text in paragraphs.items()]


def _points(count: int) -> str:
    return "1 point" if count == 1 else f"{count} points"


def _game(words: frozenset[str], target: int) -> list[str]:
    if "partners" in words:
        players = "Four people play, in two teams. Partners sit opposite each other and pool the cards that they win."
    else:
        players = "Two, three or four people play, each for themselves."
    if "royal" in words:
        values = (
            "Two to ten count their number, a jack 11, a queen 12 and a king 13. An ace, in your hand or on the table, "
            "counts 1 or 14 as you like, but keeps one value for the whole move."
        )
    else:
        values = "An ace counts 1, and two to ten count their number. Jacks, queens and kings have no number."
    return [
        "You win cards from the table by matching them, or their sum, with a card from your hand. "
        f"The cards that you win score points, and the game is to {_points(target)}.",
        f"{players} The pack has 52 cards.",
        f"{values} Suits matter only in the scoring.",
    ]


def _deal(words: frozenset[str]) -> list[str]:
    if "draw" in words:
        refill = "After each play, draw the top card of the stock, while it lasts. There is no other deal."
    else:
        refill = (
            "Whenever all hands are empty, everyone gets four more cards from the stock, and the table gets none. "
            'The dealer says "last" when dealing the final cards.'
        )
    return [
        "Everyone gets four cards, and four more go face up on the table. The rest are the stock. "
        "The player on the dealer's left starts, and play goes clockwise.",
        refill,
        "The round ends when every card has been played. It is scored, and the deal passes to the left.",
    ]


def _capturing(words: frozenset[str]) -> list[str]:
    text = [
        "Play a card and take cards of the same number, or groups of cards that add up to it, or several of both at "
        "once. An 8 can take an 8, or a 3 and a 5, or all three. No card counts in two groups. "
        "Your card and what it takes go face down on your pile."
    ]
    if "royal" in words:
        text.append("High cards work in the same way: a queen can take a 5 and a 7, and an ace a 6 and an 8.")
    elif "faces-any" in words:
        text.append("A jack, queen or king takes one, two or three cards of its own rank, and nothing else.")
    elif "faces-three" in words:
        text.append("A jack, queen or king takes one or three cards of its own rank, never two, and nothing else.")
    else:
        text.append("A jack, queen or king takes exactly one card of its own rank, even if more are on the table.")
    if "must-capture" in words:
        text.append("You need not take everything that your card could.")
    else:
        text.append("You never have to capture, nor to take everything that your card could.")
    return text


def _building(words: frozenset[str]) -> list[str]:
    highest = 14 if "royal" in words else 10
    raisable = "another player's single build" if "no-own-raise" in words else "a single build, even your own,"
    text = [
        f"A build is a stack on the table that you set up to capture later. It has a value from 1 to {highest}, "
        "which you announce, and you must have a card of that value left in your hand. "
        "Cards that are in no build are called loose.",
        "Start a build by joining your card to loose cards. Holding an 8, put your 3 on a 5 and announce 8. That is a "
        "single build: all its cards add up to its value. Stack a loose 8 with them, or a 6 and a 2, and it is a "
        "multiple build: several groups, each worth 8.",
        "Add to any build by putting on another group of its value: your card alone, or with loose cards. "
        "The build is then multiple.",
        f"Raise {raisable} by putting your card on it: holding a 10, put your 2 on a build of 8 and announce 10. "
        "Loose cards cannot help with the raise, but groups of the new value may go on with it. "
        "A multiple build can never be raised.",
    ]
    if "merge-builds" in words:
        text.append("When you add or raise, you may also gather in other builds of the same value, to make one build.")
    if "build-sums" in words:
        in_sums = (
            "A single build may also count as one card in a sum: a 9 can take a build of 7 with a loose 2. "
            "A multiple build may not."
        )
    else:
        in_sums = "It never counts as part of a sum: a 9 cannot take a build of 7 with a loose 2."
    text.append(
        "Anyone may capture a build with a card of its value, along with whatever else that card takes. "
        f"A build is always taken whole. {in_sums}"
    )
    return text


def _owning(words: frozenset[str]) -> list[str]:
    duty = "While you own a build, you must keep a card of its value in your hand."
    if "royal" in words:
        duty += " Builds of both 1 and 14 need two aces."
    if "draw" in words:
        duty += " The card that you are about to draw does not count."
    owner = "A build belongs to the last player who put a card on it."
    if "partners" in words:
        owner += " Your partner's build does not bind you."
    return [owner, duty]


def _trailing(words: frozenset[str]) -> list[str]:
    if "must-capture" in words:
        capturable = "You may not trail a card that is able to capture, but you may build with it or play another."
    else:
        capturable = "You may trail a card even if it could capture."
    if "owner-trails" in words:
        owning = "You may trail while you own a build, as long as you keep a card that takes it."
    else:
        owning = "You may not trail while you own a build: you must capture or build."
    return [f"Leave your card loose on the table, and take nothing. {capturable}", owning]


def _scoring(words: frozenset[str], target: int) -> list[str]:
    side = "team" if "partners" in words else "player"
    text = [
        f"After the last play, whoever captured last gets the cards left on the table. Then each {side} scores:",
        "Most cards: 3 points.",
        "Each spade: 1 point, and 1 more for the jack of spades." if "spade" in words else "Most spades: 1 point.",
        'The ten of diamonds, "big casino": 2 points.',
        f'The two of spades, "little casino": 1 point{" more" if "spade" in words else ""}.',
        "Each ace: 1 point" + (", so the ace of spades makes 2." if "spade" in words else "."),
    ]
    if "sweeps" in words:
        text.append("Each sweep, a capture that leaves the table empty: 1 point. Getting the leftovers is no sweep.")
    text.append(
        "A tie for the most scores for nobody. "
        f"The game ends after a round that leaves one {side} with {_points(target)} or more, and alone in the lead."
    )
    return text
