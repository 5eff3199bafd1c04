"""Loads the data under seeds/, which seeds/README.md describes."""

import json
from pathlib import Path

SEEDS = Path(__file__).resolve().parent.parent / "seeds"


def cases(*names):
    """The cases of the named files, as dicts: `cases("moves", "house-moves")`."""
    return [json.loads(line) for name in names for line in _lines(SEEDS / "cases" / f"{name}.jsonl")]


def bench(name):
    """The positions of one benchmark set, as text: `bench("typical")`."""
    return _lines(SEEDS / "bench" / f"{name}.txt")


def _lines(path):
    return path.read_text(encoding="utf-8").splitlines()
