"""Moves as people say them, and as the product prints them."""

import random
import re
from contextlib import suppress

import made_up
import pytest
from casino import AmbiguousMoveError, CasinoError, Game, IllegalMoveError, Move, NotationError, Position
from casino.app.words import Narrator

from seeds import cases

LOOSE = "hands: 3D 8S / 2C 2D; table: AC 5H 7H QD"
BUILD = "hands: 2D 7S 9C / 2C 4D 7D; table: [3C 4H =7 @1]"
BOTH = "hands: 2D 7S 7C 9C / 2C 4D 7D 8D; table: 7H 9D [3C 4H =7 @1]"
ROYAL = "hands: AS 5C QS / 2C AD 3D; table: 7D JH [6C 8D =14 @1]; rules: royal"
NORDIC = "hands: 2S 6C 10D / 2C 3D AD; table: 9H KD 3H [6D 8D =14 @1]; rules: hand-values"
FOURS = "hands: 4D 9C / 2C 2D; table: 4H 4S KC"
EIGHTS = "hands: 8C 9C / 2C 8D; table: 8S [3H 5S =8 @1]"
TWO_BUILDS = "hands: 3D 8C 10C / 2D 5D 7D; table: 5C [5H 2C =7 @1] [4H AC =5 @1]"

SPOKEN = [
    (LOOSE, "3D trails", "3 drops | discards three | Drop the 3 of diamonds. | put my 3 on the table | You: 3♦ trails"),
    (LOOSE, "8S trails", "discard 8s | trail my eight of spades | eight trails | 2. 8S trails | Move('8S trails')"),
    (LOOSE, "8S takes AC 7H", "8 capture 1 + 7 | capture A+7 with 8 | 8s takes 1c and h7 | take 8 ace seven"),
    (LOOSE, "8S takes AC 7H", "My eight captures the ace of clubs and the seven of hearts. | 8 of spades takes A & 7"),
    (LOOSE, "3D builds 8 with 5H", "three on five | put the 3 on the 5 | 3D on 5H building eights"),
    (LOOSE, "3D builds 8 with 5H", "build 3D 8s with 5H | build 3 eights with 5 | 3 on 5, build 8"),
    (LOOSE, "3D builds 8 with 5H", "3 builds eight with five | build eights with 3 and 5 | build 8 3 5"),
    (LOOSE, "3D builds 8 with 5H", "3 on 5 to make 8 | 3 on 5 building 8's | 3 builds 8 on 5 | build 8 with 5 and 3"),
    (LOOSE, "3D builds 8 with 5H", "3D builds 8S with 5H | 3 builds with 5 | Expert 1: 3D builds 8 (3D+5H)"),
    (BUILD, "7S takes 3C 4H", "seven takes sevens | take the build with my 7 | 7 captures the build of 7 | 7 takes 4"),
    (BUILD, "7S takes 3C 4H", "7 takes the 7 build | 7 takes build 7 | 7S takes [3C 4H =7 @1] | 7 takes the 7-build"),
    (BUILD, "2D builds 9 with 3C 4H", "2 on build | 2 on sevens building 9s | 2 raises 7 | raise 7 to 9 with 2"),
    (BUILD, "2D builds 9 with 3C 4H", "two raises the build to nines | 2D raise to 9S | raise the build to 9"),
    (BUILD, "2D builds 9 with 3C 4H", "2 builds 9 with 7 | 2 builds nine with the build | build 9 with 2 | 2 raises"),
    (BOTH, "7S takes 7H", "7S captures seven | 7S takes 7"),
    (BOTH, "7S takes 3C 4H", "7S takes build | 7S takes the 7 build | 7S takes build 7 | 7S takes the 3C build"),
    (BOTH, "7S takes 3C 4H 7H", "7S takes 7 and 7 | 7S takes build and 7 | 7S takes both sevens | 7S takes 3C+4H, 7H"),
    (BOTH, "7C builds 7 with 3C 4H", "7C on build | 7C builds 7 (3C+4H, 7C)"),
    (BOTH, "2D builds 9 with 3C 4H", "build 2D nine with 3C | 2 raises to 9 | 2 raises 7 to 9"),
    (BOTH, "2D builds 9 with 3C 4H 9D", "2 on build and 9 | 2 raises 7 and 9D to 9"),
    (FOURS, "4D takes 4H 4S", "4 takes both 4s | 4 takes two fours | 4 takes 2 4s | 4 takes the fours | 4 takes 4's"),
    (FOURS, "4D takes 4H 4S", "take both of the 4s with my 4 | play 4 and take a 4 and a 4 | Jack: 4 takes 4 & 4"),
    (EIGHTS, "8C takes 3H 5S 8S", "8 takes both eights | 8 takes both 8s | take the 8 build and the 8 with my 8"),
    (EIGHTS, "8C takes 3H 5S", "take the 8 build with my 8 | 8 takes the build of 8 (3H 5S) | take the build"),
    (TWO_BUILDS, "3D builds 8 with AC 4H", "3 raises the 5 build | 3 raises 5 to 8 | 3 on fives | raise 5 to 8"),
    (ROYAL, "5C builds 12 with 7D", "5 builds queens | 5 on 7 building Qs | 5 builds twelve with 7 | 5 builds 12s"),
    (ROYAL, "AS builds 12 with JH", "1 on 11 | ace on jack building queen | S1 builds Q with 11h"),
    (ROYAL, "AS takes 6C 8D", "A takes 14 | ace takes aces | A takes A | 1 takes fourteen"),
    (NORDIC, "6C builds 15 with 9H", "6 on 9 | 6 builds fifteen | six on nine building 15s"),
    (NORDIC, "10D takes 3H KD", "big casino takes king and three | 10 captures 13 + 3"),
]


