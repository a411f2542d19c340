#!/usr/bin/env python3
"""Install the other parsers, and print one table of them, sceneskim and the floor.

A peer that fails or cannot be installed gets a note in its row, and so does one whose share of the
scene fills less than half of its limit. unityflow needs Python 3.12, from the PATH or pyenv. A file
of your own has no known answer, so sceneskim's output on it is not checked.
"""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

import chart
import harness
from harness import MB, BenchError, Job, Scene, Timing, Tools, figure
from parsers import PEERS, Peer

# A peer's run takes seconds, and varies less than one of ours.
PEER_ROUNDS = 3


@dataclass
class Entry:
    """One row of the table."""

    tool: str
    work: str
    threads: int = 1
    job: Job | None = None
    size: int = 0
    runs: list[Timing] = field(default_factory=list)
    fault: str = ""

    def give_up(self, verb: str, error: BenchError) -> None:
        harness.complain(BenchError(f"{self.tool}: {error}"))
        self.job, self.runs, self.fault = None, [], f"{verb}: {str(error).splitlines()[-1][:70]}"

    @property
    def speed(self) -> float:
        """Megabytes a second."""
        return self.size / MB / harness.summary(self.runs).seconds

    def cells(self, ours: float) -> list[str]:
        if not self.runs:
            return [self.tool, self.fault, *["-"] * 6]
        timing = harness.summary(self.runs)
        bound = "" if harness.is_own_peak(timing) else "≤ "
        numbers = [figure(n) for n in (self.size / MB, self.speed, ours / self.speed)]
        memory = [bound + figure(timing.peak_bytes / unit) for unit in (MB, self.size / 100)]
        return [self.tool, self.work, str(self.threads), *numbers, *memory]


def own_entries(tools: Tools, scene: Scene) -> Iterator[Entry]:
    counts = sorted({harness.cores(), 1}, reverse=True)
    for threads in counts:
        yield Entry("floor", "finds headers", threads, tools.floor(scene, threads), scene.size)
    for threads in counts:
        job = tools.checked(scene, "hierarchy", "--threads", threads)
        yield Entry("sceneskim", "hierarchy, to JSON", threads, job, scene.size)


def compete(tools: Tools, scene: Scene, peers: Sequence[Peer], rounds: int) -> list[Entry]:
    ours = list(own_entries(tools, scene))
    theirs = [Entry(peer.title, "parses") for peer in peers]
    with harness.scratch() as folder:
        for peer, entry in zip(peers, theirs, strict=True):
            try:
                entry.job, entry.size = peer.job(scene, folder)
            except BenchError as error:
                entry.give_up("skipped", error)
        for turn in range(rounds):
            for entry in ours + (theirs if turn < PEER_ROUNDS else []):
                try:
                    entry.runs += [harness.measure(entry.job)] if entry.job else []
                except BenchError as error:
                    if entry in ours:
                        raise
                    entry.give_up("failed", error)
    return ours + theirs


def report(results: dict[str, list[Entry]]) -> str:
    rows = []
    for name, entries in results.items():
        ours = next(entry.speed for entry in entries if entry.tool == "sceneskim")
        rows += [[name, *entry.cells(ours)] for entry in entries]
    heading = ["scene", "tool", "work", "threads", "file, MB", "MB/s", "sceneskim's lead"]
    return harness.table([*heading, "peak, MB", "peak, % of file"], *rows)


def bars(entries: list[Entry]) -> Iterator[chart.Bar]:
    for entry in entries:
        threads = f"{entry.threads} thread{'s' * (entry.threads > 1)}"
        speed = entry.speed if entry.runs else None
        if entry.tool == "sceneskim":
            yield chart.Bar(f"sceneskim, {threads}", speed, "ours")
        elif entry.tool != "floor":
            yield chart.Bar(entry.tool, speed, "peer")
        elif entry.threads == harness.cores():
            yield chart.Bar(f"headers only, {threads}", speed, "floor")


def parse_options() -> argparse.Namespace:
    shapes, names = harness.SHAPES + harness.HARD_SHAPES, [peer.name for peer in PEERS]
    parser = harness.timing_options(__doc__)
    add = parser.add_argument
    scenes = f"a file, or one of {', '.join(shapes)} (default: the first three)"
    add("scenes", nargs="*", default=harness.SHAPES, metavar="SCENE", help=scenes)
    add("--peer", action="append", choices=names, help="run only this peer; may be repeated")
    add("--chart", type=Path, metavar="SVG", help="also draw the throughputs")
    options = parser.parse_args()
    for scene in options.scenes:
        if scene not in shapes and not Path(scene).is_file():
            parser.error(f"{scene!r} is neither a file nor one of {', '.join(shapes)}")
    options.peers = [peer for peer in PEERS if peer.name in (options.peer or names)]
    return options


def main() -> int:
    options = parse_options()
    tools, results = Tools.build(options), {}
    for name in options.scenes:
        is_shape = name in harness.SHAPES + harness.HARD_SHAPES
        given = nullcontext(Scene(Path(name).resolve()))
        with tools.generate(name, options.megabytes) if is_shape else given as scene:
            label = name if Path(name).name in results else Path(name).name
            results[label] = compete(tools, scene, options.peers, options.rounds)
    print(report(results))
    print(f"\n{harness.conditions(options)} Peers run at most {PEER_ROUNDS} times.")
    print("A peer has one thread, and gets only as much of a scene's start as its row says.")
    print("Its time is that of the parse alone; ours is that of the whole process.")
    print("The lead is sceneskim's throughput on all threads, divided by that of the row.")
    if options.chart:
        panels = {name: list(bars(entries)) for name, entries in results.items()}
        options.chart.write_text(chart.draw(panels), encoding="utf-8")
    # A peer that was asked for by name must run, so that a smoke test can fail.
    return int(bool(options.peer) and any(e.fault for row in results.values() for e in row))


if __name__ == "__main__":
    harness.run(main)
