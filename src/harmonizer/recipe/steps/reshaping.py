"""Steps that rework one table, or the stacked rows.

Each names the columns that it reads and those that it makes. So a step runs as soon as its columns exist,
and one can be added to a chain or replaced without minding the order. Only `FillDown` and `Qualify` change
a column in place, and they run first.
"""

import re
from math import prod
from typing import ClassVar, Literal, Self

from pydantic import Field, FiniteFloat, field_validator, model_validator

from harmonizer.recipe import subjects
from harmonizer.recipe.model import Frozen
from harmonizer.recipe.steps.base import BaseStep
from harmonizer.values.parts import pattern_like, places_of
from harmonizer.values.zones import is_zone
from harmonizer.wording import counted, quoted

SENTINELS = (
    *(-999999.0, -99999.0, -9999.99, -9999.9, -9999.0, -7999.0, -6999.0, -999.99, -999.9, -999.0),
    *(6999.0, 7999.0, 9999.0, 99999.0, 999999.0),
)
"""The numbers that loggers and archives write for "no reading"."""
MOST_REPEATS = 200_000
_INSTANT = r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$"


class Rework(BaseStep):
    table: str | None = Field(
        None, description="The one table to rework, before stacking. Left out: the stacked rows."
    )
    stage: ClassVar[int] = 2
    """The priority among steps that could run next: the lowest stage runs first."""

    def reads(self) -> tuple[str, ...]:
        return ()

    def makes(self) -> tuple[str, ...]:
        return ()

    def claims(self) -> set[str]:
        return {subjects.step(self.table, name) for name in self.makes()}

    def describe(self) -> str:
        action = self.action()
        return f"In {self.table}, {action}" if self.table else action[0].upper() + action[1:]

    def action(self) -> str:
        raise NotImplementedError


class Derive(Rework):
    into: str = Field(min_length=1, description="The name of the new column.")

    def makes(self) -> tuple[str, ...]:
        return (self.into,)


class Constant(Derive):
    """Add a column that has one text in all rows."""

    op: Literal["constant"] = "constant"
    value: str = Field(description="The text.")

    def action(self) -> str:
        return f"let {self.into} be {self.value!r}"


class Capture(Derive):
    """Take part of a column's texts, or of the file's name. After an unpivot, headers are a column too."""

    op: Literal["capture"] = "capture"
    column: str | None = Field(None, description="The column. Left out: the table's name without folders.")
    pattern: str = Field(
        max_length=200, description="A regular expression. Its first group is taken; no match gives a blank."
    )

    @field_validator("pattern")
    @classmethod
    def _has_group(cls, pattern: str) -> str:
        try:
            groups = re.compile(pattern).groups
        except (re.error, OverflowError) as error:
            raise ValueError(f"not a regular expression ({error})") from error
        if not groups:
            raise ValueError("put the part to take in parentheses")
        # The matcher expands counted repeats, so the memory for nested ones is their product.
        counts = [int(count or 0) for count in re.findall(r"\{(\d*)", re.sub(r"\s", "", pattern))]
        if prod(count + 1 for count in counts) * 2 ** len(re.findall(r"\)\s*\+", pattern)) > MOST_REPEATS:
            raise ValueError("it repeats too much; write + in place of large counts")
        return pattern

    def reads(self) -> tuple[str, ...]:
        return (self.column,) if self.column else ()

    def action(self) -> str:
        return f"take {self.into} from {repr(self.column) if self.column else 'its name'} by {self.pattern}"


class Split(Derive):
    """Take part of a column's texts, as one example shows. A text of another build gives a blank."""

    op: Literal["split"] = "split"
    column: str = Field(description="The column, such as that of the sample names.")
    example: str = Field(min_length=1, max_length=200, description="One of its texts.")
    part: str = Field(min_length=1, description="What to take from that text.")
    start: int | None = Field(None, ge=0, description="Where the part starts, from 0, if it occurs twice.")

    @model_validator(mode="after")
    def _shows_one_part(self) -> Self:
        places = places_of(self.part, self.example)
        if not places or not self.example.startswith(
            self.part, places[0] if self.start is None else self.start
        ):
            raise ValueError(f"{self.part!r} is not a part of {self.example!r}")
        if self.start is None and len(places) > 1:
            raise ValueError(f"{self.part!r} occurs twice in {self.example!r}; take another example")
        return self

    @property
    def pattern(self) -> str:
        start = places_of(self.part, self.example)[0] if self.start is None else self.start
        return pattern_like(self.example, start, start + len(self.part))

    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    def action(self) -> str:
        return f"take {self.into!r} from {self.column!r}, as {self.part!r} from {self.example!r}"


