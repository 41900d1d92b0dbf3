"""Steps: typed, declarative operations. They are data, never code."""

from typing import Annotated

from pydantic import Field

from harmonizer.recipe.steps.base import BaseStep
from harmonizer.recipe.steps.reshaping import (
    Capture,
    Combine,
    Constant,
    Distinct,
    Filter,
    Lookup,
    Midpoint,
    Number,
    Pivot,
    Rework,
    Scale,
    Spacing,
    Timestamp,
    Unpivot,
)
from harmonizer.recipe.steps.slots import Confirm, DecidedFor, Drop, Edit, Map, Origin, Replace, Set
from harmonizer.recipe.steps.structure import (
    AddOutput,
    BorrowHeader,
    Choose,
    Exclude,
    Join,
    Omit,
    Read,
    SkipTable,
    Stack,
    TableStep,
    UseInterface,
    UseTable,
)

ColumnStep = Constant | Capture | Combine | Lookup | Scale | Midpoint | Timestamp | Number | Spacing
"""Steps that add columns."""
RowStep = Filter | Distinct | Unpivot | Pivot
"""Steps that change what the rows are."""
Reshape = Stack | Join | BorrowHeader | ColumnStep | RowStep
"""Steps that turn a table into another, applied before any slot is filled."""
Structural = Read | UseTable | SkipTable | Reshape | UseInterface | AddOutput | Exclude | Omit | Choose
"""Steps that decide which columns and slots exist."""
SlotStep = Map | Replace | Set | Edit
AnyStep = Structural | SlotStep | Drop | Confirm
Step = Annotated[AnyStep, Field(discriminator="op")]

__all__ = [
    "AddOutput",
    "AnyStep",
    "BaseStep",
    "BorrowHeader",
    "Capture",
    "Choose",
    "ColumnStep",
    "Combine",
    "Confirm",
    "Constant",
    "DecidedFor",
    "Distinct",
    "Drop",
    "Edit",
    "Exclude",
    "Filter",
    "Join",
    "Lookup",
    "Map",
    "Midpoint",
    "Number",
    "Omit",
    "Origin",
    "Pivot",
    "Read",
    "Replace",
    "Reshape",
    "Rework",
    "RowStep",
    "Scale",
    "Set",
    "SkipTable",
    "SlotStep",
    "Spacing",
    "Stack",
    "Step",
    "Structural",
    "TableStep",
    "Timestamp",
    "Unpivot",
    "UseInterface",
    "UseTable",
]
