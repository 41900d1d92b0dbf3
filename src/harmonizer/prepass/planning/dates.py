"""The reading of dates: one order of day and month for the whole column."""

import re
from collections.abc import Sequence

import numpy as np

from harmonizer.prepass.planning.draft import MappingDraft, name_words, sample
from harmonizer.recipe.convert.roles import VALUE
from harmonizer.tables import Column
from harmonizer.values import looks_like_date
from harmonizer.values.dates import (
    MONTHS,
    ORDERS,
    Order,
    date_from_parts,
    date_readings,
    days_in_doubt,
    is_day_number,
    is_year_and_month,
    parse_date,
    possible_orders,
    split_timestamp,
    stated_order,
    usual_orders,
)
from harmonizer.values.unreadable import Unreadable

_ROWS = 300


def plan_dates(draft: MappingDraft) -> None:
    for column in draft.having("year"):
        if short := next((text for text in sample(column) if re.fullmatch("[0-9]{2}", text)), None):
            draft.assume(f"The year {short} is taken to be {date_from_parts(short)}.")
    for column in draft.having(VALUE):
        _plan_order(draft, column)
        texts = sample(column)
        serial = next(filter(is_day_number, texts), None)
        if serial and (any(map(looks_like_date, texts)) or "date" in column.name.lower()):
            assumption = (
                f"{serial} is taken as a spreadsheet's number for {parse_date(serial, epoch='1900')}."
            )
            draft.assume(assumption, date_epoch="1900")
        if month := next(
            (text for text in texts if re.fullmatch(r"[A-Za-z]{3,}-([0-2]\d|3[01])", text)), None
        ):
            draft.assume(f"{month} is taken as a month and a year, not a month and a day.")


def _plan_order(draft: MappingDraft, column: Column) -> None:
    days = days_in_doubt(column.values)
    orders = None if all(map(is_year_and_month, days)) else possible_orders(days)
    if not orders:
        return
    if len(orders) == 1:
        proof = next((day for day in days if list(date_readings(day) or ()) == orders), days[0])
        draft.prove("date_order", orders[0], f"{proof!r} shows that its dates are {ORDERS[orders[0]]}")
        return
    said = f"{column.name} {column.unit} {column.definition}"
    if stated := stated_order(said, orders) or stated_order(draft.prose, orders):
        draft.settings["date_order"] = stated
        return
    if order := _order_from_neighbours(draft, column, orders):
        draft.settings["date_order"] = order
        return
    usual = [
        order for order in orders if all(order in usual_orders(day) for day in days if date_readings(day))
    ]
    if len(usual) == 1:
        draft.prove("date_order", usual[0], f"its dates are {ORDERS[usual[0]]}")
    elif len(usual) == 2 and (order := _order_from_months(draft, days, usual)):
        draft.assume(
            f"Dates are taken to be {ORDERS[order]}, which fits the months in the context.", date_order=order
        )


def _order_from_neighbours(draft: MappingDraft, column: Column, orders: Sequence[Order]) -> Order | None:
    """Infer the date order from another column that gives the same day, or its month, in every row."""
    rows = np.unique(column.codes, return_index=True)[1][:_ROWS].tolist()
    readings = {row: found for row in rows if (found := date_readings(split_timestamp(column.text(row))[0]))}
    for other in draft.table.columns:
        is_month = "month" in name_words(other)
        if other is column or not (is_month or any(map(looks_like_date, other.values[:5]))):
            continue
        theirs = possible_orders(days_in_doubt(other.values))
        order = theirs[0] if theirs and len(theirs) == 1 else None
        known = {row: part for row in readings if (part := _known_part(other.text(row), is_month, order))}
        agreeing = [
            each for each in orders if all(part in readings[row][each] for row, part in known.items())
        ]
        if known and len(agreeing) == 1:
            return agreeing[0]
    return None


def _known_part(text: str, is_month: bool, order: Order | None) -> str | None:
    """The part of an ISO date that a cell gives: a month such as `-03-`, or a whole date."""
    if is_month and (month := MONTHS.get(text.lower()) or (text.isdecimal() and int(text))):
        return f"-{month:02}-"
    try:
        return parse_date(split_timestamp(text)[0], order)
    except Unreadable:
        return None


def _order_from_months(draft: MappingDraft, days: list[str], orders: list[Order]) -> Order | None:
    names = re.findall(r"\b[A-Z][a-z]{2,8}\b", draft.prose)
    months = {MONTHS[name.lower()] for name in names if name.lower() in MONTHS}
    readings = [found for day in days if (found := date_readings(day))]
    fitting = [order for order in orders if all(int(found[order][5:7]) in months for found in readings)]
    return fitting[0] if len(fitting) == 1 else None
