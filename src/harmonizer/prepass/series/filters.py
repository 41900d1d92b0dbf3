"""Rows to leave out: those of experimental treatments, and those that the study says not to use."""

import re
from collections.abc import Sequence

from harmonizer.errors import Rejected, did_you_mean
from harmonizer.prepass.headers.cues import headers_of, pattern, says, words
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.prose import sentences
from harmonizer.prepass.series.site_names import mentioned
from harmonizer.prepass.series.sites import site_columns
from harmonizer.recipe.forms import OneOf, RowsWith, SeveralOf, options_of
from harmonizer.recipe.steps import Filter
from harmonizer.tables import Column, Table
from harmonizer.wording import listed

ALL, NONE = "all", "none"
MOST_LABELS = 100


def treatment_column(table: Table) -> Column | None:
    columns = map(table.column, headers_of(table.by_name, "treatment_columns"))
    return next((each for each in columns if any(each.values) and len(each.values) <= 50), None)


def controls(column: Column) -> list[str]:
    return [text for text in column.values if pattern("control").fullmatch(words(text))]


def draft_treatment(draft: SeriesDraft, table: Table) -> None:
    column = treatment_column(table)
    if column is None:
        return
    untreated = controls(column)
    is_mixed = 0 < len(untreated) < len(column.values)
    guess = "; ".join(untreated) if is_mixed else ALL
    why = f"{column.name} holds {listed(column.values)}. The table has no column for treatments, so "
    answer = draft.choices.ask(
        draft.choices.about("treatment", table, guess),
        f"Which values of {column.name!r} in {table.name} mark the rows to keep?",
        guess,
        why
        + (
            "only the controls were kept."
            if untreated
            else "only controls belong in it. None was recognized."
        ),
        SeveralOf(label="Values to keep", texts=tuple(column.values)),
        OneOf(options=options_of({ALL: "Keep all rows"})),
        certain=len(untreated) == len(column.values),
        likely=[ALL, *filter(None, column.values)],
    )
    if answer and answer != ALL:
        draft.add(
            Filter(table=table.name, column=column.name, values=_values(answer, [column])),
            why + "controls are kept.",
        )


def _values(answer: str, columns: list[Column]) -> tuple[str, ...]:
    known = {text for column in columns for text in column.values}
    texts = tuple(SeveralOf(texts=tuple(known)).parts(answer))
    for text in texts:
        if text not in known:
            raise Rejected(f"No row of {columns[0].name!r} says {text!r}.{did_you_mean(text, known)}")
    return texts


def draft_instructions(draft: SeriesDraft, tables: list[Table]) -> None:
    """Ask which rows to leave out, and filter them.

    A curator's `Leave out site B` always raises the question, whether or not it is understood.
    """
    asked = [each for each in sentences(draft.given.context) if says(each, "instruction")]
    guess = next(filter(None, (_rows_named(each, table) for each in asked for table in tables)), None)
    answer = draft.choices.ask(
        "filter",
        "Which rows are to be left out?",
        guess or NONE,
        " ".join(asked) or "Nothing asks for rows to be left out.",
        form := RowsWith(label="Rows to leave out", columns=_labels(tables)),
        OneOf(options=options_of({NONE: "Leave none out"})),
        certain=not asked,
        likely=[NONE],
        source="context",
    )
    if answer in (None, NONE):
        return
    name, texts = form.read(answer or "")
    having = [table for table in tables if name in table.by_name]
    if not having:
        known = {header for table in tables for header in table.by_name}
        raise Rejected(f"No table of readings has a column {name!r}.{did_you_mean(name, known)}")
    values = _values(texts, [table.column(name) for table in having])
    for table in having:
        draft.add(
            Filter(table=table.name, column=name, values=values, keep=False),
            " ".join(asked) or "As answered.",
        )


def _labels(tables: Sequence[Table]) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """The columns that sort rows into a few groups, with their texts in all the tables."""
    found: dict[str, dict[str, None]] = {}
    for column in (each for table in tables for each in table.columns):
        if len(texts := found.setdefault(column.name, {})) <= MOST_LABELS:
            texts.update(dict.fromkeys(column.values[: MOST_LABELS + 1]))
    return tuple((name, tuple(texts)) for name, texts in found.items() if 1 < len(texts) <= MOST_LABELS)


def _rows_named(sentence: str, table: Table) -> str | None:
    if re.search(r"(?i)\b(only|not|except|but)\b", sentence):
        return None
    for name in site_columns(table):
        texts = [
            text for text in table.column(name).values[:500] if len(text) > 1 and mentioned([text], sentence)
        ]
        if texts:
            return f"{name}={'; '.join(texts)}"
    return None
