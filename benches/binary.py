#!/usr/bin/env python3
"""Time `hierarchy` on a binary scene against the same scene as text, and against UnityPy.

Exit 0 if both targets are met, and 1 if one is missed.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import harness
import parsers
from harness import MB, Job, Scene, Tools, figure

UNITYPY = parsers.Peer("UnityPy", "1.25", 0, (3, 10))
LEAST_LEAD = 50


@contextmanager
def twins(tools: Tools, shape: str, megabytes: float) -> Iterator[tuple[Scene, Scene]]:
    """A generated scene of that size, and the same in binary."""
    with tools.generate(shape, megabytes) as text:
        path = text.path.with_name("Binary.unity")
        harness.output(tools.scenes, "transcode", text.path, path)
        with path.open("rb") as file:
            os.fsync(file.fileno())
        yield text, Scene(path, text.generated)


def main() -> int:
    parser = harness.timing_options(__doc__)
    add = parser.add_argument
    add("--shapes", nargs="+", choices=harness.SHAPES, default=["objects", "prefabs"])
    add("--no-peer", action="store_true", help="leave out UnityPy, which takes minutes")
    options = parser.parse_args()
    tools, rows, is_met = Tools.build(options), [], True
    for shape in options.shapes:
        with twins(tools, shape, min(options.megabytes, 20)) as (text, binary):
            text_megabytes = options.megabytes * text.size / binary.size
        with twins(tools, shape, text_megabytes) as (text, binary):
            jobs = [tools.checked(scene, "hierarchy") for scene in (text, binary)]
            as_text, ours = harness.race(options.rounds, *jobs)
            share, lead = ours.seconds / as_text.seconds, None
            if not options.no_peer:
                harness.note(f"timing {UNITYPY.title}, once")
                blocks = text.answer()["blocks"]["count"]
                peer = harness.measure(Job([*parsers.install(UNITYPY), binary.path], blocks=blocks))
                lead = peer.seconds / ours.seconds
            is_met &= share <= 1 and (lead is None or lead >= LEAST_LEAD)
            numbers = [binary.size / MB, text.size / MB, ours.seconds, ours.peak_bytes / MB, share]
            rows.append([shape, *map(figure, numbers), figure(lead) if lead else "-"])
    sizes = ["binary MB", "text MB"]
    heading = ["shape", *sizes, "seconds", "peak MB", "× text's time", "× UnityPy's speed"]
    print(harness.table(heading, *rows), harness.conditions(options), sep="\n\n")
    return int(not is_met)


if __name__ == "__main__":
    harness.run(main)
