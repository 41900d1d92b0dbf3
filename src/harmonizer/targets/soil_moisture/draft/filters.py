"""Rows to leave out: those of experimental treatments, and those that the study says not to use."""

import re

from harmonizer.errors import Rejected, did_you_mean
from harmonizer.recipe.steps import Filter
from harmonizer.tables import Column, Table
from harmonizer.targets.soil_moisture.draft.drafting import Draft
from harmonizer.targets.soil_moisture.draft.sites import site_columns
from harmonizer.targets.soil_moisture.prose import sentences
from harmonizer.targets.soil_moisture.vocabulary import headers_of, mentioned, pattern, says, words
from harmonizer.wording import listed

ALL, NONE = "all", "none"


def treatment_column(table: Table) -> Column | None:
    columns = map(table.column, headers_of(table.by_name, "treatment_columns"))
    return next((each for each in columns if any(each.values) and len(each.values) <= 50), None)


def controls(column: Column) -> list[str]:
    return [text for text in column.values if pattern("control").fullmatch(words(text))]


def draft_treatment(draft: Draft, table: Table) -> None:
    column = treatment_column(table)
    if column is None:
        return
    untreated = controls(column)
    is_mixed = 0 < len(untreated) < len(column.values)
    guess = "; ".join(untreated) if is_mixed else ALL
    why = f"{column.name} holds {listed(column.values)}. The table has no column for treatments, so "
    answer = draft.choices.ask(
        draft.choices.about("treatment", table, guess),
        f"Which values of {column.name!r} in {table.name} mark the rows to keep? Separate them with ';'.",
        guess,
        why
        + (
            "only the controls were kept."
            if untreated
            else "only controls belong in it. None was recognized."
        ),
        certain=len(untreated) == len(column.values),
        options=[ALL, *filter(None, column.values)],
    )
    if answer and answer != ALL:
        draft.add(
            Filter(table=table.name, column=column.name, values=_values(answer, [column])),
            why + "controls are kept.",
        )


def _values(answer: str, columns: list[Column]) -> tuple[str, ...]:
    known = {text for column in columns for text in column.values}
    texts = (answer,) if answer in known else tuple(part.strip() for part in answer.split(";"))
    for text in texts:
        if text not in known:
            raise Rejected(f"No row of {columns[0].name!r} says {text!r}.{did_you_mean(text, known)}")
    return texts


def draft_instructions(draft: Draft, tables: list[Table]) -> None:
    """A curator's `Leave out site B` must not pass unheeded, whether or not it is understood."""
    asked = [each for each in sentences(draft.given.context) if says(each, "instruction")]
    guess = next(filter(None, (_rows_named(each, table) for each in asked for table in tables)), None)
    answer = draft.choices.ask(
        "filter",
        "Which rows are to be left out? Give COLUMN=VALUE; VALUE, or 'none'.",
        guess or NONE,
        " ".join(asked) or "Nothing asks for rows to be left out.",
        certain=not asked,
        options=[NONE],
        source="context",
    )
    if answer in (None, NONE):
        return
    name, _, texts = (part.strip() for part in (answer or "").partition("="))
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
