"""Cards, rules and positions as people type them, and the messages for what is refused."""

import re

import pytest
from casino import Build, Card, InvalidPositionError, NotationError, Position, Rules, _core

CLEAN = "hands: 4D 10C / 2S 9H; table: 8D [4H 6S =10 @0]; turn: 0; rules: must-capture"


@pytest.mark.parametrize(
    "text",
    ["10D", "10d", "TD", "td", "XD", "D10", "DT", "dx", "10♦", "♦10", "10♢", "♦\ufe0f10", "10♦\ufe0e", " '10D',\n"],
)
def test_a_card_has_many_spellings(text):
    assert Card(text) is Card.from_index(37)


def test_a_suit_may_come_first_for_every_card():
    for card in map(Card.from_index, range(52)):
        assert Card(card.suit + str(card)[:-1]) is card


@pytest.mark.parametrize("text", ["", "D", "DD", "10", "1D", "0D", "010D", "11S", "D10D", "♦", "AS AD", "A S", "-"])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(NotationError):
        Card(text)


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(" ", space) for space in ["\xa0", "\u202f", "\u2003", "\u3000", "\t", " , ", " \u200b"]),
        *(CLEAN.replace("; ", end) + end for end in ["\n", "\r\n", "\r", "\u2028", ";;", " # a; b: c\n\n"]),
        *(left + CLEAN + right for left, right in ['""', "''", "“”", "\u2018\u2019", "«»", "\ufeff\u200e"]),
        "; ".join(reversed(CLEAN.split("; "))),
        CLEAN.swapcase(),
        CLEAN.replace("-", "\u2011"),
        CLEAN.replace(":", "\uff1a").replace(";", "\uff1b"),
        CLEAN.replace(" =10 @0", "@0"),
        CLEAN.replace("=10 @0", "@0 =10"),
        CLEAN + "; stock: -; piles: - / -; sweeps: 0 / 0",
        CLEAN + " target = 21, Must-Capture",
        CLEAN.ljust(_core.MAX_TEXT, "\xa0"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_position_as_typed_is_the_clean_one(text):
    assert str(Position(text)) == CLEAN


def test_a_dash_for_no_loose_cards_may_come_before_builds():
    assert Position("hands: 8C / 2S; table: - [3H 5S @0]") == Position("hands: 8C / 2S; table: [3H 5S @0]")


def test_rest_is_every_card_named_nowhere_else():
    position = Position("hands: 4D / 2S; table: 5H; piles: AC AD / rest; last: 0")
    assert len(position.piles[1]) == 47
    pile = " ".join(map(str, position.piles[1]))
    assert Position(f"hands: 4D / rest; table: 5H; piles: AC AD / {pile}; last: 0") == position


@pytest.mark.parametrize(
    ("hands", "turn"), [("4D / 2S", 0), ("- / 2S", 1), ("4D / 2S 3S / 5C 6C", 1), ("4D 5D / 2S / 3S / 5C 6C", 3)]
)
def test_the_turn_follows_from_the_hand_sizes(hands, turn):
    assert Position(hands=hands).turn == turn


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("hands 4D / 2S", "'hands' needs a colon"),
        ("4D / 2S", "'4D' does not start a field"),
        ("hand: 4D / 2S", "did you mean 'hands'"),
        ("hands:", "'hands' is missing"),
        ("hands: 4D / 2S /", "write '-' for an empty one"),
        ("hands: 4D / 2S table: 5H", "'table' starts another field"),
        ("# only a comment", "empty"),
        ("hands: 4D / 2S\n\n# note\r\ntable: 5H 1Z", "line 4: '1Z' is not a card"),
        ("hands: 4D / 2S; table: 5H ]", "']'"),
        ("hands: 8D / 2S; table: [3H 5S @0 [4H 4S =8 @0]", "no ']' closes"),
        ("hands: 8D 4D / 2S 2C; table: [4H 4S @0]", "write =4 or =8"),
        ("hands: 8D / 2S; table: [3H 5S 8S @0]", "write =8"),
        ("hands: AS / 2S; table: [AC AD @0]; rules: royal", "write =1 or =2 or =14"),
        ("hands: 8D / 2S; table: [3H 5S =8 =8 @0]", "second time"),
        ("hands: 8D / 2S; table: [3H 5S =eight @0]", "'eight'"),
        ("hands: 8D / 2S; table: [3H 5S =8 @]", "owner"),
        ("hands: 4D / 2S; pot: 1; rules: carry-ties", "write 'pot: cards=1 spades=2'"),
        ("hands: 4D / 2S; pot: cards=1 cards=2; rules: carry-ties", "given twice"),
        ("hands: 4D / 2S; pot: spades=-2; rules: carry-ties", "'-2' is not a pot"),
        ("hands: 4D / 2S; turn: -1", "'-1'"),
        ("hands: 4D / 2S; turn: 0 1", "'1' is too much"),
        ("hands: 4D / 2S; last: 99999999999999999999", "'99999999999999999999'"),
        ("hands: 4D / rest; piles: rest / -", "only one"),
        ("hands: 4D / 2S; stock: rest", "order"),
        ("hands: 4D / 2S; stock: 0 hidden", "view"),
        ("hands: 4D / 2S; piles: rest (2 aces) / -", "view"),
    ],
)
def test_unreadable_text_is_refused_with_its_token(text, reason):
    with pytest.raises(NotationError, match=re.escape(reason)):
        Position(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("hands: 4D", "two to four hands"),
        ("hands: 2S / 3S / 4S / 5S / 6S", "two to four hands"),
        ("hands: 4D / rest", "at most four"),
        ("hands: 4D / 2S 3S; turn: 0", "turn at seat 0"),
        ("hands: 4D 5D / 2S / 3S 4S / 5S", "each seat plays once"),
        ("hands: 4D / 2S\nstock: 5H 4d", "line 2: 4D appears twice"),
        ("hands: - / -; stock: 2C 3C 4C 5C 6C 7C 8C 9C", "hands are empty"),
        ("hands: - / -; stock: 2C; rules: draw", "hands are empty"),
        ("hands: 4D 5D / 2S; stock: 2C; rules: draw", "one size"),
        ("hands: 4D / 2S; piles: 5C 5D", "'piles' is given for 1 seat"),
        ("hands: 4D / 2S; sweeps: 1 / 0 / 0; rules: sweeps", "'sweeps' is given for 3 seats"),
        ("hands: 4D / 2S; sweeps: 14 / 13; rules: sweeps", "at most 26"),
        ("hands: 4D / 2S; sweeps: 256 / 0; rules: sweeps", "at most 26"),
        ("hands: 4D / 2S; last: 2", "no seat 2"),
        ("hands: 4D / 2S; pot: cards=3", "only with 'rules: carry-ties'"),
        ("hands: 4D / 2S; pot: spades=1; rules: carry-ties spade", "no prize for most spades"),
        ("hands: 8D / 2S; table: [3H 5S @0]; rules: finnish", "under no-builds"),
        ("hands: 8D / 2S; table: [3H 5S @0] [2C 6C @0]; rules: one-build", "two of 8"),
        ("hands: 9D / 2S; table: [[6C 2C] [AS 9S] =9 @0]", "the group [2C 6C] does not make 9"),
        ("hands: 8D / 2S; table: [8S =8 @0]", "two cards or more"),
        ("hands: 8D / 2S; table: [@0]", "two cards or more"),
        ("hands: JD / 2S; table: [JS JC =10 @0]", "face card"),
        ("hands: 8D / 2S; table: [3H 5S =0 @0]", "from 1 to 10"),
        ("hands: 8D / 2S; table: [3H 5S =264 @0]", "from 1 to 10"),
        ("hands: 8D / 2S; table: [3H 5S =8 @256]", "no seat 256"),
        ("hands: - / -; table: [3H 5S =8 @0]", "must hold a card of value 8"),
        ("hands: AS / 2S; table: [AC AD =1 @0] [6C 8D =14 @0]; rules: royal", "two aces"),
    ],
)
def test_an_impossible_position_is_refused_with_its_reason(text, reason):
    with pytest.raises(InvalidPositionError, match=re.escape(reason)):
        Position(text)


