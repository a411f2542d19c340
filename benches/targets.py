#!/usr/bin/env python3
"""Measure sceneskim's speed and memory targets, as ratios from one run.

A missed target shows in the table, and the exit code stays 0. A wrong answer or a failed step gives
exit 2. `cold` counts only if both jobs then read the scene from the disk. `growth` makes a scene
ten times as large, and needs that much disk and free memory.
"""

import functools
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import harness
from harness import MB, SHAPES, BenchError, Job, Scene, Timing, Tools, Word, figure
from parsers import RAPIDYAML

# For each shape, the most time as a multiple of the floor, and memory as a percentage of the file.
FLOOR_TARGETS = {"objects": (2, 8), "prefabs": (2, 5), "meshes": (1.1, 3)}
METAS = 20_000


@dataclass(frozen=True)
class Row:
    what: str
    # None if it could not be measured here; `detail` then says why.
    value: float | None
    detail: str
    at_most: float | None = None
    at_least: float | None = None
    # False if the value is too rough to be held against the target.
    decisive: bool = True

    def cells(self) -> list[str]:
        target, met = "", None
        if self.at_most is not None:
            target, met = f"≤ {self.at_most:g}", (self.value or 0) <= self.at_most
        elif self.at_least is not None:
            target, met = f"≥ {self.at_least:g}", (self.value or 0) >= self.at_least
        if self.value is None:
            return [self.what, target, "-", "not measured", self.detail]
        verdict = "" if met is None else "met" if met else "MISSED"
        verdict = verdict if self.decisive else "too small to tell"
        return [self.what, target, figure(self.value), verdict, self.detail]


@dataclass
class Bench:
    tools: Tools
    megabytes: float
    rounds: int
    cleanup: ExitStack

    def __post_init__(self) -> None:
        self.scene = functools.cache(self._generate)
        self.checked = functools.cache(self.tools.checked)

    def _generate(self, shape: str) -> Scene:
        return self.cleanup.enter_context(self.tools.generate(shape, self.megabytes))

    def hierarchy(self, shape: str, *flags: Word) -> Job:
        return self.checked(self.scene(shape), "hierarchy", *flags)

    def race(self, *jobs: Job) -> list[Timing]:
        return harness.race(self.rounds, *jobs)


def times(*timings: Timing) -> str:
    return " against ".join(f"{figure(timing.seconds * 1000)} ms" for timing in timings)


def memory_share(what: str, timing: Timing, scene: Scene, at_most: float | None) -> Row:
    share, detail = 100 * timing.peak_bytes / scene.size, f"{figure(timing.peak_bytes / MB)} MB"
    if harness.is_own_peak(timing):
        return Row(what, share, detail, at_most)
    return Row(what, share, f"at most {detail}", at_most, decisive=share <= (at_most or share))


def floor(bench: Bench) -> Iterator[Row]:
    for shape in (*SHAPES, "one-root", "one-block"):
        scene, (factor, memory) = bench.scene(shape), FLOOR_TARGETS.get(shape, (None, None))
        ours, least = bench.race(bench.hierarchy(shape), bench.tools.floor(scene))
        ratio = ours.seconds / least.seconds
        yield Row(f"{shape}: time / floor", ratio, times(ours, least), factor)
        yield memory_share(f"{shape}: peak memory, % of file", ours, scene, memory)


def rapidyaml(bench: Bench) -> Iterator[Row]:
    for shape in SHAPES:
        scene = bench.scene(shape)
        with harness.scratch() as folder:
            job, size = RAPIDYAML.job(scene, folder)
            *ours, peer = bench.race(bench.hierarchy(shape), bench.checked(scene, "dump"), job)
        theirs = size / MB / peer.seconds
        for command, timing, target in zip(("hierarchy", "dump"), ours, (30, 4), strict=True):
            speed = scene.size / MB / timing.seconds
            detail = f"{figure(speed)} against {figure(theirs)} MB/s (on {figure(size / MB)} MB)"
            yield Row(
                f"{shape}: {command} / rapidyaml, speed", speed / theirs, detail, at_least=target
            )


def threads(bench: Bench) -> Iterator[Row]:
    for shape in (*SHAPES, "one-root"):
        what = f"{shape}: two threads / one, speed"
        if harness.cores() < 2:
            yield Row(what, None, "this machine has one core", at_least=1.7)
            continue
        two, one = bench.race(*(bench.hierarchy(shape, "--threads", n) for n in (2, 1)))
        gain = one.seconds / two.seconds
        # Amdahl's law, solved for the share that a second thread does not shorten.
        serial = min(1, max(0, 2 / gain - 1))
        yield Row(what, gain, times(two, one), at_least=1.7)
        yield Row(f"{shape}: serial share, %", 100 * serial, "Amdahl's law")


def crlf(bench: Bench) -> Iterator[Row]:
    long, short = bench.race(bench.hierarchy("crlf"), bench.hierarchy("objects"))
    yield Row("objects: CRLF / LF, time", long.seconds / short.seconds, times(long, short), 1.15)


