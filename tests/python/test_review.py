import json

import pytest
from support import run

import sceneskim


def edit(file, old, new):
    file.write_bytes(file.read_bytes().replace(old, new))


def test_review_is_what_the_command_prints(repository):
    assert sceneskim.review("HEAD", project=repository)["files"] == []
    bulb = repository / "Assets/Prefabs/Bulb.prefab"
    edit(bulb, b"  m_Range: 10\n", b"  m_Novelty: 0\n  m_Range: 5\n")
    review = sceneskim.review("HEAD", repository / "Assets")
    assert review == json.loads(run("diff", "--rev=HEAD", repository, "--format=json", exit=1))
    [file] = review["files"]
    assert (file["reaches"], file["leftOut"]) == (["Assets/Scenes/Main.unity"], 1)
    assert [change["field"] for change in review["changes"]] == ["m_Range"]
    assert len(sceneskim.review("HEAD", bulb, upgrades=True)["changes"]) == 2


def test_review_goes_on_past_a_file_that_fails(repository):
    (repository / "Assets/Scenes/Main.unity").write_bytes(b"")
    with pytest.warns(sceneskim.DamageWarning, match="Main.unity: the file is empty"):
        assert sceneskim.review("HEAD", project=repository)["files"][0]["errors"] != []
    with pytest.raises(sceneskim.Error, match="no revision"):
        sceneskim.review("tropic", project=repository)


def test_diff_leaves_out_what_the_editor_did(project):
    bulb = project / "Assets/Prefabs/Bulb.prefab"
    upgraded = bulb.read_bytes().replace(b"  m_Range", b"  m_Novelty: 0\n  m_Range")
    assert sceneskim.diff(bulb, upgraded) == []
    assert [it["field"] for it in sceneskim.diff(bulb, upgraded, upgrades=True)] == ["m_Novelty"]
