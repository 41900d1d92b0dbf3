"""`harmonizer export` and `harmonizer import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo


def export(
    job_id: Annotated[str, Argument(metavar="JOB", help="The job's id.")],
    archive: Annotated[
        Path | None, Argument(metavar="[FILE]", dir_okay=False, help="The zip to write: JOB.zip by default.")
    ] = None,
) -> None:
    """Write a whole job to one file, for another installation to import."""
    from harmonizer.job.store import JobStore
    from harmonizer.job.transfer import export_job
    from harmonizer.settings import load_settings

    archive = archive or Path(f"{job_id}.zip")
    export_job(JobStore(load_settings()).open(job_id), archive)
    echo(archive)


def import_(
    archive: Annotated[Path, Argument(metavar="FILE", help="What `harmonizer export` wrote.")],
    job_id: Annotated[str | None, Option("--id", metavar="ID", help="Give the job another id.")] = None,
) -> None:
    """Add an exported job to this installation, and print its id."""
    from harmonizer.job.store import JobStore
    from harmonizer.job.transfer import import_job
    from harmonizer.settings import load_settings

    echo(import_job(JobStore(load_settings()), archive, job_id).id)
