"""The rules in force, in plain words, for someone who has never seen the game."""

from __future__ import annotations

from typing import NamedTuple

from casino import _core
from casino._core import Rules
from casino.app.house_rules import NAMED_GAMES
from casino.app.words import count_of, rules_name


class Section(NamedTuple):
    """A title, and paragraphs of plain text that are not yet wrapped."""

    title: str
    paragraphs: tuple[str, ...]


def sections(rules: Rules) -> list[Section]:
    """The whole game as it is played under `rules`, in the order that a beginner needs it."""
    can_build = "no-builds" not in rules.words
    ways = "three ways: capture, build or trail" if can_build else "two ways: capture or trail. Nobody builds"
    paragraphs = {
        "In brief": _named_game(rules),
        "The game": _game(rules),
        "The deal": _deal(rules),
        "Your turn": [f"Play exactly one card from your hand, in one of {ways}."],
        "Capturing": _capturing(rules),
        "Building": _building(rules) if can_build else [],
        "Owning a build": _owning(rules) if can_build else [],
        "Trailing": _trailing(rules),
        "Scoring": [*_prizes(rules), *_sweeps(rules), *_ending(rules)],
    }
    return [Section(title, tuple(text)) for title, text in paragraphs.items() if text]


def introduction(rules: Rules) -> list[str]:
    """The game in brief: enough for a first move, on one screen."""
    words, numbers = rules.words, _core.rule_numbers(rules)
    capture = "Capture: 8C takes an 8, or 3H and 5S, or all three."
    if not _faces_count(rules):
        capture += " A face card takes a card of its own rank."
    ways = [capture, "Trail: leave the card on the table."]
    if "no-builds" not in words:
        ways.insert(
            1, "Build: put 3H on 5S and call it 8, if you hold an 8 to take it with later. Others may take it first!"
        )
        ways[-1] += "" if "owner-trails" in words else " Not while you own a build."
    spades = "each spade 1" if "spade" in words else f"most spades {numbers['spades']}"
    goal = f"This game is to {rules.target}{', and the lowest score wins' if 'misere' in words else ''}."
    return [
        "In Casino you win cards from the table by matching them, or their sum, with a card from your hand. "
        f"{_values_in_brief(rules)} On your turn, play one card:",
        *ways,
        f"Each round, most cards scores {numbers['cards']}, {spades}, 10D {numbers['big-casino']}, "
        f"2S {numbers['little-casino']}, and each ace 1.",
        f"{goal} See the rules for the rest." if words else goal,
    ]


def _values_in_brief(rules: Rules) -> str:
    if "hand-values" in rules.words:
        return "J, Q and K count 11 to 13, and an ace 1. But when it captures, an ace counts 14, 2S 15 and 10D 16."
    if "royal" in rules.words:
        return f"J, Q and K count 11 to 13, and an ace 1{' or 14' * _has_high_aces(rules)}."
    return "An ace counts 1."


def _points(count: int | None) -> str:
    return count_of(count or 0, "point")


def _faces_count(rules: Rules) -> bool:
    return "royal" in rules.words or "hand-values" in rules.words


def _has_high_aces(rules: Rules) -> bool:
    return "royal" in rules.words and "low-aces" not in rules.words


def _side(rules: Rules) -> str:
    return "team" if "partners" in rules.words else "player"


def _named_game(rules: Rules) -> list[str]:
    name, *added = rules_name(rules).split()
    if name not in NAMED_GAMES:
        return []
    changes = [f"This table changes that with {' '.join(added)}, as the rest of these rules show."] if added else []
    return [NAMED_GAMES[name], *changes]


