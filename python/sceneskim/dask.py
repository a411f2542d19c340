"""The export, spread over a Dask cluster whose machines share their storage."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from . import _native
from ._export import Fault, Summary
from ._loading import loader_for
from ._paths import StrPath, StrPaths, listed
from ._query import Tests, strings

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["export"]


@dataclass(frozen=True)
class _Settings:
    expand: bool
    details: bool
    project: Path | None
    max_objects: int | None
    format: str
    fields: list[str]
    assets: bool
    meshes: bool

    def export(self, repository: StrPath, rev: str | None) -> _native.Export:
        loader = loader_for(
            [repository],
            self.project,
            rev,
            self.max_objects,
            expand=self.expand,
            details=self.details,
        )
        return _native.Export(loader, self.format, self.fields, self.assets, self.meshes)


# On a worker: each run's export by its stage, so that all its shards share one scan of the project.
_exports: dict[Path, _native.Export] = {}


def export(
    paths: StrPaths,
    out: StrPath,
    client: Client,
    *,
    format: Literal["parquet", "json"] = "parquet",
    expand: bool = False,
    details: bool = False,
    fields: Tests = (),
    assets: bool = False,
    meshes: bool = False,
    rev: str | None = None,
    project: StrPath | None = None,
    max_objects: int | None = None,
    shard_bytes: int | None = None,
    retries: int = 2,
) -> Summary:
    """Does what `sceneskim.export` does, on the workers of `client`.

    They must see the files and `out` at the same paths as this process. Each task takes files of
    about `shard_bytes` together. One that raises is tried `retries` more times.
    """
    folder = None if project is None else Path(project).absolute()
    named, patterns = listed(paths), strings(fields)
    settings = _Settings(expand, details, folder, max_objects, format, patterns, assets, meshes)
    job = settings.export(next(iter(named), "."), rev)
    with closing(job.start(named, out, shard_bytes)) as run:
        shards = run.shards()
        sizes = [sum(size for _, size, _, _ in items) for _, _, items, _ in shards]
        tasks = [
            client.submit(
                _Task(shard, run.stage, settings, run.revision(), _native.VERSION),
                key=f"sceneskim-export-{run.stage.name}-{number}",
                retries=retries,
                # The largest start first, or the run would end with one worker busy.
                priority=size if shard[3] is None else sum(sizes),
            )
            for number, (shard, size) in enumerate(zip(shards, sizes))
        ]
        try:
            faults = client.gather(tasks)
            run.publish()
        finally:
            if client.status == "running":
                client.cancel(tasks)
                client.run(_forget, run.stage, on_error="ignore")
    files = sum(len(items) for _, _, items, _ in shards)
    return Summary(files, sum(sizes), [Fault(*fault) for found in faults for fault in found])


@dataclass(frozen=True)
class _Task:
    """One object, since Dask would search the lists of plain arguments for its own keys."""

    shard: _native._Shard
    stage: Path
    settings: _Settings
    revision: tuple[Path, str] | None
    version: str

    def __call__(self) -> list[_native._Fault]:
        if self.version != _native.VERSION:
            raise RuntimeError(
                f"a worker has sceneskim {_native.VERSION}; install {self.version}, as on the client"
            )
        job = _exports.get(self.stage)
        if job is None:
            made = self.settings.export(*(self.revision or (".", None)))
            job = _exports.setdefault(self.stage, made)
        return job.write_shard(self.shard, self.stage)


def _forget(stage: Path) -> None:
    _exports.pop(stage, None)
