"""Positions to and from text and pickles. Each time is for the whole of typical.txt."""

import pickle

import casino
import pytest

import seeds

TEXTS = seeds.bench("typical")
POSITIONS = [casino.Position(text) for text in TEXTS]
WAYS = {
    "to text": (str, POSITIONS, TEXTS),
    "from text": (casino.Position, TEXTS, POSITIONS),
    "through pickle": (lambda position: pickle.loads(pickle.dumps(position)), POSITIONS, POSITIONS),
}


@pytest.mark.parametrize("way", WAYS)
def test_convert(benchmark, way):
    benchmark.group = "convert: typical"
    convert, given, expected = WAYS[way]
    assert benchmark(lambda: list(map(convert, given))) == expected
    benchmark.extra_info["ns_a_position"] = benchmark.stats["min"] / len(given) * 1e9
