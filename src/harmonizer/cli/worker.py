"""`harmonizer worker`."""

from pathlib import Path
from typing import Annotated

from typer import Option


def worker(
    heartbeat: Annotated[
        Path | None, Option(metavar="FILE", help="Touch this file while at work, for a health check.")
    ] = None,
) -> None:
    """Run jobs from the queue that several machines share."""
    from harmonizer.job.logs import configure_logs
    from harmonizer.job.worker import Worker
    from harmonizer.settings import load_settings

    settings = load_settings()
    configure_logs(settings)
    Worker(settings, heartbeat).run()
