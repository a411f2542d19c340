import subprocess
import sys

from conftest import BENCHES


def test_the_engine_alone_builds_and_gives_the_right_answer(tools):
    options = ["--profile=dev", "--megabytes=1", "--rounds=1", "--scenes-binary", tools.scenes]
    command = [sys.executable, BENCHES / "engine.py", "prefabs", "--expand", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "| prefabs " in done.stdout
    version = subprocess.run([tools.sceneskim, "--version"], capture_output=True, check=True)
    assert version.stdout.startswith(b"sceneskim "), "the command was replaced"
