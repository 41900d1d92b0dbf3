"""LinkML schemas, compiled to interfaces and slots."""

from harmonizer.schema.check import Violation, check_value, compiled_pattern, holds
from harmonizer.schema.compile import compile_schema
from harmonizer.schema.linkml import load_linkml, materialized_linkml
from harmonizer.schema.model import ClassRule, Condition, Interface, Scalar, Schema, Slot, Value

__all__ = [
    "ClassRule",
    "Condition",
    "Interface",
    "Scalar",
    "Schema",
    "Slot",
    "Value",
    "Violation",
    "check_value",
    "compile_schema",
    "compiled_pattern",
    "holds",
    "load_linkml",
    "materialized_linkml",
]
