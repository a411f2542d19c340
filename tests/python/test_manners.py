"""How the package gets on with the rest of a Python program."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import COMMAND, MAIN, run

import sceneskim

posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes, signals and fork")


def test_errors_are_ordinary_exceptions(tmp_path):
    with pytest.raises(FileNotFoundError) as missing:
        sceneskim.load(tmp_path / "Gone.unity")
    assert missing.value.filename == str(tmp_path / "Gone.unity")

    pointer = tmp_path / "Big.unity"
    pointer.write_text("version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises(sceneskim.Error, match="git lfs pull") as raised:
        sceneskim.load(pointer)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.kind, copy.file) == ("lfs-pointer", pointer)

    with pytest.raises(KeyError, match="no object `Lump`"):
        sceneskim.load(MAIN).at_path("Street/Lump")
    with pytest.raises(ValueError, match="not an ID"):
        sceneskim.load(MAIN).node("Lamp")
    with pytest.raises(ValueError, match="parquet or json"):
        sceneskim.export(MAIN, tmp_path, format="csv")
    with pytest.raises(sceneskim.Error, match="more than 2 objects"):
        sceneskim.load(MAIN, expand=True, max_objects=2)


@posix
def test_other_threads_run_meanwhile(tmp_path):
    """The load can only end if a Python thread feeds the pipe, after it has been opened."""
    os.mkfifo(pipe := tmp_path / "Main.unity")
    threading.Thread(target=pipe.write_bytes, args=[MAIN.read_bytes()]).start()
    assert len(sceneskim.load(pipe).roots) == len(sceneskim.load(MAIN).roots)


def wait_for_shard(out):
    while not list(out.glob(".sceneskim/run-*/attempt-*")):
        time.sleep(0.001)


@posix
def test_ctrl_c_cancels_an_export(crowd, tmp_path):
    def press():
        wait_for_shard(tmp_path)
        signal.raise_signal(signal.SIGINT)

    # Large enough to outlast the signal in an optimised build too.
    for n in range(300):
        (tmp_path / f"Copy {n}.unity").symlink_to(crowd / "Assets/Big.unity")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press).start()
    with pytest.raises(KeyboardInterrupt):
        sceneskim.export(tmp_path.glob("*.unity"), tmp_path)
    signal.signal(signal.SIGINT, before)
    assert not (tmp_path / "files").exists()
    assert sceneskim.export(MAIN, tmp_path).files == 1


@posix
def test_ctrl_c_ends_the_command(tmp_path):
    os.mkfifo(pipe := tmp_path / "Main.unity")
    # A job in the background starts with the signal ignored, and would hand that down.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([COMMAND, "hierarchy", pipe]) as command, pipe.open("wb"):
        signal.signal(signal.SIGINT, before)
        command.send_signal(signal.SIGINT)
        assert command.wait() == -signal.SIGINT


def test_the_command_has_the_version_of_the_package():
    assert run("--version") == f"sceneskim {sceneskim.__version__}\n"
    assert run("hierarchy", "Gone.unity", exit=2) == ""


def test_a_file_that_is_cut_short_raises(crowd, tmp_path):
    file = tmp_path / "Big.unity"
    file.write_bytes((crowd / "Assets/Big.unity").read_bytes())
    scene, blocks = sceneskim.load(file), sceneskim.blocks(file)
    next(blocks)
    os.truncate(file, 100)
    assert scene.roots[-1].name == "Rock 20000"
    for read in [scene.roots[-1].fields, lambda: list(blocks)]:
        with pytest.raises(sceneskim.Error) as raised:
            read()
        assert raised.value.kind == "changed"


def count_roots(file):
    return len(sceneskim.load(file).roots)


def test_a_paused_iterator_holds_up_nothing(crowd):
    blocks = sceneskim.blocks(crowd / "Assets/Big.unity")
    assert next(blocks)["id"] == "10"
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(count_roots, [crowd / "Assets/Big.unity"] * 2)) == [20_000] * 2
    assert sum(1 for _ in blocks) == 39_999


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_has_threads_of_its_own(crowd):
    assert count_roots(crowd / "Assets/Big.unity") == 20_000
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(count_roots, [crowd / "Assets/Big.unity"]) == 20_000