def _game(rules: Rules) -> list[str]:
    if "partners" in rules.words:
        players = "Four people play, in two teams. Partners sit opposite each other and pool the cards that they win."
    else:
        players = "Two, three or four people play, each for themselves."
    numbers = "Two to ten count their number, a jack 11, a queen 12 and a king 13."
    if "hand-values" in rules.words:
        values = (
            f"{numbers} An ace on the table counts 1. But in your hand, when it captures, an ace counts 14, the two of "
            "spades 15 and the ten of diamonds 16, and nothing else. Otherwise suits matter only in the scoring."
        )
    elif _has_high_aces(rules):
        values = (
            f"{numbers} An ace, in your hand or on the table, counts 1 or 14 as you like, but keeps one value for the "
            "whole move. Suits matter only in the scoring."
        )
    elif "royal" in rules.words:
        values = f"{numbers} An ace always counts 1. Suits matter only in the scoring."
    else:
        values = (
            "An ace counts 1, and two to ten count their number. Jacks, queens and kings have no number. "
            "Suits matter only in the scoring."
        )
    aim = " But points are bad: try to score as few as you can." if "misere" in rules.words else ""
    return [
        "You win cards from the table by matching them, or their sum, with a card from your hand. "
        f"The cards that you win score points, and the game is to {_points(rules.target)}.{aim}",
        f"{players} The pack has 52 cards.",
        values,
    ]


def _deal(rules: Rules) -> list[str]:
    if "draw" in rules.words:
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


def _capturing(rules: Rules) -> list[str]:
    text = [
        "Play a card and take cards of the same number, or groups of cards that add up to it, or several of both at "
        "once. An 8 can take an 8, or a 3 and a 5, or all three. No card counts in two groups. "
        "Your card and what it takes go face down on your pile."
    ]
    if "hand-values" in rules.words:
        text.append(
            "High cards work in the same way: a queen can take a 5 and a 7, an ace a king and an ace, and the ten of "
            "diamonds a 7 and a 9. An ace cannot take an ace alone, nor the ten of diamonds a ten."
        )
    elif "royal" in rules.words:
        ace = ", and an ace a 6 and an 8" if _has_high_aces(rules) else ""
        text.append(f"High cards work in the same way: a queen can take a 5 and a 7{ace}.")
    elif "faces-any" in rules.words:
        text.append("A jack, queen or king takes one, two or three cards of its own rank, and nothing else.")
    elif "faces-three" in rules.words:
        text.append("A jack, queen or king takes one or three cards of its own rank, never two, and nothing else.")
    else:
        text.append("A jack, queen or king takes exactly one card of its own rank, even if more are on the table.")
    if "take-all" in rules.words:
        text.append(
            "A capture may leave nothing on the table that your card could also take. "
            "Where groups compete for a card, you choose between them, and need not pick the larger."
        )
    elif "must-pair" in rules.words:
        text.append("A capture must include each loose card that your card could take alone. You may leave the sums.")
    elif "must-capture" in rules.words:
        text.append("You need not take everything that your card could.")
    else:
        text.append("You never have to capture, nor to take everything that your card could.")
    return text


def _building(rules: Rules) -> list[str]:
    lowest, *_, highest = _core.build_values(rules)
    if "loose-raise" in rules.words:
        helpers = "Loose cards may help: with a loose 3, your 2 raises a build of 5 to 10."
    else:
        helpers = "Loose cards cannot help with the raise, but groups of the new value may go on with it."
    raisable = "another player's single build" if "no-own-raise" in rules.words else "a single build, even your own,"
    text = [
        f"A build is a stack on the table that you set up to capture later. It has a value from {lowest} to {highest}, "
        "which you announce, and you must have a card of that value left in your hand. "
        "Cards that are in no build are called loose.",
        "Start a build by joining your card to loose cards. Holding an 8, put your 3 on a 5 and announce 8. That is a "
        "single build: all its cards add up to its value. Stack a loose 8 with them, or a 6 and a 2, and it is a "
        "multiple build: several groups, each worth 8.",
        "Add to any build by putting on another group of its value: your card alone, or with loose cards. "
        "The build is then multiple.",
        f"Raise {raisable} by putting your card on it: holding a 10, put your 2 on a build of 8 and announce 10. "
        f"{helpers} A multiple build can never be raised.",
    ]
    if "hand-values" in rules.words:
        text.append(
            "A card played into a build counts as on the table, and a card that you hold for one as in the hand. "
            "So you can put an ace on a king and announce 14, if you hold another ace."
        )
    if "one-build" in rules.words:
        text.append("No two builds may have one value: to build a value that is already there, take in that build.")
    if "merge-builds" in rules.words:
        text.append("When you add or raise, you may also gather in other builds of the same value, to make one build.")
    if "build-sums" in rules.words:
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


