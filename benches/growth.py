#!/usr/bin/env python3
"""Shows how each command's time grows when an awkward project grows eightfold."""

import hashlib
import multiprocessing
import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import harness
from awkward import DIFF, MATERIAL, PREFAB, SCRIPT, SHAPES
from harness import BenchError, Job, Timing, Tools, figure

FACTOR = 8
# Linear work grows by the factor, less its fixed costs and more its cache misses.
MOST_GROWTH = 14
MOST_MEMORY = 4
PREAMBLE = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"


def write(name: str, size: int) -> None:
    """Writes a project into the working directory."""
    guids = {"P.prefab": PREFAB, "S.cs": SCRIPT, "M.mat": MATERIAL}
    files = SHAPES[name].files(size) | {"S.cs": "", "M.mat": "--- !u!21 &2100000\nMaterial:\n"}
    for folder in ("Assets", "ProjectSettings"):
        Path(folder).mkdir()
    for file, text in files.items():
        guid = guids.get(file, hashlib.sha256(file.encode()).hexdigest()[:32])
        Path("Assets", file).write_text(PREAMBLE + text)
        Path("Assets", f"{file}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n")


def in_child(work: Callable[[str, int], None], name: str, size: int) -> None:
    """A command starts with our peak of memory, which must therefore stay low."""
    child = multiprocessing.get_context("fork").Process(target=work, args=(name, size))
    child.start()
    child.join()
    if child.exitcode:
        raise BenchError(f"{name} fails at size {size}")


def time_shape(program: Path, name: str, size: int, rounds: int) -> tuple[list[Timing], int]:
    """The timing of each command, once it has given its answer, and the largest file size."""
    answers = SHAPES[name].answers
    jobs = [Job([program, *line.split(), "--threads=1"], exits=(0, 1, 2)) for line in answers]

    def check(name: str, size: int) -> None:
        for job, (text, count) in zip(jobs, answers.values(), strict=True):
            done = subprocess.run(harness.words(job.command), capture_output=True, check=False)
            if (found := (done.stdout + done.stderr).count(text.encode())) != count(size):
                raise SystemExit(f"{name}: {job.command[1]} says {text!r} {found} times")

    with harness.scratch() as folder:
        os.chdir(folder)
        in_child(write, name, size)
        in_child(check, name, size)
        largest = max(file.stat().st_size for file in Path("Assets").iterdir())
        timings = harness.race(rounds, *jobs)
        os.chdir(folder.parent)
    return timings, largest


def main() -> int:
    parser = harness.timing_options(__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument(
        "--scale", type=harness.positive, default=1, help="of the sizes (default: 1)"
    )
    options = parser.parse_args()
    if unknown := set(options.shapes) - set(SHAPES):
        parser.error(f"there is no shape {min(unknown)}")
    # No scene is generated here.
    options.scenes_binary = options.scenes_binary or options.binary
    program, rows, misses = Tools.build(options).sceneskim, [], 0
    for name in options.shapes or SHAPES:
        size = int(SHAPES[name].size * options.scale)
        (small, _), (large, length) = (
            time_shape(program, name, n, options.rounds) for n in (size, FACTOR * size)
        )
        for line, before, after in zip(SHAPES[name].answers, small, large, strict=True):
            growth, memory = after.seconds / before.seconds, after.peak_bytes / length
            is_capped = (name, line) == ("one-tile", DIFF) and harness.is_own_peak(after)
            is_met = growth <= MOST_GROWTH and (memory <= MOST_MEMORY or not is_capped)
            misses += not is_met
            shown = figure(memory) if harness.is_own_peak(after) else f"≤ {figure(memory)}"
            rows.append(
                [
                    name,
                    line.split()[0],
                    figure(after.seconds),
                    figure(growth),
                    shown,
                    "yes" if is_met else "NO",
                ]
            )
    print(harness.conditions(options), end="\n\n")
    print(harness.table(["Shape", "Command", "Seconds", "Growth", "Memory / file", "Met"], *rows))
    return int(misses > 0)


if __name__ == "__main__":
    harness.run(main)
