import pytest
from support import commit, printed, write_yaml

import sceneskim


def write_clip(project, method):
    clip = "--- !u!74 &7400000\nAnimationClip:\n  m_Name: Walk\n  m_Events:\n"
    write_yaml(project / "Assets/Walk.anim", [clip, f"  - functionName: {method}\n"])


def test_calls_is_what_the_command_prints(project, monkeypatch):
    assert sceneskim.calls(project) == []
    write_clip(project, "Step")
    calls = printed("calls", project, "--format=ndjson")
    assert [call["method"] for call in calls] == ["Step"]
    assert sceneskim.calls(project) == sceneskim.calls(project=project, method="St*") == calls
    monkeypatch.chdir(project)
    assert sceneskim.calls() == calls
    assert sceneskim.calls(method="Jump") == []
    (project / "Assets/Empty.prefab").touch()
    with pytest.warns(sceneskim.DamageWarning, match="Empty.prefab"):
        assert sceneskim.calls() == calls


def test_calls_and_find_read_a_revision(project):
    write_clip(project, "Step")
    commit(project)
    write_clip(project, "Stride")
    assert [call["method"] for call in sceneskim.calls(project, rev="HEAD")] == ["Step"]
    (project / "Assets/Walk.anim").unlink()
    assert len(sceneskim.find(project, component="AnimationClip", rev="HEAD")) == 1
    with pytest.raises(sceneskim.Error, match="nowhere"):
        sceneskim.calls(project, rev="nowhere")
