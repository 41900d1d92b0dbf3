"""What is said about a table outside its rows: above them, on a sheet of metadata, or in a file of keys."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import eq

from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import rank
from harmonizer.prepass.series.time_columns import is_dated
from harmonizer.recipe.prepass import JobInputs
from harmonizer.tables import Table
from harmonizer.tables.decoding import to_text
from harmonizer.tables.header import STATION_LINE
from harmonizer.tables.inputs import MAX_DOCUMENT
from harmonizer.values import is_missing

KINDS = {
    "zone": "offset_keys",
    "utm-zone": "zone_columns",
    "position": "position_columns",
    "latitude": "latitude_columns",
    "longitude": "longitude_columns",
    "easting": "easting_columns",
    "northing": "northing_columns",
    "depth": "depth_keys",
    "unit": "unit_keys",
    "site": "site_keys",
}
"""For each kind of fact, the entry of `cues.yaml` that matches its key."""
MOST_ROWS = 2000
_NEXT_KEY = re.compile(r"[,;|]\s*(?=[A-Za-z][\w ()]{0,24}[:=])|\s+(?=[A-Za-z_]+ ?[:=]\s)")

Pair = tuple[str, str]


@dataclass(frozen=True)
class Fact:
    key: str
    text: str
    source: str
    is_own: bool
    """Whether it stands in the table's own file."""

    @property
    def reason(self) -> str:
        return f"{self.source} gives {self.key} as {self.text}."


def stated_about(given: JobInputs, table: Table) -> dict[str, Fact]:
    """By kind. The table's own lines count first, and then the source whose name is most like its own."""
    found = {}
    for kind in KINDS:
        sources = [
            (name, each[kind])
            for name, each in _sources(given).items()
            if kind in each and name != table.name
        ]
        likeness = [sum(takewhile(bool, map(eq, name, table.name))) for name, _ in sources]
        for (name, pair), own in zip(sources, likeness, strict=True):
            is_own = name.startswith(f"{table.file}:")
            if (
                own == max(likeness)
                and likeness.count(own) == 1
                and (is_own or not _is_anothers(name, given))
            ):
                found[kind] = Fact(*pair, name, is_own)
    return found | {
        kind: Fact(*pair, table.name, True) for kind, pair in _facts_above(tuple(table.preamble)).items()
    }


def _is_anothers(source: str, given: JobInputs) -> bool:
    """Whether the source is a sheet in a workbook that has other tables."""
    return any(
        each.sheet and source.startswith(f"{each.file}:") and each.name != source
        for each in given.inputs.tables
    )


@remembered
def _sources(given: JobInputs) -> dict[str, Mapping[str, Pair]]:
    texts = {name: _facts(_in_lines(text.splitlines())) for name, text in given.inputs.documents.items()}
    tables = {
        each.name: _facts(_in_table(each)) or _facts(_in_small_file(given, each))
        for each in given.inputs.tables
    }
    return {name: each for name, each in (texts | tables).items() if each}


def _facts_above(lines: Sequence[str]) -> dict[str, Pair]:
    if station := next(filter(None, map(STATION_LINE.match, lines[:1])), None):
        depth = f"{station['top']} to {station['bottom']} m"
        return {kind: (kind, station[kind]) for kind in ("site", "latitude", "longitude")} | {
            "depth": ("depth", depth)
        }
    return _facts(_in_lines(lines))


def _facts(pairs: Iterable[Pair]) -> dict[str, Pair]:
    """A kind that is given several values is about several things, and is left out."""
    found: dict[str, dict[str, tuple[int, str]]] = {}
    for key, text in pairs:
        for kind, entry in KINDS.items() if not is_missing(text) and len(text) < 60 else ():
            if (order := rank(key, entry)) is not None:
                found.setdefault(kind, {}).setdefault(text, (order, key))
                break
    best = {
        kind: [(key, text) for text, (order, key) in each.items() if order == min(each.values())[0]]
        for kind, each in found.items()
    }
    return {kind: each[0] for kind, each in best.items() if len(each) == 1}


def _in_lines(lines: Iterable[str]) -> Iterator[Pair]:
    """
    >>> list(_in_lines(["# Station: Upper Meadow, Lat: 38.9 Lon: -106.9", "Time zone UTC-07:00"]))[:3]
    [('Station', 'Upper Meadow'), ('Lat', '38.9'), ('Lon', '-106.9')]
    """
    for line in (each.strip("#/*-; \t") for each in lines):
        if not re.match(r"[^\d:=\t]{1,40}[:=\t]", line):
            # The cells above a table are joined by spaces.
            words = line.split()
            cuts = (
                at for at in range(1, min(len(words), 4)) if re.match(r"[-+\d]|UTC|GMT|\w+/\w", words[at])
            )
            yield from ((" ".join(words[:at]), " ".join(words[at:])) for at in cuts)
            continue
        start = re.split(r"[:=\t]", line)[0]
        for part in (
            start + each if at == 0 else each for at, each in enumerate(_NEXT_KEY.split(line[len(start) :]))
        ):
            key, *rest = re.split(r"[:=\t]", part, maxsplit=1)
            yield key.strip(), "".join(rest).strip("\"', \t")


def _in_table(table: Table) -> Iterator[Pair]:
    """A table of one row, or of keys beside their values, as the site descriptions of flux networks are."""
    columns = table.columns
    if table.row_count == 1:
        yield from ((f"{each.name} {each.unit}".strip(), each.text(0)) for each in columns)
    elif table.row_count <= MOST_ROWS and (len(columns) == 2 or columns[-1].name == "DATAVALUE"):
        keys, values = columns[-2:]
        yield from zip((keys.name, *keys.texts()), (values.name, *values.texts()), strict=True)


def _in_small_file(given: JobInputs, table: Table) -> Iterator[Pair]:
    """Lines such as `site = North` can pass for a table."""
    path = given.files[table.file]
    if not table.sheet and path.stat().st_size < MAX_DOCUMENT and not is_dated(table):
        yield from _in_lines(
            to_text(path.read_bytes(), given.encodings.get(table.file, "utf-8")).splitlines()
        )
