"""The core against the seed cases, whose results come from an independent engine."""

import casino
import pytest
from casino import Move, Position

from seeds import cases


@pytest.mark.parametrize("name", ["moves", "house-moves", "house-rare"])
def test_moves(name):
    for case in cases(name):
        position = Position(case["position"])
        moves = position.legal_moves()
        assert str(position) == case["position"]
        assert sorted(map(str, moves)) == sorted(case["moves"]), position
        assert list(position.iter_moves()) == moves
        assert position.count_moves() == len(moves)
        assert position.view(position.turn).legal_moves() == moves
        assert all(position.parse_move(text) == Move(text) for text in case["moves"])


@pytest.mark.parametrize("name", ["rounds", "house-rounds"])
def test_rounds(name):
    for case in cases(name):
        position = Position(case["position"])
        for move in case["moves"]:
            assert not position.is_over
            position = position.play(move)
        assert position.is_over
        assert str(position) == case["end"]
        assert [score.total for score in position.score()] == case["points"]


@pytest.mark.parametrize("case", cases("perft"))
def test_perft(case):
    position = Position(case["position"])
    assert [casino.perft(position, depth) for depth in range(len(case["counts"]) + 1)] == [1, *case["counts"]]


@pytest.mark.parametrize("case", cases("typed"))
def test_typed(case):
    if "position" in case:
        assert str(Position(case["text"])) == case["position"]
    else:
        with pytest.raises((casino.NotationError, casino.InvalidPositionError)) as refusal:
            Position(case["text"])
        assert case["error"] in str(refusal.value)
