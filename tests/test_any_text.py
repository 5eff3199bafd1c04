"""Whatever the text, a reader gives a value that survives its own notation, or a named error that is safe to print."""

import re
import unicodedata

import casino
from casino import Build, Card, Move, Position, Rules, View, _core
from hypothesis import given, settings
from hypothesis import strategies as st

from seeds import cases

REFUSALS = (casino.NotationError, casino.InvalidPositionError, casino.IllegalMoveError, casino.AmbiguousMoveError)
CASES = cases("moves", "house-moves", "house-rare")[::7]
POSITIONS = [Position(case["position"]) for case in CASES]
GOOD_TEXTS = [
    [str(position) for position in POSITIONS],
    [str(position.view(0)) for position in POSITIONS],
    [case["moves"][0] for case in CASES if case["moves"]],
    [
        "hands: 4D 8C / 2 hidden; piles: AC 17 hidden (6 spades, 1 ace) / rest; last: 0",
        "[3H 5S =8 @0]",
        "royal target=9",
    ],
]
WORDS = "AS 8C 10D 8 K 0 1 14 255 256 4294967296 - / ; : [ ] ( ) = @ # rest hidden with take build trail royal draw"
SPOKEN = "raise on to of and + . 8s eights 16 ace spades building 7-build pot cards finnish"

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=500)
pieces = st.sampled_from(["", "\n", *WORDS.split(), *SPOKEN.split()]) | st.text(st.characters(), max_size=3)


@st.composite
def damaged_texts(draw):
    words = re.findall(r"[\w-]+|\S", draw(st.one_of(*map(st.sampled_from, GOOD_TEXTS))))
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = [draw(pieces)]
    return " ".join(words)


texts = damaged_texts() | st.lists(pieces).map(" ".join) | st.text()


def value_or_none(read, *arguments):
    try:
        return read(*arguments)
    except REFUSALS as refusal:
        message = str(refusal)
    assert not {"Cc", "Cf", "Zl", "Zp"} & set(map(unicodedata.category, message))
    assert 0 < len(message) < 2000
    return None


@seeded
@given(texts)
def test_any_text_is_a_value_or_a_named_error(text):
    for kind in [Card, Move, Build, Rules, Position, View]:
        if (value := value_or_none(kind, text)) is not None:
            assert kind(str(value)) == value
    value_or_none(casino.legal_moves, "8C", text)
    value_or_none(_core.choose_suits, text, text)


@seeded
@given(st.sampled_from(POSITIONS), texts)
def test_any_text_is_a_legal_move_or_a_named_error(position, text):
    assert value_or_none(position.parse_move, text) in [None, *position.legal_moves()]
