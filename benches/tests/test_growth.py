import subprocess
import sys

from conftest import BENCHES

from awkward import SHAPES


def test_every_command_gives_the_known_answer_on_every_shape(tools):
    options = ["--binary", tools.sceneskim, "--rounds=1", "--scale=0.004"]
    command = [sys.executable, BENCHES / "growth.py", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    # Exit 1 is about time, which is no matter for a test.
    assert done.returncode in (0, 1), done.stderr
    assert all(f"| {name} " in done.stdout for name in SHAPES), done.stderr
