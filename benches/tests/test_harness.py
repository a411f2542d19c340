import sys
from xml.etree import ElementTree

import pytest

import chart
import harness
from harness import BenchError, Job
from parsers import Peer, parse
from targets import Row


@pytest.mark.parametrize("arguments", [["hierarchy"], ["hierarchy", "--expand"], ["dump"]])
@pytest.mark.parametrize("piped", [False, True])
def test_a_wrong_answer_is_never_timed(tools, arguments, piped):
    with tools.generate("objects", 0.1) as scene:
        tools.checked(scene, *arguments, piped=piped)
        scene.path.write_bytes(scene.path.read_bytes().replace(b"!u!33 ", b"!u!64 ", 1))
        with pytest.raises(BenchError, match="wrong answer"):
            tools.checked(scene, *arguments, piped=piped)


def test_a_peer_must_find_every_block():
    command = [sys.executable, "-c", "print(0.25, 7)"]
    assert harness.measure(Job(command, blocks=7)).seconds == 0.25
    with pytest.raises(BenchError, match="found 7 blocks of 8"):
        harness.measure(Job(command, blocks=8))


def test_a_peer_gets_whole_blocks(tmp_path):
    scene, out = tmp_path / "in", tmp_path / "out"
    first = b"%YAML 1.1\n--- !u!4 &-1 stripped\nA:\n  b: 'c\n\n'\n"
    scene.write_bytes(first + b"--- !u!1 &2\nD:\n  e: 1\n")
    assert parse.cut("unityflow", len(first) + 12, scene, out) == 1
    assert out.read_bytes() == first
    assert parse.cut("rapidyaml", 1000, scene, out) == 2
    assert out.read_bytes().startswith(b"\n--- &-1\nA:\n  b: 'c\n\n    ")


def test_a_peer_is_not_timed_on_the_crumbs_before_a_huge_block(tools, tmp_path, monkeypatch):
    monkeypatch.setattr("parsers.install", lambda _: ["true"])
    with tools.generate("one-block", 2) as scene:
        assert Peer("roomy", "1", 3, None).job(scene, tmp_path)[1] == scene.size
        with pytest.raises(BenchError, match="too few whole blocks"):
            Peer("slow", "1", 1, None).job(scene, tmp_path)


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        (Row("", 1.4, "", at_most=1.5), "met"),
        (Row("", 1.6, "", at_most=1.5), "MISSED"),
        (Row("", 1.8, "", at_least=1.7), "met"),
        (Row("", 1.6, "", at_least=1.7), "MISSED"),
        (Row("", None, "", at_most=1.5), "not measured"),
    ],
)
def test_verdicts(row, verdict):
    assert row.cells()[3] == verdict


def test_bars_are_in_proportion_and_names_stay_text():
    bars = [chart.Bar("a", 100, "ours"), chart.Bar("b", 20, "peer"), chart.Bar("c", None, "peer")]
    svg = ElementTree.fromstring(chart.draw({"<b>&.unity": bars}))
    widths = [float(rect.get("width")) for rect in svg.iterfind("{*}rect")]
    assert widths == [chart.LONGEST, chart.LONGEST / 5, 0]
    assert "<b>&.unity" in [text.text for text in svg.iterfind("{*}text")]
