"""`calls`, which gives the dicts that its command prints as ndjson."""

from __future__ import annotations

from typing import Any

from . import _native
from ._loading import loader_for
from ._paths import StrPath, StrPaths, listed


def calls(
    paths: StrPaths | None = None,
    *,
    method: str | None = None,
    rev: str | None = None,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> list[dict[str, Any]]:
    """The methods that saved data calls: UnityEvents after overrides, and animation events.

    Without `paths` it searches `project`, or else the project of the working directory. `method`
    is a name or `Class.Name`, with wildcards. `rev` is a git revision to read in place of the
    working tree. Whatever cannot be read gives a `DamageWarning`.
    """
    named = [] if paths is None else listed(paths)
    return _native.calls(loader_for(named, project, rev, max_objects), named, method)
