"""Whether beliefs are calibrated and beat even chances, and how often advice's interval holds the true mean."""

import casino
import numpy as np
import pytest

FIRST_SEED = 20261226
ROUNDS = 60
PLAYS_APART = 5
SEEDS = 20
RANKS = range(1, 14)
GAMES = [(2, "standard"), (4, "partners"), (2, "draw")]


def moments(rival, players, rules, rounds):
    """Now and then in each round, what seat 0 sees and the true position. `rival` plays in the other seats."""
    for seed in range(FIRST_SEED, FIRST_SEED + rounds):
        game = casino.Game(players=players, rules=rules, seed=seed)
        own, other = (casino.player(name, seed=seed, time_limit=0.002) for name in ("advanced", rival))
        for play in range(40):
            if (seed + play) % PLAYS_APART == 0 and game.position.turn == 0:
                yield game.view(), game.position
            game.play((other if game.position.turn else own).choose(game.view()))


def forecasts(view, position):
    """For each rank of each other hand that is in doubt: the belief, the even chance, and whether it is held."""
    inferred, even = casino.beliefs(view), casino.beliefs(str(view))
    return [
        (inferred.holds_rank(seat, rank), even.holds_rank(seat, rank), any(card.rank == rank for card in hand))
        for seat, hand in enumerate(position.hands)
        for rank in RANKS
        if 0 < even.holds_rank(seat, rank) < 1
    ]


def log_loss(chances, held):
    return -np.log(np.where(held, chances, 1 - chances)).mean()


@pytest.mark.parametrize(("players", "rules"), GAMES)
@pytest.mark.parametrize("rival", ["random", "greedy", "counter", "expert"])
def test_beliefs(benchmark, rival, players, rules):
    benchmark.group = "beliefs: the log loss as a share of even chances', and calibration by fifths"
    seen = list(moments(rival, players, rules, ROUNDS))
    said, even, held = np.array(benchmark.pedantic(lambda: [row for each in seen for row in forecasts(*each)])).T
    share, fifths = log_loss(said, held) / log_loss(even, held), np.digitize(said, [0.2, 0.4, 0.6, 0.8])
    benchmark.extra_info |= {"views": len(seen), "log loss": share}
    for fifth in np.unique(fifths):
        within = fifths == fifth
        benchmark.extra_info[f"{fifth + 1}"] = (
            f"{within.sum()}: said {said[within].mean():.2f}, held {held[within].mean():.2f}"
        )
    assert share < (1.03 if rival == "random" else 1)


@pytest.mark.parametrize(("players", "rules"), GAMES)
def test_uncertainty(benchmark, players, rules):
    benchmark.group = "advice: how often its interval holds the mean of many seeds"

    def within(view):
        """A row for each seed: whether each move's interval holds its mean, the best move's first."""
        runs = [casino.advise(view, seed=seed) for seed in range(SEEDS)]
        means = {each.move: np.mean([o.value for run in runs for o in run if o.move == each.move]) for each in runs[0]}
        return [[abs(each.value - means[each.move]) <= each.uncertainty for each in run] for run in runs]

    views = [view for view, _ in moments("counter", players, rules, ROUNDS // 6)]
    rows = benchmark.pedantic(lambda: [row for view in views for row in within(view)])
    shares = {"best move": np.mean([row[0] for row in rows]), "every move": np.mean(np.concatenate(rows))}
    benchmark.extra_info |= {"views": len(views), **shares}
    assert min(shares.values()) >= 0.9
