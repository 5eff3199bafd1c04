"""`casino follow`, `casino record`, and the commands and the review that take a record."""

import json
import subprocess
import sys

import casino
import pytest
from casino import Game, Record

OPENING = ["Ann, Bo", "", "ac 7h 8c qd", "ann", "6c 7d 8s 10s", "8s takes a 7 8", "ad"]
RECORD = """\
seats: Ann / Bo

table: AC 7H 8C QD
Ann holds 6C 7D 8S 10S
Ann: 8S takes AC 7H 8C
Bo: AD trails
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tonight.txt"


@pytest.fixture
def follow(cli, path):
    return lambda *lines, options=(): cli("follow", path, *options, stdin="\n".join(lines))


def played(plays, **options):
    game = Game(seed=5, **options)
    for _ in range(plays):
        game.play(casino.player("greedy").choose(game.view()))
    return game


def test_it_asks_for_what_it_needs_and_writes_every_suit(follow, path):
    status, out, _ = follow(*OPENING)
    assert (status, path.read_text()) == (0, RECORD)
    for prompt in ("Who plays?", "House rules", "Bo deals.", "Whose hand", "Ann holds>", "Ann plays>", "Bo plays>"):
        assert prompt in out
    assert "Table: AD QD" in out
    assert "Hint" not in out


def test_a_bad_line_changes_nothing_and_a_slip_is_undone(follow, path):
    out = follow(*OPENING, "8s trails", "7d takes q", "6c trails", "undo", "hint", "quit", "7d").out
    assert path.read_text() == RECORD
    assert "8S was already played, on line 5." in out
    assert "Taken back: Ann: 6C trails" in out
    assert f"Hint: {casino.advise(Record(RECORD).view())[0].move}" in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_is_resumed_with_its_comments(follow, path, encoding):
    path.write_text(f"# Café night\n{RECORD}".replace("trails", "trails  # Oops"), encoding)
    follow("undo", "2c # Really", "# Tea")
    kept = RECORD.replace("Bo: AD trails", "# Oops\nBo: 2C trails  # Really\n# Tea")
    assert path.read_text("utf-8") == f"# Café night\n{kept}"


def test_a_file_that_is_no_record_is_left_alone(follow, path):
    path.write_text("Dear Bo,\n")
    status, _, err = follow(*OPENING)
    assert (status, path.read_text()) == (2, "Dear Bo,\n")
    assert "line 1" in err


@pytest.mark.parametrize(("players", "rules"), [(2, "standard"), (4, "partners sweeps"), (3, "draw")])
def test_one_who_only_keeps_the_score_gives_no_hand(follow, path, players, rules):
    game = played(48, players=players, rules=rules)
    first = game.rounds[0]
    lines = [" / ".join("ABCD"[:players]), rules, " ".join(map(str, first.deal.loose)), "", *map(str, first.moves)]
    last = follow(*lines, options=["--json"]).objects[-1]
    assert (last["scores"], last["request"]["kind"]) == (list(game.scores), "table")
    assert "holds" not in path.read_text()


def test_under_draw_it_asks_only_for_the_card_that_was_drawn(follow, path):
    out = follow("A / B", "draw", "ac 7h 8c qd", "a", "6c 7d 8s 10s", "6c", "kd").out
    assert "A draws>" in out
    assert path.read_text().endswith("A: 6C trails\nA holds 7D 8S 10S KD\n")


def test_a_kill_loses_no_line_that_was_answered(path):
    words = [sys.executable, "-m", "casino", "follow", path, "--json"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print(*OPENING, sep="\n", file=process.stdin, flush=True)
        while not json.loads(process.stdout.readline())["record"].endswith("AD trails"):
            pass
        process.kill()
    assert path.read_text() == RECORD


def test_the_record_of_a_saved_game_shows_a_live_hand_only_to_its_only_person(cli, tmp_path):
    (game := played(3, seats=["human", "greedy"], names=["Ann", None])).save(path := tmp_path / "game.json")
    assert cli("record", path).out == f"{game.record()}\n"
    assert cli("record", path, "--seat", "ann", "--json").objects == [game.record(seat=0).to_dict()]
    for words in ("record", path, "--seat", 1), ("hint", path), ("moves", path):
        status, out, err = cli(*words)
        assert (status, out, "still hidden" in err) == (2, "", True)


def test_the_commands_take_the_movers_view_at_a_records_end(cli, path):
    game = played(42)
    path.write_text(str(game.record(seat=0)))
    assert cli("moves", path).out.splitlines() == list(map(str, game.view().legal_moves()))
    assert cli("hint", path, "--json").objects[0]["move"] == str(casino.advise(game.view())[0].move)
    assert cli("solve", path, "--json").objects[0]["value"] == casino.solve(game.position, scores=game.scores).value
    assert cli("record", path, "--seat", 1).out == f"{game.record()}\n"
    path.write_text(RECORD)
    assert "hidden" in cli("solve", path).err
    path.write_text(f"{RECORD}KS trails")
    assert f"{path}: line 7: Ann does not hold KS" in cli("hint", path).err


def test_a_records_review_is_its_games():
    game = Game(start=played(36).position, seed=1)
    for _ in range(12):
        game.play(min(game.position.legal_moves()))
    expected = casino.review(game, seat=0, all_moves=True)
    assert casino.review(game.record(), seat=0, all_moves=True) == expected
    assert all(each.hindsight for each in expected)


def test_a_review_counts_the_plays_that_it_leaves_out_and_shows_no_empty_round(cli, path):
    path.write_text(RECORD)
    assert [(each.seat, each.hindsight) for each in casino.review(Record(RECORD), all_moves=True)] == [(0, None)]
    assert "Left out: 1 play whose hand is hidden." in cli("review", path).out
    game = Game(start="hands: 4D / 2S; table: 4H", seed=1)
    for move in ("4D takes 4H", "2S trails"):
        game.play(move)
    for text in str(game.record()), casino.game.encode(game):
        path.write_text(text)
        out = cli("review", path).out
        assert ("Round 1" in out, "Round 2" in out) == (True, False)
