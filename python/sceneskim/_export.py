"""`sceneskim export`, in this process."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from . import _native
from ._paths import StrPath, StrPaths, listed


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
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> Summary:
    """Exports files, folders and globs, and replaces any earlier export in `out`.

    A file that cannot be read raises nothing, but shows in `Summary.faults`.
    """
    loader = _native.Loader(
        expand=expand, details=details, project=project, max_objects=max_objects
    )
    files, size, faults = _native.export(loader, listed(paths), out, format)
    return Summary(files, size, [Fault(*fault) for fault in faults])
