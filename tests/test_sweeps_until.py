"""Scores that have reached `sweeps-until` end the sweeps, wherever they join a position or a view."""

import json

import casino
import pytest
from casino import Game, Position, reference

CARDS = "hands: 8C 4D / 2S 9H; table: 8D"
LIMITED = f"{CARDS}; sweeps: 1 / 0; rules: sweeps-until=10"
# Either side's score counts.
CASES = [((15, 3), CARDS), ((3, 10), CARDS), ((9, 9), f"{CARDS}; sweeps: 1 / 0; rules: sweeps")]


@pytest.mark.parametrize(("scores", "same"), CASES)
def test_solving(scores, same):
    expected = casino.solve(same, scores=scores)
    for solution in (
        casino.solve(LIMITED, scores=scores),
        *casino.solve_many([LIMITED], scores=scores),
        reference.solve(reference.Position(LIMITED), scores=scores),
    ):
        assert (solution.value, solution.outcome) == (expected.value, expected.outcome)


@pytest.mark.parametrize(("scores", "same"), CASES)
def test_a_game_and_its_advice(scores, same, tmp_path):
    game, expected = Game(start=LIMITED, scores=scores, seed=1), Game(start=same, scores=scores, seed=1)
    assert casino.advise(game.view()) == casino.advise(expected.view())
    for move in ("8C takes 8D", "2S trails", "4D trails", "9H trails"):
        game.play(move)
        expected.play(move)
    game.save(tmp_path / "game.json")
    assert game.scores == Game.load(tmp_path / "game.json").scores == expected.scores
    assert str(game.rules) == "sweeps sweeps-until=10"


@pytest.mark.parametrize(("scores", "same"), CASES)
@pytest.mark.parametrize("command", ["solve", "hint"])
def test_the_commands(cli, command, scores, same):
    def values(position):
        lines = cli(command, position, "--scores", " ".join(map(str, scores)), "--json").objects
        return [line["value"] for line in lines if "value" in line]

    assert values(LIMITED) == values(same) != []


def test_a_saved_round_that_was_played_with_its_sweeps_keeps_them(tmp_path):
    start = str(Position(f"{CARDS}; rules: sweeps-until=10"))
    moves = ["8C takes 8D", "2S trails", "4D trails", "9H trails"]
    saved = {"format": "casino-game", "version": 2, "players": 2, "rules": "sweeps sweeps-until=10", "seed": 1}
    saved |= {"seats": None, "start": start, "scores": [15, 3], "rounds": [{"deal": start, "moves": moves}]}
    (path := tmp_path / "game.json").write_text(json.dumps(saved))
    for _ in range(2):
        game = Game.load(path)
        assert (game.scores, game.winner) == ((21, 3), 0)
        game.save(path)
