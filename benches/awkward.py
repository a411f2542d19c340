"""Projects in which one list or one block is long, and what each command must say of them."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

PREFAB, SCRIPT, MATERIAL = "1" * 32, "2" * 32, "3" * 32
IRON = f"{{fileID: 2100000, guid: {MATERIAL}, type: 2}}"
FIRST = 1000


@dataclass(frozen=True)
class Shape:
    """`files` gives the text of each asset by its name, for a size."""

    size: int
    files: Callable[[int], dict[str, str]]
    # Each command, with a text and how often the output must have it.
    answers: dict[str, tuple[str, Callable[[int], int]]]


def lines(key: str, items: Iterable[str], indent: str = "  ") -> str:
    return f"{indent}{key}:" + ("".join(f"\n{indent}- {item}" for item in items) or " []") + "\n"


def link(target: int) -> str:
    return f"{{fileID: {target}}}"


def part(target: int) -> str:
    return f"{{fileID: {target}, guid: {PREFAB}, type: 3}}"


def game_object(
    own: int, father: int = 0, children: Iterable[int] = (), scripts: Iterable[int] = ()
) -> str:
    """Its transform is `own + 1`."""
    components = lines("m_Component", (f"component: {link(it)}" for it in (own + 1, *scripts)))
    return (
        f"--- !u!1 &{own}\nGameObject:\n{components}  m_Name: N\n  m_IsActive: 1\n"
        f"--- !u!4 &{own + 1}\nTransform:\n  m_GameObject: {link(own)}\n"
        f"{lines('m_Children', map(link, children))}  m_Father: {link(father)}\n"
    )


def script(own: int, owner: int, fields: str) -> str:
    return (
        f"--- !u!114 &{own}\nMonoBehaviour:\n  m_GameObject: {link(owner)}\n"
        f"  m_Script: {{fileID: 11500000, guid: {SCRIPT}, type: 3}}\n{fields}"
    )


def holder(fields: str) -> str:
    """One object, whose script is &4."""
    return game_object(2, scripts=[4]) + script(4, 2, fields)


def instance(own: int, overrides: Iterable[tuple[int, str, int]] = ()) -> str:
    entries = (
        f"target: {part(target)}\n      propertyPath: {path}\n      value: {value}\n"
        "      objectReference: {fileID: 0}"
        for target, path, value in overrides
    )
    return (
        f"--- !u!1001 &{own}\nPrefabInstance:\n  m_Modification:\n"
        f"    m_TransformParent: {link(0)}\n{lines('m_Modifications', entries, '    ')}"
        f"  m_SourcePrefab: {part(100100000)}\n"
    )


def stripped_object(own: int, target: int, within: int) -> str:
    return (
        f"--- !u!1 &{own} stripped\nGameObject:\n  m_CorrespondingSourceObject: {part(target)}\n"
        f"  m_PrefabInstance: {link(within)}\n"
    )


def ids(count: int) -> range:
    return range(FIRST, FIRST + 4 * count, 4)


def versions(scene: Callable[[int], str], prefab: str = "") -> dict[str, str]:
    return {"Old.unity": scene(0), "New.unity": scene(1)} | ({"P.prefab": prefab} if prefab else {})


def wide(count: int) -> str:
    """A root over many objects, each with a script whose ID is two more than its own."""
    below = (
        game_object(it, 3, scripts=[it + 2]) + script(it + 2, it, "  v: 0\n") for it in ids(count)
    )
    return game_object(2, children=(it + 1 for it in ids(count))) + "".join(below)


def tiles(count: int, changed: Callable[[int], int], conflict: str = "") -> str:
    rest = "".join(
        f"\n      m_Tile{name}Index: 0" for name in ("Sprite", "Matrix", "Color", "Object")
    )
    cells = (
        f"first: {{x: {at % 500}, y: {at // 500}, z: 0}}\n    second:\n"
        f"      m_TileIndex: {changed(at)}{rest}"
        for at in range(count)
    )
    return holder(conflict + lines("m_Tiles", cells))


def one_tile(count: int) -> dict[str, str]:
    return versions(lambda new: tiles(count, lambda at: new * (at == count // 2)))


def conflicted_tiles(count: int) -> dict[str, str]:
    markers = "<<<<<<< ours\n  a: 1\n=======\n  a: 2\n>>>>>>> theirs\n"
    return versions(lambda new: tiles(count, lambda _: 7 * new, markers * new))


def few_values(count: int) -> dict[str, str]:
    def scene(new: int) -> str:
        values = random.Random(new).choices("0123", k=count)
        return holder(lines("list", values) + f"  last: {new}\n")

    return versions(scene)


def many_scripts(count: int) -> dict[str, str]:
    def scene(new: int) -> str:
        scripts = (
            script(it, 2, f"  v: {new}\n  own: {link(it)}\n  look: {IRON}\n") for it in ids(count)
        )
        return game_object(2, scripts=ids(count)) + "".join(scripts)

    return versions(scene)


def added_scripts(count: int) -> dict[str, str]:
    """Half are on the instance's root, and the others each on an object of its own."""

    def scene(new: int) -> str:
        fields = f"  v: {new}\n  look: {IRON}\n"
        pairs = (
            stripped_object(it, it, 8) + script(it + 1, it, fields) + script(it + 2, 9, fields)
            for it in ids(count)
        )
        return instance(8) + stripped_object(9, 2, 8) + "".join(pairs)

    return versions(scene, wide(count))


