"""Every public name explains itself in `help()`, in the words that an editor shows, and its examples run."""

import ast
import doctest
import inspect
from pathlib import Path

import casino
import pytest
from casino import reference

WITH_EXAMPLES = ["Position", "View", "Game", "Batch", "Record", "legal_moves", "solve", "perft", "advise", "arena"]
DESCRIPTORS = (inspect.isroutine, inspect.isgetsetdescriptor, lambda member: isinstance(member, property))


def public_names():
    for module in [casino, reference]:
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}", value
            bases = value.__mro__ if inspect.isclass(value) else ()
            for base in (base for base in bases if base.__module__.startswith("casino")):
                for key, member in vars(base).items():
                    # The core's read-only fields are member descriptors, but so are slots, which take no docstring.
                    is_field = inspect.ismemberdescriptor(member) and not hasattr(base, "__slots__")
                    if not key.startswith("_") and (is_field or any(test(member) for test in DESCRIPTORS)):
                        yield f"{module.__name__}.{name}.{key}", getattr(base, key)


def stub_docstrings():
    stub = ast.parse(Path(casino.__file__).with_name("_core.pyi").read_text("utf-8"))
    for node in stub.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield node.name, ast.get_docstring(node)
            for member in node.body:
                if isinstance(member, ast.FunctionDef):
                    yield f"{node.name}.{member.name}", ast.get_docstring(member)


PUBLIC = dict(public_names())
EXAMPLES = {name: value for name, value in PUBLIC.items() if ">>>" in (value.__doc__ or "")}


def test_every_public_name_has_a_docstring():
    # A dataclass without one is given its signature.
    missing = [name for name, value in PUBLIC.items() if not value.__doc__]
    generated = [name for name, value in PUBLIC.items() if (value.__doc__ or "").startswith(f"{name.split('.')[-1]}(")]
    assert missing + generated == []


def test_help_shows_what_the_stub_says():
    stub, compared = dict(stub_docstrings()), 0
    for name, value in PUBLIC.items():
        own = name.removeprefix("casino.")
        if own in stub and getattr(casino, own.partition(".")[0]) is getattr(casino._core, own.partition(".")[0]):
            assert value.__doc__ == stub[own], name
            compared += 1
    assert compared > 100


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_main_names_have_an_example(name):
    assert f"casino.{name}" in EXAMPLES


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(EXAMPLES[name].__doc__, {"casino": casino}, name, None, None)
    report = []
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False).run(test, out=report.append)
    assert not results.failed, "".join(report)
