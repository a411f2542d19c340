"""`sceneskim export`, in this process."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from . import _native
from ._loading import loader_for
from ._paths import StrPath, StrPaths, listed
from ._query import Tests, strings


@dataclass(frozen=True)
class Fault:
    """A file that is damaged, or that `failed` so that nothing of it was exported."""

    path: Path
    failed: bool
    reason: str


@dataclass(frozen=True)
class Summary:
    """How many files an export took, their size together, and the faulty ones among them."""

    files: int
    bytes: int
    faults: list[Fault]


def export(
    paths: StrPaths,
    out: StrPath,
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
) -> Summary:
    """Exports files, folders and globs, and replaces any earlier export in `out`.

    `fields` adds a table of the effective values that patterns such as `Light.m_Shadows` name,
    `assets` the tables `assets` and `edges`, and `meshes` the vertices and triangles. `rev` is a
    git revision to read in place of the working tree.

    A file that cannot be read raises nothing, but shows in `Summary.faults`.
    """
    named = listed(paths)
    loader = loader_for(named, project, rev, max_objects, expand=expand, details=details)
    job = _native.Export(loader, format, strings(fields), assets, meshes)
    files, size, faults = job.run(named, out)
    return Summary(files, size, [Fault(*fault) for fault in faults])
