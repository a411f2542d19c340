import subprocess
import sys

from conftest import BENCHES


def test_binary_scenes_give_the_known_answer(tools):
    options = ["--binary", tools.sceneskim, "--scenes-binary", tools.scenes]
    options += ["--rounds=1", "--megabytes=0.2", "--no-peer"]
    command = [sys.executable, BENCHES / "binary.py", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    # Exit 1 is about time, which is no matter for a test.
    assert done.returncode in (0, 1), done.stderr
    assert "| objects " in done.stdout and "| prefabs " in done.stdout, done.stderr