class FillDown(Rework):
    """Repeat what stands only on the first row of a block, in blank cells and for ditto marks."""

    op: Literal["fill_down"] = "fill_down"
    stage: ClassVar[int] = -1
    columns: tuple[str, ...] = Field((), description="Columns to fill. No value runs into the next block.")
    dittos: tuple[str, ...] = Field((), description="Columns in which to fill only the ditto marks.")

    @model_validator(mode="after")
    def _has_columns(self) -> Self:
        if not self.reads():
            raise ValueError("name the columns to fill")
        return self

    def reads(self) -> tuple[str, ...]:
        return self.columns + self.dittos

    def claims(self) -> set[str]:
        return {subjects.step(self.table, "fill down")}

    def action(self) -> str:
        parts = [f"fill {quoted(self.columns)} down from the row above"] * bool(self.columns)
        parts += [f"read the ditto marks in {quoted(self.dittos)} as the value above"] * bool(self.dittos)
        return ", and ".join(parts)


class Qualify(Rework):
    """Apply a laboratory's flags to its results: a limit or a rejected result is no measurement."""

    op: Literal["qualify"] = "qualify"
    stage: ClassVar[int] = -1
    pairs: tuple[tuple[str, str], ...] = Field(
        min_length=1, description="Each column of results, with the column of its flags."
    )

    def reads(self) -> tuple[str, ...]:
        return tuple(name for pair in self.pairs for name in pair)

    def claims(self) -> set[str]:
        return {subjects.step(self.table, "flags")}

    def action(self) -> str:
        return "read " + ", ".join(f"{flags!r} as the flags of {values!r}" for values, flags in self.pairs)


class Combine(Derive):
    """Join the texts of columns, skipping blanks. With one column, this copies it."""

    op: Literal["combine"] = "combine"
    columns: tuple[str, ...] = Field(min_length=1, description="The columns, in order.")
    separator: str = Field("_", description="What stands between the texts.")

    def reads(self) -> tuple[str, ...]:
        return self.columns

    def action(self) -> str:
        return f"take {self.into} from {quoted(self.columns, ' + ')}"


class Lookup(Rework):
    """Add columns from a table that is written out in the step. A text that it lacks gives blanks."""

    op: Literal["lookup"] = "lookup"
    column: str = Field(description="The column whose texts are looked up.")
    into: tuple[str, ...] = Field(min_length=1, description="The names of the new columns.")
    rows: tuple[tuple[str, ...], ...] = Field(description="Each a text, then its value in each new column.")

    @model_validator(mode="after")
    def _is_a_table(self) -> Self:
        if any(len(row) != len(self.into) + 1 for row in self.rows):
            raise ValueError(f"each row needs the text to look up and {counted(len(self.into), 'value')}")
        if len({row[0] for row in self.rows}) < len(self.rows):
            raise ValueError("two rows start with the same text")
        return self

    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    def makes(self) -> tuple[str, ...]:
        return self.into

    def action(self) -> str:
        listed = counted(len(self.rows), "entry", "entries")
        return f"look up {', '.join(self.into)} by {self.column!r} ({listed})"


