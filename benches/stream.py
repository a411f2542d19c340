#!/usr/bin/env python3
"""Time the examples that stream blocks, on an `objects` scene, beside the floor."""

import math
import re
from pathlib import Path

import harness
from harness import MB, BenchError, Job, Word, figure

MOST_TIME = 1.5
MOST_BYTES = 64 * MB

# A class, a field, and where a search that shares no code with the parser finds its values.
SUMS = [
    ("Transform", "m_LocalPosition.x", rb"\n  m_LocalPosition: \{x: ([^,]+),"),
    ("GameObject", "m_IsActive", rb"\n  m_IsActive: (\d)"),
]


def expected_sum(file: Path, name: str, pattern: bytes) -> float:
    """Reads in pieces, since each child process would start with the peak memory of this one."""
    block = re.compile(rb"\n" + name.encode() + rb":(?:\n  .*)*?" + pattern)
    total, rest = 0.0, b""
    with file.open("rb") as text:
        while piece := text.read(1 << 18):
            whole, header, rest = (rest + piece).rpartition(b"\n--- ")
            total += sum(map(float, block.findall(whole)))
            rest = header + rest
    return total + sum(map(float, block.findall(rest)))


def main() -> int:
    parser = harness.timing_options(__doc__)
    parser.set_defaults(megabytes=2000)
    options = parser.parse_args()
    examples = ["--example=sum_field", "--example=count_blocks"]
    tools = harness.Tools.build(options)
    harness.cargo_build(
        harness.HERE.parent, harness.TARGET, options.profile, "--features=internals", *examples
    )
    built = harness.TARGET / ("debug" if options.profile == "dev" else options.profile) / "examples"

    with tools.generate("objects", options.megabytes) as scene:
        harness.note("checking")
        jobs: dict[str, Job] = {}
        for name, field, pattern in SUMS:
            command: list[Word] = [built / "sum_field", scene.path, name, field]
            expected = expected_sum(scene.path, name, pattern)
            if not expected or not math.isclose(float(harness.output(*command)), expected):
                raise BenchError(f"the sum of {field} is not {expected}")
            jobs[f"sum of {name}.{field}"] = Job(command)
        piped = Job([built / "count_blocks"]).fed_by_cat(scene.path)
        counts = [int(line.split()[0]) for line in harness.output(*piped.command).splitlines()]
        if sum(counts) != scene.answer()["blocks"]["count"]:
            raise BenchError("count_blocks miscounts the blocks")
        drain = Job(["cat"]).fed_by_cat(scene.path)
        harness.note("timing")
        floor, drained, counted, *sums = harness.race(
            options.rounds, tools.floor(scene), drain, piped, *jobs.values()
        )
        size = scene.size

    rows = [(name, timing, "the floor", floor) for name, timing in zip(jobs, sums, strict=True)]
    rows.append(("count, in turn, from a pipe", counted, "draining it", drained))
    cells = [
        [
            name,
            figure(timing.seconds),
            f"{figure(timing.seconds / other.seconds)} x {beside}",
            ("" if harness.is_own_peak(timing) else "≤ ") + figure(timing.peak_bytes / MB),
        ]
        for name, timing, beside, other in rows
    ]
    print(harness.table(["job", "seconds", "ratio", "peak MB"], *cells))
    print(f"\n{figure(size / MB)} MB. {harness.conditions(options)}")
    are_met = all(
        it.seconds <= MOST_TIME * floor.seconds and it.peak_bytes < MOST_BYTES for it in sums
    )
    return 0 if are_met else 1


if __name__ == "__main__":
    harness.run(main)