def instances_of_large_prefab(count: int) -> dict[str, str]:
    def scene(new: int) -> str:
        return "".join(instance(it << 20, [(it + 2, "v", new)]) for it in ids(count // 10))

    return versions(scene, wide(count))


def instances_of_large_block(count: int) -> dict[str, str]:
    def scene(new: int) -> str:
        return "".join(instance(it, [(4, "v", new)]) for it in ids(count // 10))

    return versions(scene, holder(lines("list", map(str, range(count))) + "  v: 0\n"))


def variants_of_large_prefab(count: int) -> dict[str, str]:
    return {"P.prefab": wide(count)} | {
        f"V{at}.prefab": instance(1 << 40) for at in range(count // 50)
    }


def managed_references(count: int) -> dict[str, str]:
    entries = (f"rid: {it}\n      data:\n        v: 0" for it in ids(count))
    registry = "  references:\n    version: 2\n" + lines("RefIds", entries, "    ")
    prefab = holder(lines("list", (f"rid: {it}" for it in ids(count))) + registry)
    paths = [f"list.Array.data[{at}].v" for at in range(count)]
    return versions(lambda new: instance(8, ((4, path, 7 + new) for path in paths)), prefab)


def stale_overrides(count: int) -> dict[str, str]:
    return versions(lambda new: instance(8, ((it + 3, "v", new) for it in ids(count))), wide(count))


def broken_chain(count: int) -> dict[str, str]:
    def level(own: int) -> str:
        father = own - 3 if own > FIRST else 0
        children = [own + 5] if own + 4 in ids(count) else []
        return game_object(own, father, children, [own + 2]) + script(
            own + 2, own, "  r: {fileID: 7}\n"
        )

    return {"New.unity": "".join(map(level, ids(count)))}


DIFF = "diff Assets/Old.unity Assets/New.unity"
EXPORT = "export Assets/New.unity -o tables"
SHAPES = {
    "one-tile": Shape(20_000, one_tile, {DIFF: ("m_TileIndex: 0 → 1", lambda _: 1)}),
    "conflicted-tiles": Shape(
        5000, conflicted_tiles, {DIFF: ("+       m_TileIndex: 7", lambda n: n)}
    ),
    "few-values": Shape(20_000, few_values, {DIFF: ("last: 0 → 1", lambda _: 1)}),
    "many-scripts": Shape(
        5000,
        many_scripts,
        {
            DIFF: ("S.v: 0 → 1", lambda n: n),
            "refs M.mat Assets/New.unity": ("S.look", lambda n: n),
            "inspect Assets/New.unity N": ("own: N (S)", lambda n: n),
            EXPORT: ("1 ok", lambda _: 1),
        },
    ),
    "added-scripts": Shape(
        2500,
        added_scripts,
        {
            DIFF: ("S.v: 0 → 1", lambda n: 2 * n),
            "refs M.mat Assets/New.unity": ("S.look", lambda n: 2 * n),
            EXPORT: ("1 ok", lambda _: 1),
        },
    ),
    "instances-of-large-prefab": Shape(
        5000, instances_of_large_prefab, {DIFF: ("S.v: 0 → 1", lambda n: n // 10)}
    ),
    "instances-of-large-block": Shape(
        20_000,
        instances_of_large_block,
        {
            DIFF: ("S.v: 0 → 1", lambda n: n // 10),
            "find Assets/New.unity --where S.v=1": ("S.v: 1", lambda n: n // 10),
        },
    ),
    "variants-of-large-prefab": Shape(
        5000, variants_of_large_prefab, {"check Assets": (" 0 errors, 0 warnings", lambda _: 1)}
    ),
    "managed-references": Shape(
        5000,
        managed_references,
        {DIFF: ("v: 7 → 8", lambda n: n), "inspect Assets/New.unity P": ("v: 8", lambda n: n)},
    ),
    "stale-overrides": Shape(
        5000,
        stale_overrides,
        {
            DIFF: ("stale", lambda n: n),
            "check Assets/New.unity --stale-overrides": ("[stale-override]", lambda n: n),
        },
    ),
    "broken-chain": Shape(
        4000, broken_chain, {"check Assets": ("[dangling-reference]", lambda n: n)}
    ),
}
