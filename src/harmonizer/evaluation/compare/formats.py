"""Write a comparison as text or as CSV files."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from harmonizer.evaluation.compare.result import CategoryPair, ColumnResult, Comparison, Ladder
from harmonizer.files import write_atomically
from harmonizer.wording import printable, quoted

LEVELS = {"L0": "distribution", "L1": "any site", "L2": "sites reconciled", "L3": "strict"}


def as_text(comparison: Comparison) -> str:
    return "\n".join(map(printable, _lines(comparison)))


def write_csv(comparison: Comparison, folder: Path) -> None:
    """Write `comparison_summary.csv`, `column_mapping.csv` and `category_mapping.csv`."""
    summary = comparison.scores | {f"rows_{name}": value for name, value in comparison.rows.to_dict().items()}
    summary |= comparison.ladder.levels if comparison.ladder else {}
    _write(folder / "comparison_summary.csv", list(summary), [summary])
    header = [each.name for each in fields(ColumnResult) if each.name not in ("examples", "categories")]
    _write(folder / "column_mapping.csv", header, [asdict(each) for each in comparison.columns])
    pairs = [{"column": each.truth} | asdict(pair) for each in comparison.columns for pair in each.categories]
    _write(folder / "category_mapping.csv", ["column", *(each.name for each in fields(CategoryPair))], pairs)


def _write(path: Path, header: Sequence[str], rows: Sequence[dict[str, Any]]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [header, *([_escape_formula(row[name]) for name in header] for row in rows)]
    )
    write_atomically(path, text.getvalue())


def _escape_formula(value: object) -> object:
    """Escape text that starts like a formula, which a spreadsheet program would run."""
    is_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@")) and not value[1:].isdigit()
    return f"'{value}" if is_formula else value


def _lines(comparison: Comparison) -> Iterator[str]:
    rows, limits = comparison.rows, comparison.tolerance
    scores = comparison.correctness, comparison.completeness, comparison.yield_
    yield "Correctness {}, completeness {}, yield {}".format(*map(_score, scores))
    key = ", ".join(_paired(*pair) for pair in comparison.key.items()) or "content alone"
    yield (
        f"Rows: {rows.matched:,} aligned on {key}; {rows.truth - rows.matched:,} missing, "
        f"{rows.prediction - rows.matched:,} extra "
        f"(precision {_score(rows.precision)}, recall {_score(rows.recall)})"
    )
    yield "Tolerance: {relative:g} relative, or rounding by {rounding:g} of the interquartile range".format(
        **limits
    )
    yield ""
    for column in comparison.columns:
        yield from _column(column, rows.matched)
    if comparison.extra_columns:
        yield f"Not scored, as the truth lacks them: {quoted(comparison.extra_columns)}"
    if comparison.ladder:
        yield from _ladder(comparison.ladder)


def _score(share: float) -> str:
    """Format a score, never rounding an imperfect one up to 1."""
    return f"{share if share == 1 else min(share, 0.999):.3f}"


def _paired(truth: str, prediction: str | None) -> str:
    return truth if prediction == truth else f"{truth} = {prediction or '(no column)'}"


def _column(column: ColumnResult, aligned: int) -> Iterator[str]:
    if column.prediction is None:
        yield f"absent  {column.truth}"
        return
    counts = {"wrong": column.wrong, "left blank": column.missing, "should be blank": column.invented}
    remarks = [f"{count:,} {what}" for what, count in counts.items() if count]
    if column.rounding and column.correct:
        remarks.append(f"rounded by up to {column.rounding:g}")
    if not aligned:
        remarks.append("no rows to compare")
    verdict = "right   " if column.correct else "WRONG   "
    yield verdict + _paired(column.truth, column.prediction) + (f": {', '.join(remarks)}" if remarks else "")
    indent = " " * 10
    if renamed := [each for each in column.categories if each.accepted and each.truth != each.prediction]:
        shown = ", ".join(f"{each.truth} = {each.prediction}" for each in renamed[:8])
        yield f"{indent}Relabelled: {shown}{', ...' if renamed[8:] else ''}"
    if column.diagnosis:
        yield indent + column.diagnosis
    for example in column.examples:
        yield f"{indent}{example['row']}: {example['prediction']!r}, not {example['truth']!r}"


def _ladder(ladder: Ladder) -> Iterator[str]:
    yield ""
    yield "Match ladder: " + ", ".join(
        f"{name} {LEVELS[name]} {_score(share)}" for name, share in ladder.levels.items()
    )
    yield f"Blanks agree in {_score(ladder.null_agreement)} of the aligned readings."
    if ladder.sites:
        yield "Sites named differently: " + ", ".join(
            f"{our} = {their}" for our, their in ladder.sites.items()
        )
    if ladder.time_shift_hours:
        yield f"The times are off by {ladder.time_shift_hours:+g} hours. Check the time zone."
    for name, factor in ladder.unit_factors.items():
        yield f"{name} is {factor:g} times the truth. Check the unit."
