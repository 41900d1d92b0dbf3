"""Whether an input is a series of readings, and for which of the built-in targets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from harmonizer.errors import HarmonizerError
from harmonizer.ledger.workspace import read_options, reads_by_file
from harmonizer.prepass.headers.cues import headers_of, says
from harmonizer.recipe.steps import Read
from harmonizer.recipe.target import Target
from harmonizer.settings import Settings
from harmonizer.tables import Table, read_inputs
from harmonizer.targets import load_target

if TYPE_CHECKING:
    from harmonizer.essdive import Package
    from harmonizer.prepass.series.variables import Variables

TARGETS = ("soil-moisture", "soil-temperature")
FEWEST_TIMES = 8


def series_target(
    files: Mapping[str, Path], package: Package | None, reads: Sequence[Read], settings: Settings
) -> Target | None:
    """A package is judged by its description, since its files come later."""
    from harmonizer.prepass.series.prepass import SeriesPrepass

    tables: Sequence[Table] = ()
    with suppress(HarmonizerError):  # The job itself then says what is wrong.
        options = {name: read_options(step, None) for name, step in reads_by_file(files, reads).items()}
        tables = () if package else read_inputs(files, options).tables
    for target in (load_target(name, settings) for name in TARGETS):
        assert isinstance(target.prepass, SeriesPrepass)
        variables = target.prepass.variables
        if (
            _is_described(package, variables)
            if package
            else any(_is_logged(each, variables) for each in tables)
        ):
            return target
    return None


def _is_described(package: Package, variables: Variables) -> bool:
    named = any(variables.cues.says(text, "plain") for text in (package.title, *package.variables))
    return named and not says(f"{package.title} {' '.join(package.keywords)}", "sequencing")


def _is_logged(table: Table, variables: Variables) -> bool:
    """Whether it has readings at many times, and no names of samples."""
    from harmonizer.prepass.series.formats import known_header
    from harmonizer.prepass.series.time_columns import time_sources
    from harmonizer.recipe.reshape.attaching import with_header

    if not table.header_row and (known := known_header(table)):
        table = with_header(table, None, known[1])
    times = (len(table.column(name).values) for source in time_sources(table)[:1] for name in source)
    if max(times, default=0) < FEWEST_TIMES or headers_of(table.by_name, "sample_columns"):
        return False
    labels = (
        text
        for name in headers_of(table.by_name, "variable_columns")
        for text in table.column(name).values[:200]
    )
    return any(variables.named_in(each.name, each.unit) for each in table.columns) or any(
        map(variables.named_in, labels)
    )
