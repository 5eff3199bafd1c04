"""Batches: each operation against the same calls on single positions, and bad input."""

import copy
import os
import pickle
import random
import subprocess
import sys

import casino
import numpy as np
import pytest
from casino import Batch, Move, Position
from games import GAMES, random_round

from seeds import bench

KINDS = ["trail", "capture", "build"]
CROWDED = Position(
    hands="7C 8C 9C 10C / KC KD KH KS",
    table=[card for card in map(casino.Card.from_index, range(40)) if card.suit != "C" or card.rank < 7],
)


def bits(cards):
    return sum(1 << card.index for card in cards)


@pytest.fixture(params=GAMES, ids=str)
def positions(request):
    """Every position of two random rounds, the finished ones too."""
    return [position for seed in range(2) for position in random_round(*request.param, seed, to_the_end=True)]


def test_rows_and_columns(positions):
    batch = Batch(positions)
    assert list(batch) == positions
    assert batch == Batch(map(str, positions)) != batch[::-1]
    assert (len(batch), batch.players, batch.rules) == (len(positions), positions[0].players, positions[0].rules)
    assert batch.hands.tolist() == [[bits(hand) for hand in position.hands] for position in positions]
    assert batch.piles.tolist() == [[bits(pile) for pile in position.piles] for position in positions]
    assert batch.loose.tolist() == [bits(position.loose) for position in positions]
    assert batch.turn.tolist() == [position.turn for position in positions]
    assert batch.is_over.tolist() == [position.is_over for position in positions]
    assert batch.points().tolist() == [[score.total for score in position.score()] for position in positions]
    assert batch.count_moves().tolist() == [position.count_moves() for position in positions]


def test_listing_and_playing(positions):
    batch = Batch(positions)
    moves, expected = batch.legal_moves(), [(row, m) for row, p in enumerate(positions) for m in p.legal_moves()]
    assert list(zip(moves.row.tolist(), moves, strict=True)) == expected
    assert moves.offsets.tolist() == [0, *np.cumsum(batch.count_moves())]
    assert list(zip(*(column.tolist() for column in moves.to_dict().values()), strict=True)) == [
        (row, KINDS.index(move.kind), move.card.index, bits(move.cards), move.value or 0) for row, move in expected
    ]
    picked = random.Random(0).choices(range(len(moves)), k=300)
    assert list(batch.play(moves[picked])) == [positions[expected[i][0]].play(expected[i][1]) for i in picked]


@pytest.mark.parametrize("name", ["greedy", "counter"])
def test_a_playout_is_the_players_own_play(positions, name):
    def played(position):
        for _ in range(5):
            if not position.is_over:
                position = position.play(casino.player(name).choose(position.view(position.turn)))
        return position

    expected = [played(position) for position in positions[::3]]
    assert list(Batch(positions[::3]).playout(name, plays=5)) == expected
    assert [position.playout(name, plays=5) for position in positions[::3]] == expected


def test_a_random_playout_is_the_same_alone_and_in_a_batch(positions):
    ends = Batch(positions).playout("random", seed=3)
    assert list(ends) == [position.playout("random", seed=3) for position in positions]
    assert ends.is_over.all()
    assert ends != Batch(positions).playout("random", seed=4)


def test_copies_of_a_position_play_at_random_each_by_itself():
    position = Position("hands: 3H 3S 6D / 2S 9H KC; table: AC 2D")
    after = list(Batch([position] * 9000).playout("random", plays=1, seed=0))
    counts = [after.count(position.play(move)) for move in position.legal_moves()]
    assert sum(counts) == 9000
    assert 880 < min(counts) <= max(counts) < 1120


def test_the_expert_plays_out():
    start = Position(bench("last-deal")[0])
    end = start.playout("expert", seed=0)
    assert end.is_over
    assert Batch([start]).playout("expert", seed=0)[0] == end


