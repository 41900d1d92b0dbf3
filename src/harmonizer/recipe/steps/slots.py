"""Steps that fill slots from the columns of the final table."""

from typing import Literal

from pydantic import Field

from harmonizer.recipe import subjects
from harmonizer.recipe.model import Frozen
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps.base import BaseStep
from harmonizer.wording import quoted

_RULES = {"layers", "thickness", "thickness_unit", "time_zone"}


class ForSlot(BaseStep):
    slot: str = Field(description="The slot to fill.")
    output: str | None = Field(None, description="The one output to fill it in. Left out: all that have it.")

    def claims(self) -> set[str]:
        return {subjects.within(each, self.output) for each in self.claims_anywhere()}

    def claims_anywhere(self) -> set[str]:
        """The subjects that the step claims, without regard to the output that it names."""
        raise NotImplementedError

    def describe(self) -> str:
        return self.action() + (f", in {self.output}" if self.output else "")

    def action(self) -> str:
        raise NotImplementedError


class DecidedFor(Frozen):
    """The rows that a value was decided for, as hashes. Left empty, it knows none."""

    columns: str = Field("", pattern="^([0-9a-f]{8})*$")
    """The headers of the columns that identify a row."""
    rows: str = Field("", pattern="^([0-9a-f]{8})*$")
    """Each row's texts in those columns, unless the table is large."""
    together: str = ""
    """All those rows as one."""


class Stating(ForSlot):
    """A step that can state something about the rows that the files do not say."""

    decided_for: DecidedFor | None = Field(
        None, description="In a recipe, the rows that it was decided for. In others it is an assumption."
    )


class Map(Stating):
    """Convert one column, or combine several, into a slot."""

    op: Literal["map"] = "map"
    columns: tuple[str, ...] = Field(
        min_length=1, description="The columns that hold the value or its parts."
    )
    reading: Reading = Field(default_factory=Reading, description="Units, roles and formats.")
    shared: bool = Field(False, description="True for a column's second use: it leaves the first in force.")

    def claims_anywhere(self) -> set[str]:
        return {subjects.slot(self.slot), *map(subjects.column, () if self.shared else self.columns)}

    def holds(self) -> set[str]:
        """A step for all outputs replaces a mapping that is for just one."""
        held = {subjects.slot(self.slot), *map(subjects.column, self.columns)}
        return held | {subjects.within(each, self.output) for each in held}

    def source_columns(self) -> tuple[str, ...]:
        return self.columns

    def action(self) -> str:
        unit = f", read as {self.reading.unit}" if self.reading.unit else ""
        order = f", dates in {self.reading.date_order} order" if self.reading.date_order else ""
        rules = (
            self.reading.model_dump(include=_RULES) if self.reading.layers or self.reading.time_zone else {}
        )
        more = f", {Reading(**rules).describe()}" if rules else ""
        return f"Map {quoted(self.columns, ' + ')} to {self.slot}{unit}{order}{more}"


class Drop(BaseStep):
    """Confirm that a column has no slot. It is still written to `unmapped.csv`."""

    op: Literal["drop"] = "drop"
    column: str = Field(description="The column's header.")
    output: str | None = Field(None, description="The one output to leave it out of. Left out: all.")

    def claims(self) -> set[str]:
        return {subjects.within(subjects.column(self.column), self.output)}

    def source_columns(self) -> tuple[str, ...]:
        return (self.column,)

    def describe(self) -> str:
        return f"Leave {self.column!r} unmapped" + (f", in {self.output}" if self.output else "")


class Describe(BaseStep):
    """Say what a column without a slot holds, for the companion dataset's dictionary."""

    op: Literal["describe"] = "describe"
    column: str = Field(description="The column's header.")
    definition: str = Field("", description="What it holds, in a sentence.")
    unit: str = Field("", description="The unit of its numbers.")
    publish: bool = Field(True, description="False keeps the column out of that dataset.")

    def claims(self) -> set[str]:
        return {f"describe:{self.column}"}

    def source_columns(self) -> tuple[str, ...]:
        return (self.column,)

    def describe(self) -> str:
        if not self.publish:
            return f"Keep {self.column!r} private"
        return (
            f"Publish {self.column!r}"
            + f" as {self.definition!r}" * bool(self.definition)
            + f", in {self.unit}" * bool(self.unit)
        )


