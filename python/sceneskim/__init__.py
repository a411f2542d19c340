"""Reads Unity scenes and prefabs as Unity does, at close to the speed of reading the bytes."""

from __future__ import annotations

from . import dask, geometry
from ._export import Fault, Summary, export
from ._native import VERSION as _VERSION
from ._native import Component, DamageWarning, Error, Loader, Node, Nodes, Scene, blocks
from ._paths import StrPath
from ._questions import check, diff, find, verify

__version__: str = _VERSION
__all__ = [
    "Component",
    "DamageWarning",
    "Error",
    "Fault",
    "Loader",
    "Node",
    "Nodes",
    "Scene",
    "Summary",
    "blocks",
    "check",
    "dask",
    "diff",
    "export",
    "find",
    "geometry",
    "load",
    "verify",
]


def load(
    path: StrPath,
    *,
    expand: bool = False,
    details: bool = False,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> Scene:
    """Loads one scene or prefab. For many, a `Loader` reads their prefabs only once.

    `expand` replaces instances by their objects, and `details` adds layers, tags and transforms.
    """
    loader = Loader(expand=expand, details=details, project=project, max_objects=max_objects)
    return loader.load(path)
