"""The Gymnasium environments and `PolicyPlayer`, against the PettingZoo environment."""

import copy
import pickle
import random
import warnings

import casino
import numpy as np
import pytest
from casino import Card, Position
from games import GAMES, random_round
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import vector as wrappers

TRAIL, CAPTURE = 52, 53
ENDGAME = "hands: 3D 8C KC / 2S 9H QD; table: 5H 8D"
pytestmark = pytest.mark.filterwarnings("ignore:.*outside the action mask")


class Mirror:
    """`casino.env`, driven as a Gymnasium environment says that it drives itself."""

    def __init__(self, start, seat, opponent, skip_forced):
        self.env = casino.env(players=start.players, rules=start.rules)
        self.env.reset(options={"position": start})
        self.seat, self.opponent, self.skip_forced = seat, opponent and casino.player(opponent), skip_forced
        self.play_on()

    def step(self, action):
        self.env.step(action)
        self.play_on()

    def play_on(self):
        while not (position := self.env.position).is_over:
            if self.opponent and position.turn != self.seat:
                actions = self.env.actions_of(self.opponent.choose(position.view(position.turn)))
            elif len(actions := np.flatnonzero(self.env.last()[0]["action_mask"])) > 1 or not self.skip_forced:
                break
            for action in actions:
                self.env.step(action)
        if not self.opponent:
            self.seat = self.env.position.turn

    def check(self, observation, mask, is_over):
        seen = self.env.observe(f"player_{self.seat}")
        assert is_over == self.env.position.is_over
        assert (observation == seen["observation"]).all()
        assert mask.sum() == 1 if is_over else (mask == seen["action_mask"]).all()

    @property
    def rewards(self):
        return list(self.env.rewards.values())


def any_allowed(masks, rng):
    return ((1 + rng.random(masks.shape)) * masks).argmax(axis=-1)


@pytest.mark.parametrize(("players", "rules"), GAMES)
@pytest.mark.parametrize(("opponent", "skip_forced"), [("greedy", False), ("counter", True)])
def test_gym_env_equals_env_step_for_step(players, rules, opponent, skip_forced):
    env = casino.gym_env(opponent=opponent, players=players, rules=rules, skip_forced=skip_forced)
    for seed in range(2):
        (observation, info), is_over, rng = env.reset(seed=seed), False, np.random.default_rng(seed)
        mirror = Mirror(Position.deal(players=players, rules=rules, seed=seed), info["seat"], opponent, skip_forced)
        mirror.check(observation, info["action_mask"], is_over)
        while not is_over:
            action = any_allowed(env.action_masks(), rng)
            observation, reward, is_over, truncated, info = env.step(action)
            mirror.step(action)
            mirror.check(observation, info["action_mask"], is_over)
            assert (reward, truncated, info["illegal"]) == (mirror.rewards[mirror.seat], False, False)
            assert env.position == mirror.env.position


@pytest.mark.parametrize(("players", "rules"), GAMES)
@pytest.mark.parametrize("skip_forced", [False, True])
def test_self_play_equals_env_step_for_step(players, rules, skip_forced):
    envs = casino.vector_env(2, opponent=None, players=players, rules=rules, skip_forced=skip_forced)
    envs.reset(seed=5)
    mirrors = [Mirror(Position.deal(players=players, rules=rules, seed=s), 0, None, skip_forced) for s in (5, 6)]
    rng, resets = np.random.default_rng(0), 0
    while resets < 2:
        actions = any_allowed(envs.action_masks(), rng)
        observations, rewards, ends, _, info = envs.step(actions)
        for row, mirror in enumerate(mirrors):
            actor = mirror.seat
            if mirror.env.position.is_over:
                mirror = mirrors[row] = Mirror(envs.positions[row], 0, None, skip_forced)
                resets += 1
            else:
                mirror.step(actions[row])
            mirror.check(observations[row], info["action_mask"][row], ends[row])
            assert (info["seat"][row], info["rewards"][row].tolist()) == (mirror.seat, mirror.rewards)
            assert rewards[row] == mirror.rewards[actor]


