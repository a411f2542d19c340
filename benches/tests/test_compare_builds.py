"""The stored export was written to match its scene; it does not come from a build."""

import json
import subprocess
import sys

import pytest
from conftest import BENCHES

PROJECT = BENCHES.parent / "testdata/export"


def compare(tools, exports, project=PROJECT):
    command = [BENCHES / "compare_builds.py", project, exports, "--binary", tools.sceneskim]
    return subprocess.run([sys.executable, *command], capture_output=True, text=True, check=False)


def changed(tools, folder, change, project=PROJECT):
    export = json.loads((PROJECT / "exports/level0.json").read_text())
    change(export, export["roots"][1]["children"])
    (folder / "level0.json").write_text(json.dumps(export))
    return compare(tools, folder, project)


def totals(done):
    row = next(line for line in done.stdout.splitlines() if line.startswith("| all "))
    return [cell.strip() for cell in row.split("|")[2:6]]


def test_what_a_build_changes_is_no_difference(tools):
    """The order of roots, EditorOnly objects, a rect's position, and a quaternion's sign."""
    done = compare(tools, PROJECT / "exports")
    assert (done.returncode, totals(done)) == (0, ["6", "6", "100.00%", "1"])


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("name", "Door"),
        ("active", False),
        ("layer", 3),
        ("position", [2.01, 0, 0]),
        ("rotation", [0, 0.01, 0, 1]),
        ("scale", [1, -1, 1]),
        ("components", ["Transform", "BoxCollider"]),
        ("components", ["Transform", "Hinge", "BoxCollider"]),
        ("components", ["Transform", "BoxCollider", "Light"]),
        ("components", ["Transform", None, "Hinge"]),
    ],
)
def test_a_changed_value_is_one_difference(tools, tmp_path, key, value):
    done = changed(tools, tmp_path, lambda _, yard: yard[0].update({key: value}))
    assert (done.returncode, totals(done)[:3]) == (1, ["6", "5", "83.33%"])
    assert f"Yard/Gate: {key} is" in done.stdout


@pytest.mark.parametrize(
    ("change", "objects", "agreeing", "line"),
    [
        (lambda _, yard: yard.pop(0), 6, 5, "Yard/Gate: not in the build"),
        (lambda _, yard: yard.append(yard[1]), 7, 6, "Yard/Well[1]: only in the build"),
        (lambda _, yard: yard.append(yard.pop(0)), 7, 5, "Yard/Gate: not in the build"),
        (lambda export, _: export["roots"].pop(0), 6, 5, "Post[1]: not in the build"),
        (lambda export, _: export["roots"].pop(2), 6, 5, "Post: not in the build"),
        (lambda export, _: export["roots"].pop(1), 6, 2, "Yard/Sign: not in the build"),
        (lambda _, yard: yard[0].update(name="\x1b[2J"), 6, 5, r"'\x1b[2J' in the build"),
    ],
)
def test_a_changed_tree_does_not_spread(tools, tmp_path, change, objects, agreeing, line):
    done = changed(tools, tmp_path, change)
    assert (done.returncode, totals(done)[:2]) == (1, [str(objects), str(agreeing)])
    assert line in done.stdout


def test_an_unreadable_source_is_a_difference_if_unity_read_it(tools, tmp_path):
    guid = "5c0ffee0000000000000000000000002"
    instance = f"""--- !u!1001 &90
PrefabInstance:
  m_Modification:
    m_TransformParent: {{fileID: 0}}
    m_Modifications:
    - target: {{fileID: 100, guid: {guid}, type: 3}}
      propertyPath: m_Name
      value: Cart
  m_SourcePrefab: {{fileID: 100100000, guid: {guid}, type: 3}}
"""
    scene = tmp_path / "Assets/Yard.unity"
    scene.parent.mkdir()
    scene.write_text((PROJECT / "Assets/Yard.unity").read_text() + instance)

    def add_cart(export, _):
        export["roots"].append(export["roots"][0] | {"name": "Cart"})

    done = changed(tools, tmp_path, add_cart, project=tmp_path)
    assert done.returncode == 1 and f"Cart: its source {guid} cannot be read" in done.stdout
    assert compare(tools, PROJECT / "exports", project=tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda export, _: export.update(schemaVersion=2), "its version is 2"),
        (lambda export, _: export.update(scene="Assets/Gone.unity"), "Gone.unity"),
        (lambda _, yard: yard[0].pop("layer"), "is not an export"),
    ],
)
def test_a_scene_that_cannot_be_compared_does_not_agree(tools, tmp_path, change, message):
    done = changed(tools, tmp_path, change)
    assert done.returncode == 2 and message in done.stderr
    assert "0 of 1 scenes agree" in done.stdout


def test_no_exports_is_an_error(tools, tmp_path):
    done = compare(tools, tmp_path)
    assert done.returncode == 2 and "has no exports" in done.stderr
