"""The child process of a `JobProcess`. It reads a line of settings, and then one line for each job."""

import json
import os
import sys

from harmonizer.database import connect
from harmonizer.database.fence import Fence, fenced
from harmonizer.errors import HarmonizerError
from harmonizer.job.job import Job
from harmonizer.job.logs import configure_logs
from harmonizer.job.runner import Outcome, run_stages
from harmonizer.job.transient_errors import transient_cause
from harmonizer.settings import Settings
from harmonizer.targets import DEFAULT_TARGET, load_target

NICENESS = 10
"""Lowers the job's priority, so that web requests stay quick."""


def main() -> None:
    # Send what libraries print to standard error, so that it is not read as an outcome.
    outcomes = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    if os.name == "posix":
        os.nice(NICENESS)
    settings = Settings(**json.loads(sys.stdin.readline()))
    configure_logs(settings)
    load_target(DEFAULT_TARGET, settings)  # So that the first job does not wait for it.
    for line in sys.stdin:
        fence = Fence(*json.loads(line))
        try:
            with fenced(fence):
                outcome = run_stages(Job(fence.job_id, settings, connect(settings.database_url)))
        except HarmonizerError as error:
            outcome = Outcome("pending" if transient_cause(error) else "failed", str(error))
        print(json.dumps(outcome), file=outcomes, flush=True)


if __name__ == "__main__":
    main()
