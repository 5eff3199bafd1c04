"""A program exits cleanly, whatever a daemon thread is doing in the core."""

import subprocess
import sys

import pytest

PROGRAM = """
import sys, threading, time, types
import casino

inside = threading.Event()

def linger(*_):
    inside.set()
    while True:
        time.sleep(0.001)

class SlowExit:
    def __del__(self, wait=threading.Event().wait):
        wait(0.1)

sys.modules["slow_exit"] = SlowExit()
threading.Thread(target=lambda: {}, daemon=True).start()
assert inside.wait(60)
"""


@pytest.mark.parametrize(
    "call",
    [
        "casino.gym_env(opponent=types.SimpleNamespace(choose=linger)).reset(options={'seat': 1})",
        "casino.solve(casino.Position.deal(players=4, seed=1, rules='royal spade sweeps'), progress=linger)",
        "casino.Batch(map(linger, [0]))",
        "casino.legal_moves(map(linger, [0]))",
        "casino.Batch.deal([0])[type('Tensor', (), {'__array__': lambda *_, **__: linger()})()]",
    ],
    ids=["opponent", "progress", "rows", "cards", "numpy"],
)
def test_with_the_core_waiting_for_python(call):
    done = subprocess.run([sys.executable, "-c", PROGRAM.format(call)], capture_output=True, timeout=90)
    assert (done.returncode, done.stderr) == (0, b"")
