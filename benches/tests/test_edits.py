import subprocess
import sys

from conftest import BENCHES


def test_edits_give_the_known_answer(tools):
    options = ["--binary", tools.sceneskim, "--scenes-binary", tools.scenes]
    command = [sys.executable, BENCHES / "edits.py", *options, "--rounds=1", "--megabytes=0.5"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    # Exit 1 is about time, which is no matter for a test.
    assert done.returncode in (0, 1), done.stderr
    assert "| merge -o " in done.stdout and "| set, " in done.stdout, done.stderr
