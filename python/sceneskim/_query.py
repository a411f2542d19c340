"""The tests by which `find` and `set` select objects."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Union

from ._native import Query
from ._paths import StrPath

Tests = Union[str, Iterable[str]]


def query_of(
    path: str | None,
    name: Tests,
    component: Tests,
    is_a: Tests,
    where: Tests,
    prefab: StrPath | None,
    tag: str | None,
    layer: str | int | None,
    active: bool | None,
    assets: bool,
) -> Query:
    tests = strings(name), strings(component), strings(where)
    query = Query(*tests, prefab, tag, None if layer is None else str(layer), active)
    return query.is_a(strings(is_a)).assets(assets).at_path(path)


def strings(given: Tests) -> list[str]:
    return [given] if isinstance(given, str) else list(given)
