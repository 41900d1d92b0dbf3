"""What `harmonizer run` prints at the end: what mapped, what is open, what to do next."""

import shlex
import textwrap
from pathlib import Path

import typer

from harmonizer.ledger.placeholders import Placeholder
from harmonizer.ledger.state import State
from harmonizer.recipe.series import Assessment
from harmonizer.report.dossier import Dossier
from harmonizer.report.exports import EXPORTS
from harmonizer.report.findings import replay_findings
from harmonizer.wording import counted, printable

SHOWN_QUESTIONS = 8
SHOWN_MAPPINGS = 20


def print_summary(dossier: Dossier, folder: Path) -> None:
    review, summary = dossier.review, dossier.review.summary
    assessment = dossier.state.assessment
    if assessment:
        _print_readings(dossier, assessment)
    else:
        _print_mappings(dossier)

    if replayed := list(replay_findings(dossier.state)):
        _heading("Against the recipe")
        for finding in replayed:
            _line(f"{finding.message} {finding.fix}")

    if review.placeholders:
        _heading(f"{counted(summary.open, 'open question')}, {summary.blocking} blocking (!)")
        for placeholder in review.placeholders[:SHOWN_QUESTIONS]:
            _question(placeholder, dossier.state)
        if more := len(review.placeholders[SHOWN_QUESTIONS:]):
            _line(f"... and {more} more in the report.")

    if assessment and assessment.exclusion:
        _heading("Excluded", "yellow")
    elif summary.ready and assessment:
        _heading("Ready to use", "green")
        _line(f"The table is {folder / 'harmonized.csv'}.")
    elif summary.ready:
        _heading("Ready to submit", "green")
        _line(_how_to_submit(dossier, folder))
    else:
        _heading("Not ready to use" if assessment else "Not ready to submit", "yellow")
        _line(
            f"Run again with the flags above, or answer in the browser: "
            f"harmonizer web, then /job/{dossier.job_id}"
        )
    typer.echo(f"  Report: {folder / 'curation_report.html'}")


def _print_mappings(dossier: Dossier) -> None:
    review, summary = dossier.review, dossier.review.summary
    _heading(f"{dossier.source_filename}: {counted(summary.rows, 'row')} as {dossier.state.interface.name}")
    _print_counts(dossier)
    _heading(f"Mapped {summary.columns_mapped} of {counted(summary.columns, 'column')}")
    mapped = [f"{column.header} -> {column.slot}" for column in review.columns if column.fate == "mapped"]
    _line(", ".join(mapped[:SHOWN_MAPPINGS]) + (", ..." if mapped[SHOWN_MAPPINGS:] else ""))


def _print_readings(dossier: Dossier, assessment: Assessment) -> None:
    _heading(f"{dossier.source_filename}: {assessment.verdict}")
    if assessment.exclusion:
        _line(assessment.exclusion)
        return
    sites = len(assessment.location_rows(dossier.source_filename)) - 1
    _line(f"{counted(dossier.review.summary.rows, 'row')} from {counted(sites, 'site')}.")
    _print_counts(dossier)


def _print_counts(dossier: Dossier) -> None:
    summary = dossier.review.summary
    counts = f"{summary.cells_written:,} values written, {summary.cells_withheld:,} withheld."
    _line(f"{counts} {dossier.agent['message']}")


def _question(placeholder: Placeholder, state: State) -> None:
    reason = "" if placeholder.kind == "required" else placeholder.reason
    _line(f"{placeholder.question} {reason}", "! " if placeholder.blocking else "- ")
    typer.secho(f"      {printable(_flag(placeholder, state))}", dim=True)


def _flag(placeholder: Placeholder, state: State) -> str:
    """The flag that would answer it, with the best candidate where there is one."""
    best = placeholder.candidates[0].value if placeholder.candidates else None
    match placeholder.kind:
        case "assumption" if placeholder.takes_value and (best or placeholder.blocking):
            flag, text = "--answer", f"{placeholder.id}={best or 'VALUE'}"
        case "values" if state.target.series:
            flag, text = "--answer", placeholder.id
        case "column":
            flag, text = "--map", f"{placeholder.columns[0]}={best or 'SLOT'}"
        case "duplicates" | "values":
            flag, text = "--map", f"COLUMN={placeholder.slot}"
        case "required" if state.interface.slot(placeholder.slot or "").identifier:
            flag, text = "--map", f"COLUMN={placeholder.slot}"
        case "required" if not placeholder.columns:
            flag, text = "--set", f"{placeholder.slot}={best or 'VALUE'}"
        case "required" | "value" | "setting":
            flag, text = "--answer", f"{placeholder.id}={best or 'VALUE'}"
        case _:
            flag, text = "--answer", placeholder.id
    return f"{flag} {shlex.quote(text)}"


def _how_to_submit(dossier: Dossier, folder: Path) -> str:
    workbook = folder / "submission.xlsx"
    if workbook.exists():
        return f"Import {workbook} into the NMDC Submission Portal."
    return EXPORTS[workbook.name].why_not(dossier) or f"Run again with --xlsx to write {workbook.name}."


def _heading(text: str, colour: str | None = None) -> None:
    typer.secho(f"\n{printable(text)}", bold=True, fg=colour)


def _line(text: str, bullet: str = "") -> None:
    indent = " " * (2 + len(bullet))
    wrapped = textwrap.fill(
        printable(text),
        110,
        initial_indent=f"  {bullet}",
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    typer.echo(wrapped)
