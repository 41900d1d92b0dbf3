"""`harmonizer send` and `harmonizer accessions`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from harmonizer.errors import HarmonizerError
from harmonizer.wording import counted, printable

JobId = Annotated[str, Argument(metavar="JOB", help="The job's id.")]


def send(
    job_id: JobId,
    study: Annotated[str, Option(metavar="NAME", help="The study's name, for a new submission.")] = "",
    pi: Annotated[str, Option(metavar="NAME", help="Its principal investigator.")] = "",
    email: Annotated[str, Option(metavar="ADDRESS", help="That person's e-mail address.")] = "",
    test: Annotated[bool, Option("--test", help="Mark a new submission as a test.")] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace changes that were made in the portal.")
    ] = False,
    show: Annotated[bool, Option("--show", help="Print the rows as JSON, and send nothing.")] = False,
) -> None:
    """Create or update a draft in the NMDC Submission Portal. The token is read from standard input."""
    from harmonizer.job import sending
    from harmonizer.job.store import JobStore
    from harmonizer.settings import load_settings

    job = JobStore(load_settings()).open(job_id).for_archive("nmdc")
    plan = sending.plan_sending(job)
    tables = ", ".join(f"{counted(rows, 'row')} of {name}" for name, rows in plan.tables.items())
    where = f"in place of those at {plan.link}" if plan.link else f"as a new draft at {plan.portal}"
    for line in (
        f"To send: {tables}, {where}. Withheld cells: {plan.withheld:,}",
        *(f"Warning: {each}" for each in plan.differences),
    ):
        typer.echo(printable(line), err=True)
    if show:
        typer.echo(json.dumps(plan.sample_set, indent=1, ensure_ascii=False))
        return
    asking = f"To go ahead, paste your token from {plan.portal}/user"
    token = typer.prompt(asking, hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.read()
    if not token.strip():
        raise HarmonizerError(f"Nothing was sent. {asking} into standard input.")
    described = sending.Study(name=study, pi_name=pi, pi_email=email, is_test=test)
    sent = sending.send(job, token, described, plan.version, overwrite)
    typer.echo(f"Sent. Validate and submit it at {sent.link}")


def accessions(
    job_id: JobId, report: Annotated[Path, Argument(help="A report of BioSample, SRA or ENA.")]
) -> None:
    """Take an archive's accessions into a job, and write its files anew."""
    from harmonizer.job.store import JobStore
    from harmonizer.job.submitting import take_accessions
    from harmonizer.settings import load_settings
    from harmonizer.tables.reading import read_bytes

    job = JobStore(load_settings()).open(job_id)
    done, _ = take_accessions(job, read_bytes(report, report.name), report.name)
    for view in map(job.for_archive, job.archives()):
        view.write_files()
    typer.echo(printable(f"{done}. The files are in {job.folder}."))
