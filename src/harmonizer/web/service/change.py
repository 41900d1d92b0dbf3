"""What a deciding operation returns."""

from pydantic import BaseModel

from harmonizer.report.review import Summary


class Change(BaseModel):
    """What an operation did."""

    description: str
    entries: list[int]
    """Its entries in the ledger. Undoing the first undoes them all."""
    version: int
    summary: Summary