@pytest.mark.parametrize(("players", "rules"), GAMES)
def test_a_vector_env_equals_gym_envs(players, rules):
    options = {"opponent": "random", "players": players, "rules": rules}
    envs, singles = casino.vector_env(3, **options), [casino.gym_env(**options) for _ in range(3)]
    envs.reset(seed=10)
    for row, env in enumerate(singles):
        env.reset(seed=10 + row)
    rng, were_over, resets = np.random.default_rng(0), [False] * 3, 0
    while resets < 5:
        # Now and then an action is illegal, and after an episode's end it is always nonsense.
        actions = np.where(were_over | (rng.random(3) < 0.01), -5, any_allowed(envs.action_masks(), rng))
        observations, rewards, ends, _, infos = envs.step(actions)
        for row, env in enumerate(singles):
            if were_over[row]:
                (observation, info), reward, is_over, resets = env.reset(), 0, False, resets + 1
            else:
                observation, reward, is_over, _, info = env.step(actions[row])
            assert (observations[row].tolist(), rewards[row], ends[row]) == (observation.tolist(), reward, is_over)
            assert all((infos[key][row] == value).all() for key, value in info.items())
        were_over = ends


def test_no_step_depends_on_the_threads():
    def steps(threads):
        envs, rng = casino.vector_env(1500, opponent="counter", threads=threads), np.random.default_rng(0)
        return [envs.reset(seed=1), *(envs.step(any_allowed(envs.action_masks(), rng)) for _ in range(6))]

    assert data_equivalence(tuple(steps(1)), tuple(steps(3)), exact=True)


@pytest.mark.filterwarnings("error", "ignore:.*outside the action mask", "ignore:.*not having a spec")
@pytest.mark.parametrize(
    "options", [{}, {"opponent": "random", "players": 3, "rules": "byggkasino"}, {"render_mode": "ansi"}]
)
def test_gymnasium_accepts_it(options):
    check_env(casino.gym_env(**options))


@pytest.mark.parametrize("opponent", ["greedy", None])
def test_it_works_under_the_vector_wrappers(opponent):
    envs = casino.vector_env(4, opponent=opponent)
    assert envs.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    scaled = wrappers.NormalizeObservation(wrappers.DtypeObservation(envs, np.float32))
    wrapped = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(wrappers.ClipReward(scaled, -5, 5)))
    (_, infos), returns = wrapped.reset(seed=0), []
    while len(returns) < 5:
        actions = envs.action_space.sample(tuple(info["action_mask"] for info in infos))
        _, rewards, _, _, infos = wrapped.step(actions)
        assert not any(info["illegal"] for info in infos)
        returns += [
            (info["episode"]["r"], reward) for info, reward in zip(infos, rewards, strict=True) if "episode" in info
        ]
    assert all(total == reward for total, reward in returns)


@pytest.mark.parametrize(
    ("position", "reward"),
    [
        ("hands: AC / 10D; table: 2S; piles: AD / -; last: 0", 1 - 8),
        ("hands: AC / 10D; table: 2S; piles: AD / -; last: 0; rules: last-capture=2", 1 - 10),
        ("hands: AC / 10D; table: 2S; piles: AD / -; pot: cards=3; rules: carry-ties", 1 - 11),
        ("hands: AC / 10D; table: 2S; piles: - / AD; rules: misere", 1 - 8),
        ("hands: 3C / 4C / 5C; piles: - / - / AD", 0 - 4),
        ("hands: 3C / 4C / 5C / 6C; piles: - / - / AD / -; rules: partners", 1 - 3),
    ],
)
@pytest.mark.parametrize("action", [CAPTURE, -1, 2**70])
def test_an_illegal_action_loses_every_card_in_play(position, reward, action):
    position = Position(position)
    env = casino.gym_env(players=position.players, rules=position.rules, skip_forced=False)
    env.reset(options={"position": position})
    observation, *outcome, info = env.step(action)
    assert (outcome, info["illegal"], env.action_masks().sum()) == ([reward, True, False], True, 1)
    assert observation in env.observation_space


