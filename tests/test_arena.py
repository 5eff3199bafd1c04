"""`casino.arena` and `casino arena`."""

import dataclasses
import multiprocessing
import pickle
import re
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import casino
import pytest
from casino import PlayerError, Position, arena
from casino.game import round_seed
from casino.matches.running import _students_t
from casino.workers import cluster

BOTS = """
import os

class First:
    def choose(self, view):
        return max(view.legal_moves())

class Cheat:
    def choose(self, view):
        return f"{view.unseen[0]} trails"

class Dies:
    def choose(self, view):
        os._exit(1)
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


def test_students_t_matches_the_tables():
    assert [_students_t(freedom) for freedom in (5, 10, 120)] == pytest.approx([2.571, 2.228, 1.980], abs=0.005)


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


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: None, "must be a Move"),
        (lambda view: f"{view.unseen[0]} trails", "not in the hand"),
    ],
)
def test_a_fault_names_the_player_the_seed_and_the_position(choose, cause):
    with pytest.raises(PlayerError, match=f"the player Faulty .*{cause}.*Arena seed 3") as raised:
        arena(type("Faulty", (), {"choose": staticmethod(choose)}), "greedy", seed=3)
    seed, position = re.search(r"deal seed (\d+); position: (.*)", str(raised.value)).groups()
    assert Position(position) == Position.deal(seed=int(seed))


def test_the_command_takes_a_player_from_the_current_folder(cli, bots):
    [result] = cli("arena", "arena_bots:First", "counter", "--rounds", 10, "--json").objects
    assert result["interval"][0] < result["margin"] < min(0, result["interval"][1])


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("wizard", "there is no player called 'wizard'"),
        ("no_such_module:Bot", "No module named"),
        ("arena_bots:Missing", "no attribute"),
        ("arena_bots:os", "neither a factory nor a player"),
        ("arena_bots:Cheat", "not in the hand"),
        ("arena_bots:Dies", "ended without an answer"),
    ],
)
def test_the_command_names_a_bad_player(cli, bots, player, cause):
    status, _, err = cli("arena", player, "greedy", "--rounds", 4)
    assert status == 2
    assert cause in err


def test_one_deal_has_no_interval(cli):
    assert cli("arena", "greedy", "random", "--rounds", 1, "--json").objects[0]["interval"] == [None, None]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 2, "games": 2}, "not both"),
        ({"seed": -1}, "seed"),
        ({"players": 5}, "players"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        arena("greedy", "random", **options)
