"""`harmonizer run`."""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from harmonizer.destination import Destination
from harmonizer.errors import HarmonizerError
from harmonizer.wording import printable

if TYPE_CHECKING:
    from harmonizer.job.job import Job
    from harmonizer.job.store import JobStore
    from harmonizer.recipe.steps import ReadFiles


def run(
    inputs: Annotated[
        list[str], Argument(metavar="INPUT...", help="Spreadsheets, folders, zips or ESS-DIVE identifiers.")
    ],
    out: Annotated[Path | None, Option(metavar="DIR", help="Copy the job's files here.")] = None,
    target: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="A built-in or installed target, a LinkML file, or a folder that declares a target.",
            show_default="nmdc",
        ),
    ] = None,
    interface: Annotated[str | None, Option(metavar="NAME", help="The kind of sample, such as soil.")] = None,
    sheet: Annotated[
        str | None, Option(metavar="NAME", help="The workbook's sheet with the samples.")
    ] = None,
    header_row: Annotated[
        int | None, Option(min=0, metavar="N", help="The header's line; 0 for none.")
    ] = None,
    transposed: Annotated[
        bool | None,
        Option("--transposed/--upright", help="Whether each sample is a column.", show_default=False),
    ] = None,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="The encoding of text files, such as cp1250.")
    ] = None,
    hidden_rows: Annotated[
        Literal["keep", "skip"] | None, Option(help="What to do with a workbook's hidden rows.")
    ] = None,
    struck_rows: Annotated[
        Literal["keep", "skip"] | None, Option(help="What to do with its struck-through rows.")
    ] = None,
    context: Annotated[str, Option(metavar="TEXT", help="A few sentences about the study.")] = "",
    timezone: Annotated[str | None, Option(metavar="ZONE", help="The zone of local timestamps.")] = None,
    mappings: Annotated[
        list[str] | None,
        Option("--map", metavar="COLUMN=SLOT", help="Map a column; with no slot, leave it out."),
    ] = None,
    constants: Annotated[
        list[str] | None, Option("--set", metavar="SLOT=VALUE", help="Give a slot one value in all rows.")
    ] = None,
    leave_out: Annotated[
        list[str] | None,
        Option(metavar="NAME|COLUMN=TEXT", help="Leave out a sample, or all with a text in a column."),
    ] = None,
    reason: Annotated[str, Option(metavar="TEXT", help="Why those are left out.")] = "",
    keep: Annotated[
        list[str] | None,
        Option(metavar="NAME|COLUMN=TEXT", help="Keep samples that would be left out, as controls are."),
    ] = None,
    steps: Annotated[
        list[str] | None, Option("--step", metavar="JSON", help="Any step of a recipe, such as a join.")
    ] = None,
    answers: Annotated[
        list[str] | None, Option("--answer", metavar="ID[=VALUE]", help="Answer or confirm an open question.")
    ] = None,
    recipe: Annotated[
        Path | None, Option(metavar="FILE", help="Replay an earlier job's recipe.json.")
    ] = None,
    fetch: Annotated[
        list[str] | None, Option(metavar="NAME", help="A file to fetch from a package. * is a wildcard.")
    ] = None,
    reads: Annotated[
        Path | None, Option(metavar="FILE", help="A listing of read files, for SRA's sheet.")
    ] = None,
    no_agent: Annotated[bool, Option("--no-agent", help="Use no model, even if one is set up.")] = False,
    xlsx: Annotated[
        bool, Option("--xlsx", help="Write the workbook and companion.zip beyond 10,000 rows too.")
    ] = False,
    all_questions: Annotated[
        bool, Option("--all-questions", help="Print every open question, not only the first eight.")
    ] = False,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 unless ready to submit.")] = False,
) -> None:
    """Harmonize files into valid rows and a curation report."""
    from harmonizer.job.folders import remove_abandoned
    from harmonizer.job.packages import split_inputs
    from harmonizer.job.request import JobRequest
    from harmonizer.job.store import JobStore
    from harmonizer.job.uploads import named_files
    from harmonizer.recipe.file import load_recipe, parse_steps
    from harmonizer.recipe.steps import Read
    from harmonizer.settings import load_settings
    from harmonizer.targets import schema_file

    read = Read(
        sheet=sheet or None,
        header_row=header_row,
        transposed=transposed,
        encoding=encoding or None,
        hidden_rows=hidden_rows,
        struck_rows=struck_rows,
    )
    paths, identifiers = split_inputs(inputs)
    request = JobRequest(
        inputs=paths,
        identifiers=identifiers,
        target=target,
        context=context,
        interface=interface,
        reads=[] if read == Read() else [read],
        mappings=[_pair(text, text.rpartition("="), "--map COLUMN=SLOT") for text in mappings or ()],
        constants=[_pair(text, text.partition("="), "--set SLOT=VALUE") for text in constants or ()],
        steps=[*parse_steps(steps or ()), *_listing(reads)],
        leave_out=leave_out or (),
        keep=keep or (),
        reason=reason,
        answers=answers or (),
        recipe=load_recipe(recipe) if recipe else None,
        timezone=timezone,
        package_files={"": fetch} if fetch else {},
        use_agent=not no_agent,
    )
    settings, schema = load_settings(), schema_file(target, recipe)
    sources = [path for path in (*paths, recipe, schema, reads) if path]
    sources += list(schema.rglob("*.yaml")) if schema and schema.is_dir() else []
    if out:
        sources += [path for _, path in named_files(paths, settings.jobs_root.resolve())[0]]
    destination = _destination(out, sources, settings.jobs_root) if out else None
    if destination:
        _check_inputs(destination, paths)
    store = JobStore(settings)
    remove_abandoned(settings.jobs_root, store.database)
    jobs = store.create_each(request, schema)
    if len(jobs) > 1:
        _finish_each(jobs, out, sources, xlsx, all_questions)
    else:
        if destination:
            _check_before_run(store, jobs[0], destination, xlsx)
        _finish(jobs[0], destination, xlsx, all_questions)
    if strict and not all(job.review().summary.ready for job in jobs):
        raise typer.Exit(1)


