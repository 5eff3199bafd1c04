"""Prints each benchmark's extra information, which pytest-benchmark would otherwise keep for its JSON."""

import pytest

_figures = {}


@pytest.fixture(autouse=True)
def _note_the_figures(request, benchmark):
    yield
    if benchmark.extra_info:
        _figures[request.node.nodeid] = benchmark.extra_info


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("extra information")
    for name, figures in _figures.items():
        terminalreporter.line(f"{name}: " + ", ".join(f"{key} {_shown(value)}" for key, value in figures.items()))


def _shown(value):
    return value if isinstance(value, str) else f"{value:.4g}"
