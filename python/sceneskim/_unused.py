"""`unused` and `why`. Each gives the dicts that its command prints as ndjson."""

from __future__ import annotations

from typing import Any

from . import _native
from ._loading import loader_for
from ._paths import StrPath, StrPaths, listed


def unused(
    paths: StrPaths | None = None,
    *,
    config: _native.Config | None = None,
    rev: str | None = None,
    project: StrPath | None = None,
) -> list[dict[str, Any]]:
    """The assets that nothing in a build or the project's settings reaches, with their sizes.

    Without `paths` it lists those in `Assets` of `project`, or of the working directory's project.
    What it could not see gives a `DamageWarning`.
    """
    named = [] if paths is None else listed(paths)
    return _native.unused(loader_for(named, project, rev), named, config or _native.Config())


def why(
    asset: StrPath,
    *,
    config: _native.Config | None = None,
    rev: str | None = None,
    project: StrPath | None = None,
) -> list[dict[str, Any]]:
    """One chain of files from a root to `asset`. It is empty if the asset is unused."""
    return _native.why(loader_for([asset], project, rev), asset, config or _native.Config())
