"""Batches and the environments beside the same work in single calls, and a batch's memory. One thread, unless named."""

import pickle
import random
import subprocess
import sys

import casino
import numpy as np
import pytest

import seeds


def positions_of(name, copies):
    return [casino.Position(text) for text in seeds.bench(name) * copies]


def time_each(benchmark, work, units):
    """Also gives the nanoseconds for one of the `units` that the work has."""
    result = benchmark(work)
    benchmark.extra_info["ns each"] = benchmark.stats["min"] / units * 1e9
    return result


@pytest.mark.parametrize("way", ["batch", "kept lists"])
def test_list_moves(benchmark, way):
    benchmark.group = "list moves, keeping them: typical"
    positions = positions_of("typical", 20)
    batch = casino.Batch(positions)
    work = (lambda: [batch.legal_moves(threads=1)]) if way == "batch" else lambda: [p.legal_moves() for p in positions]
    assert sum(map(len, time_each(benchmark, work, len(batch)))) == batch.count_moves().sum()


@pytest.mark.parametrize("way", ["batch", "loop"])
def test_random_rounds(benchmark, way):
    benchmark.group = "2,000 random rounds"
    batch, choose = casino.Batch.deal(range(2000)), random.Random(0).choice

    def play(position):
        while not position.is_over:
            position = position.play(choose(position.legal_moves()))
        return position

    work = (lambda: batch.playout("random", seed=0, threads=1)) if way == "batch" else lambda: list(map(play, batch))
    assert casino.Batch(time_each(benchmark, work, len(batch))).is_over.all()


@pytest.mark.parametrize("way", ["loop", "batch", "batch, two threads"])
def test_solve(benchmark, way):
    benchmark.group = "solve many: last-deal"
    batch = casino.Batch(positions_of("last-deal", 20))
    work = {
        "loop": lambda: [casino.solve(position).value for position in batch],
        "batch": lambda: batch.solve(threads=1).values,
        "batch, two threads": lambda: batch.solve(threads=2).values,
    }[way]
    assert list(time_each(benchmark, work, len(batch))) == list(batch.solve().values)


@pytest.mark.parametrize("way", ["one by one", "batch"])
def test_pickle(benchmark, way):
    benchmark.group = "through pickle: typical"
    positions = positions_of("typical", 5)
    values = [casino.Batch(positions)] if way == "batch" else positions
    assert time_each(benchmark, lambda: [pickle.loads(pickle.dumps(each)) for each in values], len(positions)) == values


def test_env_steps(benchmark):
    benchmark.group = "an environment's steps"
    env, actions, choose = casino.env(), [], random.Random(0).choice
    env.reset(seed=0)
    for _ in env.agent_iter():
        seen, _, is_over, _, _ = env.last()
        actions.append(None if is_over else choose(np.flatnonzero(seen["action_mask"])))
        env.step(actions[-1])

    def replay():
        env.reset(seed=0)
        for action in actions:
            env.last()
            env.step(action)

    time_each(benchmark, replay, len(actions))
    assert env.position.is_over


def test_vector_env_steps(benchmark):
    benchmark.group = "an environment's steps"
    envs, rng, steps = (
        casino.vector_env(1024, opponent="greedy", skip_forced=False, threads=1),
        np.random.default_rng(0),
        [],
    )
    envs.reset(seed=0)
    for _ in range(200):
        mask = envs.action_masks()
        steps.append(((1 + rng.random(mask.shape)) * mask).argmax(axis=1))
        envs.step(steps[-1])
    end = envs.positions

    def replay():
        envs.reset(seed=0)
        for actions in steps:
            envs.action_masks()
            envs.step(actions)

    time_each(benchmark, replay, len(steps) * envs.num_envs)
    assert envs.positions == end


# It runs by itself, so that the peak is its own.
LIST_AND_PLAY = """
import resource, sys, time, casino, numpy as np
batch = casino.Batch.deal(range(int(sys.argv[1]))).playout("random", plays=16, seed=0)
started = time.perf_counter()
moves = batch.legal_moves(threads=1)
after = batch.play(moves[np.random.default_rng(0).integers(moves.offsets[:-1], moves.offsets[1:])], threads=1)
print(len(after), time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory as Linux gives it")
@pytest.mark.parametrize("rows", [250_000, 1_000_000])
def test_list_and_play_a_large_batch(benchmark, rows):
    benchmark.group = "a process that deals, lists, and plays a move in each row"
    command = [sys.executable, "-c", LIST_AND_PLAY, str(rows)]
    played, seconds, peak_kb = map(float, benchmark.pedantic(subprocess.check_output, [command]).split())
    benchmark.extra_info |= {"ns a row to list and play": seconds / rows * 1e9, "peak MB": peak_kb / 1024}
    assert played == rows
    assert peak_kb < 1 << 20
