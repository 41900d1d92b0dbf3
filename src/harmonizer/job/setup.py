"""`python -m harmonizer.job.setup SPREADSHEET`: make a job and run its pre-pass, without the agent."""

import argparse
import sys
from pathlib import Path

from harmonizer.errors import HarmonizerError
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.settings import load_settings


def main() -> int:
    parser = argparse.ArgumentParser(description="Make a job, run its pre-pass and print its folder.")
    parser.add_argument("spreadsheet", type=Path)
    parser.add_argument("--job-id")
    parser.add_argument("--study-context", default="")
    parser.add_argument("--jobs-root", type=Path)
    parser.add_argument("--max-iterations", type=int)
    options = parser.parse_args()
    request = JobRequest(
        [options.spreadsheet],
        context=options.study_context,
        use_agent=False,
        max_iterations=options.max_iterations,
        job_id=options.job_id,
    )
    try:
        settings = load_settings(**({"jobs_root": options.jobs_root} if options.jobs_root else {}))
        job = JobStore(settings).create(request)
        run_job(job)
        if error := job.row().error:
            raise HarmonizerError(error)
    except HarmonizerError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    print(job.folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
