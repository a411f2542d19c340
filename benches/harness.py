"""What the benchmark scripts share: building, generating, checking, timing and printing."""

import argparse
import functools
import json
import os
import platform
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent / "target")).resolve()
WORK = TARGET / "bench"
MB = 1_000_000
SHAPES = ("objects", "prefabs", "meshes")
HARD_SHAPES = ("one-root", "one-block", "crlf")

Word = str | int | float | Path


class BenchError(Exception):
    """A step failed or gave a wrong answer. The message is for the user."""


@dataclass(frozen=True)
class Job:
    """A command to time. Its output is discarded."""

    command: Sequence[Word]
    environment: dict[str, str] = field(default_factory=dict)
    exits: tuple[int, ...] = (0,)
    # Runs before each timing, outside it.
    prepare: Callable[[], None] | None = None
    # If set, the command prints its own seconds and the blocks it found, which must be these.
    blocks: int | None = None

    def fed_by_cat(self, file: Path) -> "Job":
        return replace(self, command=["sh", "-c", 'cat -- "$0" | "$@"', file, *self.command])


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int
    disk_bytes: int


@dataclass(frozen=True)
class Scene:
    path: Path
    # The project of a generated scene, which holds the answer.
    generated: Path | None = None

    @property
    def size(self) -> int:
        return self.path.stat().st_size

    def answer(self) -> Any:
        assert self.generated
        return json.loads((self.generated / "answer.json").read_bytes())


def words(command: Sequence[Word]) -> list[str]:
    return [str(word) for word in command]


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def complain(error: Exception) -> None:
    note("\n".join(map(printable, f"error: {error}".splitlines())))


def failure(command: Sequence[Word], code: int, stderr: bytes) -> BenchError:
    lines = stderr.decode(errors="replace").strip().splitlines()[-8:]
    return BenchError("\n".join([f"exit {code}: {shlex.join(words(command))}", *lines]))