def test_solving(positions):
    endgames = [position for position in positions if len(position.stock) + sum(map(len, position.hands)) <= 7]
    batch, singles = Batch(endgames), [casino.solve(position, threads=1) for position in endgames]
    solved = batch.solve()
    assert solved.values.tolist() == [single.value for single in singles]
    assert list(solved.best_moves) == [single.best_move for single in singles if single.line]
    assert solved.best_moves.row.tolist() == np.flatnonzero(~batch.is_over).tolist()
    assert (solved.nodes[~batch.is_over] > 0).all()
    assert solved.to_dict()["best_card"].tolist() == [s.best_move.card.index if s.line else -1 for s in singles]
    assert len(batch.play(solved.best_moves)) == len(solved.best_moves)


def test_observations_are_the_environments(positions):
    going_on = [position for position in positions if not position.is_over][::4]
    env = casino.env(players=going_on[0].players, rules=going_on[0].rules)
    for position, observation in zip(going_on, Batch(going_on).observations(), strict=True):
        env.reset(options={"position": position})
        assert (observation == env.last()[0]["observation"]).all()


def test_pickles(positions):
    batch = Batch(positions)
    moves, solved = batch.legal_moves(), batch[-5:].solve()
    for value in batch, moves, moves[::-2], solved, *positions:
        assert pickle.loads(pickle.dumps(value)) == value == copy.deepcopy(value)
    assert pickle.loads(pickle.dumps(batch)).play(pickle.loads(pickle.dumps(moves))) == batch.play(moves)
    assert len(pickle.dumps(batch)) < 130 * len(batch)


def test_a_damaged_pickle_is_refused_or_valid():
    position, rng = (
        Position("hands: 2C 8C / 7D 9H; table: AD [3H 5S =8 @0]; stock: 2D; last: 1; rules: draw"),
        random.Random(0),
    )

    def damaged(field):
        if isinstance(field, list | tuple):
            return type(field)(damaged(column) if rng.random() < 0.5 else column for column in field)
        at = rng.randrange(len(field)) if isinstance(field, bytes) else None
        return field if at is None else field[:at] + rng.randbytes(rng.choice([0, 1, 1, 1])) + field[at + 1 :]

    for value in position, Batch([position]), Batch([position]).legal_moves():
        (restore, fields), refusals = value.__reduce_ex__(5), 0
        for _ in range(500):
            try:
                restored = restore(*map(damaged, fields))
            except ValueError:
                refusals += 1
                continue
            items = [restored] if value is position else list(restored)
            assert [type(item)(str(item)) for item in items] == items
        assert refusals > 100


def test_a_pickle_of_the_first_release_loads():
    old = b"ccasino\nPosition\np0\n(Vhands: 4D / 2S; table: 4H; turn: 0\np1\ntp2\nRp3\n."
    assert pickle.loads(old) == Position("hands: 4D / 2S; table: 4H")


@pytest.mark.parametrize(("players", "rules"), GAMES)
def test_deals_and_samples(players, rules):
    seeds = [0, 7, 2**64 - 1]
    batch = Batch.deal(np.array(seeds, np.uint64), players=players, rules=rules)
    assert list(batch) == [Position.deal(seed=seed, players=players, rules=rules) for seed in seeds]
    for position in list(random_round(players, rules, 1))[:30:6]:
        view = position.view(1)
        samples = view.samples(20, seed=5)
        assert {sample.view(1) for sample in samples} == {view}
        assert len(set(samples)) == 20
        assert samples[0] == view.sample(seed=5)


def test_no_result_depends_on_the_threads():
    batch = Batch.deal(range(12_000)).playout("random", plays=41, seed=1, threads=1)
    moves, few = batch.legal_moves(threads=1), batch[:1000]
    assert batch == Batch.deal(range(12_000)).playout("random", plays=41, seed=1, threads=3)
    assert batch.legal_moves(threads=3) == moves
    assert (batch.count_moves(threads=3) == np.diff(moves.offsets)).all()
    assert batch.play(moves, threads=3) == batch.play(moves, threads=1)
    one, three = few.solve(threads=1), few.solve(threads=3)
    assert one == three
    assert (one.nodes == three.nodes).all()


