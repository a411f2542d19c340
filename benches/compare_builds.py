#!/usr/bin/env python3
"""Compare sceneskim with the hierarchies that export_build.py read out of a player build.

Exit 0 if every object agrees, 1 if any differs, and 2 if a scene could not be compared.
"""

import argparse
import json
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import harness
from agreement import Comparison, Verdict
from export_build import SCHEMA_VERSION
from harness import BenchError, figure, printable


@dataclass(frozen=True)
class Outcome:
    scene: str
    verdicts: list[Verdict]
    seconds: float

    @property
    def differing(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.differences]

    def cells(self) -> list[str]:
        objects = len(self.verdicts)
        agreeing = objects - len(self.differing)
        # Rounded down, so that 100% means all.
        share = f"{agreeing * 10_000 // objects / 100:.2f}%" if objects else "-"
        unnamed = sum(verdict.unnamed_scripts for verdict in self.verdicts)
        counts = [f"{objects:,}", f"{agreeing:,}", share, f"{unnamed:,}"]
        return [self.scene, *counts, figure(self.seconds * 1000)]


def compare(binary: Path, project: Path, file: Path) -> Outcome:
    try:
        export = json.loads(file.read_bytes())
        if export["schemaVersion"] != SCHEMA_VERSION:
            raise ValueError(f"its version is {export['schemaVersion']}, not {SCHEMA_VERSION}")
        scene = project.resolve() / export["scene"]
        flags = "--expand", "--details", "--project"
        start = time.perf_counter()
        text = harness.output(binary, "hierarchy", *flags, project, scene, exits=(0, 1))
        seconds, ours = time.perf_counter() - start, json.loads(text)
        verdicts = Comparison(set(export["scripts"])).scene(
            export["roots"], ours["roots"] + ours["orphans"]
        )
        return Outcome(export["scene"], list(verdicts), seconds)
    except (KeyError, TypeError, ValueError) as error:
        remedy = "write it again with export_build.py"
        raise BenchError(f"{file} is not an export ({error!r}); {remedy}") from None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("project", type=Path, help="the Unity project, as it was when the player was built")
    add("exports", type=Path, help="the folder that export_build.py wrote")
    add("--binary", type=harness.program, default="sceneskim", help="(default: from the PATH)")
    add("--show", type=int, default=5, metavar="N", help="differing objects a scene (default: 5)")
    options = parser.parse_args()
    sys.setrecursionlimit(10_000)
    files = sorted(options.exports.glob("*.json"), key=lambda file: (len(file.name), file))
    if not files:
        raise BenchError(f"{options.exports} has no exports; write them with export_build.py")
    outcomes = []
    for file in files:
        try:
            outcomes.append(compare(options.binary, options.project, file))
        except BenchError as error:
            harness.complain(error)

    agreeing = sum(not outcome.differing for outcome in outcomes)
    verdicts = [verdict for outcome in outcomes for verdict in outcome.verdicts]
    total = Outcome("all", verdicts, sum(outcome.seconds for outcome in outcomes))
    heading = ["scene", "objects", "agree", "share", "unnamed scripts", "ms"]
    print(harness.table(heading, *(outcome.cells() for outcome in [*outcomes, total])))
    for outcome in (outcome for outcome in outcomes if outcome.differing):
        print(f"\n{printable(outcome.scene)}:")
        for verdict in outcome.differing[: options.show]:
            print(printable(f"  {verdict.path}: {'; '.join(verdict.differences)}"))
        if len(outcome.differing) > options.show:
            print(f"  and {len(outcome.differing) - options.show:,} more")
    print(f"\n{agreeing} of {len(files)} scenes agree.")
    return 2 if len(outcomes) < len(files) else int(agreeing < len(files))


if __name__ == "__main__":
    harness.run(main)
