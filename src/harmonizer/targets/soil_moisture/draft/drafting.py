"""A draft in progress: the steps so far, and what others have settled."""

from collections.abc import Sequence

from harmonizer.recipe.decisions import Decision, Evidence
from harmonizer.recipe.series import Given
from harmonizer.recipe.steps import AnyStep, Lookup, Rework
from harmonizer.targets.soil_moisture.choices import Choices
from harmonizer.targets.soil_moisture.prose import Prose


class Draft:
    def __init__(self, given: Given, settled: Sequence[AnyStep]) -> None:
        self.given, self.settled = given, settled
        self.tables = sorted(given.inputs.tables, key=lambda table: table.name)
        self.prose, self.choices = Prose(given), Choices(settled)
        self.decisions: list[Decision] = []
        self._claimed = {subject for step in settled for subject in step.claims()}

    def add(self, step: AnyStep, why: str) -> None:
        """A settled step on the same subject takes this one's place in the ledger."""
        if isinstance(step, Lookup):
            step = self._without_settled_columns(step)
        evidence = (Evidence(source="sheet", quote_or_paraphrase=why),)
        self.decisions.append(Decision(action=step, author="prepass", evidence=evidence))

    def in_force(self) -> list[AnyStep]:
        drafted = [each.action for each in self.decisions if each.action.op != "refuse"]
        return [*(step for step in drafted if not step.claims() & self._claimed), *self.settled]

    def reworks(self, table: str | None) -> list[Rework]:
        return [step for step in self.in_force() if isinstance(step, Rework) and step.table == table]

    def made(self, table: str | None) -> set[str]:
        """The columns that the steps in force add to a table, or to the stacked rows."""
        return {name for step in self.reworks(table) for name in step.makes()}

    def _without_settled_columns(self, step: Lookup) -> Lookup:
        """Someone who replaces one column of a look-up keeps the others."""
        settled = [each for each in self.settled if isinstance(each, Rework) and each.table == step.table]
        taken = {name for each in settled for name in each.makes()}
        kept = [at for at, name in enumerate(step.into) if name not in taken]
        if not kept:
            return step
        rows = tuple((row[0], *(row[at + 1] for at in kept)) for row in step.rows)
        return step.model_copy(update={"into": tuple(step.into[at] for at in kept), "rows": rows})