def test_crowded_tables():
    positions = [Position(text) for text in bench("crowded")[:4]]
    positions.append(Position(hands="7C 8C / KC KD", table=CROWDED.loose[:4] + CROWDED.loose[12:26]))
    assert list(Batch(positions).legal_moves()) == [move for position in positions for move in position.legal_moves()]
    assert Batch([CROWDED]).count_moves().tolist() == [11_034_492_464]
    assert Batch([CROWDED]).playout("random", seed=0).is_over.all()
    with pytest.raises(casino.TooManyMovesError, match=r"row 5: .* 100,000,000 moves"):
        Batch([*positions, CROWDED]).legal_moves()


@pytest.mark.parametrize(
    "key",
    [slice(1, None, 2), slice(None, None, -1), slice(9, 9), [], [4, -1, 0, 4], np.array([3, 1], np.uint8),
     np.arange(5)[::-2], np.arange(5) % 2 == 0, [True, False, False, False, True], np.nonzero([0, 1, 1, 0, 0])],
    ids=str,
)  # fmt: skip
def test_picking_is_as_in_numpy(key):
    batch = Batch.deal(range(5))
    moves, rows = batch.legal_moves()[4:9], np.arange(5)[key]
    assert list(batch[key]) == [batch[row] for row in rows]
    assert list(moves[key]) == [moves[row] for row in rows]
    assert (moves[key].row == moves.row[key]).all()


def test_offsets_need_moves_in_the_order_of_their_rows():
    moves = Batch.deal(range(4)).legal_moves()
    assert moves[moves.row == 2].offsets.tolist() == [0, 0, 0, *[(moves.row == 2).sum()] * 2]
    with pytest.raises(ValueError, match="order of their rows"):
        _ = moves[::-1].offsets


def test_one_move_for_every_row_or_one_for_each():
    samples = casino.View("hands: 4D 8C / 2 hidden; table: 8D").samples(3, seed=0)
    assert list(samples.play("8 takes 8")) == [sample.play("8 takes 8") for sample in samples]
    moves = ["4 trails", Move("8C trails"), "8 takes 8"]
    assert list(samples.play(moves)) == [sample.play(move) for sample, move in zip(samples, moves, strict=True)]


def test_arrays_are_read_only_and_of_the_stated_types():
    batch = Batch.deal(range(3)).playout("greedy", plays=44)
    moves, solved = batch.legal_moves(), batch.solve()
    by_type = {
        np.uint64: [batch.hands, batch.piles, batch.loose, moves.cards],
        np.int64: [batch.turn, batch.points(), batch.count_moves(), moves.offsets, moves.row, solved.values],
        np.bool_: [batch.is_over],
        np.int8: [batch.observations()],
    }
    for dtype, arrays in by_type.items():
        assert {(array.dtype.type, array.flags.writeable) for array in arrays} == {(dtype, False)}
    assert {column.shape for column in (batch.to_dict() | solved.to_dict()).values()} == {(3,)}


def test_the_columns_of_a_table():
    position = Position("hands: 2C / AD; table: 3C [AC AH =2 @0]; piles: - / AS; last: 1; sweeps: 0 / 1; rules: sweeps")
    assert {name: column.item() for name, column in Batch([position]).to_dict().items()} == {
        **{"hand_0": 16, "hand_1": 2, "loose": 256, "built": 5, "turn": 0, "stock_size": 0, "pile_0": 0, "pile_1": 8},
        **{"last": 1, "sweeps_0": 0, "sweeps_1": 1, "points_0": 0, "points_1": 6, "is_over": False},
    }


@pytest.mark.parametrize("empty", [Batch([]), Batch.deal([], players=3), Batch.deal(range(2), players=4)[:0]], ids=repr)
def test_an_empty_batch(empty):
    moves = empty.legal_moves()
    assert (empty.hands.shape, empty.points().shape) == ((0, empty.players),) * 2
    assert (empty.observations().shape, empty.count_moves().shape, moves.offsets.tolist()) == ((0, 797), (0,), [0])
    assert empty.play(moves) == empty.playout("random") == pickle.loads(pickle.dumps(empty)) == empty
    assert {len(column) for part in (empty, moves, empty.solve()) for column in part.to_dict().values()} == {0}


