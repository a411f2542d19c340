"""The shapes of Cities: Skylines II objects, as the dicts that `sceneskim geometry` prints."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from . import _native
from ._loading import loader_for
from ._paths import StrPath

__all__ = ["derive", "placed", "read", "to_bytes"]


def read(source: StrPath | bytes, *, layout: Literal[64, 72] | None = None) -> list[dict[str, Any]]:
    """The records of a save or of a bare array. An array whose length fits both needs `layout`."""
    return _native.read_geometry(source, layout)


def placed(source: StrPath | bytes) -> list[dict[str, Any]]:
    """The objects placed in a save, with their world bounds."""
    return _native.placed_geometry(source)


def derive(
    path: StrPath, *, rev: str | None = None, project: StrPath | None = None
) -> dict[str, Any]:
    """The record that the meshes of a prefab, FBX or OBJ file give."""
    return _native.derive_geometry(loader_for([path], project, rev), path)


def to_bytes(records: Iterable[Mapping[str, Any]]) -> bytes:
    """An array of 72-byte records. Omitted keys are zero. An error's `line` counts the records."""
    lines = "\n".join(json.dumps(dict(record), allow_nan=False) for record in records)
    return _native.write_geometry(lines.encode())