def test_a_whole_pack_of_builds_is_refused():
    pairs = [(Card.from_index(index), Card.from_index(index + 1)) for index in range(0, 52, 2)]
    with pytest.raises(InvalidPositionError, match="no card for their owners"):
        Position(hands="- / -", table=[f"[{a} {b} ={a.rank} @0]" for a, b in pairs], rules="royal")


@pytest.mark.parametrize("text", ["", "3H", "[3H 5S @0] 8D", "[3H 5S @0] [2C 6C @0]"])
def test_a_build_is_exactly_one(text):
    with pytest.raises(NotationError):
        Build(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("sweep", "did you mean 'sweeps'"),
        ("ROYLE", "did you mean 'royal'"),
        ("faces_three", "did you mean 'faces-three'"),
        ("taget=11", "did you mean 'target=N'"),
        ("royal faces-three", "'faces-three' and 'royal' conflict"),
        ("faces-any sweeps royal", "'faces-any' and 'royal' conflict"),
        ("faces-three faces-any", "'faces-any' and 'faces-three' conflict"),
        ("target=11 target=21", "'target=11' and 'target=21' conflict"),
        ("target", "target=11"),
        ("target=0", "from 1 to 65535"),
        ("target=65536", "from 1 to 65535"),
        ("finish", "did you mean 'finnish'"),
        ("cards=21", "'21' is not a number for cards: it must be from 0 to 20"),
        ("last-capture=-1", "from 0 to 20"),
        ("hand-values royal", "'hand-values' and 'royal' conflict"),
        ("hand-values low-aces", "'hand-values' and 'royal' (from 'low-aces') conflict"),
        ("finnish royal", "'hand-values' (from 'finnish') and 'royal' conflict"),
        ("swedish spade", "'spade' and 'spades=2' (from 'swedish') conflict"),
        ("finnish swedish", "'finnish' and 'swedish' conflict"),
        ("misere count-out", "'count-out' and 'misere' conflict"),
    ],
)
def test_wrong_rules_are_explained(text, reason):
    with pytest.raises(NotationError, match=re.escape(reason)):
        Rules(text)