class Replace(ForSlot):
    """Write `value` wherever the source of a slot says `source`. None withholds those cells."""

    op: Literal["replace"] = "replace"
    source: str = Field(description="The text as the source has it.")
    value: str | None = Field(description="What to write. Null withholds it.")

    def claims_anywhere(self) -> set[str]:
        return {subjects.value(self.slot, self.source)}

    def action(self) -> str:
        if self.value is None:
            return f"Withhold {self.source!r} from {self.slot}"
        return f"Replace {self.source!r} with {self.value!r} in {self.slot}"


class Set(Stating):
    """Give a slot one value in all rows, in a group of rows, or in the rows that have none."""

    op: Literal["set"] = "set"
    value: str = Field(description="What to write.")
    where: tuple[tuple[str, str], ...] = Field((), description="Pairs of a column and the text it must hold.")
    only_missing: bool = Field(False, description="Whether to fill only the rows that have no value.")

    def claims_anywhere(self) -> set[str]:
        if self.where or self.only_missing:
            return {f"fill:{self.slot}:{sorted(self.where)}"}
        return {subjects.slot(self.slot)}

    def holds(self) -> set[str]:
        """A step that fills the slot in all outputs replaces a value for all rows of one."""
        return self.claims() | (self.claims_anywhere() & {subjects.slot(self.slot)})

    def source_columns(self) -> tuple[str, ...]:
        return tuple(column for column, _ in self.where)

    def action(self) -> str:
        return f"Set {self.slot} to {self.value!r} in {self.rows_in_words()}"

    def rows_in_words(self) -> str:
        group = " and ".join(f"{column!r} is {text!r}" for column, text in self.where)
        rows = "rows without a value" if self.only_missing else "all rows"
        return rows + (f" where {group}" if group else "")


class Origin(Frozen):
    """A row of a table as it was read or, after an unpivot, one cell of that row."""

    table: str
    line: int = Field(ge=1, lt=2**31)
    header: str = ""
    digest: str = Field(pattern="^[0-9a-f]{16}$")
    """A hash of the row's texts. A replay finds the row by it, and so never edits the wrong one."""


class Edit(ForSlot):
    """Change one cell of the output. None withholds it."""

    op: Literal["edit"] = "edit"
    row: int = Field(
        ge=0, description="The row, from 0: in a new edit, of the whole table unless `output` is given."
    )
    value: str | None = Field(description="What to write. Null withholds it.")
    origins: tuple[Origin, ...] = Field((), description="Where the row came from. The edit follows these.")
    under: str | None = Field(None, description="For a reading, the pivoted column that must hold it.")
    sample: str = Field("", description="The sample's name when the edit was made.")
    fingerprint: str = Field("", description="Of the shaped row, in an edit that has no origins.")

    def claims_anywhere(self) -> set[str]:
        places = [f"{each.table}:{each.line}:{each.header}" for each in self.origins] or [str(self.row)]
        return {subjects.cell(self.slot, place) for place in places}

    def action(self) -> str:
        change = f"Withhold {self.slot}" if self.value is None else f"Set {self.slot} to {self.value!r}"
        if self.sample or not self.origins:
            return f"{change} in sample {self.sample or self.row + 1}"
        first = self.origins[0]
        return f"{change} for line {first.line} of {first.table}" + f", under {first.header!r}" * bool(
            first.header
        )


class Confirm(BaseStep):
    """Accept something that is not a step of its own, such as how a file was read."""

    op: Literal["confirm"] = "confirm"
    subject: str = Field(description="The id of the placeholder.")
    about: str = Field("", description="What was accepted, in words.")

    def claims(self) -> set[str]:
        return {self.subject}

    def describe(self) -> str:
        return self.about or f"Confirm {self.subject}"
