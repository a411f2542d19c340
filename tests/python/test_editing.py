import json

import pytest
from support import run

import sceneskim

BULB = "Assets/Prefabs/Bulb.prefab"


@pytest.fixture
def versions(project):
    base = (project / BULB).read_bytes()
    ours = base.replace(b"m_Range: 10", b"m_Range: 2")
    return base, ours, base.replace(b"m_Range: 10", b"m_Range: 3").replace(b"Layer: 0", b"Layer: 4")


def test_merge_names_conflicts_and_takes_choices(versions, tmp_path):
    merged = sceneskim.merge(*versions)
    [conflict] = merged.conflicts
    assert not merged.clean and b"<<<<<<< ours\n  m_Range: 2\n" in merged.text
    assert (conflict["path"], conflict["field"], conflict["theirs"]) == ("Bulb", "m_Range", "3")
    assert sceneskim.merge(*versions, prefer="theirs").text == versions[2]
    out = tmp_path / "Bulb.prefab"
    merged = sceneskim.merge(*versions, out, choices={conflict["number"]: "ours"})
    assert merged.clean and out.read_bytes() == versions[1].replace(b"Layer: 0", b"Layer: 4")


def test_merge_raises_for_damage_and_for_wrong_choices(versions):
    with pytest.raises(sceneskim.Error, match="conflict marker"):
        sceneskim.merge(*versions[:2], versions[2] + b"=======\n")
    with pytest.raises(sceneskim.Error, match="no conflict 2"):
        sceneskim.merge(*versions, choices={2: "ours"})
    with pytest.raises(ValueError, match="drift or regenerated"):
        sceneskim.merge(*versions, discard="all")


def test_set_is_what_the_command_does(project):
    scene, bulb = project / "Assets/Scenes/Main.unity", "Street/Lamp/Arm/Bulb"
    flags = ["--object", bulb, "--value=Light.m_Range=4", "--dry-run", "--format=json"]
    told = json.loads(run("set", scene, *flags))["changes"]
    assert sceneskim.set(scene, "Light.m_Range=4", object=bulb, dry_run=True) == told
    assert sceneskim.set(scene, "Light.m_Range=4", object=bulb) == told
    assert [it["path"] for it in sceneskim.find(scene, where="Light.m_Range=4")] == [bulb]
    with pytest.raises(ValueError, match="no such field"):
        sceneskim.set(scene, "Light.m_Rang=4")


def test_retarget_returns_the_changes(project):
    iron, steel = project / "Assets/Materials/Iron.mat", project / "Assets/Materials/Steel.mat"
    steel.write_bytes(iron.read_bytes())
    steel.with_suffix(".mat.meta").write_text(f"fileFormatVersion: 2\nguid: {'5' * 32}\n")
    assert "Assets/Materials/Steel.mat" in [it["new"] for it in sceneskim.retarget(iron, steel)]
    assert sceneskim.retarget(iron, steel) == []
