"""Whatever stands for a position gives every command the same cards and scores, and no name can act on a terminal."""

import json

import pytest
from casino import Game, Position, Rules, advise, player, solve

ENDING = "hands: 8C 4D / 2S 9H; table: 8D; rules: "


def saved(tmp_path, *, plays, seats=None):
    game = Game(seed=3, seats=seats)
    for _ in range(plays):
        game.play(player("greedy", seed=0).choose(game.view()))
    game.save(tmp_path / "game.json")
    return game, tmp_path / "game.json"


def test_a_saved_game_stands_for_the_movers_view_with_its_history_and_scores(cli, tmp_path):
    game, path = saved(tmp_path, plays=48 + 5)
    [hinted] = cli("hint", path, "--limit", 1, "--json").objects
    [best] = advise(game.view(), limit=1)
    assert (hinted["move"], hinted["win_chance"]) == (str(best.move), best.win_chance)
    assert sorted(cli("moves", path).out.splitlines()) == sorted(map(str, game.position.legal_moves()))
    assert "a saved game or a record has its own" in cli("hint", path, "--scores", "1 2").err


def test_a_saved_game_is_solved_once_every_card_can_be_deduced(cli, tmp_path):
    _, path = saved(tmp_path, plays=39)
    for command in "solve", "apply":
        status, out, err = cli(command, path)
        assert (status, out) == (2, "")
        assert "8 cards are hidden from seat 1" in err
    game, path = saved(tmp_path, plays=41)
    value = solve(game.position, scores=game.scores).value
    for words in [path], ["--batch", path], [game.view(), "--scores", "0 0"]:
        assert cli("solve", *words, "--json").objects[0]["value"] == value


@pytest.mark.parametrize("command", [["hint"], ["moves"], ["solve"], ["apply"], ["solve", "--batch"]])
@pytest.mark.parametrize(
    ("seats", "is_shown"), [(["expert", "human"], True), (["human", "expert"], False), (["human", "human"], False)]
)
def test_a_live_hand_is_shown_only_if_it_is_the_only_persons(cli, tmp_path, command, seats, is_shown):
    game, path = saved(tmp_path, plays=45, seats=seats)
    status, out, err = cli(*command, path)
    assert status == (0 if is_shown else 2)
    assert any(str(card) in out + err.replace(str(path), "") for card in game.position.hands[1]) == is_shown


def test_hint_takes_the_movers_view_of_a_whole_position(cli):
    position = Position.deal(seed=1)
    assert cli("hint", position, "--limit", 1) == cli("hint", position.view(0), "--limit", 1)


@pytest.mark.parametrize(("scores", "same_as"), [("9 3", "sweeps")])
def test_scores_can_end_the_sweeps(cli, tmp_path, scores, same_as):
    def results(*command):
        for rules in "sweeps-until=10", same_as:
            outcome = cli(*command, "--scores", scores, stdin=ENDING + rules)
            assert outcome.status == 0
            yield outcome.out.partition("Searched")[0]

    for command in ["solve", "-", "--why", "4D trails"], ["solve", "-"], ["solve", "--batch", "-"], ["hint", "-"]:
        first, second = results(*command)
        assert first == second
    path = tmp_path / "game.json"
    cli("play", "--from", ENDING + "sweeps-until=10", "--scores", scores, "--save", path, stdin="8C takes 8D\n")
    game = Game.load(path)
    assert (game.rules, game.position.sweeps[0]) == (Rules("sweeps-until=10"), same_as == "sweeps")


def test_no_seed_that_is_picked_loses_digits_in_a_double(cli):
    printed = [cli(command, "--json").out for command in ["deal"] * 10 + ["puzzle"]]
    seeds = [*(json.loads(text)["seed"] for text in printed), Game().seed]
    seeds += [int(repr(player("random")).partition("seed=")[2].rstrip(")")) for _ in range(10)]
    assert len(set(seeds)) == len(seeds)
    assert max(seeds) < 2**53


@pytest.mark.parametrize("command", [["moves"], ["review"], ["solve", "--batch"], ["play", "--resume"]])
@pytest.mark.parametrize("text", [None, "", "{"])
def test_a_files_name_stays_on_its_line(cli, tmp_path, command, text):
    path = tmp_path / "one\ntwo\r\x1b[2J.txt"
    if text is not None:
        try:
            path.write_text(text)
        except OSError:
            pytest.skip("this file system has no such names")
    _, out, err = cli(*command, path)
    assert err.endswith("\n")
    assert (out + err)[:-1].isprintable()


def test_a_seats_name_stays_on_its_line(cli, tmp_path):
    _, path = saved(tmp_path, plays=1, seats=["one\ntwo", "greedy"])
    assert r"ne\ntwo" in cli("review", path, "--seat", 0, "--time-limit", 0.01).out
