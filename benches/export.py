#!/usr/bin/env python3
"""Time `export --format json` of a folder against one `hierarchy` for each of its files."""

import json
import os
import shutil
from pathlib import Path

import harness
from harness import MB, BenchError, Job, Word, figure


def checked_files(sceneskim: Path, out: Path, flags: list[str], folder: Path) -> list[Path]:
    """The files of the export in `out`, once each document has proved to be that of `hierarchy`."""
    parts = sorted(out.glob("files/*.ndjson"))
    entries = [json.loads(line) for part in parts for line in part.read_bytes().splitlines()]
    # Paths start from the folder that holds all the projects, which may be above or below.
    bases = [*folder.parents, folder, *folder.rglob("*/")]
    base = next((base for base in bases if all((base / e["file"]).exists() for e in entries)), None)
    if base is None:
        raise BenchError(f"cannot find the exported files in {folder}; are all names UTF-8?")
    for entry in entries:
        file, document = base / entry["file"], entry["document"]
        printed = harness.output(sceneskim, "hierarchy", *flags, file, exits=(0, 1, 2))
        if printed.encode() != ((out / document).read_bytes() if document else b""):
            raise BenchError(f"the export of {file} is not what `hierarchy` prints")
    return [base / entry["file"] for entry in entries]


def main() -> int:
    parser = harness.timing_options(__doc__)
    parser.add_argument("folder", type=Path, help="holds one or more projects")
    parser.add_argument("--expand", action="store_true", help="pass --expand to both")
    # No scene is generated, so the generator need not be built.
    parser.set_defaults(scenes_binary=Path(os.devnull))
    options = parser.parse_args()
    sceneskim, folder = harness.Tools.build(options).sceneskim, options.folder.resolve()
    flags = ["--expand"] if options.expand else []

    with harness.scratch() as scratch:
        out, listing = scratch / "out", scratch / "files"
        export: list[Word] = [sceneskim, "export", folder, "-o", out, "--format=json", *flags]
        harness.note("checking")
        harness.output(*export, exits=(0, 1))
        files = checked_files(sceneskim, out, flags, folder)
        listing.write_bytes(b"\0".join(map(os.fsencode, files)))

        harness.note("timing")
        # xargs exits with 123, or on BSD with 1, if any file is damaged.
        each: list[Word] = ["sh", "-c", 'xargs -0 -n 1 "$@" <"$0"', listing, sceneskim]
        together, singly = harness.race(
            options.rounds,
            Job(export, exits=(0, 1), prepare=lambda: shutil.rmtree(out)),
            Job([*each, "hierarchy", *flags], exits=(0, 1, 123)),
        )

    rows = [
        [name, figure(timing.seconds), figure(timing.peak_bytes / MB)]
        for name, timing in [("export --format json", together), ("hierarchy, singly", singly)]
    ]
    print(harness.table(["command", "seconds", "peak MB"], *rows))
    ratio = figure(singly.seconds / together.seconds)
    print(f"\nOn {len(files):,} files, export is {ratio} times as fast.")
    print(harness.conditions(options))
    return 0


if __name__ == "__main__":
    harness.run(main)
