"""Where sceneskim's expanded hierarchy differs from the one in a build."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple

Node = dict[str, Any]
# One object as the build and as sceneskim have it, or None where one of them lacks it.
Pair = tuple[Node | None, Node | None]

TOLERANCE = 1e-4
# About 0.16 degrees.
ROTATION_TOLERANCE = 1e-6


class Verdict(NamedTuple):
    """What was found for one object. It agrees if there is no difference."""

    path: str
    differences: list[str]
    unnamed_scripts: int = 0


def as_built(nodes: list[Node]) -> list[Node]:
    """sceneskim's nodes without those that a build leaves out."""
    kept = (node for node in nodes if node["tag"] != "EditorOnly")
    return [node | {"children": as_built(node["children"])} for node in kept]


def is_unnamed(component: str | None) -> bool:
    return component is None or component.partition(":")[0] == "MonoBehaviour"


def same_vector(built: list[float], ours: list[float]) -> bool:
    return all(
        math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=TOLERANCE) or math.isnan(a) and math.isnan(b)
        for a, b in zip(built, ours, strict=True)
    )


def same_rotation(built: list[float], ours: list[float]) -> bool:
    """Unity normalises quaternions, and q and -q are one rotation."""
    dot = abs(sum(a * b for a, b in zip(built, ours, strict=True)))
    lengths = math.hypot(*built) * math.hypot(*ours)
    return same_vector(built, ours) or dot > (1 - ROTATION_TOLERANCE) * lengths


def driven(components: list[str | None]) -> tuple[str, ...]:
    """The values that Unity computes when it loads the scene, whatever the file says."""
    if "RectTransform" not in components:
        return ()
    return ("position", "rotation", "scale") if "Canvas" in components else ("position",)


def paired_in_order(built: list[Node], ours: list[Node]) -> Iterator[Pair]:
    """Aligns children by name, so that one missing child is one difference."""
    theirs, own = ([node["name"] for node in nodes] for nodes in (built, ours))
    if theirs == own:
        yield from zip(built, ours, strict=True)
        return
    for _, a, a_end, b, b_end in SequenceMatcher(None, theirs, own, autojunk=False).get_opcodes():
        yield from zip_longest(built[a:a_end], ours[b:b_end])


def path_steps(siblings: list[Node]) -> dict[int, str]:
    """Each node's step in a path as sceneskim writes them, by the node's identity."""
    seen: Counter[str] = Counter()
    steps = {}
    for node in siblings:
        name = "".join(f"\\{c}" if c in "\\/[" else c for c in node["name"])
        steps[id(node)] = f"{name}[{seen[name]}]" if seen[name] else name
        seen[name] += 1
    return steps


def place(node: Node) -> list[float]:
    return [round(float(value), 2) for value in node.get("position") or ()]


@dataclass(frozen=True)
class Comparison:
    # The names in the build that belong to scripts.
    scripts: Collection[str]

    def scene(self, built: list[Node], ours: list[Node]) -> Iterator[Verdict]:
        """One verdict for each object that either side has."""
        ours = as_built(ours)
        return self.siblings(built, ours, self.paired_roots(built, ours), "")

    def paired_roots(self, built: list[Node], ours: list[Node]) -> Iterator[Pair]:
        """A build keeps no order of roots, so each takes a namesake, an equal one if possible."""
        namesakes: dict[str, tuple[list[Node], list[Node]]] = defaultdict(lambda: ([], []))
        for side, nodes in enumerate((built, ours)):
            # In this order the equal root is nearly always the first that is tried.
            for node in sorted(nodes, key=place):
                namesakes[node["name"]][side].append(node)
        for _, (wanted, free) in sorted(namesakes.items()):
            unequal = []
            for root in wanted:
                at = next((at for at, other in enumerate(free) if self.equal(root, other)), None)
                if at is None:
                    unequal.append(root)
                else:
                    yield root, free.pop(at)
            yield from zip_longest(unequal, free)

    def equal(self, built: Node, ours: Node) -> bool:
        return not any(verdict.differences for verdict in self.subtree(built, ours, ""))

    def siblings(
        self, built: list[Node], ours: list[Node], pairs: Iterator[Pair], parent: str
    ) -> Iterator[Verdict]:
        steps = path_steps(built) | path_steps(ours)
        for theirs, own in pairs:
            yield from self.subtree(theirs, own, parent + steps[id(own or theirs)])

    def subtree(self, built: Node | None, ours: Node | None, path: str) -> Iterator[Verdict]:
        if ours and ours["kind"] == "prefabInstance":
            # If the build lacks it too, Unity could not read the source either.
            if built:
                source = ours["prefab"]["path"] or ours["prefab"]["guid"]
                yield Verdict(path, [f"its source {source} cannot be read"])
        elif built and ours:
            unnamed = sum(map(is_unnamed, ours["components"]))
            yield Verdict(path, list(self.differences(built, ours)), unnamed)
        else:
            yield Verdict(path, ["only in the build" if built else "not in the build"])
        theirs, own = built["children"] if built else [], ours["children"] if ours else []
        yield from self.siblings(theirs, own, paired_in_order(theirs, own), path + "/")

    def differences(self, built: Node, ours: Node) -> Iterator[str]:
        wrong = [key for key in ("name", "active", "layer") if built[key] != ours[key]]
        if not self.same_components(built["components"], ours):
            wrong.append("components")
        for key in ("position", "rotation", "scale"):
            same = same_rotation if key == "rotation" else same_vector
            if key not in driven(built["components"]) and not (
                ours[key] and same(built[key], [float(value) for value in ours[key]])
            ):
                wrong.append(key)
        yield from (f"{key} is {ours[key]!r}, and {built[key]!r} in the build" for key in wrong)

    def same_components(self, built: list[str | None], ours: Node) -> bool:
        """A script that one side cannot name agrees with any script on the other."""
        return len(built) == len(ours["components"]) and all(
            theirs == own["name"]
            or (theirs is None and (own["scriptGuid"] or is_unnamed(own["name"])))
            or (theirs in self.scripts and is_unnamed(own["name"]))
            for theirs, own in zip(built, ours["componentDetails"], strict=True)
        )
