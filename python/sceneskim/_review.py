"""`review`, which gives the document that `sceneskim diff --rev` prints as JSON."""

from __future__ import annotations

from typing import Any

from . import _native
from ._paths import StrPath, StrPaths, listed


def review(
    revisions: str,
    paths: StrPaths = (),
    *,
    upgrades: bool = False,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> dict[str, Any]:
    """The `files` that differ in a range of git revisions, and their `changes`.

    `revisions` is `A..B`, `A...B`, or `A` for the working tree against it. Without `paths`, it
    covers `project`, or else the repository around the working directory. `upgrades` also reports
    what the editor did on saving. A file that cannot be read gives a `DamageWarning`.
    """
    loader = _native.Loader(project=project, max_objects=max_objects)
    return _native.review(loader, revisions, listed(paths), upgrades)
