"""`casino play` from a script, where it keeps its games, and `casino review`."""

import errno
import os

import pytest
from casino import Game, Position, review, solve
from casino.app.controller import Controller
from casino.app.saves import SaveFile


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


def moves_in(path):
    return [str(move) for each in Game.load(path).rounds for move in each.moves]


def test_only_the_first_run_has_an_introduction(cli):
    assert ["In Casino you win" in cli("play").out for _ in range(2)] == [True, False]


def test_bad_input_asks_again(cli, save):
    typed = "99\nnonsense\nKS trails\n8 takes Q\n\x1b[2J\nundo\nhelp\nhint\n♠8 take a 7\nquit\n"
    status, out, _ = cli("play", "--seed", 5, "--save", save, stdin=typed)
    assert status == 0
    for words in "no such move", "a word of a move", "not in the hand", "face card", "no move of yours", "Why:":
        assert words in out
    assert "\x1b" not in out
    assert moves_in(save)[0] == "8S takes AC 7H"


def test_undo_takes_back_the_computers_reply_too(cli, save):
    cli("play", "--seed", 5, "--save", save, stdin="1\n1\nundo\n")
    assert len(moves_in(save)) == 2


def test_a_resumed_game_goes_on_as_if_it_had_not_stopped(cli, save, data_folder):
    options = "--seed", 5, "--seats", "random,human,greedy", "--rules", "sweeps"
    cli("play", *options, "--save", save, stdin="1\n" * 6)
    cli("play", *options, stdin="1\n" * 2)
    cli("play", "--resume", stdin="1\n" * 4)
    [resumed] = data_folder.glob("game-*.json")
    assert resumed.read_text() == save.read_text()


def test_a_game_from_a_position_saves_and_resumes(cli, save):
    start = "hands: AS / 9H 10D; table: 7C 9C QD; turn: 1; pot: spades=2; rules: finnish"
    out = cli("play", "--from", start, "--scores", "3 12", "--save", save, stdin="9H takes 9C\nundo\n").out
    for line in "Rules: finnish.", "Pot: spades +2.", "On the table, QD counts 12.", "In your hand, 10D counts 16.":
        assert line in out
    assert Game.load(save).seats == ("counter", "human")
    assert "continue it with --resume" in cli("play", "--from", save).err
    assert "--from cannot change" in cli("play", "--resume", save, "--from", start).err
    assert "--scores cannot change" in cli("play", "--resume", save, "--scores", "0 0").err
    assert "You win the game, 20 to 3!" in cli("play", "--resume", save, stdin="10D takes 7C 9C\n9H trails\n").out


def test_a_courses_save_gives_the_scores_and_the_persons_seat(cli, save, tmp_path):
    file = tmp_path / "case.txt"
    file.write_text(
        "Round: 2\nComputer:\n Score: 17\n Hand: H5\n Pile: C2\nHuman:\n Score: 14\n Hand: D9\n Pile: C3\n"
        "Table: C9\nDeck:\nNext Player: Computer\n"
    )
    status, out, err = cli("play", "--from", file, "--save", save)
    game = Game.load(save)
    assert (status, game.scores, game.seats) == (0, (17, 14), ("counter", "human"))
    assert "Your hand: 9D" in out
    assert "royal no-own-raise must-pair" in err
    assert "captured last" in err
    cli("play", "--from", file, "--rules", "sweeps", "--scores", "1 2", "--save", other := tmp_path / "other.json")
    assert (Game.load(other).scores, str(Game.load(other).rules)) == ((1, 2), "sweeps")


def test_a_new_game_never_overwrites_an_unfinished_one(cli, save, data_folder):
    cli("play", "--save", save, stdin="1\n")
    before = save.read_bytes()
    status, _, err = cli("play", "--save", save)
    assert (status, save.read_bytes()) == (2, before)
    assert "unfinished game" in err
    cli("play")
    cli("play")
    assert len(list(data_folder.glob("game-*.json"))) == 2


@pytest.mark.parametrize("options", [[], ["--resume"], ["--from", "hands: 4D / 2S"]], ids=["new", "resumed", "from"])
def test_no_game_is_saved_over_a_finished_one(cli, save, options):
    cli("play", "--rules", "target=1", "--seats", "random,greedy", "--save", save)
    cli("play")
    before = save.read_bytes()
    status, _, err = cli("play", *options, "--save", save)
    assert (status, Game.load(save).is_over, save.read_bytes()) == (2, True, before)
    assert "has a finished game" in err