@pytest.mark.parametrize("case", cases("typed-moves"), ids=lambda case: case["text"])
def test_the_cases(case):
    position = Position(case["position"])
    if "move" in case:
        assert str(position.parse_move(case["text"])) == case["move"]
    else:
        with pytest.raises(CasinoError, match=re.escape(case["error"])):
            position.parse_move(case["text"])


@pytest.mark.parametrize(
    ("position", "move", "text"), [(*row, text) for *row, texts in SPOKEN for text in texts.split(" | ")]
)
def test_a_move_as_it_is_said(position, move, text):
    assert str(Position(position).parse_move(text)) == move


@pytest.mark.parametrize(
    ("position", "text", "error", "reason"),
    [
        (BUILD, "7 takes 7s", IllegalMoveError, "7S is not on the table"),
        (BUILD, "2 on 7s", IllegalMoveError, "7S is not on the table"),
        (BUILD, "2 raises 9s", IllegalMoveError, "9S is not on the table"),
        (BUILD, "9 takes 9", IllegalMoveError, "there is no 9 on the table"),
        (BUILD, "9 takes nines", IllegalMoveError, "there is no build of 9 on the table"),
        (BUILD, "9 takes build", IllegalMoveError, "a build is taken by a card of its value"),
        (BUILD, "7 takes 7 7", IllegalMoveError, "1 build of 7"),
        (BUILD, "2 raises to 10", IllegalMoveError, "makes 9, not 10"),
        (BUILD, "2 on", NotationError, "needs more"),
        (BUILD, "2 raises to 9C", NotationError, "'9C' is not a build's value"),
        (BUILD, "7 takes 7 and trails", NotationError, "one verb"),
        (LOOSE, "8 takes build", IllegalMoveError, "there is no build on the table"),
        (LOOSE, "3 raises to 8", IllegalMoveError, "there is no build on the table"),
        (LOOSE, "3 on 7", IllegalMoveError, "you must still hold a 10"),
        (LOOSE, "3 builds 10", IllegalMoveError, "you must still hold a 10"),
        (LOOSE, "3 on 5 building 9", IllegalMoveError, "9"),
        (LOOSE, "3 on queen", IllegalMoveError, "QD is a face card"),
        (BOTH, "2 builds 9", AmbiguousMoveError, "fits 4 moves"),
        (BOTH, "7 takes build", AmbiguousMoveError, "fits 2 moves"),
        (BOTH, "7S takes sevens", AmbiguousMoveError, "7S takes 3C 4H, 7S takes 3C 4H 7H"),
        (BOTH, "7S takes my 7", AmbiguousMoveError, "7S takes 3C 4H, 7S takes 7H"),
        (TWO_BUILDS, "3 raises 5", AmbiguousMoveError, "3D builds 8 with AC 4H, 3D builds 10 with 2C 5H"),
        ("hands: 4D 8C / 2C 2D; table: 4H AC 3D", "take 4, A and 3", AmbiguousMoveError, "4D takes AC 3D 4H"),
        ("hands: 3D 8C 9C / 2C 2D 2H; table: AC 5H", "3 on a 5", AmbiguousMoveError, "fits 2 moves"),
        ("hands: 3D 5D 8C / 2C 2D 2H; table: 3H 5H", "build 8 with 3 and 5", AmbiguousMoveError, "fits 2 moves"),
        ("hands: AD / 2C; table: AC AH", "ace takes one ace", AmbiguousMoveError, "fits 3 moves"),
        ("hands: 8C 8D / 2C 2D; table: 8H", "8C takes 8H: 8D trails", NotationError, "':'"),
        (LOOSE, "3 on 5: 8 trails", NotationError, "':'"),
        (LOOSE, "don't trail 3", NotationError, "'don'"),
        (LOOSE, "8 takes A and 7, not 5", NotationError, "'not'"),
        (LOOSE, "8 takes A and 7 or trails", NotationError, "'or'"),
        (FOURS, "4 takes all", NotationError, "'all'"),
        (FOURS, "4 takes three 4s", IllegalMoveError, "no 3 on the table"),
        (FOURS, "4 takes " + "fours " * 20, AmbiguousMoveError, "too many ways"),
        (ROYAL, "5 builds 15 with 7", IllegalMoveError, "from 1 to 14"),
    ],
)
def test_a_refusal_gives_the_cause(position, text, error, reason):
    with pytest.raises(error, match=re.escape(reason)):
        Position(position).parse_move(text)


