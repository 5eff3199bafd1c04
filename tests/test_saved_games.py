import errno
import json
import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from casino import Game, Rules, SavedGameError
from casino.game import savefile

# Written by the first release. It must never be edited: every release has to read it.
VERSION_1 = Path(__file__).parent / "data" / "saved-game-v1.json"
TEXT = VERSION_1.read_text()
# The same holds for this one.
VERSION_2 = VERSION_1.with_name("saved-game-v2.json")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def edited(**fields):
    return json.dumps(json.loads(TEXT) | fields)


def with_moves(change):
    first, second = json.loads(TEXT)["rounds"]
    return edited(rounds=[first | {"moves": change(first["moves"])}, second])


def test_version_1_is_read():
    game = Game.load(VERSION_1)
    assert (game.seed, game.seats, game.scores, str(game.rules)) == (7, ("human", "counter"), (5, 11), "sweeps")
    assert [len(each.moves) for each in game.rounds] == [48, 10]
    assert str(game.position).startswith("hands: 6D 7S KC / 3H 7H JS; table: 10S QH; turn: 1; stock: 2S AS")


def test_version_2_is_read():
    game = Game.load(VERSION_2)
    assert (game.seed, game.seats, game.rules) == (7, ("counter", "human"), Rules("finnish sweeps-until=10"))
    assert (game.start.pot, game.rounds[0].scores) == ((1, 0), (9, 7))
    assert (game.scores, game.position.pot, "sweeps" in game.position.rules.words) == ((12, 11), (0, 2), False)
    assert [len(each.moves) for each in game.rounds] == [4, 3]


def test_a_game_is_written_in_version_2(path):
    Game.load(VERSION_2).save(path)
    assert path.read_text() == VERSION_2.read_text()
    Game.load(VERSION_1).save(path)
    assert json.loads(path.read_text()) == json.loads(edited(version=2, start=None, scores=None))


def test_names_are_saved_beside_the_seats(path):
    Game(seats=["human", "greedy"], names=["Zoë", None]).save(path)
    assert (Game.load(path).seats, Game.load(path).names) == (("human", "greedy"), ("Zoë", None))


def test_a_game_survives_saving_at_any_point(path):
    game = Game(players=4, rules="partners royal target=12", seed=2**64 - 1)
    while not game.is_over:
        for _ in range(16):
            game.play(max(game.position.legal_moves()))
        game.save(str(path))
        loaded = Game.load(str(path))
        assert (loaded.rounds, loaded.scores, loaded.winner) == (game.rounds, game.scores, game.winner)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        f"\n\n{TEXT}\n\n".encode(),
        TEXT.replace("  ", "\N{NO-BREAK SPACE} ").encode(),
        json.dumps(json.loads(TEXT), sort_keys=True).encode(),
        TEXT.replace("9C takes 2H 7S", "9♣ take 7, 2").encode(),
        edited(note={"from": "a later release"}).encode(),
    ],
    ids=["crlf", "bom", "utf-16", "blank lines", "nbsp", "one line", "typed move", "unknown field"],
)
def test_a_file_saved_again_by_an_editor_opens(path, data):
    path.write_bytes(data)
    assert Game.load(path).rounds == Game.load(VERSION_1).rounds


