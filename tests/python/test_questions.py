import pytest
from support import MAIN, SAMPLE, game_object, printed, run, write_yaml

import sceneskim


def test_check_is_what_the_command_prints(project):
    assert sceneskim.check(project) == []
    write_yaml(project / "Assets/Lost.prefab", [game_object(10, "Lost", father=99)])
    findings = sceneskim.check([project / "Assets"])
    assert findings == printed("check", project / "Assets", "--format=ndjson", exit=1) != []

    levels = {found["code"]: "warn" for found in findings}
    assert {found["severity"] for found in sceneskim.check(project, levels=levels)} == {"warning"}
    run("check", project, "--write-baseline", project / "known.ndjson")
    assert sceneskim.check(project, baseline=project / "known.ndjson") == []


def test_check_does_not_pass_by_mistake(tmp_path):
    with pytest.raises(sceneskim.Error, match="no Unity files"):
        sceneskim.check(tmp_path)
    for levels in [{"cycle": "forbid"}, {"bicycle": "deny"}]:
        with pytest.raises(ValueError, match="forbid|bicycle"):
            sceneskim.check(MAIN, levels=levels)


@pytest.mark.parametrize(
    ("tests", "flags"),
    [
        ({"name": "*Lamp"}, ["--name=*Lamp"]),
        ({"component": ["Light", "Flick*"]}, ["--component=Light", "--component=Flick*"]),
        ({"is_a": "Behaviour"}, ["--is-a=Behaviour"]),
        ({"where": "Light.m_Color.g<0.5"}, ["--where=Light.m_Color.g<0.5"]),
        ({"prefab": SAMPLE / "Assets/Prefabs/Lamp.prefab"}, ["--prefab=Lamp.prefab"]),
        ({"tag": "Untagged", "layer": 0}, ["--tag=Untagged", "--layer=0"]),
        ({"active": False}, ["--inactive"]),
        ({"name": "Iron", "assets": True}, ["--name=Iron", "--assets"]),
    ],
)
def test_find_is_what_the_command_prints(tests, flags):
    assert sceneskim.find(SAMPLE, **tests) == printed("find", SAMPLE, "--format=ndjson", *flags)


def test_find_goes_on_past_a_file_that_fails(project):
    (empty := project / "Assets/Empty.prefab").touch()
    with pytest.warns(sceneskim.DamageWarning, match="Empty.prefab") as warned:
        assert sceneskim.find(project, name="Bulb") == sceneskim.find(SAMPLE, name="Bulb") != []
    assert warned[0].filename == __file__
    with pytest.raises(sceneskim.Error, match="empty"):
        sceneskim.find(empty)


def test_diff_is_what_the_command_prints(tmp_path):
    edited = tmp_path / "Main.unity"
    edited.write_bytes(MAIN.read_bytes().replace(b"value: 2\n", b"value: 5\n"))
    changes = printed("diff", MAIN, edited, "--format=ndjson", exit=1)
    assert sceneskim.diff(MAIN, edited) == sceneskim.diff(MAIN, edited.read_bytes()) == changes
    assert sceneskim.diff(MAIN, MAIN) == []
    assert {change["change"] for change in sceneskim.diff(None, MAIN)} == {"added"}
    with pytest.warns(sceneskim.DamageWarning, match="conflict"):
        sceneskim.diff(MAIN, MAIN.read_bytes() + b"<<<<<<< HEAD\n")


def test_verify_is_what_the_command_prints():
    build = SAMPLE.parent / "player/Sample_Data"
    scenes = sceneskim.verify(build, project=SAMPLE)
    assert scenes == printed("verify", build, "--project", SAMPLE, "--format=ndjson")
    assert [scene["status"] for scene in scenes] == ["equal"]