def pipe(bench: Bench) -> Iterator[Row]:
    for shape in SHAPES:
        scene = bench.scene(shape)
        piped = bench.checked(scene, "hierarchy", piped=True)
        ours, drained = bench.race(piped, Job(["cat"]).fed_by_cat(scene.path))
        ratio = ours.seconds / drained.seconds
        yield Row(f"{shape}: pipe / draining it with cat, time", ratio, times(ours, drained), 1.25)


def expand(bench: Bench) -> Iterator[Row]:
    scene, (ours,) = bench.scene("prefabs"), bench.race(bench.hierarchy("prefabs", "--expand"))
    objects = scene.answer()["expanded"]["nodes"]
    rate, detail = objects / 1e6 / ours.seconds, f"{objects:,} in {times(ours)}"
    yield Row("prefabs: --expand, million objects a second", rate, detail, at_least=3)
    yield memory_share("prefabs: --expand, peak memory, % of file", ours, scene, 50)


def evict(file: Path) -> None:
    with file.open("rb") as opened:
        os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def cold(bench: Bench) -> Iterator[Row]:
    what = "objects: cold cache / the slower of cat and warm, time"
    if not hasattr(os, "posix_fadvise"):
        yield Row(what, None, "this system has no posix_fadvise", 1.3)
        return
    scene, job = bench.scene("objects"), bench.hierarchy("objects")
    jobs = (replace(j, prepare=lambda: evict(scene.path)) for j in (job, Job(["cat", scene.path])))
    ours, cat, warm = bench.race(*jobs, job)
    if min(ours.disk_bytes, cat.disk_bytes) < 0.9 * scene.size:
        yield Row(what, None, "the file stayed in the cache", 1.3)
    else:
        ratio = ours.seconds / max(cat.seconds, warm.seconds)
        yield Row(what, ratio, f"{times(ours, cat)} for cat and {times(warm)} warm", 1.3)


def project(bench: Bench) -> Iterator[Row]:
    with bench.tools.generate("objects", 1, "--metas", METAS) as scene:
        least = Job([bench.tools.scenes, "read-metas", scene.path.parent])
        count = int(harness.output(*least.command))
        # These take milliseconds, so they need more rounds and can afford them.
        ours, read = harness.race(5 * bench.rounds, bench.checked(scene, "hierarchy"), least)
    what = f"1 MB scene among {METAS:,} .meta files / reading {count:,} of them, time"
    yield Row(what, ours.seconds / read.seconds, times(ours, read), 1.5)


def growth(bench: Bench) -> Iterator[Row]:
    # The other scenes go first, so that the large one fits in the cache.
    bench.cleanup.close()
    bench.scene.cache_clear()
    with bench.tools.generate("objects", 10 * bench.megabytes) as scene:
        large, small = bench.race(bench.checked(scene, "hierarchy"), bench.hierarchy("objects"))
        sizes = f"{figure(scene.size / MB)} MB / {figure(bench.scene('objects').size / MB)} MB"
        if large.disk_bytes > scene.size / 100:
            yield Row(f"objects: {sizes}, time", None, "the scene does not fit in the cache", 11)
        else:
            yield Row(
                f"objects: {sizes}, time", large.seconds / small.seconds, times(large, small), 11
            )
    detail = " against ".join(f"{figure(timing.peak_bytes / MB)} MB" for timing in (large, small))
    ratio, decisive = large.peak_bytes / small.peak_bytes, harness.is_own_peak(small)
    yield Row(f"objects: {sizes}, peak memory", ratio, detail, 11, decisive=decisive)


MEASUREMENTS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    measurement.__name__: measurement
    for measurement in (floor, rapidyaml, threads, crlf, pipe, expand, cold, project, growth)
}


def main() -> int:
    parser, known = harness.timing_options(__doc__), ", ".join(MEASUREMENTS)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {known} (default: all)")
    options = parser.parse_args()
    if unknown := set(options.names) - set(MEASUREMENTS):
        parser.error(f"no measurement {min(unknown)!r}; choose from {known}")
    rows, failed, start = [], False, time.monotonic()
    with ExitStack() as cleanup:
        bench = Bench(Tools.build(options), options.megabytes, options.rounds, cleanup)
        for name in (name for name in MEASUREMENTS if name in (options.names or MEASUREMENTS)):
            harness.note(f"measuring {name}, after {time.monotonic() - start:.0f} s")
            try:
                rows += [row.cells() for row in MEASUREMENTS[name](bench)]
            except BenchError as error:
                harness.complain(error)
                rows.append([name, "", "-", "FAILED", str(error).splitlines()[-1][:70]])
                failed = True
    print(harness.table(["ratio", "target", "measured", "verdict", "from"], *rows))
    print(f"\n{harness.conditions(options)} Scenes of {options.megabytes:g} MB.")
    return 2 if failed else 0


if __name__ == "__main__":
    harness.run(main)
