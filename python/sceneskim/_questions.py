"""`check`, `find`, `diff` and `verify`. Each gives the dicts that its command prints as ndjson."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from . import _native
from ._loading import loader_for
from ._paths import StrPath, StrPaths, listed
from ._query import Tests, query_of


def check(
    paths: StrPaths,
    *,
    levels: Mapping[str, Literal["allow", "warn", "deny"]] | None = None,
    baseline: StrPath | None = None,
    since: str | None = None,
    config: _native.Config | None = None,
    rev: str | None = None,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> list[dict[str, Any]]:
    """Everything that is wrong with files, folders and globs, by file and then by line.

    `levels` silences codes or sets their severity. What the file `baseline` lists is left out, and
    so is what the git revision `since` had too. `rev` is one to read in place of the working tree.
    """
    named, pairs = listed(paths), list((levels or {}).items())
    loader = loader_for(named, project, rev, max_objects)
    return _native.check(loader, named, pairs, baseline, since, config or _native.Config())


def find(
    paths: StrPaths,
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
    rev: str | None = None,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> list[dict[str, Any]]:
    """The objects of expanded scenes and prefabs that pass every test.

    `object` is the path of one.
    `name` and `component` take wildcards, and `where` conditions such as `Light.m_Range>10`.
    `is_a` names a class, and also finds those derived from it. A base class that the project lacks
    gives a `DamageWarning`, and so does one of several files that cannot be read.

    Materials, ScriptableObjects and other assets are found by their class, or with `assets`.
    `rev` is a git revision to read in place of the working tree.
    """
    query = query_of(object, name, component, is_a, where, prefab, tag, layer, active, assets)
    named = listed(paths)
    loader = loader_for(named, project, rev, max_objects)
    return _native.find(loader, named, query)


def diff(
    old: StrPath | bytes | None,
    new: StrPath | bytes | None,
    *,
    upgrades: bool = False,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> list[dict[str, Any]]:
    """What changed between two versions of a file. `None` stands for one that does not exist.

    What the editor did on saving, such as a field that an upgrade adds, needs `upgrades`.
    """
    loader = _native.Loader(project=project, max_objects=max_objects)
    return _native.diff(loader, old, new, upgrades)


def verify(
    build: StrPath,
    *,
    rev: str | None = None,
    project: StrPath | None = None,
    max_objects: int | None = None,
) -> list[dict[str, Any]]:
    """How each scene of a player build compares with its source. `build` is its data folder.

    With `rev`, the sources are those of a git revision.
    """
    return _native.verify(loader_for([build], project, rev, max_objects), build)
