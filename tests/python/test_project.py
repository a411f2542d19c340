import json

import pytest
from support import printed, run, write_yaml

import sceneskim

BULB = "Assets/Prefabs/Bulb.prefab"
SPARE = "Assets/Art/Spare.png"


@pytest.fixture(autouse=True)
def build_settings(project):
    scenes = "  m_Scenes:\n  - enabled: 1\n    path: Assets/Scenes/Main.unity\n"
    block = f"--- !u!1045 &1\nEditorBuildSettings:\n{scenes}"
    write_yaml(project / "ProjectSettings/EditorBuildSettings.asset", [block])


def add_spare(project):
    (project / SPARE).parent.mkdir()
    (project / SPARE).write_bytes(bytes(70))


def delete(project, asset):
    (project / asset).unlink()
    (project / f"{asset}.meta").unlink()


def files(records):
    return [record["file"] for record in records]


def test_unused_is_what_the_command_prints(project):
    add_spare(project)
    unused = sceneskim.unused(project=project)
    assert {"file": SPARE, "guid": None, "bytes": 70} in unused
    assert unused == json.loads(run("unused", project / "Assets", "--format=json"))["assets"]
    assert files(sceneskim.unused(project / "Assets/Art")) == [SPARE]


def test_why_leads_from_a_root(project):
    add_spare(project)
    chain = files(sceneskim.why(project / BULB))
    assert (chain[0], chain[-1]) == ("Assets/Scenes/Main.unity", BULB)
    assert sceneskim.why(project / SPARE) == []
    rooted = sceneskim.Config(roots=["Assets/Art"])
    assert files(sceneskim.why(project / SPARE, config=rooted)) == [SPARE]


def test_config_adds_to_the_settings_or_leaves_them_out(project):
    add_spare(project)
    art = project / "Assets/Art"
    assert [found["code"] for found in sceneskim.check(art)] == ["missing-meta"]
    denied = sceneskim.Config(per_path_levels=[("Assets/Art", "missing-meta", "deny")])
    assert [found["severity"] for found in sceneskim.check(art, config=denied)] == ["error"]
    (project / "sceneskim.toml").write_text('roots = ["Assets/Art"]\n')
    assert sceneskim.unused(art) == []
    assert files(sceneskim.unused(art, config=sceneskim.Config(isolated=True))) == [SPARE]
    (project / "sceneskim.toml").write_text("rots = []\n")
    with pytest.raises(ValueError, match="sceneskim.toml:1.*rots"):
        sceneskim.unused(art)


def test_since_reports_what_a_deletion_broke(repository):
    assert sceneskim.check(repository, since="HEAD") == []
    delete(repository, "Assets/Materials/Iron.mat")
    findings = sceneskim.check(repository, since="HEAD")
    assert {found["severity"] for found in findings} == {"error"}
    assert all("Assets/Materials/Iron.mat" in found["message"] for found in findings)


def test_rev_reads_what_the_working_tree_has_lost(repository):
    scene = repository / "Assets/Scenes/Main.unity"
    saved = sceneskim.load(scene, expand=True).to_dict()
    lights = sceneskim.find(scene, component="Light")
    chain = sceneskim.why(repository / BULB)
    delete(repository, BULB)
    add_spare(repository)
    assert sceneskim.find(scene, component="Light", rev="HEAD") == lights != []
    assert sceneskim.load(scene, expand=True, rev="HEAD").to_dict() == saved
    loader = sceneskim.Loader(expand=True).revision(repository, "HEAD")
    assert loader.load(scene).to_dict() == saved
    assert sceneskim.why(repository / BULB, rev="HEAD") == chain
    assert SPARE not in files(sceneskim.unused(project=repository, rev="HEAD"))
    assert sceneskim.check(repository, rev="HEAD") == [] != sceneskim.check(repository)


def test_refs_needs_and_stats_are_what_the_command_prints(project, monkeypatch):
    monkeypatch.chdir(project)
    main, flags = "Assets/Scenes/Main.unity", ["--transitive", "--format=ndjson"]
    assert sceneskim.refs("Iron.mat", transitive=True) == printed("refs", "Iron.mat", *flags) != []
    assert sceneskim.needs(main, transitive=True) == printed("refs", "--from", main, *flags) != []
    assert [sceneskim.stats(main, top=2)] == printed("stats", main, "--top=2", "--format=json")
    (project / "Assets/Empty.prefab").touch()
    assert sceneskim.refs("Iron.mat", "Assets/Scripts") == []
    with pytest.warns(sceneskim.DamageWarning, match="Empty.prefab"):
        assert sceneskim.refs("Iron.mat")


def test_a_revision_has_what_is_gone(repository):
    guid = sceneskim.Project(repository).guid_of(BULB)
    delete(repository, BULB)
    now, before = sceneskim.Project(repository), sceneskim.Project(repository, rev="HEAD")
    assert (now.path_of(guid), before.path_of(guid), now.root) == (None, BULB, repository)
    assert now.layers[5] == "UI"
    bulb = repository / BULB
    assert sceneskim.stats(bulb, rev="HEAD")["blocks"] == len(
        list(sceneskim.blocks(bulb, rev="HEAD"))
    )
    assert files(sceneskim.refs(bulb, rev="HEAD"))[0] == "Assets/Prefabs/Lamp.prefab"
    with pytest.raises(FileNotFoundError):
        sceneskim.Project(repository / "Nowhere")
