"""`casino.reference` by itself: its refusals, and its solver against a search with no shortcuts."""

import ast
import copy
import doctest
import pickle
import random
from itertools import product
from pathlib import Path

import pytest
from casino import reference
from casino.errors import IllegalMoveError, InvalidPositionError, NotationError, TooManyMovesError
from casino.reference import Position, game
from casino.reference.rules import read_rules

from seeds import cases


def test_it_imports_nothing_of_the_package_but_the_errors():
    imported = set()
    for path in Path(reference.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add("." * node.level + (node.module or ""))
    ours = {name for name in imported if name.startswith(("casino", "."))}
    assert {name for name in ours if not name.startswith("casino.reference.")} == {"casino.errors"}


def test_the_example_in_its_docstring():
    results = doctest.testmod(reference)
    assert results.attempted
    assert not results.failed


def test_values_across_a_deal():
    two_deals = [case for case in cases("solve-deep") if len(case["position"].split("stock:")[1].split(";")[0]) < 34]
    assert two_deals
    for case in two_deals[:5]:
        assert reference.solve(Position(case["position"])).value == case["value"], case["position"]


def minimax(position, side, scores):
    """The outcome, which is None without scores, and the lead."""
    state = position._state
    if not position.is_over:
        choose = max if state.turn % state.sides == side else min
        return choose(minimax(position.play(move), side, scores) for move in position.legal_moves())
    totals = [score.total * (-1 if "misere" in state.rules.words else 1) for score in position.score()]
    outcome = scores and {side: 1, None: 0}.get(game.winner(state, scores), -1)
    return outcome, totals.pop(side) - max(totals)


def test_the_solver_agrees_with_plain_minimax_for_every_side():
    rng = random.Random(1)
    for case in cases("rounds", "house-rounds", "variant-rounds"):
        position = Position(case["position"])
        for move in case["moves"][: -rng.randint(0, 5) or None]:
            position = position.play(move)
        target = position._state.rules.numbers["target"]
        near_the_end = [max(0, target - 1 - score.total - rng.randint(0, 2)) for score in position.score()]
        for side, scores in product(range(len(near_the_end)), [None, near_the_end]):
            solution = reference.solve(position, side=side, scores=scores)
            found = (solution.outcome, solution.value)
            start = copy.copy(position)
            start._state = game.at_scores(position._state, scores) if scores else position._state
            assert found == minimax(start, side, scores), (position, side, scores)
            if not position.is_over:
                assert found == minimax(start.play(solution.best_move), side, scores), (position, side, scores)


def test_cards_that_nobody_captures_score_for_nobody():
    solution = reference.solve(Position("hands: 2S / KD; table: 10D AC"))
    assert (solution.value, str(solution.best_move)) == (0, "2S trails")


def test_a_search_refuses_a_depth_side_or_scores_that_cannot_be():
    position = Position("hands: 4D / 2S")
    with pytest.raises(ValueError, match="depth"):
        reference.perft(position, -1)
    with pytest.raises(ValueError, match="side 2"):
        reference.solve(position, side=2)
    with pytest.raises(ValueError, match="each of the 2 sides"):
        reference.solve(position, scores=[1, 2, 3])


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("byggkasino", "hand-values sweeps"),
        ("target=21 Norwegian spades=2 cards=3", "hand-values last-capture=1 spades=2 sweeps"),
        ("low-aces misere sweeps-until=10", "low-aces misere must-capture royal sweeps sweeps-until=10"),
        ("spade target=61 big-casino=2 last-capture=0", "spade"),
        ("standard spades=1", "standard"),
    ],
)
def test_canonical_rules(text, canonical):
    assert str(read_rules(text)) == canonical
    assert read_rules(text) == read_rules(canonical)


def test_an_empty_field_is_one_left_out():
    assert Position("hands: 4D / 2S; table:; turn:; piles: -; last: -; sweeps: -") == Position("hands: 4D / 2S")


