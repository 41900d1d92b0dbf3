"""Steps that say where each row of the final table goes: to which outputs, or to none."""

from typing import Literal, Self

from pydantic import Field, model_validator

from harmonizer.recipe import subjects
from harmonizer.recipe.steps.base import BaseStep
from harmonizer.recipe.steps.slots import Origin
from harmonizer.wording import counted, listed, quoted

CONTROL = "control"
"""The reason for leaving out a blank, a mock community or a kit control."""
ENVIRONMENTS = subjects.step(None, "environments")


class LeaveOut(BaseStep):
    """Leave samples out of every output, or bring them back. Of several steps, the last one counts."""

    op: Literal["leave_out"] = "leave_out"
    column: str | None = Field(None, description="The column that picks the rows, such as their name.")
    values: tuple[str, ...] = Field((), description="Its texts in those rows.")
    origins: tuple[Origin, ...] = Field((), description="Source rows, where no column tells them apart.")
    reason: str = Field("", max_length=200, description=f"Why, in a few words; {CONTROL!r} for controls.")
    back: bool = Field(False, description="True brings the rows back.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if bool(self.column and self.values) == bool(self.origins):
            raise ValueError("give a column and its texts in the rows that are meant")
        if not (self.back or self.reason.strip()):
            raise ValueError("give a reason for leaving the rows out")
        return self

    def reads(self) -> tuple[str, ...]:
        return (self.column,) if self.column else ()

    def claims(self) -> set[str]:
        places = [f"{each.table}:{each.line}" for each in self.origins]
        rows = subjects.digest([self.column or "", *sorted(self.values), *sorted(places)])
        return {subjects.step(None, f"rows {rows}")}

    def describe(self) -> str:
        rows = f"the rows whose {self.column!r} is {listed(self.values)}"
        if self.origins:
            first, more = self.origins[0], len(self.origins) - 1
            rows = f"line {first.line} of {first.table}" + f" and {counted(more, 'other')}" * bool(more)
        return f"Bring back {rows}" if self.back else f"Leave out {rows}: {self.reason}"


class Divide(BaseStep):
    """Give each group of samples an interface. Those with the same interface make one output."""

    op: Literal["divide"] = "divide"
    column: str | None = Field(
        None, description="The column whose texts are the groups. Without one, a row's group is its table."
    )
    groups: tuple[tuple[str, str], ...] = Field(
        min_length=1, description="Each a group and its interface. Any other group is asked about."
    )

    def reads(self) -> tuple[str, ...]:
        return (self.column,) if self.column else ()

    def claims(self) -> set[str]:
        return {ENVIRONMENTS}

    def describe(self) -> str:
        texts: dict[str, list[str]] = {}
        for text, interface in self.groups:
            texts.setdefault(interface.removesuffix("Interface"), []).append(text)
        shares = "; ".join(f"{name} for {listed(each, 3)}" for name, each in texts.items())
        return f"Divide the samples by {repr(self.column) if self.column else 'table'}: {shares}"


class AddTab(BaseStep):
    """Add an output that says more about samples, such as how they were sequenced. Names link the two."""

    op: Literal["tab"] = "tab"
    interface: str = Field(description="The interface's name.")
    having: tuple[str, ...] = Field((), description="Take only samples with a value in one of these columns.")
    column: str | None = Field(None, description="Take only samples that have one of `values` here.")
    values: tuple[str, ...] = Field((), description="Texts of `column`.")

    def reads(self) -> tuple[str, ...]:
        return (*self.having, self.column) if self.column else self.having

    def claims(self) -> set[str]:
        return {subjects.step(None, f"tab {self.interface}")}

    def describe(self) -> str:
        return f"Add the tab {self.interface.removesuffix('Interface')} {self.samples_in_words()}"

    def samples_in_words(self) -> str:
        limits = [f"that have {quoted(self.having[:3], ' or ')}"] * bool(self.having)
        limits += [f"whose {self.column!r} is {listed(self.values)}"] * bool(self.column)
        return f"for the samples {' and '.join(limits)}" if limits else "for all samples"
