#!/usr/bin/env python3
"""Read the hierarchy of every scene out of a Unity player build. Needs `pip install UnityPy`."""

import argparse
import importlib
import json
import sys
from pathlib import Path
from typing import Any

import harness
from harness import BenchError

SCHEMA_VERSION = 1
TRANSFORMS = ("Transform", "RectTransform")

Json = dict[str, Any]


class Level:
    """One scene of a build. UnityPy has no types, so its objects are `Any`."""

    def __init__(self, file: Any) -> None:
        self.file = file
        self.scripts: dict[tuple[int, int], str | None] = {}

    def export(self, scene: str) -> Json:
        found = self.file.objects.values()
        transforms = {o.path_id: o.parse_as_dict() for o in found if o.type.name in TRANSFORMS}
        nodes = {path_id: self.node(transform) for path_id, transform in transforms.items()}
        for path_id, transform in transforms.items():
            children = (child["m_PathID"] for child in transform["m_Children"])
            nodes[path_id]["children"] = [nodes[child] for child in children if child]
        return {
            "schemaVersion": SCHEMA_VERSION,
            "scene": scene,
            "unity": self.file.unity_version,
            "scripts": sorted({name for name in self.scripts.values() if name}),
            "roots": [nodes[i] for i, t in transforms.items() if not t["m_Father"]["m_PathID"]],
        }

    def node(self, transform: Json) -> Json:
        owner = self.file.objects[transform["m_GameObject"]["m_PathID"]].parse_as_dict()
        # Before Unity 5.5 an entry is a pair of the class ID and the link.
        links = (c["component"] if isinstance(c, dict) else c[1] for c in owner["m_Component"])
        return {
            "name": owner["m_Name"],
            "active": bool(owner["m_IsActive"]),
            "layer": owner["m_Layer"],
            "components": [self.component(link["m_PathID"]) for link in links],
            "position": [transform["m_LocalPosition"][axis] for axis in "xyz"],
            "rotation": [transform["m_LocalRotation"][axis] for axis in "xyzw"],
            "scale": [transform["m_LocalScale"][axis] for axis in "xyz"],
        }

    def component(self, path_id: int) -> str | None:
        """The name of the class, or None for a script that the build does not name."""
        found = self.file.objects.get(path_id)
        if found is None or found.type.name != "MonoBehaviour":
            return None if found is None else str(found.type.name)
        script = found.parse_monobehaviour_head().m_Script
        key = script.m_FileID, script.m_PathID
        if key not in self.scripts:
            try:
                self.scripts[key] = script.deref_parse_as_dict()["m_ClassName"] or None
            except (FileNotFoundError, KeyError, ValueError):
                self.scripts[key] = None
        return self.scripts[key]


class Build:
    """The data folder of a player: loose files, or all of them packed into data.unity3d."""

    def __init__(self, folder: Path) -> None:
        try:
            unitypy = importlib.import_module("UnityPy")
        except ImportError:
            raise BenchError("UnityPy is missing; run `pip install UnityPy`") from None
        starts = [folder / name for name in ("data.unity3d", "globalgamemanagers")]
        start = next((file for file in starts if file.is_file()), None)
        if start is None:
            raise BenchError(f"{folder} has no globalgamemanagers; name the player's Data folder")
        self.folder, self.files = folder, unitypy.load(str(start))

    def file(self, name: str) -> Any:
        if self.files.get_cab(name) is None and (self.folder / name).is_file():
            self.files.load_file(str(self.folder / name))
        file = self.files.get_cab(name)
        # UnityPy keeps what it cannot parse as plain bytes.
        if file is not None and not hasattr(file, "objects"):
            raise BenchError(f"{name} in {self.folder} is damaged or encrypted; build it again")
        return file

    def scenes(self) -> list[str]:
        """The paths of the scenes in the project, by the number of their level."""
        managers = self.file("globalgamemanagers")
        for found in managers.objects.values() if managers else ():
            if found.type.name == "BuildSettings":
                settings = found.parse_as_dict()
                return list(settings.get("scenes") or settings.get("levels") or [])
        return []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the player's Data folder, such as Game_Data")
    parser.add_argument("exports", type=Path, help="the folder to write one JSON file a scene to")
    options = parser.parse_args()
    sys.setrecursionlimit(10_000)
    build, written = Build(options.data), 0
    for number, scene in enumerate(build.scenes()):
        level = build.file(f"level{number}")
        if level is None:
            harness.note(harness.printable(f"warning: no level{number} for {scene}; skipped"))
            continue
        out = options.exports / f"level{number}.json"
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(json.dumps(Level(level).export(scene)) + "\n")
        print(harness.printable(f"{out}: {scene}"))
        written += 1
    if not written:
        raise BenchError(f"found no scene in {options.data}; is it whole, and not encrypted?")
    return 0


if __name__ == "__main__":
    harness.run(main)
