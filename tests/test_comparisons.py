"""A card or a move never equals text, and says so when the text names it."""

import warnings

import pytest
from casino import Card, Move, Position

POSITION = Position("hands: 8C 2H / 10D 2S; table: 8D")


@pytest.mark.parametrize("text", ["10D", "dx", "10♦\ufe0f", " td\n"])
def test_a_card_beside_its_text_warns_where_it_is_compared(text):
    with pytest.warns(UserWarning, match=r"write casino\.Card\('10D'\)") as caught:
        found = text in POSITION.hands[1], Card("10D") != text
    assert found == (False, True)
    assert [warning.filename for warning in caught] == [__file__] * 2


@pytest.mark.parametrize("text", ["8C takes 8D", "capture d8 with c8"])
def test_a_move_beside_its_text_warns(text):
    with pytest.warns(UserWarning, match=r"write casino\.Move\('8C takes 8D'\)") as caught:
        assert text not in POSITION.legal_moves()
    assert len(caught) == 1


@pytest.mark.parametrize("value", [Card("10D"), Move("10D trails")], ids=str)
def test_other_comparisons_are_silent(value):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert value not in ["", "10H", "10H trails", "pass", "\ud800", b"10D", 37, None, Card("AC"), Move("AC trails")]
        assert value == type(value)(str(value))
        with pytest.raises(TypeError):
            sorted([value, str(value)])
