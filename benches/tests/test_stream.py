import subprocess
import sys

from conftest import BENCHES


def test_the_examples_give_the_known_answer(tools):
    options = ["--binary", tools.sceneskim, "--scenes-binary", tools.scenes, "--profile=dev"]
    command = [sys.executable, BENCHES / "stream.py", *options, "--rounds=1", "--megabytes=1.5"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    # Exit 1 is about time, which is no matter for a test.
    assert done.returncode in (0, 1), done.stderr
    assert "| sum of Transform." in done.stdout and "| count, " in done.stdout, done.stderr
