"""The package's layers, which pyproject.toml lists."""

import subprocess
import sys
from pathlib import Path


def test_imports_go_down_the_layers_and_make_no_cycle():
    linter = "from importlinter.cli import lint_imports_command; lint_imports_command(['--no-cache'])"
    done = subprocess.run([sys.executable, "-c", linter], cwd=Path(__file__).parent.parent, capture_output=True)
    assert done.returncode == 0, done.stdout.decode(errors="replace")
