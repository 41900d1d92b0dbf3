"""What a person or a package's metadata can say about how to read a file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """A field left as None is detected."""

    sheet: str | None = None
    header_row: int | None = None
    """The header's line as a spreadsheet shows it (its column, if transposed); 0 for no header."""
    transposed: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None


DETECT = ReadOptions()
