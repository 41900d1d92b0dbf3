"""Spans of time whose readings a curator withholds."""

from datetime import UTC, datetime

import numpy as np
from pydantic import BaseModel

from harmonizer.errors import Rejected
from harmonizer.ledger.state import State
from harmonizer.prepass.series import names
from harmonizer.recipe.reshape.spans import anchored, rows_in_span
from harmonizer.recipe.steps import Pivot, Span
from harmonizer.report.plot import doubts_of
from harmonizer.tables import Table

PARTS = {"site": names.SITE, "depth": names.DEPTH, "replicate": names.NUMBER, "variable": names.VARIABLE}


class TimeSpan(BaseModel):
    """A part that is left out means all. The others are spelled as `GET readings` lists them."""

    start: datetime
    end: datetime
    """Both are included, and in UTC unless they state an offset."""
    site: str | None = None
    depth: str | None = None
    replicate: str | None = None
    variable: str | None = None


class Doubtful(BaseModel):
    what: str
    span: TimeSpan


class Withheld(BaseModel):
    what: str
    entry: int
    """Its number in the ledger, by which it is undone."""


def withheld_spans(state: State) -> list[Withheld]:
    spans = ((number, each.action) for number, each in state.standing.items())
    return [Withheld(what=step.describe(), entry=number) for number, step in spans if isinstance(step, Span)]


def doubtful_spans(state: State) -> list[Doubtful]:
    table, found = state.table, []
    for column, row, stretch in doubts_of(state):
        series = {part: table.column(name).text(row) for part, name in PARTS.items() if name in table.by_name}
        times = {end: datetime.fromtimestamp(getattr(stretch, end), UTC) for end in ("start", "end")}
        variable = {"variable": next((each.name for each in column.sources), None)}
        found.append(Doubtful(what=stretch.what, span=TimeSpan.model_validate(times | series | variable)))
    return found


def span_options(state: State) -> dict[str, list[str]]:
    """The texts of each part."""
    long = _long_table(state)
    return {
        part: list(long.column(name).values[:500])
        for part, name in PARTS.items()
        if long and name in long.by_name
    }


def withholding(state: State, span: TimeSpan) -> Span:
    if not (long := _long_table(state)) or not {names.TIME, names.VALUE} <= long.by_name.keys():
        raise Rejected("This job's readings were shaped by other steps. Withhold their cells under Data.")
    start, end = (
        f"{(each.astimezone(UTC) if each.tzinfo else each).replace(tzinfo=None).isoformat('T', 'seconds')}Z"
        for each in (span.start, span.end)
    )
    if start > end:
        raise Rejected(f"The span ends at {end}, before it starts at {start}. Exchange the two.")
    where = tuple((name, text) for part, name in PARTS.items() if (text := getattr(span, part)) is not None)
    after = tuple(name for name in [names.NUMBER] if name in long.by_name)
    step = Span(time=names.TIME, start=start, end=end, where=where, values=names.VALUE, after=after)
    if not np.any(rows_in_span(step, long)):
        raise Rejected(f"No reading lies from {start} to {end}. The times are in UTC.")
    return anchored(step, long)


def _long_table(state: State) -> Table | None:
    """All readings, a row for each, before any span is withheld."""
    chain = state.shaped.chains.get(None, ())
    return next((each.before for each in chain if isinstance(each.step, Span | Pivot)), None)
