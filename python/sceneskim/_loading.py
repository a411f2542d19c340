"""The loader behind a function's `project`, `rev` and `max_objects`."""

from __future__ import annotations

from collections.abc import Sequence

from ._native import Loader
from ._paths import StrPath


def loader_for(
    paths: Sequence[StrPath],
    project: StrPath | None,
    rev: str | None,
    max_objects: int | None = None,
    *,
    expand: bool = False,
    details: bool = False,
) -> Loader:
    """The repository is that of the project, of the first path, or of the working directory."""
    loader = Loader(expand=expand, details=details, project=project, max_objects=max_objects)
    return loader if rev is None else loader.revision(project or next(iter(paths), "."), rev)