def test_rest_is_every_card_named_nowhere_else():
    position = Position("hands: 4D / 2S; table: 10D; piles: AC / rest; last: 0")
    assert [score.total for score in position.score()] == [1, 7]
    assert len(str(position).split("AC / ")[1].split(";")[0].split()) == 48


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("hands: 4D", InvalidPositionError, "two to four"),
        ("hands: AC 2C 3C 4C 5C / AD 2D 3D 4D 5D", InvalidPositionError, "at most 4"),
        ("hands: 4D / 2S 9H; turn: 0", InvalidPositionError, "hand sizes"),
        ("hands: 4D / 2S; piles: 5C", InvalidPositionError, "one pile a seat"),
        ("hands: 4D / 2S; last: 2", InvalidPositionError, "no such seat"),
        ("hands: - / -; stock: 5C; rules: draw", InvalidPositionError, "empty"),
        ("hands: 4D 5D / 2S; stock: 5C; rules: draw", InvalidPositionError, "equal"),
        ("hands: 4D / 2S; table: [4C =4 @0]", InvalidPositionError, "two or more"),
        ("hands: 9D / 2S; table: [6C 6D 6H =9 @0]", InvalidPositionError, "groups of 9"),
        ("hands: AS / 2S; table: [AC AD =1 @0] [6C 8D =14 @0]; rules: royal", InvalidPositionError, "1 and 14"),
        ("hands: 4D / 2S; table: [2C 2D @0]", NotationError, "needs its value"),
        ("hands: 4D / 2S; piles: rest / rest", NotationError, "only one"),
        ("hands: 4D / 2S; rules: royal faces-any", NotationError, "faces-any and royal"),
        ("hands: 4D / 2S; rules: target=0", NotationError, "target"),
        ("hands: 4D / 2S; rules: cards=21", NotationError, "0 to 20"),
        ("hands: 4D / 2S; rules: cards=1 cards=2", NotationError, "cards=1 and cards=2"),
        ("hands: 4D / 2S; rules: finnish swedish", NotationError, "finnish and swedish"),
        ("hands: 4D / 2S; rules: finnish spade", NotationError, "spade and spades"),
        ("hands: 4D / 2S; rules: laisto count-out", NotationError, "count-out and misere"),
        ("hands: 4D / 2S; rules: hand-values low-aces", NotationError, "hand-values and royal"),
        ("hands: 4D / 2S; pot: aces=1; rules: carry-ties", NotationError, "not a pot"),
        ("hands: 4D / 2S; pot: cards=3", InvalidPositionError, "carry-ties"),
        ("hands: 4D / 2S; pot: spades=1; rules: carry-ties spade", InvalidPositionError, "no pot for spades"),
        ("hands: 4D / 2S; table: [AC 3C @0]; rules: no-builds", InvalidPositionError, "no-builds"),
        ("hands: 4D / 2S; table: [AC 3C @0] [AD 3D @0]; rules: one-build", InvalidPositionError, "one-build"),
        ("hands: AS / 2S; table: [AC AD =14 @0]; rules: hand-values", InvalidPositionError, "groups of 14"),
        ("hands: AS / 2S; table: [AC KD =14 @0]; rules: low-aces", InvalidPositionError, "the value 14"),
        ("hands: 2S / 3S; table: [AC AD =2 @0]; rules: hand-values", InvalidPositionError, "lacks a card"),
        ("hands: 4D / 2S; turn: -1", NotationError, "whole number"),
    ],
)
def test_refused_positions(text, error, words):
    with pytest.raises(error, match=words):
        Position(text)


@pytest.mark.parametrize(
    ("move", "rules", "error", "words"),
    [
        ("9H trails", "standard", IllegalMoveError, "9H is not in the hand"),
        ("8C takes 8S", "standard", IllegalMoveError, "8S is not on the table"),
        ("8C takes 3H", "standard", IllegalMoveError, "never taken apart"),
        ("4D trails", "standard", IllegalMoveError, "owns a build may not trail"),
        ("8C takes 8D", "standard", IllegalMoveError, "must still hold"),
        ("4D takes 8D", "standard", IllegalMoveError, "cannot take"),
        ("4D builds 8 with 8D", "standard", IllegalMoveError, "build of 8"),
        ("4D trails", "owner-trails must-capture", IllegalMoveError, "can capture"),
        ("4D takes 4C 4C", "standard", NotationError, "twice"),
        ("4D takes", "standard", NotationError, "not a move"),
        ("4D builds 0 with 4C", "standard", NotationError, "not a move"),
    ],
)
def test_refused_moves(move, rules, error, words):
    position = Position(f"hands: 4D 8C / 2S 9H; table: 4C 8D [3H 5S =8 @0]; rules: {rules}")
    with pytest.raises(error, match=words):
        position.play(move)


def test_a_move_from_another_position_is_checked_too():
    (move,) = Position("hands: 4D / 2S").legal_moves()
    with pytest.raises(IllegalMoveError, match="round is over"):
        Position("hands: - / -").play(move)


def test_positions_and_moves_are_values():
    position = Position("hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]; rules: spade target=21")
    assert {position} == {pickle.loads(pickle.dumps(position)), eval(repr(position))}
    assert position != position.play("8C takes 3H 5S")
    assert pickle.loads(pickle.dumps(position.legal_moves())) == position.legal_moves()


def test_a_table_with_too_many_moves_is_refused_but_can_be_played_on(monkeypatch):
    monkeypatch.setattr("casino.reference.groups.MOST_UNIONS", 100)
    position = Position("hands: 6S / KS; table: AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S")
    with pytest.raises(TooManyMovesError):
        position.legal_moves()
    assert "piles: 3C 3D 6S / -" in str(position.play("6S takes 3C 3D"))