def test_a_wrong_raise_blames_loose_cards_only_if_they_are_used():
    position = Position("hands: 3C 7D 10D / 6C 9D 9H; table: AC [2H 4S =6 @1]")
    with pytest.raises(IllegalMoveError, match=r"makes 9, not 7$"):
        position.play("3C builds 7 with 4S 2H")
    with pytest.raises(IllegalMoveError, match="makes 9, not 10: only the played card counts"):
        position.play("3C builds 10 with 4S 2H AC")


@pytest.mark.parametrize("text", ["3D on 5H", "3D builds 8", "7S takes build", "2D raises to 9"])
def test_a_move_by_itself_must_say_everything(text):
    with pytest.raises(NotationError):
        Move(text)


def some_moves(rng, count):
    for position in (made_up.with_builds(rng) for _ in range(count)):
        moves = position.legal_moves()
        for move in rng.sample(moves, min(len(moves), 5)):
            yield position, move


RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def said(position, move, rng, *, exactly):
    """One wording of the move. It may fit others too, unless it is said `exactly`."""

    def card(card):
        name, letter = RANKS[card.rank - 1], str(card)[:-1]
        forms = [str(card), f"{card.suit}{card.rank}", f"{card.rank}{card.suit}", f"{name} of {SUITS[card.suit]}"]
        return rng.choice(["", "the "]) + rng.choice(forms + [name, letter, str(card.rank)] * (not exactly))

    def value(number):
        name = RANKS[number - 1] if number <= len(RANKS) else str(number)
        return rng.choice([str(number), f"{number}s", name, "sixes" if number == 6 else f"{name}s"])

    builds = [build for build in position.builds if build.cards[0] in move.cards]
    names = [card(each) for each in move.cards if each in position.loose]
    for build in builds:
        loosely = ["the build,", f"the {build.value} build", f"the build of {build.value}"]
        if all(each.rank != build.value for each in position.loose if each not in move.cards):
            loosely.append(str(build.value))  # Otherwise it names that card.
        names.append(rng.choice([card(rng.choice(build.cards))] + loosely * (not exactly)))
    played, table = card(move.card), rng.choice([" ", ", ", " and ", "+", " + "]).join(rng.sample(names, len(names)))
    s, to = rng.choice(["", "s"]), move.value and value(move.value)
    if move.kind == "trail":
        verb = rng.choice(["trail", "drop", "discard"]) + s
        forms = [f"{played} {verb}", f"{verb} {played}"]
    elif move.kind == "capture":
        verb = rng.choice(["take", "capture"]) + s
        forms = [f"{played} {verb} {table}", f"{verb} {table} with {played}"]
    else:
        forms = [f"{played} on {table} building {to}", f"{played} builds {to} with {table}"]
        forms += [f"build{s} {to} with {played} {table}", f"build{s} {played} {move.value} with {table}"]
        forms += [f"{played} on {table}"] * (not exactly)
        if any(build.value != move.value for build in builds):
            forms += [f"{played} raise{s} {table} to {to}", f"raise{s} {table} to {to} with {played}"]
    return rng.choice([str.lower, str.capitalize, str])(rng.choice(forms)) + rng.choice(["", "."])


def test_any_wording_that_names_the_cards_reads_as_the_move():
    rng = random.Random(1)
    for position, move in some_moves(rng, 400):
        text = said(position, move, rng, exactly=True)
        assert position.parse_move(text) == move, (position, text)


def test_a_loose_wording_reads_as_the_move_or_is_ambiguous():
    rng, read = random.Random(2), 0
    for position, move in some_moves(rng, 400):
        text = said(position, move, rng, exactly=False)
        with suppress(AmbiguousMoveError):
            assert position.parse_move(text) == move, (position, text)
            read += 1
    assert read > 500


def test_whatever_is_printed_as_a_move_reads_back():
    for position, move in some_moves(random.Random(3), 300):
        game = Game(start=position)
        game.play(move)
        narrated = Narrator(game).move(game.rounds[0])
        for text in [str(move), repr(move), narrated, narrated.partition(": ")[2]]:
            assert Move(text) == position.parse_move(text) == move


@pytest.mark.parametrize("table", ["[9: 6S 3H]", "[9 6S 3H]", "2C [6S 3H: 9]; turn: 0"])
def test_a_build_that_cannot_be_read_is_shown_how_to_write_one(table):
    with pytest.raises(NotationError, match=re.escape("as in [3H 5S =8 @0]")):
        Position(f"hands: 9C / 9D; table: {table}")
