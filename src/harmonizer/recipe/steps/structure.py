"""Steps that say how files are read, which tables are used, and how these attach to each other."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from harmonizer.recipe import subjects
from harmonizer.recipe.forms import Form, label_among
from harmonizer.recipe.steps.base import BaseStep
from harmonizer.tables import Fate
from harmonizer.wording import counted, listed

Pick = Literal["only", "mean", "nearest"]


class Read(BaseStep):
    """How to read a file. Whatever is left out is detected."""

    op: Literal["read"] = "read"
    file: str | None = Field(None, description="The file. Left out: each file with no step of its own.")
    sheet: str | None = Field(None, description="The one sheet of a workbook to read.")
    header_row: int | None = Field(None, ge=0, description="The header's line, from 1. 0 for no header.")
    transposed: bool | None = Field(None, description="Whether the headers run down the first column.")
    delimiter: str | None = Field(None, description="The character between cells.")
    encoding: str | None = Field(None, description="The text encoding, such as cp1252.")
    columns: tuple[str, ...] = Field(
        (), description="In a recipe, the headers that it gave, by which a replay knows a renamed file."
    )
    hidden_rows: Fate | None = Field(None, description="What to do with a workbook's hidden rows.")
    struck_rows: Fate | None = Field(None, description="What to do with its struck-through rows.")

    def claims(self) -> set[str]:
        return {f"read:{self.file or ''}"}

    def options(self) -> dict[str, Any]:
        """The options that are stated, by name."""
        return self.model_dump(exclude={"op", "file", "assumption", "columns"}, exclude_none=True)

    def describe(self) -> str:
        stated = ", ".join(f"{name.replace('_', ' ')} {value!r}" for name, value in self.options().items())
        return f"Read {self.file or 'the input'} {f'with {stated}' if stated else 'as detected'}"


class AddDocument(BaseStep):
    """Read a document that was uploaded after the job began. It is no part of a recipe."""

    op: Literal["document"] = "document"
    file: str = Field(description="Its name. It takes the place of an earlier document of that name.")
    sha256: str = Field(pattern="^[0-9a-f]{64}$", description="The checksum under which the job keeps it.")

    def claims(self) -> set[str]:
        return {f"document:{self.file}"}

    def describe(self) -> str:
        return f"Add the document {self.file}"


class TableStep(BaseStep):
    table: str = Field(description="The table: a file's name, or file:sheet.")
    columns: tuple[str, ...] = Field(
        (), description="The table's headers, by which a replay knows it under another name."
    )

    def claims(self) -> set[str]:
        return {subjects.table(self.table)}


class UseTable(TableStep):
    """The table that reshaping starts from."""

    op: Literal["table"] = "table"

    def claims(self) -> set[str]:
        return {subjects.TABLE, *super().claims()}

    def describe(self) -> str:
        return f"Take the rows from {self.table}"


class SkipTable(TableStep):
    """Confirm that a table adds no rows."""

    op: Literal["skip"] = "skip"

    def describe(self) -> str:
        return f"Leave {self.table} out"


class Stack(TableStep):
    """Add the rows of another table below, matching columns by header."""

    op: Literal["stack"] = "stack"
    renamed: tuple[tuple[str, str], ...] = Field(
        (), description="Each a header of `table`, and the header to put that column under."
    )

    def describe(self) -> str:
        moves = "".join(f", {old!r} under {new!r}" for old, new in self.renamed)
        return f"Add the rows of {self.table}{moves}"


class Join(TableStep):
    """Add the columns of another table to the rows with the same key, or with no keys, the same position."""

    op: Literal["join"] = "join"
    on: str | None = Field(None, description="The key column of the table that gains columns.")
    other_on: str | None = Field(None, description="The key column of `table`.")
    to: str | None = Field(
        None, description="The one table that gains columns, before stacking. Left out: the stacked rows."
    )
    bring: tuple[str, ...] = Field(
        (), description="Look up only these columns; rows of `table` may then go unused. Left out: all."
    )
    also_on: tuple[tuple[str, str], ...] = Field((), description="Further keys, each like `on`, `other_on`.")
    loose: bool = Field(False, description="Whether to forgive case, spaces and the spelling of dates.")
    pick: Pick = Field(
        "only",
        description="Take the `only` row with a key, the `mean` of its rows, or the row that is `nearest` "
        "in the last key.",
    )
    spare_rows: bool = Field(False, description="Whether rows of `table` may go unused, as a profile's do.")
    only: tuple[str, tuple[str, ...]] | None = Field(
        None, description="A column and some of its texts. Other rows take nothing."
    )
    pairs: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...] = Field(
        (), description="Keys that are paired by hand: each a key's texts here, and those in `table`."
    )

    @model_validator(mode="after")
    def _has_both_keys(self) -> Self:
        if (self.on is None) != (self.other_on is None):
            raise ValueError("give both on and other_on, or neither to join by position")
        if self.on is None and (self.also_on or self.pairs or self.only or self.pick != "only"):
            raise ValueError("give on and other_on too")
        return self

    @property
    def key_pairs(self) -> tuple[tuple[str, str], ...]:
        """Each key column here, with that of `table`. Empty for a join by position."""
        return () if self.on is None or self.other_on is None else ((self.on, self.other_on), *self.also_on)

    def reads(self) -> tuple[str, ...]:
        return (*(ours for ours, _ in self.key_pairs), *(self.only or ())[:1])

    def claims(self) -> set[str]:
        return {subjects.step(self.to, f"join {self.table}")} if self.to else super().claims()

    def describe(self) -> str:
        tests = [f"its {theirs!r} equals {ours!r}" for ours, theirs in self.key_pairs]
        if self.pick == "nearest":
            tests[-1] = f"its {self.key_pairs[-1][1]!r} is nearest to {self.key_pairs[-1][0]!r}"
        how = f"where {' and '.join(tests)}" if tests else "row by row"
        how += ", taking the mean of several rows" * (self.pick == "mean")
        how += f", only for those whose {self.only[0]!r} is {listed(self.only[1])}" if self.only else ""
        how += f", with {counted(len(self.pairs), 'key')} paired by hand" * bool(self.pairs)
        return f"Join {self.table}{f' to {self.to}' if self.to else ''} {how}"


class BorrowHeader(BaseStep):
    """Name the columns of a table that has no header. Read it with `header_row` 0, so no row is lost."""

    op: Literal["header"] = "header"
    table: str = Field(description="The table without a header.")
    like: str | None = Field(None, description="A table with the same columns in the same order.")
    names: tuple[str, ...] = Field((), description="The headers themselves, if no table has them.")

    def claims(self) -> set[str]:
        return {subjects.step(self.table, "header")}

    def describe(self) -> str:
        return f"Give {self.table} the header {f'of {self.like}' if self.like else ', '.join(self.names)}"


class UseInterface(BaseStep):
    """The class of the schema that the rows are instances of."""

    op: Literal["interface"] = "interface"
    interface: str = Field(description="The interface's name.")

    def claims(self) -> set[str]:
        return {subjects.INTERFACE}

    def describe(self) -> str:
        return f"Use {self.interface}"


class Exclude(BaseStep):
    """Write no rows, because the input holds nothing that the target takes."""

    op: Literal["exclude"] = "exclude"
    reason: str = Field(min_length=1, description="Why, in a sentence.")

    def claims(self) -> set[str]:
        return {subjects.step(None, "exclude")}

    def describe(self) -> str:
        return f"Exclude the package: {self.reason}"


class Omit(BaseStep):
    """Take a reshaping step out, and put nothing in its place."""

    op: Literal["omit"] = "omit"
    subject: str = Field(pattern="^step:", description="What the step settles, such as step:a.csv:[depth].")

    def claims(self) -> set[str]:
        return {self.subject}

    def describe(self) -> str:
        return f"Omit {self.subject}"


class Choose(BaseStep):
    """The answer to one of a target's own questions. The pre-pass drafts its steps from such answers."""

    op: Literal["choose"] = "choose"
    subject: str = Field(min_length=1, description="What is chosen, such as zone.")
    value: str | None = Field(None, description="The answer. Left out: there is none to give.")
    question: str = Field("", description="The question.")
    topic: str = Field("", description="What it is about, in a word or two.")
    forms: tuple[Form, ...] = Field((), description="The forms that an answer can take.")
    slot: str | None = Field(None, description="The slot that the answer affects.")
    blocking: bool = Field(True, description="Whether the job is unfinished while this is only assumed.")

    def claims(self) -> set[str]:
        return {subjects.choice(self.subject)}

    def describe(self) -> str:
        topic = self.topic or self.subject
        return (
            f"Choose {label_among(self.forms, self.value)!r} for {topic}"
            if self.value
            else f"Leave {topic} as it is"
        )
