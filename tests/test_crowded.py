"""Tables with far too many moves to list."""

import _thread
import itertools
import random
import signal
import subprocess
import sys
import threading

import casino
import pytest
from casino import Card, Move, Position, reference


def crowded(hands, highest_rank, rules):
    """All the other cards up to that rank lie loose."""
    loose = [card for card in map(Card.from_index, range(4 * highest_rank)) if str(card) not in hands.split()]
    return Position(hands=hands, table=loose, rules=rules)


STANDARD = crowded("7C 8C 9C 10C / KC KD KH KS", 10, "standard")
ROYAL = crowded("AC JC QC KC / KD KH KS", 13, "royal")
FINNISH = crowded("AC 2S 10D KC / JH QH KH KS", 13, "finnish")  # 44 cards loose, and the three highest values in hand.


@pytest.mark.parametrize(("position", "at_least"), [(STANDARD, 10**9), (ROYAL, 10**12), (FINNISH, 10**12)])
def test_moves_are_counted_and_iterated_but_not_listed(position, at_least):
    assert position.count_moves() > at_least
    first = list(itertools.islice(position.iter_moves(), 2000))
    assert len(set(first)) == 2000
    assert all(map(position.is_legal, first))
    with pytest.raises(casino.TooManyMovesError, match=r"iter_moves.*count_moves"):
        position.legal_moves()


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_counting_and_iterating_take_little_memory():
    program = """if True:
        import collections, itertools, re, sys, casino
        def peak():
            return int(re.search(r"VmHWM:\\s*(\\d+) kB", open("/proc/self/status").read())[1])
        position, before = casino.Position(sys.argv[1]), peak()
        position.count_moves()
        collections.deque(itertools.islice(position.iter_moves(), 1_000_000), maxlen=0)
        print(peak() - before)
    """
    kilobytes = subprocess.run([sys.executable, "-c", program, str(FINNISH)], capture_output=True, check=True).stdout
    assert int(kilobytes) < 100_000


@pytest.mark.parametrize("rules", ["finnish", "norwegian must-pair", "royal"])
def test_small_moves_are_judged_as_the_reference_judges_them(rules):
    rng, position = random.Random(1), FINNISH.replace(rules=rules)
    twin, legal = reference.Position(str(position)), 0
    for _ in range(1000):
        verb = rng.choice(["takes", f"builds {rng.randint(13, 16)} with"])
        cards = " ".join(map(str, rng.sample(position.loose, rng.randint(1, 6))))
        move = Move(f"{rng.choice(position.hands[0])} {verb} {cards}")
        if position.is_legal(move):
            assert str(twin.play(str(move))) == str(position.play(move))
            legal += 1
        else:
            with pytest.raises(casino.IllegalMoveError):
                twin.play(str(move))
    assert legal


def test_a_huge_move_is_checked():
    everything = " ".join(map(str, STANDARD.loose))
    with pytest.raises(casino.IllegalMoveError, match="cannot be split"):
        STANDARD.play(f"10C takes {everything}")
    move = Move(f"10C takes {everything.replace('AC ', '').replace('2C ', '').replace('3C ', '')}")
    after = STANDARD.play(move)
    assert after.loose == (Card("AC"), Card("2C"), Card("3C"))
    assert [sum(card.rank for card in group) for group in STANDARD.groups(move)] == [10] * 18


def test_bare_ranks_are_resolved_without_listing():
    assert STANDARD.parse_move("10 takes 10 10 10 5 5 5 5") == Move("10C takes 5C 5D 5H 5S 10D 10H 10S")
    with pytest.raises(casino.AmbiguousMoveError, match="more than 10") as refusal:
        STANDARD.parse_move("10 takes A A 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9")
    candidates = str(refusal.value).partition(": ")[2].split(", ")
    assert len(set(candidates)) == 10
    assert all(map(STANDARD.is_legal, candidates))
    with pytest.raises(casino.IllegalMoveError, match="cannot be split"):
        ROYAL.parse_move("K takes A A 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 J J Q")


def test_bare_ranks_that_fit_the_builds_in_too_many_ways_are_refused():
    pairs = [(Card.from_index(index), Card.from_index(47 - index)) for index in range(24)]
    position = Position(hands="KC KD / KH KS", table=[f"[{a} {b} =13 @1]" for a, b in pairs], rules="royal")
    with pytest.raises(casino.AmbiguousMoveError, match="with suits"):
        position.parse_move("K builds 13 with A A 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9")


class Interrupted(Exception):
    pass


@pytest.mark.parametrize(
    "endless",
    [
        lambda: casino.perft(Position.deal(seed=1), 40),
        lambda: casino.perft(STANDARD, 4),
        lambda: max(ROYAL.iter_moves()),
        lambda: max(FINNISH.iter_moves()),
        FINNISH.replace(rules="norwegian take-all").count_moves,
    ],
    ids=["deep", "wide", "iterating", "iterating with hand values", "counting"],
)
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends a signal")
def test_a_signal_stops_long_work(endless):
    """The second signal raises, since even work that ignores signals is followed by one."""
    signals = itertools.count(1)

    def interrupt(*_):
        if next(signals) == 2:
            raise Interrupted

    previous = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02, 0.02)
        with pytest.raises(Interrupted):
            endless()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def test_other_threads_run_during_perft():
    timer = threading.Timer(0.05, _thread.interrupt_main)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            casino.perft(Position.deal(seed=1), 40)
    finally:
        signal.signal(signal.SIGINT, previous)
