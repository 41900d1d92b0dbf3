"""Steps: typed, declarative operations. They are data, never code."""

from typing import Annotated

from pydantic import Field

from harmonizer.recipe.steps.base import BaseStep
from harmonizer.recipe.steps.reshaping import (
    Capture,
    Combine,
    Constant,
    Distinct,
    FillDown,
    Filter,
    Flag,
    Lookup,
    Midpoint,
    Number,
    Pivot,
    Qualify,
    Results,
    Rework,
    Scale,
    Spacing,
    Span,
    Split,
    Timestamp,
    Unpivot,
)
from harmonizer.recipe.steps.samples import AddTab, Divide, LeaveOut
from harmonizer.recipe.steps.slots import Confirm, DecidedFor, Describe, Drop, Edit, Map, Origin, Replace, Set
from harmonizer.recipe.steps.structure import (
    AddDocument,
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
from harmonizer.recipe.steps.submitting import Accessions, ReadFiles, Registered

ColumnStep = (
    Constant
    | Capture
    | Split
    | FillDown
    | Qualify
    | Combine
    | Lookup
    | Scale
    | Midpoint
    | Timestamp
    | Number
    | Spacing
)
"""Steps that add or complete columns."""
RowStep = Filter | Span | Distinct | Unpivot | Pivot | Results
"""Steps that change what the rows are."""
Reshape = Stack | Join | BorrowHeader | ColumnStep | RowStep
"""Steps that turn a table into another, applied before any slot is filled."""
Allotting = LeaveOut | Divide | AddTab
"""Steps that say which outputs a row goes to."""
Structural = (
    Read | AddDocument | UseTable | SkipTable | Reshape | UseInterface | Allotting | Exclude | Omit | Choose
)
"""Steps that decide which columns and slots exist."""
SlotStep = Map | Replace | Set | Edit
AnyStep = Structural | SlotStep | Drop | Describe | Confirm | ReadFiles | Accessions
Step = Annotated[AnyStep, Field(discriminator="op")]

__all__ = [
    "Accessions",
    "AddDocument",
    "AddTab",
    "Allotting",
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
    "Describe",
    "Distinct",
    "Divide",
    "Drop",
    "Edit",
    "Exclude",
    "FillDown",
    "Filter",
    "Flag",
    "Join",
    "LeaveOut",
    "Lookup",
    "Map",
    "Midpoint",
    "Number",
    "Omit",
    "Origin",
    "Pivot",
    "Qualify",
    "Read",
    "ReadFiles",
    "Registered",
    "Replace",
    "Reshape",
    "Results",
    "Rework",
    "RowStep",
    "Scale",
    "Set",
    "SkipTable",
    "SlotStep",
    "Spacing",
    "Span",
    "Split",
    "Stack",
    "Step",
    "Structural",
    "TableStep",
    "Timestamp",
    "Unpivot",
    "UseInterface",
    "UseTable",
]
