import os
import sys
from argparse import Namespace
from pathlib import Path

import pytest

BENCHES = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(BENCHES))


@pytest.fixture(scope="session")
def tools():
    """A debug build, or the command that SCENESKIM names."""
    from harness import Tools

    binary = os.environ.get("SCENESKIM")
    return Tools.build(Namespace(binary=binary and Path(binary), scenes_binary=None, profile="dev"))
