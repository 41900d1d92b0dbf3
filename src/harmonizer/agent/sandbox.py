"""Running untrusted code in bubblewrap: no network, no environment, and only the files that it is given."""

import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO

from harmonizer.errors import HarmonizerError

PYTHON = str(Path(sys.executable).resolve())
"""The interpreter to run in the sandbox. It finds the same libraries as ours."""

MEBIBYTE = 1 << 20
_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")


class NoSandbox(HarmonizerError):
    """Code cannot be confined on this machine, so none is run."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    memory_bytes: int = 2048 * MEBIBYTE
    """The address space of each process."""
    file_bytes: int = 256 * MEBIBYTE
    """The size of each file that is written, and of all of /tmp."""
    output_bytes: int = 8000
    processes: int = 256
    """The number of processes. The kernel does not enforce it for root."""


@dataclass(frozen=True)
class Run:
    returncode: int | None
    """None if the time ran out."""
    stdout: str
    """Cut to its beginning if it is too long."""
    stderr: str
    """Cut to its end if it is too long."""


@cache
def sandbox_problem() -> str | None:
    """Try the sandbox, and return the reason if it does not work."""
    if sys.platform != "linux":
        return "The sandbox needs Linux."
    if missing := [program for program in ("bwrap", "prlimit") if not shutil.which(program)]:
        return f"The sandbox needs {' and '.join(missing)}. Install bubblewrap and util-linux."
    trial = _run([PYTHON, "-S", "-c", ""], (), None, Limits(), "", ())
    if trial.returncode != 0:
        return f"bubblewrap does not work here, as in most containers: {trial.stderr.strip()}"
    return None


def run_sandboxed(
    command: Sequence[str],
    read_only: Sequence[Path] | Mapping[Path, str] = (),
    writable: Path | None = None,
    limits: Limits = Limits(),
    stdin: str = "",
    pass_fds: Sequence[int] = (),
) -> Run:
    """Run a command that sees the system's programs, Python's libraries, an empty /tmp and these paths.

    Paths keep their names, unless `read_only` maps them to others. `writable` is the working directory.
    """
    if problem := sandbox_problem():
        raise NoSandbox(problem)
    return _run(command, read_only, writable, limits, stdin, pass_fds)


def _run(
    command: Sequence[str],
    read_only: Sequence[Path] | Mapping[Path, str],
    writable: Path | None,
    limits: Limits,
    stdin: str,
    pass_fds: Sequence[int],
) -> Run:
    line = [*_bubblewrap(read_only, writable, limits), "--", *_prlimit(limits), "--", *command]
    # Files and not pipes: the limit on a file's size then caps what a flood of output can take.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        given.write(stdin.encode())
        given.seek(0)
        try:
            returncode = subprocess.run(
                line, stdin=given, stdout=out, stderr=err, env={}, pass_fds=pass_fds, timeout=limits.seconds
            ).returncode
        except subprocess.TimeoutExpired:
            returncode = None
        return Run(returncode, _head(out, limits.output_bytes), _tail(err, limits.output_bytes))


def _bubblewrap(
    read_only: Sequence[Path] | Mapping[Path, str], writable: Path | None, limits: Limits
) -> list[str]:
    libraries = site.getsitepackages()
    environment = {
        "PATH": f"{Path(PYTHON).parent}:/usr/bin:/bin",
        "PYTHONPATH": ":".join(libraries),
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        # Thread pools and Arrow's allocator reserve more address space than the limit allows.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "ARROW_DEFAULT_MEMORY_POOL": "system",
    }
    line = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent", "--new-session"]
    line += ["--cap-drop", "ALL", "--dev", "/dev", "--size", str(limits.file_bytes), "--tmpfs", "/tmp"]
    for name, value in environment.items():
        line += ["--setenv", name, value]
    for path in (*_SYSTEM, str(Path(sys.base_prefix).resolve()), *libraries, _path("prlimit")):
        line += ["--ro-bind-try", path, path]
    package = Path(__file__).resolve().parents[1]
    if any(package.is_relative_to(each) for each in libraries):
        # Installed from a wheel, it holds the exemplar recipes, which an evaluation may have held out.
        line += ["--tmpfs", str(package), "--remount-ro", str(package)]
    if writable:
        line += ["--bind", str(writable.resolve()), str(writable.resolve())]
    for source in read_only:
        inside = read_only[source] if isinstance(read_only, Mapping) else str(source.resolve())
        line += ["--ro-bind", str(source.resolve()), inside]
    line += ["--remount-ro", "/dev", "--remount-ro", "/"]
    return [*line, "--chdir", str(writable.resolve()) if writable else "/tmp"]


def _prlimit(limits: Limits) -> list[str]:
    caps = {"as": limits.memory_bytes, "fsize": limits.file_bytes, "nproc": limits.processes, "core": 0}
    return [_path("prlimit"), *(f"--{name}={cap}" for name, cap in caps.items())]


def _path(program: str) -> str:
    return str(Path(shutil.which(program) or program).resolve())


def _head(file: IO[bytes], limit: int) -> str:
    size = file.seek(0, 2)
    file.seek(0)
    text = file.read(limit).decode(errors="replace")
    return text if size <= limit else f"{text}\n[{size - limit:,} more bytes were cut]"


def _tail(file: IO[bytes], limit: int) -> str:
    file.seek(max(file.seek(0, 2) - limit, 0))
    return file.read().decode(errors="replace")
