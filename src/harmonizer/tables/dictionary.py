"""Read data dictionaries, and apply their units, definitions and missing-value codes to columns."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from harmonizer.tables.cells import WORDS, Row, is_missing, is_quantity, is_unit, phrase
from harmonizer.tables.grid import Grid
from harmonizer.tables.model import Column, Note, Table
from harmonizer.tables.naming import clean_unit

_MAX_ROWS = 10_000
_ROLES = {
    "name": WORDS["dictionary_names"],
    "vague name": WORDS["dictionary_vague_names"],
    "unit": WORDS["unit_labels"],
    "definition": WORDS["dictionary_definitions"],
    "long name": WORDS["dictionary_long_names"],
    "missing": WORDS["dictionary_missing"],
}


@dataclass(frozen=True)
class Entry:
    unit: str = ""
    definition: str = ""
    missing_codes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Dictionary:
    name: str
    file: str
    entries: dict[str, Entry]

    def find(self, column: str) -> Entry | None:
        if column in self.entries:
            return self.entries[column]
        loose = [entry for name, entry in self.entries.items() if _fold(name) == _fold(column)]
        loose = loose or [entry for name, entry in self.entries.items() if _is_same_name(name, column)]
        wild = [entry for name, entry in self.entries.items() if "*" in name and matches(column, name)]
        found = set(loose or wild)
        return found.pop() if len(found) == 1 else None

    def closeness(self, file: str) -> tuple[bool, bool, int]:
        """Rank this dictionary for a file: the same workbook first, then a like name, then a near folder."""
        own, other = PurePosixPath(self.file), PurePosixPath(file)
        stem = re.sub(r"[\W_]*(dd|(data[\W_]*)?dictionary)$", "", own.stem.lower())
        depth = len(own.parent.parts) if other.is_relative_to(own.parent) else -1
        return own == other, bool(stem) and other.stem.lower().startswith(stem) and depth >= 0, depth


def _fold(name: str) -> str:
    return re.sub(r"[\s_.]+", " ", name.casefold()).strip("* ")


def _is_same_name(one: str, other: str) -> bool:
    """Whether names differ only in punctuation, or in a charge that just one of them gives.

    >>> pairs = [("SO4 2-", "SO₄"), ("NO3-N", "NO3N"), ("Fe2+", "Fe3+"), ("pH 1.5", "pH 15")]
    >>> [_is_same_name(*pair) for pair in pairs]
    [True, True, False, False]
    """

    def spellings(name: str) -> list[str]:
        name = unicodedata.normalize("NFKC", name).casefold().replace("−", "-")
        forms = [name, *(re.sub(rf"{charge}[-+]+(?![^\W_])", "", name) for charge in ("", r"\d"))]
        return ["".join(re.findall(r"[^\W_]|[%+]|(?<=\d)[-.,](?=\d)", form)) for form in forms]

    ours, theirs = spellings(one), spellings(other)
    return bool(ours[0]) and (ours[0] in theirs or theirs[0] in ours)


def matches(name: str, pattern: str) -> bool:
    """Match a name against a pattern, ignoring case. Only `*` is a wildcard."""
    return fnmatchcase(name.casefold(), re.sub(r"[\[?]", r"[\g<0>]", pattern.casefold()))


def split_codes(text: str) -> tuple[str, ...]:
    """
    >>> split_codes('-9999; "N/A"')
    ('-9999', 'N/A')
    """
    return tuple(code for part in re.split(r"[;,|]| or | and ", text) if (code := part.strip(" \"'")))


def read_dictionary(grid: Grid) -> Dictionary | None:
    """Read the grid as a dictionary, or return None. It may have several blocks, each with a header."""
    if len(grid.used_rows) > _MAX_ROWS:
        return None
    start = next((at for at in grid.rows_after(-1, 15) if _roles(grid.row(at))), None)
    if start is None or _follows_data(grid, start):
        return None
    roles: dict[str, list[int]] = {}
    entries: dict[str, Entry] = {}
    listed = []
    for at in grid.rows_after(start - 1, _MAX_ROWS):
        row = grid.row(at)
        if found := _roles(row):
            roles = found
        elif grid.fill[at] > 1:
            cell = {role: row[columns[0]] for role, columns in roles.items()}
            texts = (cell.get(role, "") for role in ("long name", "definition"))
            definition = ". ".join(text for text in texts if not is_missing(text))
            entry = Entry(clean_unit(cell.get("unit", "")), definition, split_codes(cell.get("missing", "")))
            listed.append(cell["name"])
            for name in filter(None, (row[column] for column in roles["name"])):
                # A name listed twice with two units has no unit that can be trusted.
                clashes = entries.get(name, entry).unit != entry.unit
                entries[name] = replace(entry, unit="") if clashes else entry
    if len(set(listed)) < len(listed) / 2 or sum(map(is_quantity, listed)) > len(listed) / 2:
        return None
    return Dictionary(grid.name, grid.file, entries) if not _holds_measurements(grid, start) else None


def _roles(row: Row) -> dict[str, list[int]]:
    """Find the columns of names, units and so on. Empty unless the row is a dictionary's header."""
    titles = [phrase(text) for text in row[:30]]
    roles = {
        role: at
        for role, known in _ROLES.items()
        if (at := [n for n, title in enumerate(titles) if title in known])
    }
    if (
        "name" not in roles
        and "vague name" in roles
        and (
            {"unit", "definition"} <= roles.keys()
            or "definition" in titles
            or ("field" in titles and sum(map(bool, titles)) == 2)
        )
    ):
        roles["name"] = roles["vague name"]
    is_header = (
        "name" in roles and roles.keys() & {"unit", "definition"} and WORDS["measurements"].isdisjoint(titles)
    )
    return roles if is_header and sum(map(bool, titles[: roles["name"][0]])) < 3 else {}


