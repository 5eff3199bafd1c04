"""`solve_many`, and the ordered map under it."""

import itertools
import multiprocessing
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing

import casino
import pytest
from casino._core import cores
from casino.workers import cluster, parallel, solving
from casino.workers.cancellation import stop_if_cancelled

import seeds

CASES = seeds.cases("solve")
POSITIONS = [case["position"] for case in CASES]
VALUES = [case["value"] for case in CASES]
EASY = "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]"


def values(solutions):
    return [solution.value for solution in solutions]


@pytest.mark.parametrize("threads", [None, 2])
def test_the_solutions_come_in_order(threads):
    assert values(casino.solve_many(POSITIONS, threads=threads)) == VALUES


def test_the_options_reach_each_solve():
    options = {"all_moves": True, "side": 1}
    alone = [casino.solve(position, threads=1, **options) for position in POSITIONS]
    assert list(casino.solve_many(map(casino.Position, POSITIONS), **options)) == alone


@pytest.mark.parametrize(
    "pool",
    [lambda: ThreadPoolExecutor(3), lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))],
    ids=["threads", "processes"],
)
def test_an_executor_gives_the_same_and_stays_open(pool):
    with pool() as executor:
        *solved, bad = casino.solve_many([*POSITIONS, "hands: ZZ"], executor=executor, return_exceptions=True)
        assert solved == list(casino.solve_many(POSITIONS))
        assert isinstance(bad, casino.NotationError)
        assert executor.submit(abs, -1).result() == 1


def test_it_reads_a_bounded_way_ahead():
    read = itertools.count()
    solutions = casino.solve_many(POSITIONS[0] for _ in read)
    assert next(read) == 0
    assert values(itertools.islice(solutions, 5)) == VALUES[:1] * 5
    assert next(read) < 10 + 32 * cores()


def test_an_error_is_raised_at_its_place():
    solutions = casino.solve_many([POSITIONS[0], "hands: ZZ", POSITIONS[1]])
    assert next(solutions).value == VALUES[0]
    with pytest.raises(casino.NotationError, match="ZZ"):
        next(solutions)


def test_errors_can_be_returned_instead(too_hard):
    late, wrong, solved = casino.solve_many([too_hard, 7, "hands: 4D / 2S"], return_exceptions=True, time_limit=0.05)
    assert isinstance(late, casino.SolveTimeout)
    assert isinstance(wrong, TypeError)
    assert solved.value == 0


def test_a_failing_source_loses_no_result():
    def source():
        yield from POSITIONS[:5]
        raise OSError("gone")

    solutions = casino.solve_many(source(), return_exceptions=True)
    assert values(itertools.islice(solutions, 5)) == VALUES[:5]
    with pytest.raises(OSError, match="gone"):
        next(solutions)


@pytest.mark.parametrize("options", [{"threads": 0}, {"memory_mb": 0}, {"time_limit": -1}, {"side": 4}])
def test_a_bad_option_is_refused_at_the_call(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        casino.solve_many([], return_exceptions=True, **options)


def test_counts_may_be_anything_with_an_index():
    two = type("Two", (), {"__index__": lambda self: 2})()
    assert values(casino.solve_many(POSITIONS[:3], threads=two, memory_mb=two)) == VALUES[:3]


def test_one_text_is_not_taken_for_many():
    with pytest.raises(TypeError, match="iterable of positions"):
        casino.solve_many(POSITIONS[0])


def test_there_is_a_thread_for_each_core_that_the_core_counts(monkeypatch):
    """Python's own counts pass over a container's quota."""
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(cores() + 9), raising=False)
    monkeypatch.setattr("os.cpu_count", lambda: cores() + 9)
    before = set(threading.enumerate())
    with closing(casino.solve_many([EASY] * 2)) as solutions:
        next(solutions)
        assert len(set(threading.enumerate()) - before) == cores()


def test_local_solves_share_the_memory_limit(monkeypatch):
    monkeypatch.setattr(solving, "cores", lambda: 4)
    monkeypatch.setattr(solving, "solve", lambda position, **options: options["memory_mb"])
    assert list(casino.solve_many(POSITIONS[:1], memory_mb=100)) == [25]
    assert list(casino.solve_many(POSITIONS[:1], memory_mb=100, threads=2)) == [50]
    with ThreadPoolExecutor(1) as executor:
        assert list(casino.solve_many(POSITIONS[:1], memory_mb=100, executor=executor)) == [100]


