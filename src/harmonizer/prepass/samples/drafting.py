"""What the parts of this pre-pass share: telling kinds of column apart, and wrapping steps as decisions."""

from collections.abc import Sequence

from harmonizer.prepass.headers.cues import headers_of, rank, says
from harmonizer.recipe.decisions import Action, Decision, Evidence, Refusal
from harmonizer.recipe.reshape.keys import holds_dates
from harmonizer.recipe.steps import AnyStep
from harmonizer.tables import Column, Table
from harmonizer.values import is_missing, parse_number

REPEATED_KEYS = 0.1
"""The share of a key column's rows that may repeat a key, as re-run samples do."""
TRIED = 50
"""How many of a column's texts show what it holds."""


def decided(step: AnyStep, evidence: str) -> Decision:
    return Decision(
        action=step, author="prepass", evidence=(Evidence(source="sheet", quote_or_paraphrase=evidence),)
    )


def in_force(drafted: Sequence[Decision], settled: Sequence[AnyStep]) -> list[AnyStep]:
    return replaced([each.action for each in drafted if not isinstance(each.action, Refusal)], settled)


def replaced(steps: Sequence[AnyStep], later: Sequence[AnyStep]) -> list[AnyStep]:
    """The steps that hold, in the ledger's order: a later one takes the place of one on its subject."""
    holders = {subject: step for step in later for subject in step.claims()}
    placed = (
        next((holders[each] for each in sorted(step.claims()) if each in holders), step) for step in steps
    )
    return list(dict.fromkeys([*placed, *later]))


def is_settled(step: Action, settled: Sequence[AnyStep]) -> bool:
    return any(step.claims() & each.claims() for each in settled)


def stated(column: Column) -> set[str]:
    return {text for text in column.values if not is_missing(text)}


def is_key(column: Column) -> bool:
    return len(column.values) >= (1 - REPEATED_KEYS) * len(column) and any(column.values)


def is_numeric(column: Column) -> bool:
    texts = (text for text in column.values[:TRIED] if not is_missing(text))
    return all(parse_number(text, column.decimal_mark or ".") is not None for text in texts)


def is_depth(column: Column) -> bool:
    has_numbers = all(text[0].isdigit() for text in column.values[:TRIED] if not is_missing(text))
    is_named = says(column.name, "depth") or (has_numbers and says(column.name, "layer"))
    return is_named and not says(column.name, "not_soil_depth")


def is_sampling_date(column: Column) -> bool:
    return holds_dates(column) and not says(column.name, "not_reading_time")


def is_place(column: Column) -> bool:
    """Whether the header names a site, or something else that samples are grouped by."""
    return any(rank(column.name, each) is not None for each in ("site_columns", "place_columns"))


def named_samples(table: Table) -> Column | None:
    """The column whose header says that it names samples, if it tells the rows apart."""
    return next(filter(is_key, map(table.column, headers_of(table.by_name, "sample_columns"))), None)


def named_rows(table: Table) -> Column | None:
    """The same, or a column of texts under a header such as `ID`, which could name sites as well."""
    plain = map(table.column, headers_of(table.by_name, "row_name_columns"))
    return named_samples(table) or next(
        (each for each in plain if is_key(each) and not is_numeric(each)), None
    )


def name_column(table: Table) -> Column | None:
    """The likeliest column of sample names, for the steps that come before any column is matched."""
    named = list(map(table.column, headers_of(table.by_name, "sample_columns")))
    others = (
        each for each in table.columns if is_key(each) and not is_numeric(each) and not holds_dates(each)
    )
    return (
        named_samples(table)
        or next((each for each in named if 2 * len(each.values) > len(each)), None)
        or next(others, None)
    )
