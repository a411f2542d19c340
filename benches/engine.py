#!/usr/bin/env python3
"""Rebuild the main job alone, optimised as in a release, check its answer, and time it.

The program that this builds takes the arguments of `sceneskim hierarchy`. Scenes are generated
once, and kept in target/bench/engine until you delete that folder.
"""

import argparse
import json
import os
import shutil
import time
from dataclasses import replace
from pathlib import Path

import harness
from harness import HARD_SHAPES, HERE, SHAPES, TARGET, WORK, Scene, Tools, figure

KEPT = WORK / "engine"
REFERENCE = KEPT / "reference"


def build_engine(profile: str) -> Path:
    """See src/internals/engine.rs."""
    # In the usual folder, this program would take the place of the command.
    target = KEPT / "target"
    messages = harness.output(
        *("cargo", "rustc", "--manifest-path", HERE.parent / "Cargo.toml", "--target-dir", target),
        *("--lib", "--crate-type=bin", "--no-default-features", "--features=internals"),
        *("--profile", profile, "--message-format=json-render-diagnostics"),
        *("--", "--cfg=sceneskim_engine", "--allow=unused"),
    )
    artifacts = [json.loads(line) for line in messages.splitlines()]
    built = next(found for found in reversed(artifacts) if "filenames" in found)
    return Path(built["filenames"][0])


def scenes_tool() -> Path:
    """Built once, since it links the whole library and would be rebuilt after each change."""
    if not (KEPT / "scenes").exists():
        harness.note("building the generator, once")
        flags = ("--features=internals", "--example=scenes")
        harness.cargo_build(HERE.parent, TARGET, "release", *flags)
        shutil.copy(TARGET / "release/examples/scenes", KEPT)
    return KEPT / "scenes"


def kept_scene(tools: Tools, shape: str, megabytes: float) -> Scene:
    folder = KEPT / f"{shape}-{megabytes:g}"
    if not folder.exists():
        with tools.generate(shape, megabytes) as scene:
            assert scene.generated
            folder.mkdir()
            for entry in scene.generated.iterdir():
                os.rename(entry, folder / entry.name)
    return Scene(folder / "Assets/Scene.unity", folder)


def shape(text: str) -> str:
    if text not in SHAPES + HARD_SHAPES:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(SHAPES + HARD_SHAPES)}")
    return text


def main() -> int:
    parser = harness.timing_options(__doc__)
    add = parser.add_argument
    add("shapes", nargs="*", type=shape, metavar="SHAPE", help="(default: objects and prefabs)")
    add("--expand", action="store_true", help="time `hierarchy --expand`")
    add("--keep", action="store_true", help="compare later runs with this build")
    options = parser.parse_args()
    KEPT.mkdir(parents=True, exist_ok=True)
    scenes, start = options.scenes_binary or scenes_tool(), time.monotonic()
    tools = Tools(options.binary or build_engine(options.profile), scenes)
    harness.note(f"built {tools.sceneskim} in {time.monotonic() - start:.0f} s")

    rows = []
    for name in options.shapes or SHAPES[:2]:
        scene = kept_scene(tools, name, options.megabytes)
        job = tools.checked(scene, "hierarchy", *["--expand"] * options.expand)
        earlier = [replace(job, command=[REFERENCE, *job.command[1:]])] * REFERENCE.exists()
        ours, *others = harness.race(options.rounds, job, tools.floor(scene), *earlier)
        ratios = [figure(ours.seconds / other.seconds) for other in others]
        memory = figure(100 * ours.peak_bytes / scene.size)
        rows.append([name, figure(ours.seconds * 1000), memory, *ratios, "-"][:5])
    print(harness.table(["shape", "ms", "memory, %", "time / floor", "time / kept"], *rows))
    print(f"\n{harness.conditions(options)} Scenes of {options.megabytes:g} MB.")
    if options.keep:
        shutil.copy(tools.sceneskim, REFERENCE)
    return 0


if __name__ == "__main__":
    harness.run(main)
