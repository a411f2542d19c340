import json

import pytest
from support import MAIN, SAMPLE, examples, game_object, printed, write_yaml

import sceneskim

VIEWS = [[], ["expand"], ["details"], ["expand", "details"]]


@pytest.mark.parametrize("view", VIEWS)
def test_dicts_are_what_the_command_prints(view):
    scene, flags = sceneskim.load(MAIN, **dict.fromkeys(view, True)), [f"--{on}" for on in view]
    assert json.dumps(scene.to_dict()) == json.dumps(*printed("hierarchy", MAIN, *flags))
    [part] = printed("hierarchy", MAIN, *flags, "--root=Street", "--depth=1")
    assert [scene.at_path("Street").to_dict(depth=1)] == part["roots"]


@pytest.mark.parametrize("view", VIEWS)
def test_the_lazy_tree_is_what_the_command_prints(view):
    scene = sceneskim.load(str(MAIN), **dict.fromkeys(view, True))
    lines = printed("hierarchy", MAIN, "--format=ndjson", *[f"--{on}" for on in view])
    assert [node.id for node in scene.walk()] == [line["id"] for line in lines]
    for node, line in zip(scene.walk(), lines):
        assert node == scene.node(line["id"]) == scene.at_path(node.path)
        for key in ["kind", "name", "active", "prefab", "layer", "tag"]:
            assert getattr(node, key) == line.get(key)
        for key in ["position", "rotation", "scale"]:
            assert getattr(node, key) == pytest.approx(line.get(key))
        assert node.world_position == pytest.approx(line.get("worldPosition"))
        assert (node.parent and node.parent.id) == line["parent"]
        assert node.sibling_index == line["siblingIndex"]
        assert [component.name for component in node.components] == line["components"]


def test_a_component_answers_to_its_class_and_to_its_file(project):
    (project / "Assets/Scripts/Flicker.cs").write_text("namespace Town { class Blink {} }")
    scene = sceneskim.load(project / "Assets/Scenes/Main.unity", expand=True)
    bulb = scene.at_path("Street/Lamp/Arm/Bulb")
    blink = bulb.component("Flicker")
    assert (blink.namespace, blink.name, blink) == ("Town", "Blink", bulb.component("Blink"))


def test_children_are_a_sequence_that_outlives_its_scene():
    children = sceneskim.load(MAIN, expand=True).at_path("Street").children
    listed = list(children)
    assert len(children) == len(set(listed)) > 1
    assert (children[-1], children[::-1], children[1:]) == (listed[-1], listed[::-1], listed[1:])
    assert all(node.path.startswith(listed[0].path) for node in listed[0].walk())
    for index in [len(listed), -len(listed) - 1]:
        with pytest.raises(IndexError):
            children[index]


def test_fields_have_their_overrides():
    bulb = sceneskim.load(MAIN, expand=True).at_path("Street/Red Lamp/Arm/Bulb")
    [shown] = printed("inspect", MAIN, bulb.path, "--format=json")
    assert bulb.component("Light").fields()["m_Color"]["g"] == "0.1"
    assert bulb.component("Camera") is None
    assert bulb.fields() == shown["fields"]
    assert [(found.id, found.fields()) for found in bulb.components] == [
        (found["id"], found["fields"]) for found in shown["components"]
    ]


def test_a_chain_deeper_than_the_recursion_limit(tmp_path):
    chain = [game_object(10 * n + 10, "Link", 10 * n + 1 if n else 0) for n in range(20_000)]
    scene = sceneskim.load(write_yaml(tmp_path / "Chain.unity", chain))
    level, depth = scene.to_dict()["roots"], 0
    while level:
        level, depth = level[0]["children"], depth + 1
    assert depth == sum(1 for _ in scene.walk()) == 20_000


def test_damage_is_data(tmp_path):
    blocks = [game_object(10, "Root"), game_object(20, "Lost", father=99), "<<<<<<< HEAD\n"]
    file = write_yaml(tmp_path / "A.unity", blocks)
    scene = sceneskim.load(file)
    assert scene.damaged
    assert [node.name for node in scene.orphans] == ["Lost"]
    assert [scene.to_dict()] == printed("hierarchy", file, exit=1)
    with pytest.warns(sceneskim.DamageWarning, match="A.unity:.*conflict"):
        assert len(list(sceneskim.blocks(file))) == 4


def test_bytes_stand_for_a_file_of_a_project():
    scene = sceneskim.Loader(expand=True).load(SAMPLE / "Assets/Old.unity", data=MAIN.read_bytes())
    assert scene.to_dict() == sceneskim.load(MAIN, expand=True).to_dict()


def test_blocks_are_what_the_command_prints():
    assert list(sceneskim.blocks(MAIN)) == printed("dump", MAIN)
    transforms = list(sceneskim.blocks(MAIN, class_name="Transform"))
    assert transforms == printed("dump", MAIN, "--class=Transform")
    assert list(sceneskim.blocks(MAIN, id=int(transforms[0]["id"]))) == transforms[:1]


def test_the_examples_of_the_manual_run(project, monkeypatch):
    monkeypatch.chdir(project)
    # The cluster has a test of its own.
    local = [code for code in examples("python.md", "python") if "Client" not in code]
    assert len(local) > 3
    exec("\n".join(local), {})  # noqa: S102
