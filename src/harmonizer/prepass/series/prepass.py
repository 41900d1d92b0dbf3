"""The pre-pass for readings in time, as the ledger calls it."""

from collections.abc import Sequence

from harmonizer.errors import Rejected
from harmonizer.prepass.series.assessment import assess
from harmonizer.prepass.series.choices import TOPICS
from harmonizer.prepass.series.locations import FORMER, check_answer
from harmonizer.prepass.series.own import PROPERTIES
from harmonizer.prepass.series.package import draft_package
from harmonizer.prepass.series.variables import Variables
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.forms import ForEach
from harmonizer.recipe.prepass import Assessment, JobInputs, Pairs, Prepass, RunResult
from harmonizer.recipe.steps import AnyStep, Choose
from harmonizer.recipe.target import Target


class SeriesPrepass(Prepass):
    subjects = (*TOPICS, FORMER, *(f"own-{each}" for each in PROPERTIES))
    excludes_empty_input = True

    def __init__(self, variables: Variables) -> None:
        self.variables = variables

    def propose(
        self, target: Target, given: JobInputs, settled: Sequence[AnyStep], replaying: bool
    ) -> list[Decision]:
        for step in settled:
            if isinstance(step, Choose):
                check_answer(step)
        return draft_package(self.variables, given, settled, replaying)

    def assess(self, target: Target, result: RunResult) -> Assessment:
        return assess(self.variables, target, result)

    def as_choices(self, mappings: Pairs, constants: Pairs) -> tuple[list[Choose], Pairs, Pairs]:
        """Turn mappings and constants into answers, since here a column reaches its slot only by a chain."""
        series, slots = self.variables.series, self.variables.slots
        subjects = {series.time: "time", series.site: "site", series.depth: "depth"}
        answers: dict[str, str] = {}
        measured: dict[str, str] = {}
        for column, slot in mappings:
            if slot in subjects:
                answers[subjects[slot]] = " + ".join(filter(None, (answers.get(subjects[slot]), column)))
            elif slot in ("", *slots, *slots.values()):
                measured[column] = slot
                answers["columns"] = ForEach(items=()).spell(measured)
            else:
                allowed = ", ".join([*subjects, *slots.values()])
                raise Rejected(f"A column cannot be mapped to {slot!r}. Choose one of: {allowed}.")
        for slot, value in constants:
            if slot in subjects:
                unit = (
                    self.variables.interface.slot(slot).unit
                    if slot == series.depth and value[-1:].isdigit()
                    else ""
                )
                answers[subjects[slot]] = f"{value} {unit}".strip()
        choices = [Choose(subject=subject, value=value) for subject, value in answers.items()]
        return choices, (), [(slot, value) for slot, value in constants if slot not in subjects]
