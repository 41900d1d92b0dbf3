"""Tools that look at the job."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from harmonizer.errors import NotFound
from harmonizer.ledger.groups import likeliest_site_column
from harmonizer.ledger.state import State
from harmonizer.orchestrator.agenda import Json, agenda, brief, clipped
from harmonizer.prepass.matching import rank_slots
from harmonizer.questions.base import sample_values
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.output import OutputColumn, as_text
from harmonizer.recipe.steps import Allotting, Reshape
from harmonizer.tables import Column, Table
from harmonizer.web.service.sites import NAME, page_of_sites
from harmonizer_tools.binding import Binding
from harmonizer_tools.results import Offset, Page, page, present

LONGEST_CONTEXT = 12_000
PROFILE_CHARACTERS = 3000
SITES = 100
LISTED_NUMBERS = 12
_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?", re.ASCII)


class Overview(Page):
    job: Json


class Profile(Page):
    column: Json


@dataclass
class SheetTools:
    binding: Binding

    def describe_job(self, offset: Offset = 0) -> Overview:
        """The study context, the tables, and each column with its slot and sample values."""
        state = self.binding.state()
        columns = (_outline(column, state.mapping_of(column.name)) for column in state.table.columns)
        job = present(
            target=state.target.name,
            interface=state.interface.name,
            table=state.table.name,
            rows=state.table.row_count,
            outputs={key: each.row_count for key, each in state.outputs.items() if len(state.outputs) > 1},
            sites_by=likeliest_site_column(state) if state.target.prepass.has_samples else None,
            documents=[clipped(name, 100) for name in state.inputs.papers][:20],
            left_out=sum(map(len, state.allotment.left_out.values())) or None,
            layout=[
                clipped(each.describe(), 300) for each in state.steps if isinstance(each, Reshape | Allotting)
            ][:20]
            if state.target.prepass.has_samples
            else None,
            study_context=clipped(self.binding.job.curation.context, LONGEST_CONTEXT),
            text_around_table=clipped("\n".join(state.table.preamble), LONGEST_CONTEXT // 4),
            unused_tables=[
                {
                    "table": table.name,
                    "rows": table.row_count,
                    "columns": clipped(", ".join(table.by_name), 400),
                }
                for table in state.unused_tables[:20]
            ],
        )
        return Overview(job={} if offset else job, **dict(page(columns, len(state.table.columns), offset)))

    def list_placeholders(self, offset: Offset = 0) -> Page:
        """The questions that are still open, with candidates. Answered ones drop out of the list."""
        questions = agenda(state := self.binding.state())
        return page((brief(each, state) for each in questions), len(questions), offset)

    def list_steps(self, offset: Offset = 0) -> Page:
        """The steps in force, joins first, each with its author and any assumption."""
        state = self.binding.state()
        steps = [each for _, each in state.standing.items() if each.action.op not in ("refuse", "drop")]
        items = (
            present(
                step=clipped(each.action.describe(), 300),
                by=each.author,
                assumes=clipped(getattr(each.action, "assumption", ""), 200),
            )
            for each in steps
        )
        return page(items, len(steps), offset)

    def list_sites(self, by: str | None = None, offset: Offset = 0) -> Page:
        """Each site's place, coordinates and terms. Fill one with a set step, `where` its column `by`."""
        found = page_of_sites(self.binding.state(), by, 0, offset + SITES)
        items = (
            {found.by: row.values.pop(NAME), **row.sources, **row.values}
            | present(lacks=[name for name, mark in row.marks.items() if mark == "missing"])
            for row in found.rows
        )
        return page(items, found.total, offset)

    def profile_column(self, column: str, offset: Offset = 0, table: str | None = None) -> Profile:
        """A column's distinct values, commonest first, with what each becomes, and its likely slots. Many
        numbers come as a range. With `table`, a column of that input table as it was read.
        """
        state = self.binding.state()
        source = (_input_table(table, state) if table else state.table).column(column)
        output = None if table else _output_of(source, state)
        _, first_rows = np.unique(source.codes, return_index=True)
        rows = first_rows[np.argsort(-source.counts[source.codes[first_rows]], kind="stable")]
        rows, numbers = _without_plain_numbers(source, rows, output)
        values = (_value(source, int(row), output) for row in rows)
        ranked = rank_slots(source, state.interface, state.target, 5)
        outline = _outline(source, None if table else state.mapping_of(column))
        outline |= present(candidates=[each.value for each in ranked], numbers=numbers)
        return Profile(column=outline, **dict(page(values, len(rows), offset, PROFILE_CHARACTERS)))


def _without_plain_numbers(
    column: Column, rows: NDArray[np.intp], output: OutputColumn | None
) -> tuple[NDArray[np.intp], Json]:
    """Where a column has many numbers, the rows of its extremes and of all that is odd, and their range."""
    numbers = {row: float(text) for row in rows.tolist() if _NUMBER.fullmatch(text := column.text(row))}
    if len(numbers) <= LISTED_NUMBERS:
        return rows, {}
    low, *_, high = ordered = sorted(numbers, key=numbers.__getitem__)
    kept = [
        row
        for row in rows.tolist()
        if row not in numbers or row in (low, high) or (output and output.problem(row))
    ]
    middle = ordered[len(ordered) // 2]
    span = {"distinct": len(numbers), "min": numbers[low], "median": numbers[middle], "max": numbers[high]}
    return np.array(kept), span


def _output_of(column: Column, state: State) -> OutputColumn | None:
    decision = state.mapping_of(column.name)
    is_whole = state.output.table is state.table  # Otherwise its rows are not those of the column.
    return state.output.columns.get(getattr(decision.action, "slot", "")) if decision and is_whole else None


def _input_table(name: str, state: State) -> Table:
    tables = {table.name: table for table in state.inputs.tables}
    if name not in tables:
        raise NotFound(f"There is no table {name!r}. Choose one of: {', '.join(tables)}.")
    return tables[name]


def _outline(column: Column, decision: Decision | None) -> Json:
    return present(
        name=clipped(column.name, 300),
        unit=clipped(column.unit, 60),
        definition=clipped(column.definition, 300),
        distinct=len(column.values) - ("" in column.values),
        samples=[clipped(text, 60) for text in sample_values(column, 3)],
        mapping=decision and clipped(decision.action.describe(), 300),
        by=decision and decision.author,
        confidence=decision and decision.confidence and round(decision.confidence, 2),
    )


def _value(column: Column, row: int, output: OutputColumn | None) -> Json:
    """For a column that is only a part of its slot's value, `becomes` is that of the first row."""
    problem = output and output.problem(row)
    text = {"text": clipped(column.text(row), 200), "rows": int(column.counts[column.codes[row]])}
    return text | present(
        first_row=row,
        becomes=output and clipped(as_text(output.value(row)), 200),
        problem=problem and problem.code,
    )