def test_closing_stops_the_solves_under_way(too_hard):
    before = set(threading.enumerate())
    solutions = casino.solve_many([POSITIONS[0], *[too_hard] * 10])
    next(solutions)
    workers = set(threading.enumerate()) - before
    solutions.close()
    for worker in workers:
        worker.join(30)
    assert [worker.is_alive() for worker in workers] == [False] * cores()


def test_closing_cancels_the_work_on_an_executor():
    queued, running, outcomes = threading.Event(), threading.Event(), []

    def items():
        yield from range(10)
        queued.set()

    def work(chunk):
        [item] = chunk
        if item == 0:
            return [queued.wait(30)]
        running.set()
        try:
            while True:
                stop_if_cancelled()
        except CancelledError:
            outcomes.append(item)

    with ThreadPoolExecutor(1) as executor:
        results = parallel.ordered_map(work, items(), executor=executor)
        assert next(results)
        assert running.wait(30)
        results.close()
    assert outcomes == [1]


def test_a_program_can_exit_with_solves_unread(too_hard):
    program = f"import casino; left = casino.solve_many(['hands: 4D / 2S'] + [{too_hard!r}] * 9); next(left)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_cluster_gives_the_same_though_a_worker_dies(dask_cluster, kill_a_worker):
    def source():
        for number, position in enumerate(POSITIONS):
            if number == len(POSITIONS) // 2:
                kill_a_worker()
            yield position

    with cluster.connect(dask_cluster.scheduler_address) as executor:
        assert list(casino.solve_many(source(), executor=executor)) == list(casino.solve_many(POSITIONS))


class Counting(ThreadPoolExecutor):
    tasks = 0

    def submit(self, *call):
        self.tasks += 1
        return super().submit(*call)


@pytest.mark.parametrize("options", [{}, {"all_moves": True, "side": 1}, {"time_limit": 60}])
def test_small_solves_go_out_in_chunks_and_are_the_same(options):
    positions = [position for position in POSITIONS if casino.Position(position).is_last_deal][:50]
    with Counting(2) as executor:
        solved = list(casino.solve_many(positions * 100, executor=executor, **options))
    assert solved == [casino.solve(position, **options) for position in positions] * 100
    assert executor.tasks < 1000


def test_an_endless_source_is_never_read_far_ahead():
    read = itertools.count()
    with closing(casino.solve_many(EASY for _ in read)) as solutions:
        assert values(itertools.islice(solutions, 20_000)) == [5] * 20_000
    assert next(read) < 20_000 + 2400 * cores()


def test_hard_positions_hold_up_no_answer_before_them(too_hard):
    with closing(casino.solve_many([EASY] * 3000 + [too_hard] * 3000)) as solutions:
        assert values(itertools.islice(solutions, 3000)) == [5] * 3000


def test_a_slow_item_sent_again_finds_a_free_worker():
    def work(chunk):
        while chunk[0] > 3000 and len(chunk) == 1:
            stop_if_cancelled()
            time.sleep(0.001)
        return [None if item >= 3000 and len(chunk) > 1 else item for item in chunk]

    def items():
        yield from range(3001)
        for item in itertools.count(3001):
            time.sleep(parallel.CHUNK_SECONDS * 1.5)
            yield item

    with closing(parallel.ordered_map(work, items(), workers=1)) as results:
        assert list(itertools.islice(results, 3001)) == [*range(3001)]


def test_errors_and_timeouts_keep_their_places_within_chunks(too_hard):
    given = [EASY] * 2000 + ["hands: ZZ", EASY, too_hard, EASY, 7] + [EASY] * 500
    results = casino.solve_many(given, return_exceptions=True, time_limit=0.2)
    errors = {number: type(result) for number, result in enumerate(results) if isinstance(result, Exception)}
    assert errors == {2000: casino.NotationError, 2002: casino.SolveTimeout, 2004: TypeError}
    results = casino.solve_many(given)
    assert values(itertools.islice(results, 2000)) == [5] * 2000
    with pytest.raises(casino.NotationError, match="ZZ"):
        next(results)


def test_a_source_that_turns_slow_is_not_waited_for_to_fill_a_chunk():
    slow_reads = []

    def source():
        yield from [EASY] * 3000
        while True:
            slow_reads.append(time.sleep(0.05))
            yield EASY

    with closing(casino.solve_many(source())) as solutions:
        assert values(itertools.islice(solutions, 3001)) == [5] * 3001
    assert len(slow_reads) < 10
