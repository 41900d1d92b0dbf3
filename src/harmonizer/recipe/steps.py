"""Steps: typed, declarative operations. They are data, never code."""

from typing import Annotated, Literal

from pydantic import Field

from harmonizer.recipe import subjects
from harmonizer.recipe.model import Frozen
from harmonizer.recipe.reading import Reading
from harmonizer.wording import quoted


class BaseStep(Frozen):
    assumption: str = ""
    """What the step takes for granted. It stays an open question until someone confirms the step."""

    def claims(self) -> set[str]:
        """The subjects that this step settles. It replaces any earlier step that holds one of them."""
        raise NotImplementedError

    def holds(self) -> set[str]:
        return self.claims()

    def source_columns(self) -> tuple[str, ...]:
        return ()

    def describe(self) -> str:
        raise NotImplementedError


class Read(BaseStep):
    """How to read a file. Whatever is left out is detected."""

    op: Literal["read"] = "read"
    file: str | None = None
    """None means every file that has no step of its own."""
    sheet: str | None = None
    header_row: int | None = Field(None, ge=0)
    transposed: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None

    def claims(self) -> set[str]:
        return {f"read:{self.file or ''}"}

    def describe(self) -> str:
        options = self.model_dump(exclude={"op", "file", "assumption"}, exclude_none=True)
        stated = ", ".join(f"{name.replace('_', ' ')} {value!r}" for name, value in options.items())
        return f"Read {self.file or 'the input'} {f'with {stated}' if stated else 'as detected'}"


class TableStep(BaseStep):
    table: str
    columns: tuple[str, ...] = ()
    """The table's headers, by which a replay knows it under another name."""

    def claims(self) -> set[str]:
        return {subjects.table(self.table)}


class UseTable(TableStep):
    """Which table has one row per sample. Reshaping starts from it."""

    op: Literal["table"] = "table"

    def claims(self) -> set[str]:
        return {subjects.TABLE, *super().claims()}

    def describe(self) -> str:
        return f"Take the samples from {self.table}"


class SkipTable(TableStep):
    op: Literal["skip"] = "skip"

    def describe(self) -> str:
        return f"Leave {self.table} out"


class Stack(TableStep):
    """Add the rows of another table below, matching columns by header."""

    op: Literal["stack"] = "stack"

    def describe(self) -> str:
        return f"Add the rows of {self.table}"


class Join(TableStep):
    """Add the columns of another table to the rows with the same key."""

    op: Literal["join"] = "join"
    on: str
    other_on: str

    def describe(self) -> str:
        return f"Join {self.table} where its {self.other_on!r} equals {self.on!r}"


class UseInterface(BaseStep):
    op: Literal["interface"] = "interface"
    interface: str

    def claims(self) -> set[str]:
        return {subjects.INTERFACE}

    def describe(self) -> str:
        return f"Use {self.interface}"


class Map(BaseStep):
    """Convert one column, or combine several, into a slot."""

    op: Literal["map"] = "map"
    slot: str
    columns: tuple[str, ...] = Field(min_length=1)
    reading: Reading = Field(default_factory=Reading)
    shared: bool = False
    """True for a column's second use, such as the time of a timestamp: it leaves the first in force."""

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
    column: str

    def claims(self) -> set[str]:
        return {subjects.column(self.column)}

    def source_columns(self) -> tuple[str, ...]:
        return (self.column,)

    def describe(self) -> str:
        return f"Leave {self.column!r} unmapped"


class Replace(BaseStep):
    """Write `value` wherever the source of a slot says `source`. None withholds those cells."""

    op: Literal["replace"] = "replace"
    slot: str
    source: str
    value: str | None

    def claims(self) -> set[str]:
        return {subjects.value(self.slot, self.source)}

    def describe(self) -> str:
        if self.value is None:
            return f"Withhold {self.source!r} from {self.slot}"
        return f"Replace {self.source!r} with {self.value!r} in {self.slot}"


class Set(BaseStep):
    """Give a slot one value in all rows, in a group of rows, or in the rows that have none."""

    op: Literal["set"] = "set"
    slot: str
    value: str
    where: tuple[tuple[str, str], ...] = ()
    """Pairs of a source column and the text that it must hold."""
    only_missing: bool = False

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
    slot: str
    row: int = Field(ge=0)
    value: str | None
    fingerprint: str
    """Of the source row, so that a replay never edits another sample that now stands in its place."""

    def claims(self) -> set[str]:
        return {subjects.cell(self.slot, self.row)}

    def describe(self) -> str:
        change = f"Withhold {self.slot}" if self.value is None else f"Set {self.slot} to {self.value!r}"
        return f"{change} in sample {self.row + 1}"


class Confirm(BaseStep):
    """Accept a guess that is not a step of its own, such as how a file was read."""

    op: Literal["confirm"] = "confirm"
    subject: str

    def claims(self) -> set[str]:
        return {self.subject}

    def describe(self) -> str:
        return f"Confirm {self.subject}"


Reshape = Stack | Join
"""Steps that turn a table into another, applied in order before any slot is filled."""
Structural = Read | UseTable | SkipTable | Reshape | UseInterface
"""Steps that decide which columns and slots exist."""
SlotStep = Map | Replace | Set | Edit
AnyStep = Structural | SlotStep | Drop | Confirm
Step = Annotated[AnyStep, Field(discriminator="op")]
