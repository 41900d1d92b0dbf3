"""The process in which an interrupted job is run again. Its parent holds the lease."""

import json
import sys

from harmonizer.errors import HarmonizerError
from harmonizer.job.logs import configure_logs
from harmonizer.job.runner import Outcome, run_stages
from harmonizer.job.setbacks import setback
from harmonizer.job.store import JobStore
from harmonizer.settings import Settings


def main() -> None:
    settings = Settings(**json.load(sys.stdin))
    configure_logs(settings)
    try:
        outcome = run_stages(JobStore(settings).open(sys.argv[1]))
    except HarmonizerError as error:
        outcome = Outcome("pending" if setback(error) else "failed", str(error))
    print(f"\n{json.dumps(outcome)}")


if __name__ == "__main__":
    main()
