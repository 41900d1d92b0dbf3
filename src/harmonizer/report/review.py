"""A job's summary, questions and findings, computed once for the files, the command line and the pages."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harmonizer.ledger.entries import Entry
from harmonizer.ledger.state import State
from harmonizer.questions import answerable, open_placeholders
from harmonizer.questions.base import Placeholder
from harmonizer.recipe.model import Frozen
from harmonizer.report.columns import ColumnFate, column_fates, withheld_count
from harmonizer.report.findings import Finding, findings
from harmonizer.report.withheld_readings import withheld_readings


class Summary(Frozen):
    ready: bool
    """Valid for the archive, with no assumption left to confirm."""
    rows: int
    columns: int
    columns_mapped: int
    cells_written: int
    cells_withheld: int
    required_slots: int
    required_slots_complete: int
    blocking: int
    pending: int
    resolved: int
    left_placeholder: int
    validator_rejected: int
    left_out: int = 0
    has_readings: bool = False

    @property
    def open(self) -> int:
        return self.pending + self.left_placeholder + self.validator_rejected


@dataclass(frozen=True, eq=False)
class Review:
    state: State
    notices: tuple[str, ...] = ()
    """Warnings about the job's package."""

    @cached_property
    def placeholders(self) -> list[Placeholder]:
        return open_placeholders(self.state)

    @cached_property
    def questions(self) -> dict[str, Placeholder]:
        """Every question that can be answered now, by id."""
        return answerable(self.state, self.placeholders)

    @property
    def exclusion(self) -> str | None:
        """Why the input as a whole is excluded, if it is."""
        return next((step.reason for step in self.state.steps if step.op == "exclude"), None)

    @property
    def blockers(self) -> list[Placeholder]:
        return [each for each in self.placeholders if each.blocking]

    @cached_property
    def answers(self) -> list[Entry]:
        """The steps in force that the agent or a curator decided: the resolved placeholders."""
        return [
            self.state.entries[number - 1]
            for number, decision in self.state.standing.items()
            if decision.author in ("agent", "curator") and decision.action.op != "refuse"
        ]

    @cached_property
    def columns(self) -> list[ColumnFate]:
        return column_fates(self.state, self.placeholders)

    @cached_property
    def findings(self) -> list[Finding]:
        notices = [Finding(code="package", severity="warning", message=each) for each in self.notices]
        return notices + findings(self.state)

    @cached_property
    def summary(self) -> Summary:
        state, outputs = self.state, self.state.row_outputs.values()
        rows = sum(int(output.complete.sum()) for output in state.sample_outputs.values())
        outcomes = Counter(each.outcome for each in self.placeholders)
        required = [
            output.column(name)
            for output in outputs
            for name, slot in output.interface.slots.items()
            if slot.required and name not in output.linked
        ]
        return Summary(
            ready=not self.blockers and bool(rows),
            rows=rows,
            columns=len(state.table.columns),
            columns_mapped=len(state.table.columns) - len(state.unmapped),
            cells_written=sum(
                int(np.count_nonzero(column.written & each.complete))
                for each in outputs
                for slot, column in each.columns.items()
                if slot not in each.linked
            ),
            cells_withheld=sum(
                withheld_count(column) for each in state.outputs.values() for column in each.columns.values()
            )
            + sum(len(each.rows) for each in withheld_readings(state)),
            required_slots=len(required),
            required_slots_complete=sum(
                bool((column.written | column.declared).all()) for column in required
            ),
            blocking=len(self.blockers),
            pending=outcomes["pending"],
            resolved=len(self.answers),
            left_placeholder=outcomes["left_placeholder"],
            validator_rejected=outcomes["validator_rejected"],
            left_out=sum(map(len, state.allotment.left_out.values())),
            has_readings=not state.target.prepass.has_samples,
        )
