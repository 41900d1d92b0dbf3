"""`harmonizer compare`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option


def compare(
    truth: Annotated[Path, Argument(help="The right table: CSV, TSV, Parquet or Excel.")],
    prediction: Annotated[Path, Argument(help="The table to score.")],
    key: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="A column of the truth that identifies its rows.")
    ] = None,
    tolerance: Annotated[float, Option(help="The relative difference that numbers may have.")] = 1e-6,
    rounding: Annotated[
        float, Option(help="The rounding error to forgive, as a share of the interquartile range.")
    ] = 0.05,
    agreement: Annotated[
        float, Option(help="The share of a column, and of each category, that must agree.")
    ] = 1.0,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    out: Annotated[Path | None, Option(metavar="DIR", help="Also write the results here as CSV.")] = None,
) -> None:
    """Score a table against the truth, forgiving its form but not its meaning."""
    import json

    from harmonizer.destination import Destination
    from harmonizer.evaluation.compare import compare_tables
    from harmonizer.evaluation.compare.formats import as_text, write_csv

    destination = Destination(out, "harmonizer compare", [truth, prediction]) if out else None
    comparison = compare_tables(
        truth, prediction, key or (), tolerance=tolerance, rounding=rounding, agreement=agreement
    )
    if destination:
        with destination.staging() as scratch:
            write_csv(comparison, scratch)
    typer.echo(json.dumps(comparison.to_dict(), indent=2) if as_json else as_text(comparison))
