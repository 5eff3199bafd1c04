"""Both engines against the seed cases, whose results come from an independent engine."""

import casino
import pytest
from casino import Move, Position, _core, reference
from casino.reference import game

from seeds import cases

MOVES = ["moves", "house-moves", "house-rare", "variant-moves", "variant-rare"]
QUICK_PERFT = 20_000  # For the reference.


@pytest.fixture(params=[casino, reference], ids=["core", "reference"])
def engine(request):
    return request.param


@pytest.mark.parametrize("name", MOVES)
def test_moves(engine, name):
    for case in cases(name):
        position = engine.Position(case["position"])
        assert str(position) == case["position"]
        assert sorted(map(str, position.legal_moves())) == sorted(case["moves"]), position


@pytest.mark.parametrize("name", MOVES)
def test_the_core_has_the_same_moves_however_it_is_asked(name):
    for case in cases(name):
        position = Position(case["position"])
        moves = position.legal_moves()
        assert list(position.iter_moves()) == moves, position
        assert position.count_moves() == len(moves), position
        assert position.view(position.turn).legal_moves() == moves, position
        assert all(position.parse_move(text) == Move(text) for text in case["moves"]), position


@pytest.mark.parametrize("name", ["rounds", "house-rounds", "variant-rounds"])
def test_rounds(engine, name):
    for case in cases(name):
        position = engine.Position(case["position"])
        for text in case["moves"]:
            assert not position.is_over
            listed = {str(move): move for move in position.legal_moves()}
            assert position.play(text) == position.play(listed[text])
            position = position.play(text)
        assert (position.is_over, position.legal_moves()) == (True, [])
        assert str(position) == case["end"]
        assert [score.total for score in position.score()] == case["points"]


@pytest.mark.parametrize("case", cases("perft"))
def test_perft(engine, case):
    position = engine.Position(case["position"])
    for depth, count in enumerate([1, *case["counts"]]):
        if engine is casino or count <= QUICK_PERFT:
            assert engine.perft(position, depth) == count


@pytest.mark.parametrize("name", ["solve", "house-solve", "variant-solve"])
def test_values_and_best_moves(engine, name):
    for case in cases(name):
        position = engine.Position(case["position"])
        best = engine.solve(position)
        assert best.value == case["moves"][str(best.best_move)] == case["value"], position
        for move, value in case["moves"].items():
            assert engine.solve(position.play(move), side=best.side).value == value, (position, move)


def test_solving_for_the_game_in_the_reference():
    for case in cases("game-solve"):
        position = reference.Position(case["position"])
        best = reference.solve(position, scores=case["scores"])
        assert [best.outcome, best.value] == case["moves"][str(best.best_move)] == [case["outcome"], case["value"]]
        for move, expected in case["moves"].items():
            reply = reference.solve(position.play(move), side=best.side, scores=case["scores"])
            assert [reply.outcome, reply.value] == expected, (position, move)


def test_round_ends(engine):
    for case in cases("round-ends"):
        end, before = engine.Position(case["position"]).play(case["move"]), case["scores"]
        if engine is casino:
            scores, winner, pot = _core.end_round(end, before)
            rules = _core.round_rules(end.rules, scores)
        else:
            end = end._state
            scores, winner, pot = game.scores_after(end, before), game.winner(end, before), game.next_pot(end)
            rules = game.round_rules(end.rules, scores)
        assert (list(scores), winner) == (case["scores_after"], case["winner"]), case
        if "next_pot" in case:
            assert (list(pot), str(rules)) == (case["next_pot"], case["next_rules"]), case


@pytest.mark.parametrize("case", cases("typed"), ids=lambda case: ascii(case["text"]))
def test_typed_positions(engine, case):
    if "position" in case:
        assert str(engine.Position(case["text"])) == case["position"]
    else:
        with pytest.raises((casino.NotationError, casino.InvalidPositionError)) as refusal:
            engine.Position(case["text"])
        assert case["error"] in str(refusal.value)
