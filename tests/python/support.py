"""Running the command, writing small scenes and reading exports."""

import json
import re
import subprocess
import sysconfig
from pathlib import Path

import duckdb

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "testdata/sample"
MAIN = SAMPLE / "Assets/Scenes/Main.unity"
COMMAND = Path(sysconfig.get_path("scripts")) / "sceneskim"
TABLES = ["files", "objects", "components", "references", "diagnostics"]
EXTRA_TABLES = ["fields", "assets", "edges", "meshes"]
EXTRAS = {"fields": "*.*", "assets": True, "meshes": True}


def run(*args, exit=0):
    done = subprocess.run([COMMAND, *args], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == exit, done.stderr
    return done.stdout


def printed(*args, exit=0):
    """The JSON lines that the command prints."""
    return [json.loads(line) for line in run(*args, exit=exit).splitlines()]


def commit(project):
    """Makes a git repository of the folder, with one commit."""
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for line in ["init -q", "add -A", "commit -q --no-gpg-sign --no-verify -m Save"]:
        subprocess.run(["git", *identity, *line.split()], cwd=project, check=True)


def game_object(id, name, father=0):
    """A GameObject whose Transform has the next ID."""
    return (
        f"--- !u!1 &{id}\nGameObject:\n  m_Component:\n  - component: {{fileID: {id + 1}}}\n"
        f"  m_Name: {name}\n  m_IsActive: 1\n--- !u!4 &{id + 1}\nTransform:\n"
        f"  m_GameObject: {{fileID: {id}}}\n  m_Father: {{fileID: {father}}}\n"
    )


def write_yaml(path, blocks):
    path.write_text("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + "".join(blocks), "utf-8")
    return path


def table(out, name):
    return duckdb.connect().execute("FROM read_parquet(?)", [f"{out}/{name}/*.parquet"])


def tables(out, names=TABLES):
    return {name: table(out, name).fetchall() for name in names}


def examples(page, language):
    """The code blocks of a page of the manual."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
