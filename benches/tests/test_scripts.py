import subprocess
import sys

from conftest import BENCHES


def test_a_small_project_gives_the_known_answers(tools):
    options = ["--binary", tools.sceneskim, "--rounds=1", "--scripts=500"]
    command = [sys.executable, BENCHES / "scripts.py", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "| find --is-a " in done.stdout) == (0, True), done.stderr
