"""What `harmonizer run` prints at the end: what mapped, what is open, what to do next."""

import shlex
import textwrap
from pathlib import Path

import typer

from harmonizer.ledger.placeholders import Placeholder
from harmonizer.report.dossier import Dossier
from harmonizer.report.exports import EXPORTS
from harmonizer.report.findings import replay_findings
from harmonizer.wording import counted, printable

SHOWN_QUESTIONS = 8
SHOWN_MAPPINGS = 20


def print_summary(dossier: Dossier, folder: Path) -> None:
    review, summary = dossier.review, dossier.review.summary
    _heading(f"{dossier.source_filename}: {counted(summary.rows, 'row')} as {dossier.state.interface.name}")
    _line(
        f"{summary.cells_written:,} values written, {summary.cells_withheld:,} withheld. {dossier.agent['message']}"
    )

    _heading(f"Mapped {summary.columns_mapped} of {counted(summary.columns, 'column')}")
    mapped = [f"{column.header} -> {column.slot}" for column in review.columns if column.fate == "mapped"]
    _line(", ".join(mapped[:SHOWN_MAPPINGS]) + (", ..." if mapped[SHOWN_MAPPINGS:] else ""))

    if replayed := list(replay_findings(dossier.state)):
        _heading("Against the recipe")
        for finding in replayed:
            _line(f"{finding.message} {finding.fix}")

    if review.placeholders:
        identifier = dossier.state.interface.identifier
        _heading(f"{counted(summary.open, 'open question')}, {summary.blocking} blocking (!)")
        for placeholder in review.placeholders[:SHOWN_QUESTIONS]:
            _question(placeholder, identifier.name if identifier else None)
        if more := len(review.placeholders[SHOWN_QUESTIONS:]):
            _line(f"... and {more} more in the report.")

    if summary.ready:
        _heading("Ready to submit", "green")
        _line(_how_to_submit(dossier, folder))
    else:
        _heading("Not ready to submit", "yellow")
        _line(
            f"Run again with the flags above, or answer in the browser: harmonizer web, then /job/{dossier.job_id}"
        )
    typer.echo(f"  Report: {folder / 'curation_report.html'}")


def _question(placeholder: Placeholder, identifier: str | None) -> None:
    reason = "" if placeholder.kind == "required" else placeholder.reason
    _line(f"{placeholder.question} {reason}", "! " if placeholder.blocking else "- ")
    typer.secho(f"      {printable(_flag(placeholder, identifier))}", dim=True)


def _flag(placeholder: Placeholder, identifier: str | None) -> str:
    """The flag that would answer it, with the best candidate where there is one."""
    best = placeholder.candidates[0].value if placeholder.candidates else None
    match placeholder.kind:
        case "column":
            flag, text = "--map", f"{placeholder.columns[0]}={best or 'SLOT'}"
        case "duplicates" | "values":
            flag, text = "--map", f"COLUMN={placeholder.slot}"
        case "required" if placeholder.slot == identifier:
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
