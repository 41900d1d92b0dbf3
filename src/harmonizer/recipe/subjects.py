"""Names for the things that get decided. A placeholder's id is its subject."""

INTERFACE = "interface"
TABLE = "table"
UNMATCHED = "unmatched"
"""All the columns that plainly fit no slot."""


def table(name: str) -> str:
    return f"table:{name}"


def column(name: str) -> str:
    return f"column:{name}"


def slot(name: str) -> str:
    return f"slot:{name}"


def missing(slot: str) -> str:
    """The rows in which a required slot has no value."""
    return f"missing:{slot}"


def value(slot: str, source: str) -> str:
    return f"value:{slot}:{source}"


def cell(slot: str, row: int) -> str:
    return f"cell:{slot}:{row}"
