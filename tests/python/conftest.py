"""These tests run against the installed package: `pip install '.[test]'`, then `pytest`."""

import faulthandler
import shutil
from pathlib import Path

import pytest
from support import SAMPLE, commit, game_object, write_yaml


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "error::sceneskim.DamageWarning")


@pytest.fixture(autouse=True)
def no_hang():
    """A deadlock that holds the GIL would stop any watchdog written in Python."""
    faulthandler.dump_traceback_later(300, exit=True)
    yield
    faulthandler.cancel_dump_traceback_later()


@pytest.fixture
def project(tmp_path):
    """A copy of the sample project."""
    return Path(shutil.copytree(SAMPLE, tmp_path / "game"))


@pytest.fixture
def repository(project):
    """The same, committed to git."""
    commit(project)
    return project


@pytest.fixture(scope="session")
def crowd(tmp_path_factory):
    """The sample project, with a scene of many chunks, 40 smaller ones and one that fails."""
    project = Path(shutil.copytree(SAMPLE, tmp_path_factory.mktemp("crowd") / "game"))
    rocks = [game_object(10 * n, f"Rock {n}") for n in range(1, 20_001)]
    write_yaml(project / "Assets/Big.unity", rocks)
    for n in range(40):
        write_yaml(project / f"Assets/Level {n}.unity", rocks[: 500 + n])
    (project / "Assets/Empty.prefab").touch()
    return project