def _listing(path: Path | None) -> list["ReadFiles"]:
    if path is None:
        return []
    from harmonizer.job.submitting import read_files_in
    from harmonizer.tables.decoding import decode
    from harmonizer.tables.reading import read_bytes

    return [read_files_in(decode(read_bytes(path, path.name), path.name, None, None)[0])]


def _finish(job: "Job", destination: Destination | None, xlsx: bool, all_questions: bool) -> None:
    from harmonizer.cli.summary import print_summary
    from harmonizer.job.agent import agent_fault
    from harmonizer.job.runner import run_job

    _progress(f"Started job {job.id}")
    _warn(job.row().options.notices)
    run_job(job, _progress)
    row, fault = job.row(), agent_fault(job)
    if row.status != "completed" and not (fault and fault == row.error):
        raise HarmonizerError(row.error or f"The job was {row.status}.")
    _warn(job.review().state.interface.unchecked)
    files = _results(job, job.file_names(with_slow=xlsx))
    if destination:
        try:
            with destination.staging() as scratch:
                for name, file in files.items():
                    shutil.copyfile(file, scratch / name)
        except HarmonizerError as error:
            raise HarmonizerError(f"{error} The job has run, and its files are in {job.folder}.") from error
    print_summary(job.export_context(), destination.folder if destination else job.folder, all_questions)
    if fault:
        resume = f"python -m harmonizer.orchestrator {job.folder}"
        raise HarmonizerError(f"{fault} The files hold all that was settled. To resume: {resume}")


def _finish_each(
    jobs: Sequence["Job"], out: Path | None, sources: Sequence[Path], xlsx: bool, all_questions: bool
) -> None:
    """Run each package's job, into a folder of its own. One that fails does not stop the rest."""
    failures, folders = [], set[str]()
    try:
        for job in jobs:
            label = job.row().options.identifiers[0]
            folder = re.sub(r"[^\w.-]+", "_", label.removeprefix("doi:")).strip(".")
            if not folder or folder in folders:  # Versions of a package share its DOI.
                folder = f"{folder}_{job.id}"
            folders.add(folder)
            try:
                destination = _destination(out / folder, sources, job.settings.jobs_root) if out else None
                _finish(job, destination, xlsx, all_questions)
            except HarmonizerError as error:
                failures.append(f"{label}: {error}")
    finally:
        for job in jobs:
            job.update(only_if=("pending",), status="cancelled")
    if failures:
        raise HarmonizerError(f"{len(failures)} of {len(jobs)} packages failed. {' '.join(failures)}")


def _warn(notices: Sequence[str]) -> None:
    for notice in notices:
        typer.secho(f"Warning: {printable(notice)}", file=sys.stderr, fg="yellow")


def _progress(stage: str) -> None:
    typer.secho(f"{printable(stage)} ...", file=sys.stderr, dim=True)


def _pair(text: str, parts: tuple[str, str, str], form: str) -> tuple[str, str]:
    left, equals, right = parts
    if not equals or not left.strip():
        raise HarmonizerError(f"{text!r} does not have the form {form}.")
    return left.strip(), right.strip()


def _results(job: "Job", names: Iterable[str]) -> dict[str, Path]:
    """The named files of a job, up to date, and its copy of a target that is not built in."""
    from harmonizer.targets import kept_files

    files = [*job.write_files(dict.fromkeys(names)), *kept_files(job.folder)]
    return {file.name: file for file in files}


def _destination(out: Path, sources: Sequence[Path], jobs_root: Path) -> Destination:
    """Refuses a folder in which an earlier result has been edited, since no run would leave that alone."""
    from harmonizer.job.uploads import job_copies

    destination = Destination(out, "harmonizer run", sources, job_copies(out, jobs_root.resolve()))
    destination.check(name for name in destination.recorded() if not destination.is_input(name))
    return destination


def _check_inputs(destination: Destination, inputs: Sequence[Path]) -> None:
    """Refuse to mix data and results, as a second `run *.csv --out .` would."""
    out = destination.folder.resolve()
    for path in inputs:
        if path.is_dir() and out.is_relative_to(path.resolve()):
            raise HarmonizerError(
                f"The results would become part of the input {path}. Give --out a folder outside it."
            )
    destination.check(destination.recorded() & {path.name for path in inputs})


def _check_before_run(store: "JobStore", job: "Job", destination: Destination, xlsx: bool) -> None:
    """Refuse before the agent is paid for, and leave no job behind.

    Only the files that clash are written, to see whether they would change. A package's files are not known
    until it has been downloaded.
    """
    if not destination.folder.exists() or job.row().options.waiting_request:
        return
    try:
        names = job.file_names(with_slow=xlsx)
        new = _results(job, destination.protected(names))
        destination.check(new, new)
    except BaseException:
        job.update(status="cancelled")  # A sweep may have started it.
        store.delete(job.id)
        raise