DAMAGED = {
    "it is empty": " \n",
    "not a saved game of Casino, which is": "hands: 4D / 2S",
    "not a saved game of Casino, which has": "[1, 2]",
    "damaged at line 5, column 3": TEXT.replace('"players": 2,', '"players": 2'),
    "version 3, which needs a newer release": edited(version=3, rounds="of a new kind"),
    "no format version 0": edited(version=0),
    '"version" must be a whole number, not true': edited(version=True),
    '"seed" is missing': TEXT.replace('"seed"', '"sead"'),
    'round 2: "deal" is missing': edited(rounds=[{"deal": "", "moves": []}, {"moves": []}]),
    'item 1 of "rounds" must be an object, not []': edited(rounds=[[]]),
    '"seats" must be a list, not "human"': edited(seats="human"),
    '"guests" must be seats of people': edited(guests=[1]),
    "seed must be from 0": edited(seed=-1),
    "a number of 5,000 digits": TEXT.replace('"seed": 7', f'"seed": {"7" * 5000}'),
    "players must be from 2 to 4": edited(players=9),
    "'sweep": edited(rules="sweepz"),
    "each of the 2 players": edited(seats=["human"]),
    '"rounds" is empty': edited(rounds=[]),
    "round 1, the deal: it is not what the game's seed": edited(seed=8),
    "round 2, the deal: ": TEXT.replace("AD 3D 7C 10D /", "AD 3D 7C 7C /"),
    'round 1, move 2 ("9C takes 3D"): 3D cannot be split': TEXT.replace("9C takes 2H 7S", "9C takes 3D"),
    'round 1, move 1 ("\\u001b[2J\\ud800")': with_moves(lambda _: ["\x1b[2J\ud800"]),
    'round 1: item 1 of "moves" must be text, not null': with_moves(lambda _: [None]),
    "it has a round 2, but round 1 is not finished": with_moves(lambda moves: moves[:-1]),
    'round 1, move 49 ("2D trails"): the round is over': with_moves(lambda moves: [*moves, "2D trails"]),
    "it has a round 2, but the game is over": TEXT.replace("sweeps", "sweeps target=3"),
    'it is not the "start" position': edited(version=2, start="hands: 4D / 2S; rules: sweeps"),
    'item 2 of "scores" must be a whole number, not 1.5': edited(version=2, scores=[1, 1.5]),
    "2 sides": edited(version=2, scores=[1]),
    "nested deeper than the limit": "[" * 100_000,
    "limit of 16 levels": edited(note=json.loads("[" * 16 + "]" * 16)),
    "the limit is 16,000,000 characters": TEXT + " " * savefile.MAX_CHARACTERS,
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_a_damaged_file_is_refused_with_its_cause(path, cause):
    path.write_text(DAMAGED[cause])
    with pytest.raises(SavedGameError, match=re.escape(cause)) as refusal:
        Game.load(path)
    assert str(path) in str(refusal.value)
    assert str(refusal.value).isprintable()


def test_a_file_cut_anywhere_is_called_truncated():
    for length in range(1, len(TEXT.rstrip())):
        with pytest.raises(SavedGameError, match="truncated"):
            savefile.decode(TEXT[:length])


def test_a_game_too_long_to_read_back_is_not_written(path, monkeypatch):
    monkeypatch.setattr(savefile, "MAX_CHARACTERS", 100)
    with pytest.raises(SavedGameError, match="too long to save"):
        Game(seed=1).save(path)
    assert not path.exists()


def test_a_full_disk_leaves_the_earlier_save_whole(path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text(TEXT)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"No space left.*game\.json"):
        Game(seed=1).save(path)
    assert path.read_text() == TEXT
    assert list(path.parent.iterdir()) == [path]


def test_a_save_clears_away_the_drafts_of_killed_saves(path):
    abandoned, being_written, other = map(path.with_name, (".casino-0a.tmp", ".casino-0b.tmp", "notes.tmp"))
    for file in abandoned, being_written, other:
        file.touch()
    for file in abandoned, other:
        os.utime(file, (time.time() - 3600,) * 2)
    Game(seed=1).save(path)
    assert set(path.parent.iterdir()) == {path, being_written, other}


@pytest.mark.parametrize(
    ("failure", "calls"), [(None, ["full"] * 2), (errno.ENOTSUP, ["full", "fsync"] * 2), (errno.EIO, ["full"])]
)
def test_on_macos_a_save_flushes_the_drives_cache(path, monkeypatch, failure, calls):
    fcntl, made = pytest.importorskip("fcntl"), []

    def control(_, command):
        made.append({51: "full"}[command])
        if failure:
            raise OSError(failure, os.strerror(failure))

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: made.append("fsync"))
    with suppress(OSError):
        Game(seed=1).save(path)
    assert (made, path.exists()) == (calls, failure != errno.EIO)


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and pipes")
def test_saving_keeps_links_and_permissions_and_replaces_only_files(path):
    path.touch(0o600)
    link, pipe = path.with_name("link"), path.with_name("pipe")
    link.symlink_to(path)
    Game(seed=1).save(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777, Game.load(path).seed) == (True, 0o600, 1)
    os.mkfifo(pipe)
    with pytest.raises(OSError, match="Not an ordinary file"):
        Game(seed=1).save(pipe)
