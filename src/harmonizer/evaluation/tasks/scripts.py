"""Run a contestant's Python or R in the sandbox, where only its workspace exists."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from harmonizer.agent.sandbox import PYTHON, Limits, Run, run_sandboxed, sandbox_problem
from harmonizer.errors import HarmonizerError

INPUTS = Path("data", "input")
RESULT = Path("data", "output", "cleaned_data.csv")
SCRIPTS = "scripts"
SUFFIXES = {"python": ".py", "r": ".R"}
R_SETTINGS = Path("/etc/R")


@dataclass(frozen=True)
class Bench:
    workspace: Path
    scripts: Path
    """Where each script is kept. It is outside the workspace, so that no script can change another."""
    language: str
    seconds: float

    def run(self, code: str) -> str:
        """Store and run a script. Return its output and status, as text for the model."""
        self.scripts.mkdir(parents=True, exist_ok=True)
        script = self.scripts / f"{len(list(self.scripts.iterdir())) + 1:03}{SUFFIXES[self.language]}"
        script.write_text(code, "utf-8", errors="replace")
        run = run_script(script, self.workspace, self.seconds)
        timed_out = run.returncode is None
        status = f"Stopped after {self.seconds:g} s." if timed_out else f"Exit status {run.returncode}."
        written = f"{RESULT} {'exists' if result_in(self.workspace) else 'does not exist'}."
        return "\n".join(filter(None, [run.stdout.strip(), run.stderr.strip(), f"{status} {written}"]))


def run_script(script: Path, workspace: Path, seconds: float) -> Run:
    inside = f"/script{script.suffix}"
    read_only, command = {script: inside}, [PYTHON, "-u", "-P", inside]
    if script.suffix == SUFFIXES["r"]:
        command = ["env", "LANG=C.UTF-8", "TZ=UTC", _rscript(), "--vanilla", inside]
        read_only |= {R_SETTINGS: str(R_SETTINGS)} if R_SETTINGS.is_dir() else {}
    return run_sandboxed(command, read_only, workspace, Limits(seconds=seconds))


def result_in(workspace: Path) -> Path | None:
    """Return the result file, or None. A link is refused, because it could point to the truth."""
    path = workspace.resolve() / RESULT
    return path if path.is_file() and path.resolve() == path else None


def check_sandbox(language: str, truth: Path) -> None:
    """Raise unless scripts can be run in a sandbox from which they cannot read the truth."""
    if problem := sandbox_problem():
        raise HarmonizerError(f"Data-preparation tasks run scripts only in a sandbox. {problem}")
    if language == "r":
        _rscript()
    if run_sandboxed(["test", "-e", str(truth.resolve())]).returncode == 0:
        raise HarmonizerError(f"{truth} is among the system's files, which scripts can read. Move the tasks.")


def _rscript() -> str:
    if not (found := shutil.which("Rscript", path="/usr/local/bin:/usr/bin")):
        raise HarmonizerError("There is no Rscript in /usr/bin. Install R (r-base-core on Debian).")
    return found
