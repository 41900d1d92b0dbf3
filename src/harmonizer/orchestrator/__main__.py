"""`python -m harmonizer.orchestrator JOB_DIR`: run or resume the agent on a job's folder."""

import argparse
import sys
from pathlib import Path

from harmonizer.errors import Conflict, HarmonizerError, NotFound
from harmonizer.job.agent import agent_fault
from harmonizer.job.runner import is_running, run_job
from harmonizer.job.store import JobStore
from harmonizer.settings import load_settings
from harmonizer.wording import printable


def main() -> int:
    """Exit with 0 if the agent finished or no model is set up, 1 if it stopped early, 2 if refused."""
    parser = argparse.ArgumentParser(description="Run the agent on whatever is still open in a job.")
    parser.add_argument("job_dir", type=Path)
    parser.add_argument("--max-iterations", type=int, help="a new cap for the job, from 1 to 50")
    options = parser.parse_args()
    try:
        agent = resume(options.job_dir.resolve(), options.max_iterations)
    except HarmonizerError as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(printable(agent["message"]))
    return 0 if agent["status"] in ("finished", "skipped") else 1


def resume(folder: Path, max_iterations: int | None) -> dict[str, str]:
    if max_iterations is not None and not 1 <= max_iterations <= 50:
        raise HarmonizerError(f"The iteration cap must be from 1 to 50, not {max_iterations}.")
    if not (folder / "data").is_dir():
        raise NotFound(f"{folder} is not a job's folder. `harmonizer run` makes one.")
    try:
        job = JobStore(load_settings(jobs_root=folder.parent)).open(folder.name)
    except NotFound as error:
        raise NotFound(f"{error} Set HARMONIZER_DATABASE_URL to the database it was made in.") from error
    if is_running(job):
        raise Conflict("The job is running. Wait for it, or cancel it.")
    job.set_options(use_agent=True)
    cap = max_iterations or job.row().max_iterations
    job.update(status="pending", error=None, attempts=0, lease_until=None, max_iterations=cap)
    run_job(job, lambda stage: print(f"{stage} ...", file=sys.stderr))
    if (row := job.row()).error and row.error != agent_fault(job):
        raise HarmonizerError(row.error)
    return row.options.agent or {"status": row.status, "message": f"The job was {row.status}."}


if __name__ == "__main__":
    sys.exit(main())