def _follows_data(grid: Grid, start: int) -> bool:
    return sum(grid.fill[at] > 2 for at in range(start)) > 2


def _holds_measurements(grid: Grid, start: int) -> bool:
    """Whether the grid holds data, though it lists variables and units.

    A transposed table does so, as does a table with a legend above it.
    """
    titles = [phrase(text) for text in grid.row(start)]
    about_column = (
        r"min|max|missing|precision|decimal|limit|range|example|order|position|length|number|column|^no$"
    )
    numeric = grid.profile(grid.rows_after(start, 100)).numeric
    return any(
        not re.search(about_column, titles[at]) and titles[at] not in WORDS["unit_labels"] and at > 0
        for at in numeric
    )


def comment_dictionary(table: Table) -> Dictionary:
    """Read the `# column; unit; method` lines that open an ESS-DIVE hydrologic monitoring file."""
    lines = (
        [part.strip() for part in line.lstrip("# ").split(";")]
        for line in table.preamble
        if line.startswith("#")
    )
    entries = {parts[0]: Entry(clean_unit(parts[1])) for parts in lines if len(parts) > 2}
    return Dictionary("the comments above the header", table.file, entries)


def apply_dictionaries(table: Table, dictionaries: Sequence[Dictionary]) -> Table:
    """Add what the nearest dictionaries say to the table's columns. Its own unit row takes precedence."""
    columns, notes = [], []
    used: dict[str, None] = {}
    for column in table.columns:
        found = [(each, entry) for each in dictionaries if (entry := each.find(column.name))]
        nearest = max((each.closeness(table.file) for each, _ in found), default=None)
        found = [(each, entry) for each, entry in found if each.closeness(table.file) == nearest]
        used.update({each.name: None for each, _ in found})
        units = {entry.unit for _, entry in found if _is_usable(entry.unit, column)}
        if len({_fold(unit) for unit in units | {column.unit} if unit}) > 1:
            stated = " and ".join(map(repr, sorted(filter(None, units | {column.unit}))))
            message = (
                f"{table.name}: the unit of {column.name!r} is given as both {stated}. Confirm which holds."
            )
            notes.append(Note("conflicting-units", message, uncertain=True))
            units = set()
        codes = (*column.missing_codes, *(code for _, entry in found for code in entry.missing_codes))
        definition = column.definition or next((entry.definition for _, entry in found), "")
        unit = column.unit or min(units, default="")
        columns.append(
            replace(column, unit=unit, definition=definition, missing_codes=tuple(dict.fromkeys(codes)))
        )
    if used:
        notes.append(Note("dictionary", f"{table.name}: took units and definitions from {', '.join(used)}."))
    return replace(table, columns=tuple(columns), notes=(*table.notes, *notes))


def _is_usable(unit: str, column: Column) -> bool:
    """Whether a dictionary's unit is really one. People also put types and example values there."""
    parts = re.split(r"\s*[,;]\s*| - ?", unit)
    is_example = len(parts) > 2 or (unit != "1" and is_quantity(parts[0])) or parts[0] in column.values[:100]
    has_numbers = any(re.match(r"\W*\d", text) for text in column.values[:100])
    return (
        bool(unit)
        and (has_numbers or is_unit(unit))
        and not is_example
        and phrase(unit) not in WORDS["types"]
    )
