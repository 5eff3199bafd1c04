"""Fuzzes the reader of saved games with atheris: `python fuzz/saved_game.py SECONDS`.

A file must either be refused with a printable `SavedGameError`, or give a game that survives being saved again.
Inputs that reach new code gather in fuzz/corpus/saved_game/, and one that fails is left in fuzz/artifacts/.
"""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path

try:
    import atheris
except ImportError:
    sys.exit("atheris is missing: run 'pip install atheris'")

with atheris.instrument_imports(include=["casino"]):
    from casino import Game, SavedGameError
    from casino.game import decode, encode

FUZZ = Path(__file__).parent
ODD_VALUES = [None, True, -1, 0, 3, 2**64, 1.5, float("nan"), "", "\ud800", "\x1b[2J", "royal", [], {}, [[]], [{}]]


def check(path, data):
    path.write_bytes(data)
    try:
        game = Game.load(path)
    except SavedGameError as error:
        if not str(error).isprintable():
            raise
        return
    again = decode(encode(game), name="its copy")
    assert (again.rounds, again.scores, again.seats) == (game.rounds, game.scores, game.seats)


def mutate(data, max_size, seed):
    """Half of the time changes one JSON value, because few changes to the bytes get as far as the replay."""
    rng = random.Random(seed)
    try:
        root = [json.loads(data)]
    except (ValueError, RecursionError):
        root = None
    if root is None or rng.random() < 0.5:
        return atheris.Mutate(data, max_size)
    parent, key = root, 0
    while isinstance(child := parent[key], list | dict) and child and (parent is root or rng.random() < 0.8):
        parent, key = child, rng.choice(range(len(child)) if isinstance(child, list) else list(child))
    if isinstance(child, str) and rng.random() < 0.6:
        parent[key] = atheris.Mutate(child.encode(errors="replace"), len(child) + 20).decode(errors="replace")
    elif isinstance(child, list) and rng.random() < 0.6:
        parent[key] = child[: rng.randint(0, len(child))] + child[rng.randint(0, len(child)) :]
    else:
        parent[key] = rng.choice(ODD_VALUES)
    return json.dumps(root[0]).encode()[:max_size]


def first_inputs():
    """Games that are new, part-played and won."""
    for players, rules, plays in (2, "standard", 0), (3, "royal sweeps", 60), (4, "draw partners target=1", 48):
        game = Game(players=players, rules=rules, seed=players, seats=["human"] * players)
        for _ in range(plays):
            game.play(max(game.position.legal_moves()))
        yield encode(game)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int)
    seconds = max(1, parser.parse_args().seconds)  # To libFuzzer, 0 means for ever.
    corpus, artifacts = FUZZ / "corpus" / "saved_game", FUZZ / "artifacts"
    corpus.mkdir(parents=True, exist_ok=True)
    artifacts.mkdir(exist_ok=True)
    for number, text in enumerate(first_inputs()):
        (corpus / f"seed-{number}").write_text(text)
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={artifacts}/saved_game-", "-max_len=8192"]
    options += ["-timeout=10", "-verbosity=0", "-print_funcs=0", "-print_final_stats=1"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.json"
        atheris.Setup([sys.argv[0], str(corpus), *options], lambda data: check(path, data), custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
