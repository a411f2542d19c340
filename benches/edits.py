#!/usr/bin/env python3
"""Time `merge` against `diff`, and `set` against `find` and a copy, on the `objects` scene.

Exit 0 if the targets are met, and 1 if one is missed.
"""

import filecmp
import os
import shutil
from dataclasses import replace
from pathlib import Path

import harness
from harness import MB, BenchError, Job, Tools, Word, figure

MOST_RATIO = 2
MOST_SHARE = 0.5
SHADOWS = "MeshRenderer.m_CastShadows"
# Each side's edits: how far into the file, the text to find there, and what follows it then.
Edit = tuple[float, bytes, bytes]
OURS: list[Edit] = [(share, b"\n  m_Name: ", b"Our ") for share in (0.1, 0.4, 0.8)]
THEIRS: list[Edit] = [(share, b"\n  m_TagString: ", b"Their ") for share in (0.2, 0.4, 0.7)]


def edited(base: Path, name: str, edits: list[Edit]) -> Path:
    """A copy with each edit made in the first GameObject from its place on."""
    copy, places = base.with_name(name), []
    with base.open("rb") as old, copy.open("wb") as new:
        for share, key, text in edits:
            start = old.seek(int(base.stat().st_size * share))
            window = old.read(1 << 20)
            places.append(
                (start + window.index(key, window.index(b"\nGameObject:")) + len(key), text)
            )
        old.seek(0)
        for at, text in sorted(places):
            while left := min(at - old.tell(), 1 << 20):
                new.write(old.read(left))
            new.write(text)
        shutil.copyfileobj(old, new)
        new.flush()
        os.fsync(new.fileno())
    return copy


def main() -> int:
    parser = harness.timing_options(__doc__)
    parser.set_defaults(megabytes=2000)
    options = parser.parse_args()
    tools = Tools.build(options)
    with tools.generate("objects", options.megabytes) as scene:
        base, out, program = scene.path, scene.path.with_name("Out.unity"), tools.sceneskim
        ours, theirs = edited(base, "Ours.unity", OURS), edited(base, "Theirs.unity", THEIRS)
        merge = Job([program, "merge", base, ours, theirs])

        def make_room() -> None:
            # A virtual machine may have handed idle memory back, and then writes five times as
            # slowly. Each job that writes gets pages that were in use a moment ago.
            out.unlink(missing_ok=True)
            shutil.copyfile(base, out)
            out.unlink()

        saving = Job([*merge.command, "-o", out], prepare=make_room)
        harness.measure(saving)
        both = edited(base, "Both.unity", OURS + THEIRS)
        if not filecmp.cmp(out, both, shallow=False):
            raise BenchError("the merge does not have the edits of both sides")
        both.unlink()
        # An edit is on the disk when it ends, and so must the copy be.
        copy = replace(saving, command=["dd", f"if={base}", f"of={out}", "bs=256k", "conv=fsync"])
        diff = Job([program, "diff", base, ours], exits=(1,))
        diffed, merged, saved, copied = harness.race(options.rounds, diff, merge, saving, copy)

        tests: list[Word] = [theirs, "--name=*Lamp*", "--component=MeshRenderer"]
        find = Job([program, "find", *tests])
        casts = [
            replace(saving, command=[program, "set", *tests, f"--value={SHADOWS}={n}"])
            for n in (2, 3)
        ]
        harness.measure(casts[1])
        found = harness.output(*find.command).count("\n")
        if harness.output(*find.command, f"--where={SHADOWS}=3").count("\n") != found:
            raise BenchError("set has missed some objects")
        searched, changed, _, again = harness.race(options.rounds, find, *casts, copy)

        rows = [
            ("merge, unsaved", merged, "diff", diffed.seconds),
            ("merge -o", saved, "diff", diffed.seconds),
            ("merge -o", saved, "diff + copy", diffed.seconds + copied.seconds),
            (f"set, {found:,} objects", changed, "find + copy", searched.seconds + again.seconds),
        ]
        table = [
            [
                name,
                figure(own.seconds),
                rival,
                figure(seconds),
                figure(own.seconds / seconds),
                figure(own.peak_bytes / MB),
            ]
            for name, own, rival, seconds in rows
        ]
        heading = ["job", "seconds", "against", "seconds", "ratio", "peak MB"]
        size = f"The scene has {figure(scene.size / MB)} MB. {harness.conditions(options)}"
        print(harness.table(heading, *table), size, sep="\n\n")
        is_fast = all(own.seconds <= MOST_RATIO * seconds for _, own, _, seconds in rows)
        is_small = all(own.peak_bytes < MOST_SHARE * scene.size for _, own, _, _ in rows)
    return int(not (is_fast and is_small))


if __name__ == "__main__":
    harness.run(main)
