"""The `sceneskim` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler would only run once the command is over. An ignored signal stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["sceneskim", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
