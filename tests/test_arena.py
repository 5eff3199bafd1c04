"""`casino.arena` and `casino arena`."""

import dataclasses
import math
import multiprocessing
import os
import pickle
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import casino
import pytest
from casino import Game, Position, arena
from casino.game import round_seed
from casino.matches.results import students_t
from casino.workers import cluster

BOTS = """
class First:
    def choose(self, view):
        return max(view.legal_moves())
"""


class InPython:
    """A built-in player that the arena cannot tell from a user's."""

    def __init__(self, name, seed=None):
        self.choose = casino.player(name, seed=seed).choose


def outcome(result):
    return dataclasses.replace(result, names=(), seconds_per_move=())


@pytest.fixture
def bots(tmp_path, monkeypatch):
    (tmp_path / "arena_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])


def test_the_figures_are_those_of_the_rounds_played_by_hand():
    pair, leads = [casino.player("counter"), casino.player("greedy")], []
    for number in range(30):
        for side in 0, 1:
            position = Position.deal(seed=round_seed(9, number))
            while not position.is_over:
                position = position.play(pair[position.turn ^ side].choose(position.view(position.turn)))
            leads.append(position.score()[side].total - position.score()[1 - side].total)
    deals = [statistics.mean(leads[start : start + 2]) for start in range(0, 60, 2)]
    margin, error = statistics.mean(deals), 2.045 * statistics.stdev(deals) / 30**0.5
    result = arena("counter", "greedy", rounds=60, seed=9)
    assert (result.margin, *result.interval) == pytest.approx((margin, margin - error, margin + error), abs=1e-3)
    assert result.win_rate == sum((lead > 0) + (lead == 0) / 2 for lead in leads) / 60
    assert result.margin_by_side == pytest.approx((statistics.mean(leads[::2]), statistics.mean(leads[1::2])))
    assert result.records == ()


def test_students_t_matches_the_tables():
    assert [students_t(freedom) for freedom in (5, 10, 120)] == pytest.approx([2.571, 2.228, 1.980], abs=0.005)


@pytest.mark.parametrize(
    ("players", "rules", "sides"), [(2, "draw", 2), (3, "royal", 3), (4, "spade", 4), (None, "partners", 2)]
)
@pytest.mark.parametrize("unit", ["rounds", "games"])
def test_mirroring_leaves_a_player_level_with_itself(players, rules, sides, unit):
    result = arena("random", "random", players=players, rules=rules, **{unit: 2 * sides + 1})
    assert (result.margin, result.interval, result.played) == (0, (0, 0), 3 * sides)
    assert result.win_rate == pytest.approx(1 / sides)


@pytest.mark.parametrize(
    ("better", "worse", "rounds"), [("greedy", "random", 200), ("counter", "greedy", 200), ("expert", "greedy", 30)]
)
def test_the_ladder(better, worse, rounds):
    assert arena(better, worse, rounds=rounds).interval[0] > 1


def test_a_users_player_gets_the_same_deals_and_seeds_as_a_built_in_one():
    built_in = outcome(arena("random", "counter", rounds=40))
    assert outcome(arena(lambda seed: InPython("random", seed), InPython("counter"), rounds=40)) == built_in
    assert outcome(arena("random", "counter", rounds=40, seed=1)) != built_in


@pytest.mark.parametrize(
    "make", [lambda: ThreadPoolExecutor(3), lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))]
)
def test_an_executor_changes_nothing(make):
    with make() as executor:
        split = arena("random", "counter", rounds=1500, executor=executor)
    assert outcome(split) == outcome(arena("random", "counter", rounds=1500))
    assert pickle.loads(pickle.dumps(split)) == split


def test_a_cluster_gives_the_same_though_a_worker_dies(dask_cluster, kill_a_worker):
    killed_at = []

    def progress(done, total):
        if not killed_at:
            killed_at.append(done / total)
            kill_a_worker()

    with cluster.connect(dask_cluster.scheduler_address) as executor:
        split = arena("random", "counter", games=600, executor=executor, progress=progress)
    assert killed_at[0] < 0.1
    assert outcome(split) == outcome(arena("random", "counter", games=600))