class Scale(Derive):
    """Multiply a column's numbers and add an offset, as a change of unit or a calibration does."""

    op: Literal["scale"] = "scale"
    column: str = Field(description="The column of numbers.")
    factor: FiniteFloat = Field(1, description="What to multiply by.")
    offset: FiniteFloat = Field(0, description="What to add afterwards.")
    by: str | None = Field(None, description="A column, such as the unit, that picks one of `cases`.")
    cases: tuple[tuple[str, FiniteFloat, FiniteFloat], ...] = Field(
        (), description="A text of `by`, its factor and its offset. Rows with another text are withheld."
    )
    curves: tuple[tuple[str, FiniteFloat, bool], ...] = Field(
        (), description="A text of `by`, the factor of the square, and whether the numbers are powers of ten."
    )

    def reads(self) -> tuple[str, ...]:
        return (self.column, self.by) if self.by else (self.column,)

    @property
    def conversions(self) -> dict[str, tuple[float, ...]]:
        """The arguments of `formula`, by the text of `by`."""
        curves = {text: rest for text, *rest in self.curves}
        cases = self.cases if self.by else [("", self.factor, self.offset)]
        return {text: (factor, offset, *curves.get(text, ())) for text, factor, offset in cases}

    def action(self) -> str:
        cases = "; ".join(f"{text}: {formula(*each)}" for text, each in self.conversions.items())
        how = f"by {self.by} ({cases})" if self.by else f"as {formula(self.factor, self.offset)}"
        return f"scale {self.column!r} into {self.into} {how}"


def formula(factor: float, offset: float, square: float = 0, is_power: float = False) -> str:
    """
    >>> formula(0.01, 0), formula(1, 0), formula(2, -0.5)
    ('x * 0.01', 'x', 'x * 2 - 0.5')
    """
    shift = f" {'-' if offset < 0 else '+'} {abs(offset):.12g}" if offset else ""
    x = "10^x" if is_power else "x"
    return f"{x}² * {square:.12g} + " * bool(square) + (x if factor == 1 else f"{x} * {factor:.12g}") + shift


class Midpoint(Derive):
    """A distance in metres from texts such as `10`, `-10 cm`, `0-5 cm` or `15 cm +`, or a top and a bottom.

    A range gives its middle, and an open-ended one its stated bound. Signs are dropped.
    """

    op: Literal["midpoint"] = "midpoint"
    columns: tuple[str, ...] = Field(min_length=1, max_length=2, description="One column, or top and bottom.")
    unit: Literal["mm", "cm", "m", "in", "ft"] = Field(description="The unit of texts that name none.")

    def reads(self) -> tuple[str, ...]:
        return self.columns

    def action(self) -> str:
        return f"take {self.into} in metres from the middle of {quoted(self.columns, ' + ')}, in {self.unit}"


