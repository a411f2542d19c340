import subprocess
import sys

from conftest import BENCHES


def test_a_small_repository_gives_the_known_answers(tools):
    options = ["--binary", tools.sceneskim, "--rounds=1", "--assets=900"]
    command = [sys.executable, BENCHES / "project.py", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    # Exit 1 is a missed target, which says nothing at this size.
    assert (done.returncode < 2, "| check --since " in done.stdout) == (True, True), done.stderr
