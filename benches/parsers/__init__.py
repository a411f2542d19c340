"""The other parsers: how each is installed under target/, and run."""

import functools
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import MB, WORK, BenchError, Job, Scene, Word, cargo_build, note, output

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Peer:
    name: str
    version: str
    # It gets the start of a larger scene, so that a run takes it a few seconds.
    megabytes: int
    # The oldest Python that it runs on, or None for a crate.
    python: tuple[int, int] | None

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}"

    def job(self, scene: Scene, folder: Path) -> tuple[Job, int]:
        """Returns the job, and how many bytes the file has that is written for it in `folder`."""
        command, file, limit = install(self), folder / f"{self.name}.unity", self.megabytes * MB
        cut = output(sys.executable, HERE / "parse.py", "cut", self.name, limit, scene.path, file)
        size = file.stat().st_size
        # The few blocks before a huge one say nothing about the scene.
        if size < min(limit, scene.size) / 2:
            raise BenchError(f"too few whole blocks in the first {self.megabytes} MB")
        return Job([*command, file], blocks=int(cut)), size


RAPIDYAML = Peer("rapidyaml", "0.15", 50, (3, 10))
PEERS = (
    RAPIDYAML,
    Peer("unity-asset-yaml", "0.2", 20, None),
    Peer("unityflow", "0.11", 5, (3, 12)),
    Peer("unityparser", "4", 1, (3, 10)),
)


@functools.cache
def install(peer: Peer) -> list[Word]:
    """Returns the command that times the peer, but for the name of the file."""
    home = WORK / f"{peer.name}-{peer.version}"
    if peer.python is None:
        binary = home / "release" / f"peer-{peer.name}"
        if not binary.exists():
            note(f"building {peer.title}")
            cargo_build(HERE / peer.name, home, "release", "--locked")
        return [binary]
    python, done = home / "bin/python", home / "installed"
    if not (done.exists() and python.exists()):
        note(f"installing {peer.title}")
        output(interpreter(peer.python), "-m", "venv", "--clear", home)
        output(python, "-m", "pip", "install", "--quiet", f"{peer.name}=={peer.version}.*")
        done.touch()
    return [python, HERE / "parse.py", "time", peer.name]


def interpreter(oldest: tuple[int, int]) -> Path:
    """This Python if it is new enough, else the version asked for from pyenv or the PATH."""
    if sys.version_info >= oldest:
        return Path(sys.executable)
    version = ".".join(map(str, oldest))
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    found = next(pyenv.glob(f"versions/{version}.*/bin/python"), shutil.which(f"python{version}"))
    if not found:
        raise BenchError(f"needs Python {version}, and there is none")
    return Path(found)
