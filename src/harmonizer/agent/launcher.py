"""Starts a program with only the variables that it needs, and ties its life to its parent's.

The Claude Agent SDK hands its whole environment to its children, and they outlive a killed parent.
This file runs as a script, so it imports nothing of Harmonizer's.
"""

import ctypes
import os
import signal
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

PR_SET_PDEATHSIG = 1


def launched(command: Sequence[str], keep: Iterable[str], log: Path | None = None) -> list[str]:
    """A command line that runs `command` with no variables but those named in `keep`.

    Its standard error replaces what `log` held, if one is given.
    """
    return [sys.executable, "-I", "-S", __file__, ",".join(keep), str(log or "-"), *command]


def main() -> None:
    keep, log, *command = sys.argv[1:]
    if log != "-":
        os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644), 2)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    environment = {name: os.environ[name] for name in keep.split(",") if name in os.environ}
    os.execvpe(command[0], command, environment)


if __name__ == "__main__":
    main()
