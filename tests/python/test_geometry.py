import pytest
from support import ROOT, SAMPLE, printed

import sceneskim
from sceneskim import geometry

SAVE = ROOT / "testdata/geometry/synthetic-72.cok"


def test_records_are_what_the_command_prints():
    bench = SAMPLE / "Assets/Models/Bench.obj"
    assert geometry.read(SAVE) == printed("geometry", "read", SAVE) != []
    assert geometry.placed(SAVE.read_bytes()) == printed("geometry", "placed", SAVE) != []
    assert [geometry.derive(bench)] == printed("geometry", "derive", bench)


def test_any_bits_come_back():
    array = bytes(range(256)) * 9 + b"\xff" * 72 + b"\0\0\0\x80" * 18
    assert geometry.to_bytes(geometry.read(array, layout=72)) == array


def test_a_wrong_record_is_named():
    with pytest.raises(sceneskim.Error, match="sise") as raised:
        geometry.to_bytes([{"size": (1, 2, 3)}, {"sise": (1, 2, 3)}])
    assert raised.value.line == 2
    with pytest.raises(ValueError, match="64 or 72"):
        geometry.read(SAVE, layout=70)