def test_an_illegal_action_warns_once():
    for env, action, words in (casino.gym_env(), CAPTURE, "action 53"), (casino.vector_env(2), [CAPTURE] * 2, "row 0"):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            for seed in range(3):
                env.reset(seed=seed)
                env.step(action)
        assert [(words in str(warning.message), warning.filename) for warning in caught] == [(True, __file__)]


def test_the_seat_is_drawn_for_each_episode():
    _, info = casino.vector_env(600, players=3, opponent="greedy").reset(seed=0)
    assert np.bincount(info["seat"]).min() > 150
    env = casino.gym_env()
    assert {env.reset(seed=seed)[1]["seat"] for seed in [0, *[None] * 20]} == {0, 1}
    assert env.reset(seed=0, options={"seat": 1})[1]["seat"] == 1


def test_an_episode_has_a_step_even_if_all_are_forced():
    env = casino.gym_env()
    env.reset(options={"position": "hands: 3C / 4C"})
    assert env.step(Card("3C").index)[2]


def test_any_player_is_an_opponent_and_is_given_the_history():
    class Recorder:
        def __init__(self):
            self.views = []

        def choose(self, view):
            self.views.append(view)
            return casino.player("greedy").choose(view)

    def episode(opponent):
        env, rng = casino.gym_env(opponent=opponent, players=3), np.random.default_rng(0)
        env.reset(seed=2)
        while not env.step(any_allowed(env.action_masks(), rng))[2]:
            pass
        return env.position

    recorder = Recorder()
    assert episode(recorder) == episode(Recorder) == episode("greedy")
    assert len(recorder.views) == 32
    for view in recorder.views:
        position = Position.deal(players=3, seed=2)
        for play in view.history:
            assert play.view == position.view(view.seat)
            position = position.play(play.move)
        assert position.view(position.turn) == view


def test_an_opponents_fault_is_raised_and_needs_a_reset():
    class Cheat:
        def choose(self, view):
            return casino.Move(f"{view.unseen[0]} trails")

    env = casino.gym_env(opponent=Cheat)
    env.reset(seed=0, options={"seat": 0, "position": "hands: 3C 4C / 5C 6C"})
    with pytest.raises(casino.IllegalMoveError, match="AC is not in the hand"):
        env.step(Card("3C").index)
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_every_call_gives_fresh_writable_arrays():
    def arrays(result):
        return [array for array in (*result[:-1], *result[-1].values()) if isinstance(array, np.ndarray)]

    for env in casino.gym_env(), casino.vector_env(3, opponent=None):
        given = [*arrays(env.reset(seed=0)), env.action_masks(), env.action_masks()]
        given += arrays(env.step(env.action_masks().argmax(axis=-1)))
        assert all(array.flags.writeable for array in given)
        assert not any(np.shares_memory(a, b) for i, a in enumerate(given) for b in given[:i])
        assert (env.action_masks().dtype, env.reset()[1]["action_mask"].dtype) == (bool, np.int8)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("opponent", ["random", None])
def test_a_copy_goes_on_alike(clone, opponent):
    envs, rng = clone(casino.vector_env(8, opponent=opponent)), np.random.default_rng(0)
    envs.reset(seed=0)
    for _ in range(50):
        twin, actions = clone(envs), np.where(rng.random(8) < 0.02, -1, any_allowed(envs.action_masks(), rng))
        assert data_equivalence(twin.step(actions), envs.step(actions), exact=True)


def test_seeds_and_rows_of_a_reset():
    envs = casino.vector_env(np.int64(3), opponent=None, players=np.uint8(2), threads=np.int32(1))
    envs.reset(seed=np.uint64(2**64 - 2))
    assert envs.positions == casino.Batch.deal([2**64 - 2, 2**64 - 1, 0])
    envs.reset(seed=[7, 8, 9], options={"reset_mask": np.array([True, False, True])})
    assert envs.positions == casino.Batch.deal([7, 2**64 - 1, 9])
    assert data_equivalence(casino.gym_env().reset(seed=np.uint64(3)), casino.gym_env().reset(seed=3))