def _owning(rules: Rules) -> list[str]:
    duty = "While you own a build, you must keep a card of its value in your hand."
    if _has_high_aces(rules):
        duty += " Builds of both 1 and 14 need two aces."
    if "draw" in rules.words:
        duty += " The card that you are about to draw does not count."
    owner = "A build belongs to the last player who put a card on it."
    if "partners" in rules.words:
        owner += " Your partner's build does not bind you."
    return [owner, duty]


def _trailing(rules: Rules) -> list[str]:
    can_build = "no-builds" not in rules.words
    instead = "build with it or play another" if can_build else "play another"
    if "must-capture" in rules.words:
        capturable = f"You may not trail a card that is able to capture, but you may {instead}."
    elif "must-pair" in rules.words:
        capturable = f"You may not trail a card that could take a loose card alone, but you may {instead}."
    else:
        capturable = "You may trail a card even if it could capture."
    text = [f"Leave your card loose on the table, and take nothing. {capturable}"]
    if not can_build:
        return text
    if "owner-trails" in rules.words:
        owning = "You may trail while you own a build, as long as you keep a card that takes it."
    else:
        owning = "You may not trail while you own a build: you must capture or build."
    return [*text, owning]


def _prizes(rules: Rules) -> list[str]:
    numbers, each_spade = _core.rule_numbers(rules), "spade" in rules.words
    text = [
        "After the last play, whoever captured last gets the cards left on the table. "
        f"Then each {_side(rules)} scores:",
        f"Most cards: {_points(numbers['cards'])}.",
        "Each spade: 1 point, and 1 more for the jack of spades."
        if each_spade
        else f"Most spades: {_points(numbers['spades'])}.",
        f'The ten of diamonds, "big casino": {_points(numbers["big-casino"])}.',
        f'The two of spades, "little casino": {_points(numbers["little-casino"])}{" more" if each_spade else ""}.',
        "Each ace: 1 point" + (", so the ace of spades makes 2." if each_spade else "."),
    ]
    if numbers["last-capture"]:
        text.append(f"The last capture: {_points(numbers['last-capture'])}.")
    return text


def _sweeps(rules: Rules) -> list[str]:
    if "sweeps" not in rules.words:
        return []
    text = "Each sweep, a capture that leaves the table empty: 1 point. Getting the leftovers is no sweep."
    if "no-last-sweeps" in rules.words:
        text += " Nor is a capture made once the stock is empty."
    if "sweeps-cancel" in rules.words:
        text += f" Sweeps cancel out: everyone loses as many as the {_side(rules)} with the fewest has."
    if (until := _core.rule_numbers(rules)["sweeps-until"]) is not None:
        text += f" From the round after any {_side(rules)} has {_points(until)}, there are no more sweeps."
    return [text]


def _ending(rules: Rules) -> list[str]:
    side, enough = _side(rules), f"{_points(rules.target)} or more"
    tie = "A tie for the most scores for nobody."
    if "carry-ties" in rules.words:
        tie += " Its points go into a pot, which grows until someone wins that prize in a later round and takes it too."
    if "misere" in rules.words:
        end = f"The game ends after a round that leaves some {side} with {enough}, and one alone in having the fewest."
        return [f"{tie} {end} That {side} wins."]
    if "count-out" in rules.words:
        return [
            f"{tie} The points are counted one prize at a time, in the order above, with the aces as spades, clubs, "
            f"hearts and diamonds, and any sweeps before the last capture. The first {side} to have {enough} and be "
            "alone in the lead wins there and then."
        ]
    return [f"{tie} The game ends after a round that leaves one {side} with {enough}, and alone in the lead."]
