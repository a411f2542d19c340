"""The export on a real cluster: two worker processes on loopback."""

import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster
from support import EXTRA_TABLES, EXTRAS, ROOT, TABLES, commit, tables

import sceneskim


@pytest.fixture(scope="module")
def client():
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    size = {"n_workers": 2, "threads_per_worker": 1, "processes": True}
    cluster = LocalCluster(**loopback, **size, scheduler_kwargs={"dashboard": False})
    with cluster, Client(cluster) as client:
        yield client


def documents(out):
    return {file.relative_to(out): file.read_bytes() for file in out.rglob("*.json")}


def test_relative_paths_and_json(client, project, monkeypatch):
    monkeypatch.chdir(project)
    options = {"format": "json", "expand": True, "project": "."}
    local = sceneskim.export("Assets", "local", **options)
    assert sceneskim.dask.export("Assets", "spread", client, shard_bytes=1, **options) == local
    assert documents(project / "spread") == documents(project / "local") != {}


def test_a_revision_with_a_binary_scene_and_every_table(client, project, tmp_path, monkeypatch):
    shutil.copy(ROOT / "testdata/player/Sample_Data/level0", project / "Assets/Binary.unity")
    local = sceneskim.export(project / "Assets", tmp_path / "local", **EXTRAS)
    commit(project)
    shutil.rmtree(project / "Assets")
    monkeypatch.chdir(project)
    options = {"rev": "HEAD", **EXTRAS}
    assert sceneskim.dask.export("Assets", "../spread", client, shard_bytes=1, **options) == local
    assert sceneskim.export("Assets", "../again", **options) == local
    expected = tables(tmp_path / "local", TABLES + EXTRA_TABLES)
    assert any(row[0] == "Assets/Binary.unity" for row in expected["objects"])
    assert tables(tmp_path / "spread", expected) == tables(tmp_path / "again", expected) == expected


def test_a_run_that_fails_keeps_the_earlier_tables(client, project, tmp_path, monkeypatch):
    sceneskim.export(project, tmp_path / "out")
    earlier = tables(tmp_path / "out")
    with monkeypatch.context() as patch, pytest.raises(RuntimeError, match="install 0.0.0"):
        patch.setattr(sceneskim._native, "VERSION", "0.0.0")
        sceneskim.dask.export(project, tmp_path / "out", client, expand=True)
    assert tables(tmp_path / "out") == earlier
    assert not list(tmp_path.glob("out/.sceneskim/run-*"))


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_worker_loses_and_doubles_nothing(client, crowd, tmp_path):
    out, options = tmp_path / "spread", {"expand": True, "details": True}
    local = sceneskim.export(crowd, tmp_path / "local", **options)
    victim = min(client.run(os.getpid).values())

    def count(folders):
        return len(list(out.glob(f".sceneskim/run-*/{folders}-*")))

    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(sceneskim.dask.export, crowd, out, client, shard_bytes=1, **options)
        # Some shards are done, and each worker is in the middle of another.
        while not (count("shard") and count("attempt") == 2):
            assert not run.done(), run.result()
            time.sleep(0.001)
        os.kill(victim, signal.SIGKILL)
        assert run.result() == local
    assert (local.files, len(local.faults)) == (46, 1)
    assert tables(out) == tables(tmp_path / "local")
