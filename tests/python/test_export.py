"""DuckDB reads what an export writes."""

import re
import shlex

import duckdb
import polars
import pytest
from support import (
    EXTRA_TABLES,
    EXTRAS,
    MAIN,
    ROOT,
    TABLES,
    examples,
    game_object,
    printed,
    run,
    table,
    tables,
    write_yaml,
)

import sceneskim

TYPES = {"text": "VARCHAR", "integer": "BIGINT", "float": "FLOAT", "boolean": "BOOLEAN"}
TYPES |= {"double": "DOUBLE"}


def test_the_function_and_the_command_write_the_same(project, tmp_path):
    (empty := project / "Assets/Empty.prefab").touch()
    summary = sceneskim.export(project, tmp_path / "a", expand=True, details=True)
    run("export", project, "-o", tmp_path / "b", "--expand", "--details", exit=1)
    assert tables(tmp_path / "a") == tables(tmp_path / "b")
    assert summary.files == len(tables(tmp_path / "a")["files"]) == 5
    assert [(fault.path, fault.failed) for fault in summary.faults] == [(empty, True)]


@pytest.mark.parametrize("name", TABLES + EXTRA_TABLES)
def test_the_manual_has_the_schema(name, tmp_path):
    sceneskim.export(MAIN, tmp_path, **EXTRAS)
    manual = (ROOT / "docs/export.md").read_text("utf-8")
    section = manual.split(f"### `{name}`")[1].split("\n#")[0]
    documented = [
        (column, TYPES[kind])
        for columns, kind in re.findall(r"^\| (`.*?) \| (\w+) \|", section, re.MULTILINE)
        for column in re.findall(r"`(\w+)`", columns)
    ]
    found = [(column, str(kind)) for column, kind, *_ in table(tmp_path, name).description]
    assert found == documented


def test_the_queries_of_the_manual(project, monkeypatch):
    gone = "f" * 32
    script = (
        "--- !u!114 &12\nMonoBehaviour:\n  m_GameObject: {fileID: 10}\n"
        f"  m_Script: {{fileID: 11500000, guid: {gone}, type: 3}}\n"
        f"  own:\n    m_AssetGUID: {'d' * 32}\n  key:\n    m_AssetGUID: {'e' * 32}\n"
    )
    write_yaml(project / "Assets/Key.prefab", [game_object(10, "Key")])
    (project / "Assets/Key.prefab.meta").write_text(f"guid: {'e' * 32}\n")
    door = game_object(10, "Door").replace("  m_Name", "  - component: {fileID: 12}\n  m_Name")
    write_yaml(project / "Assets/Door.prefab", [door, script])
    (project / "Assets/Door.prefab.meta").write_text(f"guid: {'d' * 32}\n")
    monkeypatch.chdir(project)
    bulb = project / "Assets/Prefabs/Bulb.prefab"
    bulb.write_text(bulb.read_text().replace("  m_Range", "  m_Shadows:\n    m_Type: 2\n  m_Range"))
    run(*shlex.split(examples("export.md", "sh")[0].splitlines()[0])[1:])

    views, *queries = examples("export.md", "sql")
    database = duckdb.connect().execute(views)
    answers = [database.sql(query).fetchall() for query in queries]
    heaviest, shadows, sizes, users, missing, unused, lights = answers
    main = "Assets/Scenes/Main.unity"
    nodes = list(sceneskim.load(main, expand=True, details=True).walk())
    lit = [node for node in nodes if node.active_in_hierarchy and node.component("Light")]
    [(scene, components, triangles)] = heaviest
    assert (scene, components) == (main, sum(len(node.components) for node in nodes)) and triangles
    assert (main, "Street/Lamp/Arm/Bulb", "Assets/Prefabs/Bulb.prefab") in shadows
    needed = [main, *(need["file"] for need in sceneskim.needs(main, transitive=True))]
    assert sizes == [(main, sum((project / file).stat().st_size for file in needed if file))]
    assert ("Assets/Prefabs/Lamp.prefab", "Lamp/Pole", "MeshRenderer", "m_Materials[0]") in users
    assert missing == [(gone, 1, ["Assets/Door.prefab"])]
    assert unused == [("Assets/Door.prefab",)]
    assert printed("refs", "Key.prefab", "--format=ndjson")[0]["file"] == "Assets/Door.prefab"
    assert lights == [(main, len(lit))] and lit


def test_polars_reads_each_folder(tmp_path):
    sceneskim.export(MAIN, tmp_path, **EXTRAS)
    for name in TABLES + EXTRA_TABLES:
        assert polars.read_parquet(tmp_path / name).rows() == table(tmp_path, name).fetchall()
