"""What `harmonizer run` prints at the end: what mapped, what is open, what to do next."""

import shlex
import textwrap
from pathlib import Path

import typer

from harmonizer.ledger.samples import row_names
from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder
from harmonizer.questions.offers import EACH
from harmonizer.recipe.steps.samples import CONTROL
from harmonizer.report.context import ExportContext
from harmonizer.report.exports import delivered, exports_of
from harmonizer.report.findings import archive_findings, replay_findings
from harmonizer.wording import counted, listed, printable

SHOWN_QUESTIONS = 8
SHOWN_MAPPINGS = 20
SHOWN_DETAILS = 6
SHOWN_CHOICES = 15


def print_summary(context: ExportContext, folder: Path, all_questions: bool = False) -> None:
    review, summary = context.review, context.review.summary
    _print_result(context)
    for heading, find in (("Against the recipe", replay_findings), ("For the archive", archive_findings)):
        if found := [each for each in find(context.state) if each.severity != "error"]:
            _heading(heading)
            for finding in found:
                _line(f"{finding.message} {finding.fix}")

    if review.placeholders:
        blocking = f"{summary.blocking} blocking (marked !)" if summary.blocking else "none blocking"
        _heading(f"{counted(summary.open, 'open question')}, {blocking}")
        shown = review.placeholders if all_questions else review.placeholders[:SHOWN_QUESTIONS]
        for placeholder in shown:
            _question(placeholder, context.state)
        if more := len(review.placeholders) - len(shown):
            _line(f"... and {more} more, which --all-questions shows.")

    verb = context.state.target.delivery.verb
    if review.exclusion:
        _heading("Excluded", "yellow")
    elif summary.ready:
        _heading(f"Ready to {verb}", "green")
        _line(_how_to_deliver(context, folder))
    else:
        _heading(f"Not ready to {verb}", "yellow")
        _line(
            f"Run again with the flags above, or answer in the browser: "
            f"harmonizer web, then /job/{context.job_id}"
        )
    typer.echo(f"  Report: {folder / 'curation_report.html'}")


def _print_result(context: ExportContext) -> None:
    review, summary, state = context.review, context.review.summary, context.state
    shares = (
        f"{counted(int(each.complete.sum()), 'row')} as {each.interface.name}"
        for each in state.outputs.values()
    )
    if verdict := state.assessment.verdict:
        _heading(f"{context.source_filename}: {verdict}")
        _line(review.exclusion or f"{', '.join(shares)}.")
    else:
        _heading(f"{context.source_filename}: {', '.join(shares)}")
    if review.exclusion:
        return
    _line(
        f"{summary.cells_written:,} values written, {summary.cells_withheld:,} withheld. "
        f"{context.agent['message']}"
    )
    for step, rows in state.allotment.left_out.items():
        goes_along = step.reason == CONTROL and "controls" in state.target.delivery.takes
        fate = "Submitted as controls" if goes_along else f"Left out ({step.reason})"
        _line(f"{fate}: {listed([row_names(state)[row] for row in rows.tolist()])}.")
    headers = {name for table in state.inputs.tables for name in table.by_name}
    mapped = [f"{each.header} -> {each.slot}" for each in review.columns if each.fate == "mapped"]
    if any(each.header in headers for each in review.columns):  # Otherwise reshaping made them all.
        _heading(f"Mapped {summary.columns_mapped} of {counted(summary.columns, 'column')}")
        _line(", ".join(mapped[:SHOWN_MAPPINGS]) + (", ..." if mapped[SHOWN_MAPPINGS:] else ""))


def _question(placeholder: Placeholder, state: State) -> None:
    _line(f"{placeholder.question} {placeholder.reason}", "! " if placeholder.blocking else "- ")
    for detail in placeholder.details[:SHOWN_DETAILS]:
        _line(detail, "    ")
    flag, text = _flag(placeholder, state)
    typer.secho(f"      {printable(f'{flag} {shlex.quote(text)}')}", dim=True)
    hints = [form.hint for form in placeholder.forms if placeholder.takes_value or not placeholder.slot]
    if text.endswith("=VALUE") and not hints and (slot := state.slots.get(placeholder.slot or "")):
        hints = list(slot.enum) if len(slot.enum) <= SHOWN_CHOICES else []
    if hints:
        _line(f"{'It takes' if '=' in text else 'Other answers, after an ='}: {' | '.join(hints)}", "    ")


def _flag(question: Placeholder, state: State) -> tuple[str, str]:
    """The flag that would answer it, with the best candidate where there is one."""
    best = question.candidates[0].value if question.candidates else None
    forms, fills_slot = {each.type for each in question.forms}, "fill_by_group" in question.remedies
    if "slot" in forms:
        return "--map", f"{question.columns[0]}={best or 'SLOT'}"
    if not (forms or question.no_value) or (fills_slot and state.slots[question.slot or ""].identifier):
        return "--map", f"COLUMN={question.slot}"
    is_plain = not (question.columns or question.output or "value_for_each" in forms)
    if fills_slot and is_plain and not (best or "").startswith(EACH):
        return "--set", f"{question.slot}={best or 'VALUE'}"
    if forms and (not question.confirms or (question.takes_value and (best or question.blocking))):
        return "--answer", f"{question.id}={best or 'VALUE'}"
    return "--answer", question.id


def _how_to_deliver(context: ExportContext, folder: Path) -> str:
    delivery = context.state.target.delivery
    names = delivered(context)
    export = exports_of(context).get(names[0])
    if export is None or (folder / names[0]).exists():
        return delivery.advice.replace("{file}", " and ".join(str(folder / name) for name in names))
    return export.writer.why_not(context) or f"Run again with --xlsx to write {delivery.file}."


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