def output(*command: Word, exits: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(words(command), capture_output=True, check=False)
    if done.returncode not in exits:
        raise failure(command, done.returncode, done.stderr)
    return done.stdout.decode()


def measure(job: Job) -> Timing:
    if job.prepare:
        job.prepare()
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            words(job.command),
            stdout=subprocess.DEVNULL if job.blocks is None else out,
            stderr=errors,
            env=os.environ | job.environment,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        errors.seek(0)
        if process.returncode not in job.exits:
            raise failure(job.command, process.returncode, errors.read())
        if job.blocks is not None:
            seconds, blocks = map(float, out.read().split()[-2:])
            if blocks != job.blocks:
                raise BenchError(f"found {blocks:.0f} blocks of {job.blocks}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Timing(seconds, usage.ru_maxrss * unit, usage.ru_inblock * 512)


def summary(runs: Sequence[Timing]) -> Timing:
    """The median time, the highest peak, and the least that came from the disk."""
    seconds = statistics.median(run.seconds for run in runs)
    return Timing(seconds, max(r.peak_bytes for r in runs), min(r.disk_bytes for r in runs))


def race(rounds: int, *jobs: Job) -> list[Timing]:
    """Times the jobs by turns, so that a change in the machine's load touches them all."""
    table = [[measure(job) for job in jobs] for _ in range(rounds)]
    return [summary(runs) for runs in zip(*table, strict=True)]


def is_own_peak(timing: Timing) -> bool:
    """A child starts with its parent's peak, so a reading near ours is only an upper bound."""
    return timing.peak_bytes > measure(Job(["true"])).peak_bytes + MB


@dataclass(frozen=True)
class Tools:
    """The `sceneskim` command, and `scenes` from tool/scenes.rs."""

    sceneskim: Path
    scenes: Path

    @staticmethod
    def build(options: argparse.Namespace) -> "Tools":
        """Builds whichever of the two was not given."""
        targets = [] if options.binary else ["--bin=sceneskim"]
        targets += [] if options.scenes_binary else ["--example=scenes"]
        if targets:
            note("building")
            cargo_build(HERE.parent, TARGET, options.profile, "--features=internals", *targets)
        built = TARGET / ("debug" if options.profile == "dev" else options.profile)
        sceneskim = options.binary or built / "sceneskim"
        return Tools(sceneskim, options.scenes_binary or built / "examples/scenes")

    @contextmanager
    def generate(self, shape: str, megabytes: float, *flags: Word) -> Iterator[Scene]:
        note(f"generating {shape}, {megabytes:g} MB")
        with scratch() as folder:
            path = Path(output(self.scenes, "generate", shape, megabytes, folder, *flags).strip())
            # Pages that are still being written would slow the first runs.
            with path.open("rb") as file:
                os.fsync(file.fileno())
            yield Scene(path, folder)

    def floor(self, scene: Scene, threads: int = 0) -> Job:
        """Counting the headers, by mapping or by reading, whichever is faster here."""
        limit = {"RAYON_NUM_THREADS": str(threads)}
        jobs = [Job([self.scenes, "floor", way, scene.path], limit) for way in ("map", "read")]
        counts = {int(output(*job.command)) for job in jobs}
        counts |= {scene.answer()["blocks"]["count"]} if scene.generated else set()
        if len(counts) > 1:
            raise BenchError(f"the floor miscounts the blocks of {scene.path}")
        mapped, read = race(3, *jobs)
        return jobs[read.seconds < mapped.seconds]

    def checked(self, scene: Scene, *arguments: Word, piped: bool = False) -> Job:
        """`sceneskim ARGUMENTS SCENE`, once it has given the known answer, if there is one."""
        file: list[Word] = ["-", "--stdin-path", scene.path] if piped else [scene.path]
        job = Job([self.sceneskim, *arguments, *file])
        job = job.fed_by_cat(scene.path) if piped else job
        if not scene.generated:
            job = replace(job, exits=(0, 1))
            measure(job)
            return job
        view = "expanded" if "--expand" in arguments else "collapsed"
        view = "dump" if arguments[0] == "dump" else view
        check = words([self.scenes, "check", view, scene.generated])
        with subprocess.Popen(words(job.command), stdout=subprocess.PIPE) as ours:
            done = subprocess.run(check, stdin=ours.stdout, capture_output=True, check=False)
        if done.returncode or ours.returncode:
            raise failure(job.command, ours.returncode, done.stderr)
        return job


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder under target/, since the system's own may be held in memory."""
    WORK.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORK) as folder:
        yield Path(folder)


def cargo_build(crate: Path, target: Path, profile: str, *flags: str) -> None:
    places: list[Word] = ["--manifest-path", crate / "Cargo.toml", "--target-dir", target]
    output("cargo", "build", "--quiet", "--profile", profile, *places, *flags)


def positive(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be above 0")
    return float(text)


def program(text: str) -> Path:
    if not (found := shutil.which(text) or shutil.which(Path(text).resolve())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a program")
    return Path(found).resolve()


def timing_options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("--megabytes", type=positive, default=1000, help="size of generated scenes (default: 1000)")
    add("--rounds", type=int, choices=range(1, 100), metavar="N", default=5, help="(default: 5)")
    add("--binary", type=program, help="time this sceneskim instead of building one")
    add("--scenes-binary", type=program, help="use this build of the `scenes` example")
    add("--profile", default="release", help="cargo's profile; `dev` is for smoke tests")
    return parser


@functools.cache
def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def conditions(options: argparse.Namespace) -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    machine = f"{next(names, platform.machine())}, {cores()} cores, {platform.system()}"
    caveat = "" if options.profile == "release" else " Not a release build."
    caveat += " With prebuilt binaries." if options.binary or options.scenes_binary else ""
    return f"{machine}. Median of {options.rounds}.{caveat}"


def table(*rows: Sequence[str]) -> str:
    """Markdown that also lines up in a terminal. The first row is the heading."""
    cells = [[printable(cell).replace("|", "\\|") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def figure(value: float) -> str:
    """About three significant digits, and never an exponent."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def run(main: Callable[[], int]) -> None:
    try:
        sys.exit(main())
    except (BenchError, OSError) as error:
        complain(error)
        sys.exit(2)