def test_a_move_from_another_batch_is_refused():
    batch, view = Batch.deal(range(3)), Position.deal(seed=0).view(0)
    for target, source, words in [
        (batch, Batch.deal([0, 1, 9]), "row 2: .*another batch, and here .* is not in the hand"),
        (batch, Batch.deal(range(4)), "row 3: .*another batch, and this one has 3 rows"),
        (view.samples(2, seed=0), view.samples(2, seed=1), "row 0: .*another batch$"),
    ]:
        with pytest.raises(casino.IllegalMoveError, match=words):
            target.play(source.legal_moves())


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda b: Batch([b[0], Position.deal(rules="royal")]), casino.InvalidPositionError, "row 1: .*'royal'"),
        (lambda b: Batch([*b, Position.deal(players=3)]), casino.InvalidPositionError, "row 3: it has 3 players"),
        (lambda b: Batch([b[0], "hands: XX / 2S"]), casino.NotationError, "row 1: .*XX"),
        (lambda b: Batch([b[0], 7]), TypeError, "row 1: .*not int"),
        (lambda b: Batch(str(b[0])), TypeError, "collection of positions"),
        (lambda b: Batch.deal(100), TypeError, r"range\(1000\)"),
        (lambda b: Batch.deal([1, -1]), ValueError, "row 1: seed"),
        (lambda b: Batch.deal([1, None]), TypeError, "row 1: seed"),
        (lambda b: Batch.deal(np.zeros((2, 2), int)), TypeError, "row 0: seed"),
        (lambda b: Batch.deal(range(10**12)), ValueError, "at most 50,000,000 rows"),
        (lambda b: Batch.deal(range(2**64)), ValueError, "at most 50,000,000 rows"),
        (lambda b: Batch.deal([1], rules="partners"), casino.InvalidPositionError, "four"),
        (lambda b: b[0].view(0).samples(10**12), ValueError, "count"),
        (lambda b: b[3], IndexError, "no row 3"),
        (lambda b: b[[0, -4]], IndexError, "no row -4"),
        (lambda b: b[np.array([2**64 - 1], np.uint64)], IndexError, "no row"),
        (lambda b: b[[True, False]], IndexError, "length is 2, but the batch has 3 rows"),
        (lambda b: b[np.zeros((3, 1), int)], IndexError, r"shape \(3, 1\)"),
        (lambda b: b[0, 1], IndexError, "one dimension"),
        (lambda b: b[[0.0]], TypeError, "float64"),
        (lambda b: b["0"], TypeError, "not str"),
        (lambda b: b[True], TypeError, "not bool"),
        (lambda b: b.play(b[0].legal_moves()[-1]), casino.IllegalMoveError, "row 1: .*not in the hand"),
        (lambda b: b.play(["KS trails"]), ValueError, "1 move for 3 rows"),
        (lambda b: b.play(np.arange(3)), TypeError, "row 0: a move must be"),
        (lambda b: b.playout("gredy"), ValueError, "greedy"),
        (lambda b: b.playout("greedy", plays=-1), ValueError, "plays"),
        (lambda b: b.solve(threads=0), ValueError, "threads"),
    ],
)
def test_bad_input_is_refused(call, error, words):
    batch = Batch.deal(range(3))
    with pytest.raises(error, match=words):
        call(batch)
    assert batch == Batch.deal(range(3))