def test_a_result_that_is_lost_as_it_arrives_is_worked_out_again(dask_cluster, monkeypatch):
    from distributed import Future

    fetch, lost = Future._result, []

    async def fetch_and_lose(future, raiseit=True):
        result = await fetch(future, raiseit)
        if not lost:
            lost.append(future._state.lose())
        return result

    monkeypatch.setattr(Future, "_result", fetch_and_lose)
    with cluster.connect(dask_cluster.scheduler_address) as executor:
        assert outcome(arena("random", "counter", executor=executor)) == outcome(arena("random", "counter"))
    assert lost


def test_the_command_on_a_cluster(cli, dask_cluster):
    [result] = cli("arena", "counter", "greedy", "--json", "--scheduler", dask_cluster.scheduler_address).objects
    assert (result["margin"], result["played"]) == (arena("counter", "greedy").margin, 1000)


def test_the_command_takes_a_player_from_the_current_folder(cli, bots):
    [result] = cli("arena", "arena_bots:First", "counter", "--rounds", 10, "--json").objects
    assert result["interval"][0] < result["margin"] < min(0, result["interval"][1])


def test_one_deal_has_no_interval(cli):
    assert cli("arena", "greedy", "random", "--rounds", 1, "--json").objects[0]["interval"] == [None, None]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 2, "games": 2}, "not both"),
        ({"seed": -1}, "seed"),
        ({"players": 5}, "players"),
        ({"precision": 0}, "precision"),
        ({"move_timeout": math.nan}, "move_timeout"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        arena("greedy", "random", **options)


def test_a_seed_keeps_its_deals():
    records = arena("greedy", "greedy", rounds=4, seed=7, record=True).records
    assert [record.seed for record in records] == [1852762088771586474] * 2 + [15263531989544755806] * 2


class Index:
    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


@pytest.mark.parametrize("unit", ["rounds", "games"])
def test_seeds_and_counts_may_be_anything_with_an_index(unit):
    numbers = {unit: 6, "seed": 3, "players": 3}
    indexed = arena("random", "greedy", **{name: Index(number) for name, number in numbers.items()})
    assert outcome(indexed) == outcome(arena("random", "greedy", **numbers))


def test_deals_that_happen_to_agree_still_leave_an_interval():
    results = [arena("counter", "greedy", rounds=4, seed=seed, record=True) for seed in range(200)]
    agreeing = [each for each in results if each.records[0].margin + each.records[1].margin == 2 * each.margin]
    truth = arena("counter", "greedy", rounds=4000).margin
    assert len(agreeing) >= 10
    assert sum(each.interval[0] < truth < each.interval[1] for each in agreeing) >= 0.9 * len(agreeing)


def test_a_copy_of_a_player_is_shown_level_more_surely_with_more_deals():
    few, many = (arena(InPython("greedy"), "greedy", rounds=rounds).interval for rounds in (4, 200))
    assert few[0] < many[0] < 0 < many[1] < min(few[1], 0.5)


def test_precision_ends_the_match_at_the_first_deal_that_reaches_it():
    steps = []
    result = arena("counter", "greedy", precision=0.2, progress=lambda *step: steps.append(step))
    one_fewer = arena("counter", "greedy", rounds=result.played - 2)
    assert result.interval[1] - result.margin <= 0.2 < one_fewer.interval[1] - one_fewer.margin
    assert outcome(result) == outcome(arena("counter", "greedy", rounds=result.played))
    assert [done == total for done, total in steps] == [False] * (len(steps) - 1) + [True]


def test_precision_trusts_no_handful_of_deals_and_stops_at_the_count(cli):
    assert arena("counter", "greedy", precision=100).played == 100
    ended = cli("arena", "counter", "greedy", "--precision", 0.01, "--games", 6, "--json")
    assert (ended.objects[0]["played"], ended.err) == (6, "The match reached --games before it reached --precision.\n")


@pytest.mark.parametrize("unit", ["rounds", "games"])
@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, "standard"),
        (3, "misere"),
        (2, "finnish sweeps-until=3"),
        (4, "laisto partners"),
        (3, "swedish count-out"),
        (2, "norwegian count-out target=3"),
        (4, "byggkasino carry-ties"),
    ],
)
def test_the_records_bear_out_the_figures_under_any_rules(players, rules, unit):
    options = {"players": players, "rules": rules, "record": True, unit: 12}
    result, shares = arena("counter", "random", **options), []
    sides, sign = len(result.margin_by_side), -1 if "misere" in casino.Rules(rules).words else 1
    for record in result.records:
        game, points = record.game, [sign * score for score in record.game.scores]
        assert game.is_over if unit == "games" else len(record.moves) == 48
        assert game.seats[record.side] == "counter"
        others = points[: record.side] + points[record.side + 1 :]
        assert record.margin == pytest.approx(points[record.side] - statistics.mean(others))
        winners = [game.winner] if unit == "games" else [side for side in range(sides) if points[side] == max(points)]
        assert record.is_loss == (record.side not in winners)
        shares.append(winners.count(record.side) / len(winners))
    assert [record.side for record in result.records] == [*range(sides)] * (12 // sides)
    assert result.margin == pytest.approx(statistics.mean(record.margin for record in result.records))
    assert result.win_rate == pytest.approx(statistics.mean(shares))
    in_python = arena(lambda seed: InPython("counter", seed), "random", **options)
    assert [record.moves for record in in_python.records] == [record.moves for record in result.records]
    assert pickle.loads(pickle.dumps(result)) == result


def test_the_expert_plays_in_the_core_as_it_does_through_its_view():
    in_core = arena("expert", "counter", rounds=2, record=True)
    in_python = arena(lambda seed: InPython("expert", seed), "counter", rounds=2, record=True)
    assert [record.moves for record in in_python.records] == [record.moves for record in in_core.records]


def test_child_processes_change_nothing():
    options = {"rounds": 200, "record": True}
    assert outcome(arena("random", "counter", move_timeout=60, **options)) == outcome(
        arena("random", "counter", **options)
    )


def test_the_command_saves_each_loss_and_overwrites_none(cli, tmp_path):
    folder, records = tmp_path / "new" / "losses", arena("counter", "greedy", rounds=40, record=True).records
    losses = [record for record in records if record.margin < 0]
    words = "arena", "counter", "greedy", "--rounds", 40, "--save-losses", folder
    assert cli(*words, "--json").objects[0]["losses_saved"] == len(losses) > 0
    assert [Game.load(path).rounds[0].moves for path in sorted(folder.iterdir())] == [each.moves for each in losses]
    assert f"Saved {len(losses)} lost rounds in" in cli(*words).out
    assert len([*folder.iterdir()]) == 2 * len(losses)


@pytest.mark.skipif(sys.platform == "darwin", reason="it waits for the disk in another way")
def test_a_name_that_another_match_takes_at_the_last_moment_is_not_written_over(cli, tmp_path, monkeypatch):
    theirs, fsync = tmp_path / "round-0001-side-0.json", os.fsync

    def slow_disk(descriptor):
        if not theirs.exists():
            theirs.write_text("another match's")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", slow_disk)
    [result] = cli("arena", "random", "expert", "--rounds", 2, "--save-losses", tmp_path, "--json").objects
    assert theirs.read_text() == "another match's"
    assert len([*tmp_path.glob("round-*")]) == result["losses_saved"] + 1 == 3


def test_a_players_seed_loses_no_digit_in_a_double():
    seeds = []
    arena(lambda seed: seeds.append(seed) or InPython("greedy"), "greedy", rounds=20)
    assert len({*seeds}) == 20
    assert all(float(seed) == seed for seed in seeds)
