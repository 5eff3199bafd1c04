"""`casino.solve`: the seed values, and its options."""

import json
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import casino
import pytest
from casino import Position, _core, reference, solve

from seeds import bench, cases

ENDGAMES = cases("solve", "house-solve", "variant-solve")
DEEP = cases("solve-deep")
NUMBERS = [rank + suit for rank in ["A", *map(str, range(2, 11))] for suit in "CDHS"]
CROWDED = Position(
    hands="7C 8C 9C 10C / JC JD QC KC", table=[card for card in NUMBERS if card not in {"7C", "8C", "9C", "10C"}]
)


def final_lead(position, solution):
    for move in solution.line:
        position = position.play(move)
    assert position.is_over
    return _core.leads(position)[solution.side]


@pytest.mark.parametrize("options", [{"threads": 1}, {"threads": 3, "memory_mb": 1}], ids=str)
def test_endgame_seeds(options):
    for case in ENDGAMES:
        position = Position(case["position"])
        best = solve(position, all_moves=True, **options)
        assert {str(move): value for move, value in best.moves.items()} == case["moves"], position
        assert best.value == case["value"] == best.moves[best.best_move] == final_lead(position, best), position
        assert list(best.moves) == sorted(best.moves, key=lambda move: (-best.moves[move], move))


@pytest.mark.parametrize("options", [{"threads": 1}, {"threads": 3}, {"threads": 2, "memory_mb": 1}], ids=str)
def test_deep_seeds(options):
    for case in DEEP:
        position = Position(case["position"])
        best = solve(position, **options)
        assert best.value == case["value"] == final_lead(position, best), position


@pytest.mark.parametrize("threads", [1, 2])
def test_solving_for_the_game(threads):
    for case in cases("game-solve"):
        position = Position(case["position"])
        best = solve(position, scores=case["scores"], all_moves=True, threads=threads)
        assert {str(move): [best.outcomes[move], lead] for move, lead in best.moves.items()} == case["moves"], case
        assert [best.outcome, best.value] == [case["outcome"], case["value"]] == case["moves"][str(best.best_move)]
        assert best.value == final_lead(position, best)
        assert list(best.moves) == sorted(best.moves, key=lambda move: (-best.outcomes[move], -best.moves[move], move))
        assert pickle.loads(pickle.dumps(best)) == best


@pytest.mark.parametrize("rules", ["standard", *_core.NAMED_GAMES, "count-out sweeps"])
def test_the_last_plays_of_two_deals_agree_with_the_reference(rules):
    for seed in range(4):
        position = Position.deal(seed=seed, rules=rules).playout("counter", plays=37, seed=seed)
        target = _core.rule_numbers(position.rules)["target"]
        for scores in (None, [max(0, target - score.total - 2) for score in position.score()]):
            best, expected = (
                solve(position, scores=scores),
                reference.solve(reference.Position(str(position)), scores=scores),
            )
            assert (best.outcome, best.value) == (expected.outcome, expected.value), (position, scores)


def test_the_largest_pots_are_counted_whole():
    text = "hands: 4D 8C / 2S 9H; table: 8D 3H 5S; pot: cards=1000 spades=1000; rules: carry-ties"
    for scores in (None, (20, 20)):
        assert solve(text, scores=scores).value == reference.solve(reference.Position(text), scores=scores).value > 2000


def test_outcomes_need_scores_and_are_0_far_from_the_target():
    position = bench("three-deals")[0]
    plain, early = solve(position, all_moves=True), solve(position, scores="3 4", all_moves=True)
    assert (plain.outcome, plain.outcomes, "outcome" in plain.to_dict()) == (None, None, False)
    assert (early.outcome, early.moves, early.outcomes) == (0, plain.moves, dict.fromkeys(plain.moves, 0))
    assert early != plain
    assert solve(position, scores=(3, 4)).outcomes is None


def test_a_solver_keeps_what_it_has_proven_and_stays_exact():
    solver, position = _core.Solver(threads=1), Position(bench("three-deals")[0])
    first, again = solver.solve(position), solver.solve(position)
    assert first.value == again.value
    assert again.nodes < first.nodes / 4
    for text in bench("three-deals")[:3]:
        afresh = solve(text, all_moves=True)
        assert {move: solver.evaluate(text, move).value for move in afresh.moves} == afresh.moves
        assert afresh.moves[solver.evaluate(text).best_move] == afresh.value == -solver.evaluate(text, side=1).value
    with pytest.raises(casino.IllegalMoveError):
        solver.evaluate("hands: 4D / 2S", "2S trails")


