"""Tables with far too many moves to list."""

import _thread
import itertools
import signal
import threading

import casino
import pytest
from casino import Card, Move, Position


def crowded(hands, highest_rank, rules):
    """All the other cards up to that rank lie loose."""
    loose = [card for card in map(Card.from_index, range(4 * highest_rank)) if str(card) not in hands.split()]
    return Position(hands=hands, table=loose, rules=rules)


STANDARD = crowded("7C 8C 9C 10C / KC KD KH KS", 10, "standard")
ROYAL = crowded("AC JC QC KC / KD KH KS", 13, "royal")


@pytest.mark.parametrize(("position", "at_least"), [(STANDARD, 10**9), (ROYAL, 10**12)])
def test_moves_are_counted_and_iterated_but_not_listed(position, at_least):
    assert position.count_moves() > at_least
    first = list(itertools.islice(position.iter_moves(), 2000))
    assert len(set(first)) == 2000
    assert all(map(position.is_legal, first))
    with pytest.raises(casino.TooManyMovesError, match=r"iter_moves.*count_moves"):
        position.legal_moves()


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
    with pytest.raises(casino.AmbiguousMoveError, match="give the suits"):
        position.parse_move("K builds 13 with A A 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9")


class Interrupted(Exception):
    pass


@pytest.mark.parametrize(
    "endless",
    [
        lambda: casino.perft(Position.deal(seed=1), 40),
        lambda: casino.perft(STANDARD, 4),
        lambda: max(ROYAL.iter_moves()),
    ],
    ids=["deep", "wide", "iterating"],
)
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends a signal")
def test_a_signal_stops_endless_work(endless):
    def interrupt(*_):
        raise Interrupted

    previous = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        with pytest.raises(Interrupted):
            endless()
    finally:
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
