"""The PettingZoo environment."""

import copy
import pickle
import random
import subprocess
import sys

import casino
import numpy as np
import pytest
from casino import Card, Position
from games import GAMES, random_round
from pettingzoo import test as pettingzoo_test

TRAIL, CAPTURE = 52, 53
TWO_BUILDS = "hands: 2C 8C 9C / 7D 9H KS; table: AD 6H [3H 5S =8 @0] [3C 4H 7S =7 @1]; piles: AC / 10D; last: 1"


def started(position, **options):
    position = Position(position)
    env = casino.env(players=position.players, rules=position.rules, **options)
    env.reset(options={"position": position})
    return env


def allowed(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()


def take(env, actions):
    for action in actions:
        env.step(action)


def observed(env, seat):
    return {key: array.tolist() for key, array in env.observe(f"player_{seat}").items()}


# An agent whose round is over has no actions, which PettingZoo remarks on.
# PettingZoo before 1.28 warns of any observation space that is a dict, though its own masked environments have one.
@pytest.mark.filterwarnings(
    "error",
    "ignore:Action mask numpy array is all zeros",
    "ignore:Observation space for each agent",
    "ignore:Observation is not a NumPy",
)
@pytest.mark.parametrize(("players", "rules"), GAMES)
def test_pettingzoo_accepts_it(players, rules):
    def make(**options):
        return casino.env(players=players, rules=rules, **options)

    assert str(make()) == "casino_v0"
    pettingzoo_test.api_test(make())
    pettingzoo_test.seed_test(make)
    pettingzoo_test.render_test(make)


def reached(position):
    """The position after each way of finishing a move, trying every step that the mask allows."""
    env = started(position)
    ends, seen, paths = [], set(), [[]]
    while paths:
        path = paths.pop()
        env.reset(options={"position": position})
        take(env, path)
        if path and path[-1] >= TRAIL:
            ends.append(env.position)
            continue
        assert allowed(env), f"{path} is a dead end in {position}"
        for action in allowed(env):
            if (chosen := frozenset([*path, action])) not in seen:
                seen.add(chosen)
                paths.append([*path, action])
    return ends


@pytest.mark.parametrize(("players", "rules"), GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_the_steps_reach_exactly_the_legal_moves(players, rules, seed):
    for position in random_round(players, rules, seed):
        expected = [position.play(move) for move in position.legal_moves()]
        assert sorted(map(str, reached(position))) == sorted(map(str, expected))


@pytest.mark.parametrize(("players", "rules"), GAMES)
def test_table_items_may_come_in_any_order(players, rules):
    rng = random.Random(0)
    for position in random_round(players, rules, 3):
        env = started(position)
        move = max(position.legal_moves(), key=lambda move: len(move.cards))
        card, *items, finish = env.actions_of(move)
        take(env, [card, *rng.sample(items, len(items)), finish])
        assert env.position == position.play(move)


def test_a_build_is_one_step_named_by_its_lowest_card():
    env = started(TWO_BUILDS)
    env.step(Card("8C").index)
    assert allowed(env) == [Card("3H").index]
    env.step(Card("3H").index)
    assert allowed(env) == [CAPTURE]


@pytest.mark.parametrize("rules", ["standard", "royal"])
def test_the_longest_moves_on_a_crowded_table(rules):
    hand = [Card(text) for text in ["7C", "8C", "10C", "10D"]]
    table = [card for card in map(Card.from_index, range(40)) if card not in hand]
    env = started(Position(hands=[hand, "KC KD KH KS"], table=table, rules=rules))
    env.step(Card("10C").index)
    while env.agent_selection == "player_0":
        env.step(allowed(env)[0])
    assert len(env.position.piles[0]) > 25


@pytest.mark.parametrize(("players", "rules"), GAMES)
def test_hidden_cards_change_no_observation(players, rules):
    swaps = 0
    for number, position in enumerate(random_round(players, rules, 4)):
        seat = number // 3 % players
        other = position.view(seat).sample(seed=number)
        swaps += other != position
        envs = [started(position), started(other)]
        assert observed(envs[0], seat) == observed(envs[1], seat)
        for env in envs:
            env.step(allowed(env)[0])
        assert observed(envs[0], seat) == observed(envs[1], seat)
    assert swaps > 30


def test_only_the_mover_sees_a_part_made_move():
    env = started(TWO_BUILDS)
    before = [observed(env, seat) for seat in (0, 1)]
    env.step(Card("2C").index)
    assert observed(env, 0)["observation"] != before[0]["observation"]
    assert observed(env, 1) == before[1]
    assert not any(before[1]["action_mask"])


def test_the_layout_of_an_observation():
    env = started(f"{TWO_BUILDS}; stock: JC JD JH JS QC QD QH QS; sweeps: 0 / 1; rules: sweeps")
    take(env, env.actions_of("2C builds 8 with 3H 5S 6H")[:2])

    def rows(seat):
        numbers = env.observe(f"player_{seat}")["observation"]
        by_card = [
            {str(Card.from_index(i)): row[i] for i in np.flatnonzero(row)} for row in numbers[:780].reshape(15, 52)
        ]
        return by_card, numbers[780:].tolist()

    def marked(cards, number=1):
        return dict.fromkeys(cards.split(), number)

    own, other = "3H 5S", "3C 4H 7S"
    assert rows(0) == (
        [
            marked("2C 8C 9C"),
            marked("2C 3H 5S"),
            {str(card): 1 for card in env.position.view(0).unseen},
            marked("AD 6H"),
            marked(own, 11) | marked(other, 9),
            marked(own, 8) | marked(other, 7),
            marked(other),
            *[marked(own), marked(other), {}, {}],
            *[marked("AC"), marked("10D"), {}, {}],
        ],
        [1, 0, 0, 0, 0, 1, 0, 0, 3, 3, 0, 0, 0, 1, 0, 0, 8],
    )
    by_card, by_seat = rows(1)
    assert by_card[7:] == [marked(other), marked(own), {}, {}, marked("10D"), marked("AC"), {}, {}]
    assert by_seat == [0, 1, 0, 0, 1, 0, 0, 0, 3, 3, 0, 0, 1, 0, 0, 0, 8]


def documented_observation(view, chosen):
    """The array that docs/environment.md lays out, which trained policies depend on."""
    rows, by_seat = np.zeros((15, 52), int), np.zeros((4, 4), int)

    def mark(row, cards, number=1):
        rows[row, [card.index for card in cards]] = number

    def clockwise(seat):
        return (seat - view.seat) % view.players

    for row, cards in enumerate([view.hand, chosen, view.unseen, view.loose]):
        mark(row, cards)
    for build in view.builds:
        mark(4, build.cards, 1 + min(build.cards).index)
        mark(5, build.cards, build.value)
        mark(6, build.cards, build.is_multiple)
        mark(7 + clockwise(build.owner), build.cards)
    for seat in range(view.players):
        mark(11 + clockwise(seat), view.piles[seat])
        by_seat[:, clockwise(seat)] = seat == view.turn, seat == view.last, view.hand_sizes[seat], view.sweeps[seat]
    return [*rows.flat, *by_seat.flat, view.stock_size]


@pytest.mark.parametrize(("players", "rules"), GAMES)
def test_every_observation_is_laid_out_as_documented(players, rules):
    for position in random_round(players, rules, 1):
        env, move = started(position), max(position.legal_moves(), key=lambda move: len(move.cards))
        take(env, env.actions_of(move)[:-1])
        for seat in range(players):
            chosen = [move.card, *move.cards] if seat == position.turn else []
            assert observed(env, seat)["observation"] == documented_observation(position.view(seat), chosen), position


@pytest.mark.parametrize(("rules", "highest_build"), [("standard", 14), ("royal", 14), ("hand-values", 16)])
def test_the_bounds_that_policies_scale_by(rules, highest_build):
    high = casino.env(rules=rules).observation_space("player_0")["observation"].high.tolist()
    by_row = [1] * 4 + [52, highest_build] + [1] * 9
    assert high == [bound for bound in by_row for _ in range(52)] + [1] * 8 + [4] * 4 + [52] * 5


def test_a_state_shows_every_card():
    env = started("hands: 2C 8C / 7D 9H; table: AD; stock: JC 3C; turn: 1; rules: draw")
    before = env.observe("player_0")["observation"]
    env.step(Card("7D").index)
    state = env.state()
    assert state in env.state_space
    assert np.flatnonzero(state[:797] != before).tolist() == [52 + Card("7D").index]
    rows = [{str(Card.from_index(i)): row[i] for i in np.flatnonzero(row)} for row in state[797:].reshape(5, 52)]
    assert rows == [{"2C": 1, "8C": 1}, {"7D": 1, "9H": 1}, {}, {}, {"JC": 1, "3C": 2}]


def test_only_hand_values_adds_actions():
    assert [casino.env(rules=rules).action_space("player_0").n for rules in ("low-aces", "royal", "finnish")] == [
        68,
        68,
        70,
    ]
    env = started("hands: 7C 10D / 2C 3C; table: 9H; rules: hand-values")
    assert env.actions_of("7C builds 16 with 9H")[-1] == 69
    take(env, env.actions_of("7C builds 16 with 9H"))
    assert env.observe("player_1") in env.observation_space("player_1")


def test_builds_of_one_value_and_owner_are_told_apart():
    tables = ["[2C 6C @1] [2D 6D @1]", "[2C 6D @1] [2D 6C @1]"]
    first, second = (observed(started(Position(hands="KC / 8D", table=table)), 0) for table in tables)
    assert first != second


@pytest.mark.parametrize(
    ("position", "rewards"),
    [
        ("hands: 10C / -; table: 10D; piles: - / AC", [4, -4]),
        ("hands: 10C / - / -; table: 10D; piles: - / AC / 2S; last: 1", [3, -4, -3]),
        ("hands: 10C / - / - / -; table: 10D; piles: - / AC / 2S / -; last: 1; rules: partners", [6, -6, 6, -6]),
        ("hands: 10C / - / -; table: 10D; piles: - / AC / 2S; last: 1; rules: misere", [-4, 1, -1]),
        ("hands: 10C / -; table: 10D; piles: - / AC; pot: cards=3; rules: carry-ties", [7, -7]),
    ],
)
def test_the_reward_is_the_sides_final_lead(position, rewards):
    env = started(position)
    take(env, env.actions_of("10C takes 10D"))
    received = {}
    for agent in env.agent_iter():
        _, received[agent], terminated, truncated, _ = env.last()
        assert (terminated, truncated) == (True, False)
        env.step(None)
    assert [received[agent] for agent in env.possible_agents] == rewards


def test_a_seed_fixes_this_deal_and_the_later_ones():
    def deals(seed):
        env = casino.env(players=3, rules="royal")
        return [env.reset(seed=given) or env.position for given in (seed, None, None)]

    assert deals(7)[0] == Position.deal(players=3, rules="royal", seed=7)
    assert deals(7) == deals(np.int64(7)) == deals(np.uint64(7))
    assert len({*deals(7), *deals(2**64 - 1), *deals(None), *deals(None)}) == 12


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (TRAIL, casino.IllegalMoveError, r"52 \(trail\) is not in the action mask, which allows 10 \(3H\)"),
        (Card("5S").index, casino.IllegalMoveError, r"19 \(5S\) is not"),
        (61, casino.IllegalMoveError, r"61 \(build 8\) is not"),
        (68, casino.IllegalMoveError, "68 is not"),
        (-1, casino.IllegalMoveError, "-1 is not"),
        (None, TypeError, "needs an action"),
        (10.0, TypeError, "integer"),
    ],
)
def test_a_refused_action_changes_nothing(action, error, words):
    env = started(TWO_BUILDS)
    env.step(Card("8C").index)
    before = observed(env, 0)
    with pytest.raises(error, match=words):
        env.step(action)
    assert observed(env, 0) == before


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 5}, "players"),
        ({"rules": "partners"}, "four"),
        ({"rules": "roial"}, "royal"),
        ({"render_mode": "rgb_array"}, "render_mode"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        casino.env(**options)


@pytest.mark.parametrize(
    ("position", "words"),
    [("hands: AC / AD / AH", "has 3 players"), ("hands: AC / AD; rules: royal", "royal"), ("hands: - / -", "over")],
)
def test_a_start_must_suit_the_environment(position, words):
    with pytest.raises(casino.InvalidPositionError, match=words):
        casino.env().reset(options={"position": position})


def test_rendering(capsys):
    start, end = "hands: 4D / 2S; table: 4H; turn: 0", "hands: - / 2S; table: -; turn: 1; piles: 4D 4H / -; last: 0"
    assert started(start, render_mode="ansi").render() == start
    env = started(start, render_mode="human")
    take(env, env.actions_of("4 takes 4"))
    assert capsys.readouterr().out.splitlines() == [start, "4D takes 4H", end]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_its_own_way(clone):
    env = started(TWO_BUILDS)
    card, *rest = env.actions_of("8C takes 3H 5S")
    env.step(card)
    twin = clone(env)
    take(twin, rest)
    assert (env.agent_selection, twin.agent_selection) == ("player_0", "player_1")
    take(env, rest)
    assert env.position == twin.position


def test_without_the_extra_only_the_call_fails():
    program = """
import sys
sys.modules.update(pettingzoo=None, gymnasium=None, numpy=None)
import casino
from casino import *
assert "env" in dir(casino)
for make in env, gym_env, lambda: vector_env(2):
    try:
        make()
    except ImportError as error:
        print(isinstance(error, CasinoError), error)
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.count("True") == printed.count('pip install ".[rl]"') == 3
