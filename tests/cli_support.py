"""Running the command line."""

import subprocess
import sys

from typer.testing import CliRunner

from harmonizer.cli import app
from harmonizer.errors import HarmonizerError


def in_own_process(*arguments, module="harmonizer"):
    return subprocess.run(
        [sys.executable, "-m", module, *map(str, arguments)], capture_output=True, text=True
    )


def command(*arguments, module="harmonizer"):
    """In this process where it can be, since starting Python takes longer than most commands."""
    if module != "harmonizer":
        return in_own_process(*arguments, module=module)
    result = CliRunner().invoke(app, list(map(str, arguments)))
    if isinstance(result.exception, HarmonizerError | OSError):
        return subprocess.CompletedProcess(
            arguments, 2, result.stdout, f"{result.stderr}Error: {result.exception}\n"
        )
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    return subprocess.CompletedProcess(arguments, result.exit_code, result.stdout, result.stderr)