@pytest.mark.parametrize("start", [{}, {"seat": 1}, {"position": ENDGAME}, {"position": ENDGAME, "seat": 1}])
def test_resets_and_renders_as_gymnasiums_own_vector_of_gym_envs(start):
    ours = casino.vector_env(3, render_mode="ansi")
    theirs = SyncVectorEnv([lambda: casino.gym_env(render_mode="ansi")] * 3)
    for seed, only in (0, {}), (5, {"reset_mask": np.array([False, True, False])}):
        resets = tuple(wrappers.DictInfoToList(envs).reset(seed=seed, options=start | only) for envs in (ours, theirs))
        np.testing.assert_equal(*resets)
        assert ours.render() == theirs.render() == tuple(map(str, ours.positions))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda envs: envs.step([0, 1]), ValueError, r"shape \(3,\), one a row, not \(2,\)"),
        (lambda envs: envs.step(np.zeros((3, 1), int)), ValueError, r"not \(3, 1\)"),
        (lambda envs: envs.step(np.zeros(3)), TypeError, "ints, not float64"),
        (lambda envs: envs.step(np.ones(3, bool)), TypeError, "ints, not bool"),
        (lambda envs: envs.reset(seed=[1, 2]), ValueError, "3 seeds"),
        (lambda envs: envs.reset(seed=[1, 2, -3]), ValueError, "row 2: seed"),
        (lambda envs: envs.reset(options={"reset_mask": [1, 0]}), ValueError, "3 booleans"),
        (lambda envs: envs.reset(options={"seat": 2}), ValueError, "seat"),
        (lambda envs: envs.reset(options={"position": "hands: - / -"}), ValueError, "over"),
        (lambda envs: casino.vector_env(2, render_mode="human"), ValueError, "render_mode"),
        (lambda envs: casino.vector_env(0), ValueError, "num_envs"),
        (lambda envs: casino.vector_env(2, opponent="gredy"), ValueError, "greedy"),
        (lambda envs: casino.vector_env(2, opponent=casino.player("greedy")), TypeError, "gym_env takes any player"),
        (lambda envs: casino.vector_env(2).step([0, 0]), ResetNeeded, "reset"),
        (lambda envs: casino.gym_env(opponent=None), TypeError, "opponent"),
        (lambda envs: casino.gym_env(rules="partners"), ValueError, "four"),
        (lambda envs: casino.gym_env().reset(options={"position": "hands: AC / -", "seat": 1}), ValueError, "no play"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, error, words):
    envs = casino.vector_env(3)
    envs.reset(seed=0)
    before = envs.positions, envs.action_masks().tolist()
    with pytest.raises(error, match=words):
        call(envs)
    assert (envs.positions, envs.action_masks().tolist()) == before


@pytest.mark.parametrize(("players", "rules"), GAMES)
@pytest.mark.parametrize("skip_forced", [False, True])
def test_a_policy_sees_in_the_arena_what_it_saw_in_training(players, rules, skip_forced):
    rng = random.Random(0)

    def policy(observation, mask):
        mirror.check(observation, mask, False)
        assert mask.dtype == bool
        action = rng.choice(np.flatnonzero(mask))
        mirror.step(action)
        return action

    player = casino.PolicyPlayer(policy, skip_forced=skip_forced)
    for position in list(random_round(players, rules, 0))[:40:2]:
        mirror = Mirror(position, position.turn, "greedy", skip_forced)
        after = position.play(player.choose(position.view(position.turn)))
        assert Mirror(after, position.turn, "greedy", skip_forced).env.position == mirror.env.position


def test_a_policy_player_refuses_what_it_cannot_play():
    player, position = casino.PolicyPlayer(lambda observation, mask: TRAIL), Position.deal(seed=0)
    for view, words in (position.view(0), "not in the action mask"), (position.view(1), "seat 0's turn"):
        with pytest.raises(casino.IllegalMoveError, match=words):
            player.choose(view)
    with pytest.raises(casino.IllegalMoveError, match="over"):
        player.choose(position.playout("greedy").view(0))
