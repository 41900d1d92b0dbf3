"""ESS-DIVE file-level metadata (FLMD), which says how each file of a package is laid out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from harmonizer.tables.cells import phrase
from harmonizer.tables.dictionary import matches, split_codes
from harmonizer.tables.grid import Grid
from harmonizer.tables.layout import NO_HINTS, Hints


@dataclass(frozen=True)
class Listing:
    folder: PurePosixPath
    pattern: str
    hints: Hints
    utc_offset: str


def read_flmd(grid: Grid) -> list[Listing] | None:
    """List the files that the grid describes. None if it is not an FLMD table."""
    for start in grid.rows_after(-1, 5):
        titles = [phrase(text) for text in grid.row(start)]
        if {"file name", "file description"} <= set(titles):
            records = (
                dict(zip(titles, grid.row(at), strict=True)) for at in grid.rows_after(start, grid.height)
            )
            folder = PurePosixPath(grid.file).parent
            return [
                Listing(folder, each["file name"], _hints(each), each.get("utc offset", ""))
                for each in records
            ]
    return None


def _hints(record: dict[str, str]) -> Hints:
    def count(text: str) -> int:
        return int(text) if re.fullmatch(r"[1-9][0-9]?", text) else 1

    orientation = (record.get("data orientation") or record.get("header orientation", "")).lower()
    in_words = re.search(r"(\d+) header row", orientation)
    return Hints(
        transposed=orientation.startswith("vertical"),
        names_position=count(record.get("column or row name position", "")),
        header_rows=count(in_words[1] if in_words else record.get("header rows", "")),
        missing_codes=split_codes(record.get("missing value codes", "")),
    )


def hints_for(file: str, listings: Sequence[Listing]) -> Hints:
    return best.hints if (best := listing_of(file, listings)) else NO_HINTS


def listing_of(file: str, listings: Sequence[Listing]) -> Listing | None:
    """A file's entry in the nearest FLMD that lists it. An exact name beats a wildcard."""
    path = PurePosixPath(file)
    found = [
        each
        for each in listings
        if any(matches(name, PurePosixPath(each.pattern).name) for name in (path.name, path.stem))
    ]
    return max(
        found,
        key=lambda each: (path.is_relative_to(each.folder), len(each.folder.parts), "*" not in each.pattern),
        default=None,
    )
