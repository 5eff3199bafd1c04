"""Writing a file beside other programs. test_saved_games.py has what a failed save leaves."""

import os
import time
from pathlib import Path

import pytest
from casino.files.atomic import write_atomically


@pytest.fixture
def in_use(monkeypatch):
    """Makes so many renames fail as they do on Windows while something has the file open."""

    def refuse(times):
        refusals, replace = iter(range(times)), os.replace

        def refusing(source, target):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            replace(source, target)

        monkeypatch.setattr(os, "replace", refusing)
        monkeypatch.setattr(time, "sleep", lambda seconds: None)

    return refuse


def test_a_save_waits_for_a_reader_to_let_go(tmp_path, in_use):
    in_use(10)
    write_atomically(tmp_path / "game.json", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]


def test_a_file_that_stays_in_use_is_reported_and_kept(tmp_path, in_use):
    (tmp_path / "game.json").write_text("old")
    in_use(1000)
    with pytest.raises(PermissionError, match=r"game\.json"):
        write_atomically(tmp_path / "game.json", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_new_file_takes_no_name_that_is_taken(tmp_path):
    write_atomically(tmp_path / "game.json", "first", replace=False)
    with pytest.raises(FileExistsError):
        write_atomically(tmp_path / "game.json", "second", replace=False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["first"]


def test_a_folder_is_listed_once_however_many_saves(tmp_path, monkeypatch):
    listed = []
    monkeypatch.setattr(Path, "glob", lambda folder, pattern: listed.append(folder) or [])
    for number in range(3):
        write_atomically(tmp_path / f"{number}.json", "")
    assert len(listed) == 1
