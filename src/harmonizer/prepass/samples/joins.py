"""Finding the keys on which a table joins the samples."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from harmonizer.errors import Rejected
from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of, rank, role_of
from harmonizer.prepass.headers.lexicon import fold
from harmonizer.prepass.samples.drafting import (
    TRIED,
    is_depth,
    is_key,
    is_numeric,
    is_place,
    is_sampling_date,
    stated,
)
from harmonizer.recipe.reshape.joining import joining
from harmonizer.recipe.reshape.keys import comparable, holds_dates
from harmonizer.recipe.steps import Join
from harmonizer.tables import Column, Table, distinct_rows
from harmonizer.wording import quoted

SHARED_KEYS = 0.5
"""The share of a table's keys that must be found among the samples."""
MOST_KEYS = 5


@dataclass(frozen=True)
class Pair:
    """A column of each table, which may be the same key."""

    ours: Column
    theirs: Column
    kind: str
    """`text`, `number`, `date` or `depth`."""
    shared: int
    """How many values they have in common, forgiving their spelling."""
    is_common: bool
    """Whether that is most of the values of one of them."""

    @property
    def same_header(self) -> bool:
        return fold(self.ours.name) == fold(self.theirs.name)

    @property
    def strength(self) -> tuple[bool, bool, int, bool]:
        return self.kind == "text", is_key(self.theirs), self.shared, self.same_header


def propose_join(table: Table, other: Table) -> Join | None:
    """A join in which a key has one row of `other`, as a rule. It is an assumption unless it is plain."""
    if not (step := find_keys(table, other)):
        return None
    found = joining(table, other, step)
    joined = sum(map(bool, found.taken))
    if not joined or len(found.repeated) > 0.2 * joined:
        return None
    ours, theirs = table.column(step.key_pairs[0][0]), other.column(step.key_pairs[0][1])
    is_plain = not is_numeric(theirs) and (fold(ours.name) == fold(theirs.name) or is_key(ours))
    if is_plain and not step.also_on and not step.loose:
        return step
    keys, other_keys = (quoted(each, " and ") for each in zip(*step.key_pairs, strict=True))
    assumption = f"Rows of {other.name} belong to the samples whose {keys} equals their {other_keys}"
    return step.model_copy(
        update={"assumption": assumption + (", however it is spelled." if step.loose else ".")}
    )


@remembered
def find_keys(table: Table, other: Table) -> Join | None:
    """The likeliest keys, even if several rows of `other` share them."""
    pairs = sorted(_pairs(table, other), key=lambda each: each.strength, reverse=True)
    if not (first := next((each for each in pairs if _can_lead(each)), None)):
        return None
    keys = [first]
    is_site_table = is_key(first.theirs) and headers_of(other.by_name, "latitude_columns")
    if not (is_key(first.theirs) and is_key(first.ours)) and not is_site_table:
        # A table of one visit to each site still says nothing about the samples of another day.
        for pair in sorted(pairs, key=lambda each: (not each.is_common, each.kind == "number")):
            is_dimension = pair.kind in ("date", "depth")
            is_free = all(pair.ours is not each.ours and pair.theirs is not each.theirs for each in keys)
            tells_more = is_free and _count([*keys, pair]) > _count(keys)
            if len(keys) < MOST_KEYS and is_free and (is_dimension + pair.is_common + tells_more > 1):
                keys.append(pair)
    keys.sort(key=lambda each: {"date": 1, "depth": 2}.get(each.kind, 0))
    (on, other_on), *also_on = ((each.ours.name, each.theirs.name) for each in keys)
    step = Join(
        table=other.name, columns=tuple(other.by_name), on=on, other_on=other_on, also_on=tuple(also_on)
    )
    return _with_options(table, other, step)


def _with_options(table: Table, other: Table, step: Join) -> Join:
    """Forgive the spelling if that joins more, and let the rows of a profile go unused."""
    loose = step.model_copy(update={"loose": True})
    if (found := _found(table, other, loose)) > _found(table, other, step) or not found:
        step = loose
    outcome = joining(table, other, step)
    is_profile = step.also_on and len(outcome.matches.unused) > len(outcome.unmatched)
    return step.model_copy(update={"spare_rows": True}) if is_profile else step


def _found(table: Table, other: Table, step: Join) -> int:
    with suppress(Rejected):
        return sum(map(bool, joining(table, other, step).matches.found))
    return 0


def _can_lead(pair: Pair) -> bool:
    """Any two tables can count 1, 2, 3 or say yes and no, so a key that repeats needs a telling header."""
    names_something = is_place(pair.theirs) or rank(pair.theirs.name, "sample_columns") is not None
    is_named = names_something or (pair.same_header and pair.kind == "text")
    return pair.is_common and pair.kind != "depth" and (is_key(pair.theirs) or is_named)


def _pairs(table: Table, other: Table) -> Iterator[Pair]:
    kinds = {each: _kind(each) for each in (*table.columns, *other.columns)}
    for theirs in other.columns:
        for ours in table.columns:
            kind = kinds[theirs]
            if kind and kind == kinds[ours] and _may_pair(ours, theirs, kind):
                ours_read, theirs_read = (set(each.values()) for each in comparable(ours, theirs))
                shared = len(ours_read & theirs_read) or len(stated(ours) & stated(theirs))
                is_common = bool(shared) and shared >= SHARED_KEYS * min(len(ours_read), len(theirs_read))
                yield Pair(ours, theirs, kind, shared, is_common)


def _kind(column: Column) -> str | None:
    if column.is_aside or not any(column.values):
        return None
    if holds_dates(column):
        return "date" if is_sampling_date(column) else None
    if is_depth(column):
        return "depth"
    if not is_numeric(column):
        return "text"
    is_label = is_place(column) or rank(column.name, "sample_columns") is not None
    return (
        "number"
        if is_label or not any("." in text.removesuffix(".0") for text in column.values[:TRIED])
        else None
    )


def _may_pair(ours: Column, theirs: Column, kind: str) -> bool:
    if kind == "depth":
        return role_of(ours.name, ("top", "bottom")) == role_of(theirs.name, ("top", "bottom"))
    both_name = any(
        all(rank(each.name, entry) is not None for each in (ours, theirs))
        for entry in ("sample_columns", "site_columns")
    )
    return kind != "number" or both_name or fold(ours.name) == fold(theirs.name)


def _count(keys: Sequence[Pair]) -> int:
    return len(distinct_rows([each.theirs for each in keys])[0][0])
