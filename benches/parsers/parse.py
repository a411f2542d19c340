"""Runs one Python peer on one file, inside that peer's environment.

parse.py cut PEER BYTES SCENE OUT   write the blocks that fit in BYTES; print how many
parse.py time PEER FILE             print the seconds that parsing took, and the blocks found
"""

import importlib
import re
import sys
import time
from pathlib import Path

HEADER = b"\n--- !u!"


def cut(peer: str, limit: int, scene: Path, out: Path) -> int:
    with scene.open("rb") as file:
        text = file.read(limit)
        if file.read(1):
            text = text[: text.rfind(HEADER) + 1]
    out.write_bytes(as_standard_yaml(text) if peer == "rapidyaml" else text)
    return text.count(HEADER)


def as_standard_yaml(text: bytes) -> bytes:
    """Drops the tags and `stripped`, and indents the closing quotes that Unity puts in column 0."""
    text = re.sub(rb"\n--- !u!\d+ (&-?\d+)(?: stripped)?", rb"\n--- \1", text[text.find(HEADER) :])
    return re.sub(rb"\n(?=['\"])", b"\n" + b" " * 32, text)


def rapidyaml(file: Path) -> tuple[float, int]:
    """Its best case: a second parse into the same tree, which then needs no new memory."""
    ryml = importlib.import_module("ryml")
    buffer, tree = bytearray(file.stat().st_size), ryml.Tree()
    for _ in range(2):
        tree.clear()
        with file.open("rb") as stream:
            stream.readinto(buffer)
        start = time.perf_counter()
        ryml.parse_in_place(buffer, tree)
    return time.perf_counter() - start, tree.num_children(tree.root_id())


def unityparser(file: Path) -> tuple[float, int]:
    load = importlib.import_module("unityparser").UnityDocument.load_yaml
    start = time.perf_counter()
    document = load(str(file))
    return time.perf_counter() - start, len(document.entries)


def unityflow(file: Path) -> tuple[float, int]:
    parse = importlib.import_module("unityflow.parser").UnityYAMLDocument.parse
    text = file.read_text(encoding="utf-8-sig")
    start = time.perf_counter()
    document = parse(text)
    return time.perf_counter() - start, len(document)


def unitypy(file: Path) -> tuple[float, int]:
    """Reads only GameObjects, transforms and instances: less than a hierarchy needs."""
    load = importlib.import_module("UnityPy").load
    start = time.perf_counter()
    objects = next(iter(load(str(file)).files.values())).objects
    for found in objects.values():
        if found.class_id in (1, 4, 224, 1001):
            found.parse_as_dict()
    return time.perf_counter() - start, len(objects)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["cut", peer, limit, scene, out]:
            print(cut(peer, int(limit), Path(scene), Path(out)))
        case ["time", peer, file]:
            parsers = {"rapidyaml": rapidyaml, "unityparser": unityparser, "unityflow": unityflow}
            print(*(parsers | {"UnityPy": unitypy})[peer](Path(file)))
        case _:
            sys.exit(__doc__)