def run(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout


def test_numpy_is_loaded_only_for_an_array():
    program = """
import sys, casino
batch = casino.Batch.deal(range(9)).playout("random", plays=3)
batch.play(batch.legal_moves()[2:])[0]
print("numpy" in sys.modules)
sys.modules["numpy"] = None
try:
    batch.hands
except ImportError:
    print("refused")
"""
    assert run(program).split() == ["False", "refused"]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a timer's signal")
def test_a_signal_stops_the_work(too_hard):
    program = f"""
import signal, casino
signal.signal(signal.SIGALRM, signal.default_int_handler)
hard, crowded = casino.Batch([{too_hard!r}] * 500), casino.Batch([{str(CROWDED)!r}])[[0] * 100_000]
for threads in 1, 2:
    for work in hard.solve, crowded.count_moves, lambda threads: hard.playout("expert", threads=threads):
        try:
            signal.setitimer(signal.ITIMER_REAL, 0.03)
            work(threads=threads)
        except KeyboardInterrupt:
            print("stopped")
"""
    assert run(program).split() == ["stopped"] * 6


@pytest.mark.parametrize(("players", "rules"), GAMES)
@pytest.mark.parametrize("player", ["greedy", "counter"])
def test_a_loop_of_choose_and_play_ends_as_a_playout(players, rules, player):
    batch = start = Batch.deal(range(10), players=players, rules=rules)
    while moves := batch.choose(player):
        batch = batch.play(moves)
    assert batch == start.playout(player)


@pytest.mark.parametrize("player", ["random", "greedy", "novice"])
def test_choose_gives_a_playouts_first_move_in_each_unfinished_row(positions, player):
    batch = Batch(positions + positions[:1] * 20)
    moves = batch.choose(player, seed=3)
    assert moves.row.tolist() == np.flatnonzero(~batch.is_over).tolist()
    assert moves == batch.choose(player, seed=3, threads=1) == pickle.loads(pickle.dumps(moves))
    assert batch.play(moves) == batch.playout(player, plays=1, seed=3)[~batch.is_over]


def test_score_has_each_field_of_each_rows_score(positions):
    score = Batch(positions).score()
    assert list(score) == ["cards", "spades", "big_casino", "little_casino", "aces", "sweeps", "last_capture"]
    for name, column in score.items():
        assert column.tolist() == [[getattr(side, name) for side in position.score()] for position in positions]


def test_a_mask_gives_its_cards(positions):
    assert list(map(casino.Card.from_mask, Batch(positions).loose)) == [position.loose for position in positions]
    for mask in (-1, 2**52):
        with pytest.raises(ValueError, match="mask must be from 0 to"):
            casino.Card.from_mask(mask)


SHORT_OF_MEMORY = """
import copy, itertools, resource, numpy, casino

rows = 250_000
batch = casino.Batch.deal([0])[numpy.zeros(rows, int)]
moves, listed, first = batch.legal_moves(), batch.legal_moves(), batch[0].legal_moves()[0]
backwards, solved = listed[::-1], casino.Batch(["hands: - / 2S"])[numpy.zeros(rows, int)].solve()
table = "AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 5C 5D"
wide = casino.Batch(["hands: 9C 10C 10D 10H / KC KD KH KS; table: " + table] * 99)
crowded, mask = casino.Batch([{crowded!r}]), numpy.ones(len(moves), bool)
calls = {{
    "deal": lambda: casino.Batch.deal(range(100 * rows)),
    "new": lambda: casino.Batch(itertools.repeat(batch[0], 100 * rows)),
    "wide": wide.legal_moves,
    "crowded": crowded.legal_moves,
    "columns": lambda: batch.legal_moves().to_dict(),
    "rows": moves.to_dict,
    "to_dict": batch.to_dict,
    "score": batch.score,
    "slice": lambda: listed[::2],
    "mask": lambda: listed[mask],
    "play": lambda: batch.play(listed),
    "play a list": lambda: batch.play(itertools.repeat(first, 100 * rows)),
    "choose": lambda: batch.choose("greedy"),
    "solve": batch.solve,
    "solution": solved.to_dict,
    "pickle": lambda: copy.copy(batch),
    "pickle moves": lambda: copy.copy(backwards),
}}
with open("/proc/self/statm") as sizes:
    resource.setrlimit(resource.RLIMIT_AS, (int(sizes.read().split()[0]) * resource.getpagesize() + 2**21, -1))
for name, call in calls.items():
    try:
        call()
    except MemoryError:
        continue
    print(name, "had the memory")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the size of the process from /proc")
def test_running_out_of_memory_is_a_memory_error():
    crowded = CROWDED.replace(table=CROWDED.loose[:23])
    script = SHORT_OF_MEMORY.format(crowded=str(crowded))
    # By default glibc keeps freed memory, and room for each thread, which the limit would then not count.
    settings = os.environ | {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "65536"}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=settings, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
