"""What a package's text, or its table of sensors, says that a column is."""

import re
from collections.abc import Iterator

from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of
from harmonizer.prepass.series.prose import Prose
from harmonizer.prepass.series.time_columns import is_dated
from harmonizer.recipe.reshape.coding import combinations
from harmonizer.tables import Column
from harmonizer.values import split_header

MOST_SENSORS = 2000
_EXPLANATION = (
    r"""[`*'"]*(?: (?:is|are|holds|gives|[=|–-]) |: |\t|[.)] )(([^,;(.]{3,60})(?:[^;.]|\.\d){0,60})"""
)


def explanations(prose: Prose, column: Column) -> Iterator[tuple[str, str]]:
    """Each explanation of the column: its first few words, and the whole of it."""
    is_unnamed = re.fullmatch(r"column [A-Z]+", column.name)
    names = map(re.escape, (column.name, split_header(column.name)[0]))
    name = f"{column.name}|{column.sources[0].position}" if is_unnamed else "|".join(names)
    for sentence in prose.sentences:
        if match := re.search(rf"(?<![\w.-])(?:{name}){_EXPLANATION}", sentence):
            yield match[2], match[1]
    yield from ((each, each) for each in _listed_variables(prose).get(column.name, ()))


def is_explained_away(prose: Prose, column: Column) -> bool:
    """Whether a column is said to be modelled, or of the air."""
    meanings = [column.definition, *(each for each, _ in explanations(prose, column))]
    return any(re.match(r"(?i)(the )?(air temp|simulated|modell?ed|predicted)", each) for each in meanings)


@remembered
def _listed_variables(prose: Prose) -> dict[str, dict[str, None]]:
    """By sensor, what the tables of sensors say that it measures."""
    found: dict[str, dict[str, None]] = {}
    for table in (each for each in prose.given.inputs.tables if each.row_count < MOST_SENSORS):
        keys, kinds = (headers_of(table.by_name, entry) for entry in ("sensor_columns", "analyte_columns"))
        if keys and kinds and not is_dated(table):
            for key, kind in combinations([table.column(keys[0]), table.column(kinds[0])])[0]:
                found.setdefault(key, {})[kind] = None
    return found
