"""The other end of a `JobProcess`. It reads a line of settings, and then one for each job."""

import json
import os
import sys

from harmonizer.database import connect
from harmonizer.database.fence import Fence, behind
from harmonizer.errors import HarmonizerError
from harmonizer.job.job import Job
from harmonizer.job.logs import configure_logs
from harmonizer.job.runner import Outcome, run_stages
from harmonizer.job.transient_errors import transient_cause
from harmonizer.settings import Settings

NICENESS = 10
"""Pages come first."""


def main() -> None:
    # Whatever a library prints must not pass for an outcome.
    outcomes = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    if os.name == "posix":
        os.nice(NICENESS)
    settings = Settings(**json.loads(sys.stdin.readline()))
    configure_logs(settings)
    for line in sys.stdin:
        fence = Fence(*json.loads(line))
        try:
            with behind(fence):
                outcome = run_stages(Job(fence.job_id, settings, connect(settings.database_url)))
        except HarmonizerError as error:
            outcome = Outcome("pending" if transient_cause(error) else "failed", str(error))
        print(json.dumps(outcome), file=outcomes, flush=True)


if __name__ == "__main__":
    main()
