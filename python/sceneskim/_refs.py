"""`refs`, `needs` and `stats`. Each gives the JSON that its command prints."""

from __future__ import annotations

from typing import Any

from . import _native
from ._loading import loader_for
from ._paths import StrPath, StrPaths, listed


def refs(
    asset: StrPath,
    paths: StrPaths = (),
    *,
    transitive: bool = False,
    rev: str | None = None,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> list[dict[str, Any]]:
    """The places that use `asset`: a guid, a path, or a file name that only it has.

    It searches `paths`, or the whole project. `transitive` adds the users of the assets that use
    it. A file that is damaged or in no form to be searched gives a `DamageWarning`.
    """
    named = listed(paths)
    loader = loader_for([*named, asset], project, rev, max_objects)
    return _native.refs(loader, asset, named, transitive)


def needs(
    path: StrPath,
    *,
    transitive: bool = False,
    rev: str | None = None,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> list[dict[str, Any]]:
    """The assets that a file refers to, as `refs --from` lists them."""
    return _native.needs(loader_for([path], project, rev, max_objects), path, transitive)


def stats(
    path: StrPath, *, top: int = 10, rev: str | None = None, project: StrPath | None = None
) -> dict[str, Any]:
    """Where the bytes of a file go, with the `top` largest rows in each list."""
    return _native.stats(loader_for([path], project, rev), path, top)
