"""What follows from a finished table: its sites, the last questions, and the curator's files."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.reshape.series import REPEATS
from harmonizer.recipe.series import Work
from harmonizer.recipe.steps import Choose, Exclude, Lookup, Stack, TableStep, UseTable
from harmonizer.targets.soil_moisture import names
from harmonizer.targets.soil_moisture.bundle import curator_bundle
from harmonizer.targets.soil_moisture.changes import change_mapping
from harmonizer.targets.soil_moisture.choices import Choices
from harmonizer.targets.soil_moisture.draft.verdict import EXCLUDE, FLAG, INCLUDE
from harmonizer.targets.soil_moisture.headers import variable_of
from harmonizer.targets.soil_moisture.locations import Location, Locator
from harmonizer.targets.soil_moisture.prose import Prose
from harmonizer.values import is_missing
from harmonizer.wording import listed

UNDER_REVIEW = ("decision", "role", "treatment", "variable", "header", "join")
"""While a question of these kinds is open, it is unclear what belongs in the dataset."""
LOCATION_COLUMNS = ("site_id", "latitude", "longitude", "source_dataset_id", "qc_flag")


class SoilAssessment:
    def __init__(self, work: Work, registry: Path | None) -> None:
        self.work, self.prose = work, Prose(work.given)
        choices = Choices(work.steps)
        column = work.output.column(names.SITE_ID)
        written = np.flatnonzero(np.bincount(column.codes[work.rows], minlength=len(column.values)))
        sites = list(dict.fromkeys(str(column.values[code]) for code in written.tolist()))
        self.locations: list[Location] = Locator(work, sites, choices, registry).locate()
        for note in work.output.table.notes:
            if note.code == REPEATS:
                question = "Keep repeated readings as replicates, or drop those that equal an earlier one?"
                choices.ask("repeats", question, "keep", note.message, options=("keep", "drop"))
        _ask_about_unread_columns(work, choices)
        _ask_about_unread_labels(work, choices)
        self.questions: Sequence[Decision] = list(choices.asked.values())

    @cached_property
    def exclusion(self) -> str | None:
        return next((step.reason for step in self.work.steps if isinstance(step, Exclude)), None)

    @cached_property
    def verdict(self) -> str:
        choices = [step for step in self.work.steps if isinstance(step, Choose)]
        doubts = [step.subject for step in choices if step.assumption and step.blocking]
        is_unclear = any(subject.partition(":")[0] in UNDER_REVIEW for subject in doubts)
        is_flagged = any(
            step.subject == "decision" and (step.value or "").upper() == FLAG for step in choices
        )
        if self.exclusion:
            return EXCLUDE
        return FLAG if is_unclear or is_flagged or not self.work.rows.any() else INCLUDE

    def identifier(self, title: str) -> str:
        package = self.prose.package
        return (package and (package.id or package.doi)) or title

    def location_rows(self, title: str) -> list[Sequence[str]]:
        rows = [
            (
                each.site,
                _text(each.point.latitude),
                _text(each.point.longitude),
                self.identifier(title),
                each.flag,
            )
            for each in self.locations
        ]
        return [LOCATION_COLUMNS, *rows]

    def document(self, name: str, title: str, open_questions: Sequence[str]) -> object:
        bundle = curator_bundle(self, self.identifier(title), open_questions)
        return bundle if name == "curator_bundle.json" else [change_mapping(self, bundle)]


def _ask_about_unread_columns(work: Work, choices: Choices) -> None:
    """A recipe knows nothing of a sensor that was added since it was made."""
    known = {name for step in work.steps if isinstance(step, TableStep) for name in step.columns}
    stacked = [step for step in work.steps if isinstance(step, UseTable | Stack) and step.columns]
    tables = [work.shaped.sources[step.table] for step in stacked if step.table in work.shaped.sources]
    new = [each.name for table in tables for each in table.columns if variable_of(each.name, each.unit)]
    if new := [name for name in dict.fromkeys(new) if name not in known]:
        why = f"The recipe does not know {listed(new)}. To take them in, run without it."
        choices.ask("new-columns", "Leave the new columns of soil water out?", "yes", why)


def _ask_about_unread_labels(work: Work, choices: Choices) -> None:
    """Nor does it know the depth that a new sample's name holds."""
    new = [
        text
        for chain in work.shaped.chains.values()
        for each in chain
        if isinstance(each.step, Lookup) and each.step.into == (names.DEPTH,)
        for text in sorted(
            set(each.before.column(each.step.column).values) - {row[0] for row in each.step.rows}
        )
        if not is_missing(text)
    ]
    if new:
        why = f"The recipe has no depth for {listed(new)}. To read one, run without it."
        choices.ask("new-labels", "Leave the depth of these readings empty?", "yes", why)


def _text(number: float | None) -> str:
    return "" if number is None else json.dumps(number)
