"""How long advice takes on a usual table and a crowded one, and how well its chance of winning is calibrated."""

import casino
import numpy as np
import pytest

import seeds

GAMES = 1000
FIRST_SEED = 20261226
SECONDS_A_MOVE = 0.0005
PLAYS_APART = 23  # Odd, so that both seats are asked.


def crowded(players, hand):
    """The other 36 number cards are loose, and the other seats hold face cards."""
    own = [casino.Card(text) for text in hand.split()]
    cards = [card for card in map(casino.Card.from_index, range(52)) if card not in own]
    loose, faces = cards[:36], cards[36:]
    return casino.Position(hands=[own, *(faces[seat::3][: len(own)] for seat in range(players - 1))], table=loose)


TABLES = {
    "typical": [casino.Position(text) for text in seeds.bench("typical")[:200]],
    "36 loose cards, two players": [crowded(2, "7C 8C 9C 10C")],
    "36 loose cards, four players": [crowded(4, "7C 8C 9C 10C")],
    "36 loose cards, four players, one move": [crowded(4, "KS")],
}


@pytest.mark.parametrize("tables", TABLES)
def test_advise(benchmark, tables):
    benchmark.group = "advise"
    views = [position.view(position.turn) for position in TABLES[tables]]
    assert all(benchmark.pedantic(lambda: list(map(casino.advise, views)), rounds=3))
    benchmark.extra_info["ms a view"] = benchmark.stats["min"] / len(views) * 1e3


def forecasts(seed):
    """Chances from one game of self-play, each with whether that seat went on to win."""
    game, expert = casino.Game(seed=seed), casino.player("expert", seed=seed, time_limit=SECONDS_A_MOVE)
    chances, play = [], seed
    while not game.is_over:
        view, play = game.view(), play + 1
        if play % PLAYS_APART == 0:
            chances.append((casino.advise(view, time_limit=SECONDS_A_MOVE)[0].win_chance, game.position.turn))
        game.play(expert.choose(view))
    return [(chance, seat == game.winner) for chance, seat in chances]


def test_calibration(benchmark):
    benchmark.group = "the chance of winning, by fifths of its range"
    games = range(FIRST_SEED, FIRST_SEED + GAMES)
    chances, won = np.array(benchmark.pedantic(lambda: [each for seed in games for each in forecasts(seed)])).T
    fifths = np.digitize(chances, [0.2, 0.4, 0.6, 0.8])
    for fifth in range(5):
        within = fifths == fifth
        benchmark.extra_info |= {
            f"{fifth + 1}: forecasts": int(within.sum()),
            f"{fifth + 1}: said": chances[within].mean(),
            f"{fifth + 1}: won": won[within].mean(),
        }
    assert set(fifths) == set(range(5))
