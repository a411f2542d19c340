"""The ways in which a caller may name files."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Union

StrPath = Union[str, "os.PathLike[str]"]
StrPaths = Union[StrPath, Iterable[StrPath]]


def listed(paths: StrPaths) -> list[StrPath]:
    return [paths] if isinstance(paths, (str, os.PathLike)) else list(paths)
