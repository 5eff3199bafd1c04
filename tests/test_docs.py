"""Runs the examples in README.md and docs/.

A `pycon` block is a doctest. In a `console` block, each `$` line is run by the shell, and the lines after it are what
it prints on both streams. In either, `...` stands for any text, such as a timing. A page's blocks share their names and
a folder, which starts with copies of seeds/ and examples/.

- Only commands that start with `casino`, `python`, `echo`, `printf` or `cat` are run.
- `$ cat FILE`, where there is no such file yet, makes it from the lines shown.
- `<!-- not run -->` on the line before a block skips it.
- `<!-- output varies -->` there runs a `console` block, and checks only that its commands succeed.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^(?:<!-- (not run|output varies) -->\n+)?```(pycon|console)\n(.*?)^```$", re.M | re.S)
RUNNABLE = re.compile(r"(casino|python|echo|printf|cat)\b")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = [
    page for page in [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))] if BLOCK.search(page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_on_a_page(page, tmp_path, monkeypatch):
    for folder in [*ROOT.glob("seeds"), *ROOT.glob("examples")]:
        shutil.copytree(folder, tmp_path / folder.name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    text, names = page.read_text("utf-8"), {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        mark, language, body = block.groups()
        if mark == "not run":
            continue
        if language == "pycon":
            run_python(body, names, page, line=text.count("\n", 0, block.start(3)))
        else:
            run_shell(body, check_output=mark is None)


def run_python(body, names, page, line):
    test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), line)
    report = []
    results = doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(test, out=report.append, clear_globs=False)
    assert results.attempted, f"the block at line {line} has no >>> example"
    assert not results.failed, "".join(report)
    names.update(test.globs)


def run_shell(body, check_output):
    python = shlex.quote(sys.executable)
    functions = f'python() {{ {python} "$@"; }}; casino() {{ python -m casino "$@"; }}; '
    for example in re.split(r"^\$ ", body.replace("\\\n", ""), flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        shown_file = re.fullmatch(r"cat (\S+)", command)
        if shown_file and not Path(shown_file[1]).exists():
            Path(shown_file[1]).write_text(expected, "utf-8")
        elif RUNNABLE.match(command) and os.name == "posix":
            done = subprocess.run(
                functions + command,
                shell=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            report = f"$ {command}\n{done.stdout}"
            assert (done.returncode != 0) == bool(re.search(r'^error: |"error":', expected, re.M)), report
            assert not check_output or doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), report


def test_every_dotted_name_in_the_docs_exists_after_a_bare_import():
    texts = [page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]]
    names = {name for text in texts for name in re.findall(r"(?<![\w/.-])casino(?:\.\w+)+", text)}
    assert {"casino.puzzle", "casino.players.LEVELS"} <= names
    # Each name is tried on a package that no other name has loaded anything into.
    code = """if True:
        import sys, casino
        bare = dict(vars(casino))
        for name in sys.argv[1:]:
            for added in vars(casino).keys() - bare:
                delattr(casino, added)
            eval(name)
    """
    done = subprocess.run([sys.executable, "-c", code, *sorted(names)], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