@pytest.mark.parametrize("word", ["classic", "no-sweeps", "nosweeps", "no-draw", "builds", "own-raise", "danish", "x"])
def test_a_word_that_is_no_near_miss_gets_the_list_and_no_suggestion(word):
    with pytest.raises(NotationError, match=r"the words are standard, .*finnish, .*royal, .*target=N"):
        Rules(word)


@pytest.mark.parametrize(
    ("build", "rules", "clean"),
    [
        ("[[C6 S3] [S9] @1]", "standard", "[3S 6C 9S =9 @1]"),
        ("[ 9S [6C 3S] =9 @1 ]", "standard", "[3S 6C 9S =9 @1]"),
        ("[[4C 5S] @1]", "standard", "[4C 5S =9 @1]"),
        ("[[4C] [4S] @1]", "standard", "[4C 4S =4 @1]"),
        ("[[AC] [6C 8S] @1]", "royal", "[AC 6C 8S =14 @1]"),
    ],
)
def test_a_build_may_be_written_in_groups(build, rules, clean):
    assert Position(hands="2D 3D 5D / AH 4H 9H", table=build, rules=rules).builds == (Build(build),) == (Build(clean),)


def test_echoed_text_is_short_and_has_no_control_characters():
    with pytest.raises(NotationError) as refusal:
        Position("hands: 4D / \x1bc\x07\x9b\0" + "z" * 5000)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 200


def test_suits_are_chosen_for_bare_ranks_only():
    hand, table, chosen = _core.choose_suits("3, t", "3c 10 [3 5=8@2]")
    assert (hand, table) == ("3H 10C", "3C 10H [3D 5C =8 @2]")
    assert " ".join(map(str, chosen)) == "3H 10C 10H 3D 5C"
    assert _core.choose_suits("3D", "") == ("3D", "", ())
    with pytest.raises(InvalidPositionError, match="only four cards of rank K"):
        _core.choose_suits("K K", "K K KS")
