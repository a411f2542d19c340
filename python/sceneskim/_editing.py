"""`merge`, `set` and `retarget`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _native
from ._paths import StrPath, StrPaths, listed
from ._query import Tests, query_of, strings


@dataclass(frozen=True)
class Merged:
    """The result of `merge`."""

    text: bytes | None = field(repr=False)
    """With markers around the open conflicts. `None` if it went to a file."""
    conflicts: list[dict[str, Any]]
    """As `sceneskim merge --format json` prints them. An open one has no `choice`."""
    cleared: list[dict[str, Any]]
    """The references that became null because a choice did away with their objects."""
    faults: list[str]
    """What `check` finds wrong with the result, and with neither side."""

    @property
    def clean(self) -> bool:
        """Whether no conflict is open, and there is no fault."""
        return not self.faults and all(conflict["choice"] for conflict in self.conflicts)


def merge(
    base: StrPath | bytes,
    ours: StrPath | bytes,
    theirs: StrPath | bytes,
    output: StrPath | None = None,
    *,
    prefer: Literal["ours", "theirs"] | None = None,
    choices: Mapping[int, Literal["ours", "theirs"]] | None = None,
    discard: Literal["drift", "regenerated"] | Iterable[Literal["drift", "regenerated"]] = (),
    path: StrPath | None = None,
    project: StrPath | None = None,
) -> Merged:
    """Merges two versions of a Unity YAML file, given their common ancestor.

    `choices` settles conflicts by their numbers, and `prefer` the rest. `discard` names the rules
    that may drop a value. `path` is the file that the versions are of, and tells their project.
    """
    options = {
        "output": output,
        "path": path,
        "prefer": prefer,
        "choices": list((choices or {}).items()),
        "discard": strings(discard),
    }
    return Merged(*_native.merge(_native.Loader(project=project), (base, ours, theirs), options))


def set(
    paths: StrPaths,
    values: str | Iterable[str],
    *,
    object: str | None = None,
    name: Tests = (),
    component: Tests = (),
    is_a: Tests = (),
    where: Tests = (),
    prefab: StrPath | None = None,
    tag: str | None = None,
    layer: str | int | None = None,
    active: bool | None = None,
    assets: bool = False,
    dry_run: bool = False,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> list[dict[str, Any]]:
    """Sets fields of the objects that pass the tests of `find`, in place, and returns the changes.

    Each of `values` has the form `Light.m_Range=5`. If it raises, no file has changed.
    """
    query = query_of(object, name, component, is_a, where, prefab, tag, layer, active, assets)
    loader = _native.Loader(project=project, max_objects=max_objects)
    return _native.set(loader, listed(paths), query, strings(values), dry_run)


def retarget(
    old: StrPath,
    new: StrPath,
    paths: StrPaths = (),
    *,
    dry_run: bool = False,
    project: StrPath | None = None,
) -> list[dict[str, Any]]:
    """Makes every reference to the asset `old` name `new`, in place, and returns the changes.

    Without `paths` it covers the project. If it raises, no file has changed.
    """
    return _native.retarget(_native.Loader(project=project), old, new, listed(paths), dry_run)
