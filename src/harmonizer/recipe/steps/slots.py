"""Steps that fill slots from the columns of the final table."""

from typing import Literal

from pydantic import Field

from harmonizer.recipe import subjects
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps.base import BaseStep
from harmonizer.wording import quoted


class Map(BaseStep):
    """Convert one column, or combine several, into a slot."""

    op: Literal["map"] = "map"
    slot: str = Field(description="The slot to fill.")
    columns: tuple[str, ...] = Field(
        min_length=1, description="The columns that hold the value or its parts."
    )
    reading: Reading = Field(default_factory=Reading, description="Units, roles and formats.")
    shared: bool = Field(False, description="True for a column's second use: it leaves the first in force.")

    def claims(self) -> set[str]:
        return {subjects.slot(self.slot)} if self.shared else self.holds()

    def holds(self) -> set[str]:
        return {subjects.slot(self.slot), *map(subjects.column, self.columns)}

    def source_columns(self) -> tuple[str, ...]:
        return self.columns

    def describe(self) -> str:
        unit = f", read as {self.reading.unit}" if self.reading.unit else ""
        order = f", dates in {self.reading.date_order} order" if self.reading.date_order else ""
        return f"Map {quoted(self.columns, ' + ')} to {self.slot}{unit}{order}"


class Drop(BaseStep):
    """Confirm that a column has no slot. It is still written to `unmapped.csv`."""

    op: Literal["drop"] = "drop"
    column: str = Field(description="The column's header.")

    def claims(self) -> set[str]:
        return {subjects.column(self.column)}

    def source_columns(self) -> tuple[str, ...]:
        return (self.column,)

    def describe(self) -> str:
        return f"Leave {self.column!r} unmapped"


class Replace(BaseStep):
    """Write `value` wherever the source of a slot says `source`. None withholds those cells."""

    op: Literal["replace"] = "replace"
    slot: str = Field(description="The slot to fill.")
    source: str = Field(description="The text as the source has it.")
    value: str | None = Field(description="What to write. Null withholds it.")

    def claims(self) -> set[str]:
        return {subjects.value(self.slot, self.source)}

    def describe(self) -> str:
        if self.value is None:
            return f"Withhold {self.source!r} from {self.slot}"
        return f"Replace {self.source!r} with {self.value!r} in {self.slot}"


class Set(BaseStep):
    """Give a slot one value in all rows, in a group of rows, or in the rows that have none."""

    op: Literal["set"] = "set"
    slot: str = Field(description="The slot to fill.")
    value: str = Field(description="What to write.")
    where: tuple[tuple[str, str], ...] = Field((), description="Pairs of a column and the text it must hold.")
    only_missing: bool = Field(False, description="Whether to fill only the rows that have no value.")

    def claims(self) -> set[str]:
        if self.where or self.only_missing:
            return {f"fill:{self.slot}:{sorted(self.where)}"}
        return {subjects.slot(self.slot)}

    def source_columns(self) -> tuple[str, ...]:
        return tuple(column for column, _ in self.where)

    def describe(self) -> str:
        group = " and ".join(f"{column!r} is {text!r}" for column, text in self.where)
        rows = "rows without a value" if self.only_missing else "all rows"
        return f"Set {self.slot} to {self.value!r} in {rows}" + (f" where {group}" if group else "")


class Edit(BaseStep):
    """Change one cell of the output. None withholds it."""

    op: Literal["edit"] = "edit"
    slot: str = Field(description="The slot to fill.")
    row: int = Field(ge=0, description="The row of the output, from 0.")
    value: str | None = Field(description="What to write. Null withholds it.")
    fingerprint: str = Field(description="Of the source row, so that a replay never edits another sample.")

    def claims(self) -> set[str]:
        return {subjects.cell(self.slot, self.row)}

    def describe(self) -> str:
        change = f"Withhold {self.slot}" if self.value is None else f"Set {self.slot} to {self.value!r}"
        return f"{change} in sample {self.row + 1}"


class Confirm(BaseStep):
    """Accept a guess that is not a step of its own, such as how a file was read."""

    op: Literal["confirm"] = "confirm"
    subject: str = Field(description="The id of the placeholder.")

    def claims(self) -> set[str]:
        return {self.subject}

    def describe(self) -> str:
        return f"Confirm {self.subject}"
