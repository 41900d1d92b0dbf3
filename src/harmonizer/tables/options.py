"""Options for reading a file."""

from dataclasses import dataclass

from harmonizer.tables.decoding import Guess
from harmonizer.tables.model import Fate


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. A field left as None is detected."""

    sheet: str | None = None
    header_row: int | None = None
    """The header's line as a spreadsheet shows it (its column, if transposed); 0 for no header."""
    transposed: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None
    hidden_rows: Fate | None = None
    struck_rows: Fate | None = None
    """What to do with a workbook's hidden and struck-through rows. None keeps them until someone says."""
    guess: Guess | None = None
    """The encoding that was detected earlier, to use if none is stated."""
    for_all_files: bool = False
    """Whether the options were given for a whole job, and not for this file."""

    @property
    def marks_data(self) -> bool:
        """Whether the options say that the file is a data table, even if it looks like a README.

        An encoding for all files does not, because it also holds for the READMEs and dictionaries.
        """
        layout = (self.sheet, self.header_row, self.transposed, self.delimiter)
        is_own_encoding = self.encoding is not None and not self.for_all_files
        return is_own_encoding or any(each is not None for each in layout)


DETECT = ReadOptions()