def test_a_window_left_open_writes_only_if_it_is_played_on(cli, data_folder):
    first = Controller(Game(seed=5, seats=["human", "counter"]), SaveFile.create(None))
    first.save()
    cli("play", "--resume", stdin="6C trails\n")
    second = first.file.path
    first.save()
    assert first.file.is_stale
    assert list(data_folder.glob("game-*.json")) == [second]
    first.play("7D trails")
    assert not first.file.is_stale
    assert (moves_in(first.file.path), moves_in(second)[0]) == (["7D trails"], "6C trails")


@pytest.mark.parametrize("command", [["play", "--resume"], ["play", "--save"], ["review"]], ids=" ".join)
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:200], "truncated"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "newer release"),
        (lambda text: text.replace("6C trails", "6C takes QD"), "round 1, move 1"),
    ],
)
def test_a_damaged_save_is_named_and_left_alone(cli, save, command, damage, cause):
    cli("play", "--seed", 5, "--save", save, stdin="6C trails\n")
    save.write_text(damaged := damage(save.read_text()))
    status, _, err = cli(*command, save)
    assert (status, save.read_text()) == (2, damaged)
    assert cause in err


def test_a_full_disk_gives_a_warning_and_play_goes_on(cli, save, monkeypatch):
    cli("play", "--seed", 5, "--save", save, stdin="1\n")
    before = save.read_bytes()

    def fsync(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    status, out, err = cli("play", "--resume", save, stdin="1\n1\n")
    assert (status, save.read_bytes()) == (0, before)
    assert "could not be saved" in err
    assert out.count("Your move:") == 3
    assert "The game is saved" not in out


def test_a_folder_that_cannot_be_made_gives_a_warning(cli, save):
    save.touch()
    status, _, err = cli("play", "--save", save / "inside.json", stdin="1\n")
    assert status == 0
    assert "could not be saved" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--seats", "human,wizard"], "wizard"),
        (["--seats", "human"], "two to four"),
        (["--seats", "human,human", "--players", 3], "3 players"),
        (["--rules", "partners", "--players", 2], "four players"),
        (["--resume"], "no unfinished game"),
        (["--scores", "1 2 3"], "each of the 2 sides"),
        (["--scores", "21 3"], "already won"),
        (["--from", "nowhere.txt"], "no file named"),
        (["--from", "hands: 4D / 2S", "--players", 3], "has 2 players"),
        (["--from", "hands: 4D / 2S", "--seats", "human,random,random"], "has 2 players"),
    ],
)
def test_bad_options_are_named(cli, words, cause):
    status, _, err = cli("play", *words)
    assert status == 2
    assert cause in err


def test_review_judges_by_the_view_and_keeps_hindsight_apart(cli, save):
    cli("play", "--seed", 5, "--rules", "target=1", "--seats", "random,counter", "--save", save)
    plays = list(Game.load(save).rounds[0].plays())
    reviewed = cli("review", save, "--seat", 0, "--all", "--json", "--time-limit", 0.05).objects
    assert [each["move"] for each in reviewed] == [str(move) for _, move in plays[::2]]
    assert sum(each["loss"] for each in reviewed) > 2
    for each, (position, move) in zip(reviewed, plays[::2], strict=True):
        assert position.is_legal(each["best_move"])
        assert each["exact"] == position.is_last_deal
        if position.is_last_deal:
            best = solve(position, all_moves=True)
            assert each["loss"] == each["hindsight"]["loss"] == best.value - best.moves[move]


@pytest.mark.parametrize(
    ("seats", "rules", "plays"),
    [
        (["human", "greedy"], "standard", [*range(1, 10), 11]),
        (["human", "human"], "standard", [*range(1, 9)]),
        (["greedy", "greedy"], "standard", [*range(1, 9)]),
        (None, "standard", [*range(1, 13)]),
        (["human", "greedy"], "draw", [*range(1, 13, 2)]),
    ],
)
def test_review_of_an_unfinished_round_has_no_hidden_hand_and_no_hindsight(cli, save, seats, rules, plays):
    game = Game(start=Position.deal(seed=3, rules=rules).playout("greedy", plays=32, seed=0), seats=seats)
    for _ in range(12):
        game.play(min(game.position.legal_moves()))
    game.save(save)
    reviewed = cli("review", save, "--seat", 0, "--seat", 1, "--all", "--json").objects
    assert [(each["play"], each["hindsight"]) for each in reviewed] == [(play, None) for play in plays]
    assert [each.to_dict() for each in review(game, seat=[0, 1], all_moves=True)] == reviewed


def test_review_in_words(cli, save):
    cli("play", "--seed", 5, "--save", save, stdin="8S trails\n")
    out = cli("review", save, "--time-limit", 0.001).out
    assert "By what the player could see, 1 of 1 move lost points" in out
    assert "better: " in out
    assert "In hindsight" in out
