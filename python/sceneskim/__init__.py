"""Reads Unity scenes and prefabs as Unity does, at close to the speed of reading the bytes."""

from __future__ import annotations

from . import dask, geometry
from ._calls import calls
from ._editing import Merged, merge, retarget
from ._editing import set as set  # Not in `__all__`, where it would hide the built-in one.
from ._export import Fault, Summary, export
from ._loading import loader_for as _loader_for
from ._native import VERSION as _VERSION
from ._native import (
    Component,
    Config,
    DamageWarning,
    Error,
    Loader,
    Node,
    Nodes,
    Project,
    Scene,
    blocks,
)
from ._paths import StrPath
from ._questions import check, diff, find, verify
from ._refs import needs, refs, stats
from ._review import review
from ._unused import unused, why

__version__: str = _VERSION
__all__ = [
    "Component",
    "Config",
    "DamageWarning",
    "Error",
    "Fault",
    "Loader",
    "Merged",
    "Node",
    "Nodes",
    "Project",
    "Scene",
    "Summary",
    "blocks",
    "calls",
    "check",
    "dask",
    "diff",
    "export",
    "find",
    "geometry",
    "load",
    "merge",
    "needs",
    "refs",
    "retarget",
    "review",
    "stats",
    "unused",
    "verify",
    "why",
]


def load(
    path: StrPath,
    *,
    expand: bool = False,
    details: bool = False,
    rev: str | None = None,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> Scene:
    """Loads one scene or prefab. For many, a `Loader` reads their prefabs only once.

    `expand` replaces instances by their objects, and `details` adds layers, tags and transforms.
    `rev` is a git revision to read in place of the working tree.
    """
    return _loader_for([path], project, rev, max_objects, expand=expand, details=details).load(path)