def test_a_solver_that_is_in_use_refuses_another_solve(too_hard):
    solver = _core.Solver()
    with pytest.raises(RuntimeError, match="in use"):
        solver.solve(too_hard, progress=lambda *_: solver.solve(too_hard))


def test_the_other_side_sees_the_opposite_values_in_the_same_order():
    position = Position(bench("three-deals")[0])
    own, other = (solve(position, all_moves=True, side=side) for side in (0, 1))
    assert (other.side, other.value) == (1, -own.value)
    assert list(other.moves.items()) == [(move, -value) for move, value in own.moves.items()]


def test_one_thread_repeats_exactly():
    first, second = (solve(bench("three-deals")[1], threads=1) for _ in range(2))
    assert (first.line, first.nodes) == (second.line, second.nodes)
    assert solve(bench("three-deals")[1], threads=1, all_moves=True).line == first.line


def test_a_finished_round_has_its_score_as_its_value():
    best = solve("hands: - / -; piles: 2C 2D / AS 3C 3D 10D; last: 1", all_moves=True)
    assert (best.value, best.best_move, best.line, best.moves) == (-7, None, [], {})


def test_cards_that_nobody_captures_score_for_nobody():
    assert solve("hands: AS / 10D; table: KS").value == 0


def test_a_solution_pickles_and_becomes_json():
    best = solve("hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]", all_moves=True)
    copy = pickle.loads(pickle.dumps(best))
    assert copy == best
    assert copy.to_dict() == json.loads(json.dumps(best.to_dict()))
    assert [(move["text"], move["lead"]) for move in best.to_dict()["moves"]] == [
        (str(move), value) for move, value in best.moves.items()
    ]
    assert solve("hands: 4D / 2S").moves is None


def test_a_timeout_carries_true_bounds_and_pickles():
    case = DEEP[-1]
    with pytest.raises(casino.SolveTimeout) as raised:
        solve(case["position"], time_limit=0)
    timeout = pickle.loads(pickle.dumps(raised.value))
    assert timeout.lower <= case["value"] <= timeout.upper
    assert Position(case["position"]).is_legal(timeout.best_move)


def test_all_moves_is_refused_when_they_would_not_fit():
    with pytest.raises(casino.TooManyMovesError, match="iter_moves"):
        solve(CROWDED, all_moves=True)


def test_an_exception_from_progress_ends_the_solve_and_other_threads_run_meanwhile():
    started, seen = threading.Event(), threading.Event()

    def progress(lower, upper, nodes):
        assert lower <= upper
        assert nodes > 0
        started.set()
        if seen.is_set():
            raise InterruptedError

    endless = Position.deal(players=4, seed=1, rules="royal draw sweeps")
    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(solve, endless, threads=2, time_limit=60, progress=progress)
        assert started.wait(30)
        seen.set()
        assert isinstance(solving.exception(), InterruptedError)


def test_eight_python_threads_solve_at_once():
    chosen = DEEP[:24]
    with ThreadPoolExecutor(8) as pool:
        values = list(pool.map(lambda case: solve(case["position"]).value, chosen))
    assert values == [case["value"] for case in chosen]


@pytest.mark.parametrize(
    ("option", "value", "error"),
    [
        ("side", 2, ValueError),
        ("scores", (-1, 3), ValueError),
        ("scores", (1, 2, 3), ValueError),
        ("scores", (21, 3), ValueError),
        ("scores", 19, TypeError),
        ("threads", 0, ValueError),
        ("threads", 10**30, ValueError),
        ("memory_mb", 0, ValueError),
        ("memory_mb", 1.5, TypeError),
        ("time_limit", -1, ValueError),
        ("time_limit", float("nan"), ValueError),
        ("time_limit", 10**400, ValueError),
        ("time_limit", "soon", TypeError),
        ("progress", 3, TypeError),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_option_is_named(option, value, error):
    with pytest.raises(error, match=option.removesuffix("s")):
        solve("hands: 4D / 2S", **{option: value})