class Timestamp(Derive):
    """An instant in UTC from one or several columns of local time. A bare date is local midnight."""

    op: Literal["timestamp"] = "timestamp"
    stage: ClassVar[int] = 3
    columns: tuple[str, ...] = Field(min_length=1, description="Columns whose texts are joined with spaces.")
    formats: tuple[str, ...] = Field(
        min_length=1,
        description="Tried in order: strptime formats, `spreadsheet` (day numbers) or `unix` (seconds).",
    )
    zone: str = Field(description="The clock's IANA zone, for texts that state no offset.")
    series: tuple[str, ...] = Field(
        (), description="Columns that tell series apart, so that order can settle a repeated hour."
    )
    read_others: bool = Field(
        False, description="Whether texts that no format reads are read as any date is."
    )
    date_order: Literal["dmy", "mdy", "ymd"] | None = Field(None, description="The order of those texts.")
    zone_by: str | None = Field(None, description="A column, such as the site, that picks one of `zones`.")
    zones: tuple[tuple[str, str], ...] = Field((), description="A text of `zone_by`, and its zone.")

    @field_validator("zone")
    @classmethod
    def _is_a_zone(cls, zone: str) -> str:
        if not is_zone(zone):
            raise ValueError(f"{zone!r} is not an IANA zone, such as America/Denver")
        return zone

    @field_validator("zones")
    @classmethod
    def _are_zones(cls, zones: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
        return tuple((text, cls._is_a_zone(zone)) for text, zone in zones)

    def reads(self) -> tuple[str, ...]:
        return (*self.columns, *self.series, *filter(None, [self.zone_by]))

    def action(self) -> str:
        how = (
            f"as {' or '.join(self.formats)} in "
            f"{f'the zone of each {self.zone_by}' if self.zone_by else self.zone}"
        )
        return f"take {self.into} from {quoted(self.columns, ' + ')}, {how}"


class Filter(Rework):
    """Keep only some rows."""

    op: Literal["filter"] = "filter"
    stage: ClassVar[int] = 1
    column: str = Field(description="The column to test.")
    values: tuple[str, ...] = Field(min_length=1, description="Texts of the column.")
    keep: bool = Field(True, description="True keeps the rows with these texts; false drops them.")

    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    def claims(self) -> set[str]:
        return {subjects.step(self.table, f"filter {self.column}")}

    def action(self) -> str:
        verb = "keep only" if self.keep else "drop"
        return f"{verb} the rows whose {self.column!r} is {quoted(self.values, ' or ')}"


class Distinct(Rework):
    """Keep the first of the rows that agree in the given columns."""

    op: Literal["distinct"] = "distinct"
    stage: ClassVar[int] = 4
    columns: tuple[str, ...] = Field(min_length=1, description="The columns to compare.")

    def reads(self) -> tuple[str, ...]:
        return self.columns

    def claims(self) -> set[str]:
        return {subjects.step(self.table, "distinct")}

    def action(self) -> str:
        return f"drop the rows that repeat an earlier one in {', '.join(self.columns)}"


class Number(Derive):
    """Number replicates from 1 within each group. Labels that are whole numbers are kept."""

    op: Literal["number"] = "number"
    stage: ClassVar[int] = 5
    by: tuple[str, ...] = Field(min_length=1, description="The columns that the rows of a group share.")
    label: str | None = Field(None, description="The column that names a replicate, such as its sensor.")
    once_per: tuple[str, ...] = Field(
        (), description="Columns, such as the time, within which a number is not given twice."
    )
    apart: tuple[str, str] | None = Field(
        None,
        description="The columns of the source and the reading. A source whose readings mostly differ "
        "from an earlier one's at the same times is another sensor, in all its rows.",
    )

    def reads(self) -> tuple[str, ...]:
        return (*self.by, *self.once_per, *filter(None, [self.label]), *(self.apart or ()))

    def action(self) -> str:
        return f"number the replicates that share {', '.join(self.by)} into {self.into}"


class Spacing(Derive):
    """The median minutes between the instants of each series. Campaigns are no series, and get none."""

    op: Literal["spacing"] = "spacing"
    stage: ClassVar[int] = 9
    time: str = Field(description="A column that a timestamp step made.")
    by: tuple[str, ...] = Field(min_length=1, description="The columns that the rows of a series share.")
    flag_into: str = Field(description="The name of a second new column: true for a series, else false.")
    is_series: bool | None = Field(None, description="States it for all rows. Left out: inferred for each.")

    def reads(self) -> tuple[str, ...]:
        return (self.time, *self.by)

    def makes(self) -> tuple[str, ...]:
        return self.into, self.flag_into

    def action(self) -> str:
        return f"take {self.into} and {self.flag_into} from the spacing of {self.time}"


class Cells(Frozen):
    """Cells of one column of a source table."""

    table: str = Field(description="The table as it was read.")
    header: str = Field(description="The column's header.")
    lines: tuple[tuple[int, int], ...] = Field(description="The first and last line of each run of cells.")
    digest: str = Field("", description="Of their readings, to know them when other columns are gone.")


class Span(Rework):
    """Withhold the readings of a span of time."""

    op: Literal["span"] = "span"
    stage: ClassVar[int] = 6
    time: str = Field(description="A column that a timestamp step made.")
    start: str = Field(pattern=_INSTANT, description="The first instant, such as 2021-06-01T07:00:00Z.")
    end: str = Field(pattern=_INSTANT, description="The last instant.")
    where: tuple[tuple[str, str], ...] = Field((), description="Pairs of a column and the text it must hold.")
    values: str = Field(description="The column of the readings as they were written.")
    after: tuple[str, ...] = Field((), description="Columns to make first, so that it does not change them.")
    digest: str = Field("", description="Of the readings that were meant. Other ones raise a question.")
    cells: tuple[Cells, ...] = Field(
        (), description="Where they stand, to find them at another time or place."
    )

    def reads(self) -> tuple[str, ...]:
        return (self.time, self.values, *self.after, *(column for column, _ in self.where))

    def claims(self) -> set[str]:
        return {subjects.step(self.table, f"span {self.start} {self.end} {self.where} {self.digest}".strip())}

    def action(self) -> str:
        of = ", ".join(f"{column.strip('[]')} {text or 'unknown'}" for column, text in self.where)
        return f"withhold the readings from {self.start} to {self.end}" + f" ({of})" * bool(of)


class Flag(Frozen):
    """A column of quality flags. A blank one never withholds."""

    column: str = Field(description="The column of flags.")
    of: tuple[str, ...] = Field(description="The columns of readings that it is about.")
    bad: tuple[str, ...] = Field(description="The flags that withhold a reading.")
    good: tuple[str, ...] | None = Field(
        None,
        description="Those that do not. Any other withholds, and raises a question. Left out: all others.",
    )


class Unpivot(Rework):
    """One row for each cell of the given columns. Blanks and codes for "no value" are dropped and counted."""

    op: Literal["unpivot"] = "unpivot"
    stage: ClassVar[int] = 7
    columns: tuple[str, ...] = Field(min_length=1, description="The columns of readings.")
    keep: tuple[str, ...] = Field(description="The columns to repeat beside each reading. The rest go.")
    names_into: str = Field(description="The new column for the header that a reading stood under.")
    values_into: str = Field(description="The new column for the readings.")
    sentinels: tuple[FiniteFloat, ...] = Field(
        SENTINELS, description="Numbers that mean no reading, besides those that the file declares."
    )
    flags: tuple[Flag, ...] = Field(
        (), description="Quality flags. Flagged readings are withheld and counted."
    )

    def reads(self) -> tuple[str, ...]:
        return (*self.columns, *self.keep, *(each.column for each in self.flags))

    def makes(self) -> tuple[str, ...]:
        return self.names_into, self.values_into

    def action(self) -> str:
        return f"make a row of each reading in {quoted(self.columns)}"


class Pivot(Rework):
    """Put the variables that share a key on one row, sorted by that key."""

    op: Literal["pivot"] = "pivot"
    stage: ClassVar[int] = 8
    by: tuple[str, ...] = Field(
        min_length=1, description="The key. Other columns go, unless a join added them."
    )
    names: str = Field(description="The column whose texts become headers.")
    values: str = Field(description="The column whose texts fill them.")

    def reads(self) -> tuple[str, ...]:
        return (*self.by, self.names, self.values)

    def claims(self) -> set[str]:
        return {subjects.step(self.table, "pivot")}

    def action(self) -> str:
        return f"put each {self.names} that shares {', '.join(self.by)} on one row"


class Results(Rework):
    """Turn a laboratory's row for each result into a row for each sample. No column is lost."""

    op: Literal["results"] = "results"
    stage: ClassVar[int] = 8
    by: tuple[str, ...] = Field(min_length=1, description="The columns that tell the samples apart.")
    names: str = Field(description="The column of analytes, whose texts become headers.")
    values: str = Field(description="The column of results.")
    units: str | None = Field(None, description="The column of their units.")
    flags: str | None = Field(None, description="The column that marks a result as a limit, or as rejected.")
    mean: bool = Field(False, description="Whether repeated results are averaged, and not asked about.")

    @model_validator(mode="after")
    def _has_distinct_columns(self) -> Self:
        if len(set(self.reads())) < len(self.reads()):
            raise ValueError("a column is named twice")
        return self

    def reads(self) -> tuple[str, ...]:
        return (*self.by, self.names, self.values, *filter(None, (self.units, self.flags)))

    def claims(self) -> set[str]:
        return {subjects.step(self.table, "pivot")}

    def action(self) -> str:
        mean = ", averaging repeated results" * self.mean
        return f"make a column of each {self.names!r}, with one row for each {quoted(self.by, ' and ')}{mean}"
