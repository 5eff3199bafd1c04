"""Runs each program in examples/ as a user would."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
PRINTS = {
    "endgame_table.py": r"5,000 endgames, .* capture in \d\d%.*The hardest took [\d,]+ nodes",
    "masked_policy.py": r"Untrained, against random: [+-][01]\.\d.*Trained, against random: \+[2-9]",
    "monte_carlo_bot.py": r"Against greedy: \+\d\.\d points a round \(\+",
    "list_moves.py": r"8C takes 2C 6S 8D\n.*there are 11,034,492,464 moves",
    "masked_episodes.py": r"Over 20 episodes, random steps end with a mean lead of -\d",
    "own_bot.py": r"Against random: \+\d.*Against counter: -\d",
    "solve_endgame.py": r"can force a final lead of [+-]\d+.*(  seat [01]: [^\n]+\n){8}\nFinal score: \d+ to \d+",
}


# maskable_ppo.py needs PyTorch, and trains for ten minutes.
@pytest.mark.parametrize(
    "program", sorted({*EXAMPLES.glob("*.py")} - {EXAMPLES / "maskable_ppo.py"}), ids=lambda program: program.name
)
def test_an_example(program, tmp_path):
    done = subprocess.run([sys.executable, program], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(PRINTS[program.name], done.stdout, re.S), done.stdout
