"""Suggestions for a required slot: one value for all samples or, where they differ, one for each group."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from pydantic import Field

from harmonizer.ledger.groups import GROUPS, grouping_columns, likeliest_site_column
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.prepass.samples.suggestions import study_prose
from harmonizer.questions import places
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.output import Mask
from harmonizer.recipe.prepass import JobInputs
from harmonizer.recipe.steps import Set
from harmonizer.tables import Column, distinct_rows

Where = tuple[tuple[str, str], ...]

FEW_VALUES = 12
"""A column with at most this many distinct values is taken as a description, not a measurement."""
SHOWN = 12
EACH = "the suggestion for each "
_PLACE_NAME = re.compile(r"[^:,\\\d]*[^\W\d_]{4}[^:,\\\d]*")


class GroupOffer(Candidate):
    """A value for each of several groups of samples. `value` only names the offer."""

    by: str = Field(exclude=True)
    steps: tuple[Set, ...] = Field(exclude=True)

    @classmethod
    def of(cls, slot: str, output: str | None, best: Mapping[Where, Candidate], by: str) -> "GroupOffer":
        steps = (
            Set(slot=slot, output=output, value=each.value, where=where, only_missing=True)
            for where, each in best.items()
        )
        return cls._making(tuple(steps), list(best.values()), by)

    @classmethod
    def joined(cls, slot: str, by_output: Mapping[str, Candidate]) -> "GroupOffer":
        parts = [
            each if isinstance(each, GroupOffer) else cls.of(slot, key, {(): each}, "")
            for key, each in by_output.items()
        ]
        return cls._making(
            tuple(step for each in parts for step in each.steps), parts, divided_by(parts) or ""
        )

    @classmethod
    def _making(cls, steps: tuple[Set, ...], sources: Sequence[Candidate], by: str) -> "GroupOffer":
        return cls(
            value=EACH + (by or "place"),
            confidence=min(each.confidence or 0 for each in sources) or None,
            reason=" ".join(list(dict.fromkeys(each.reason for each in sources))[:3]),
            by=by,
            steps=steps,
        )

    @property
    def lines(self) -> tuple[str, ...]:
        names = (", ".join(text for _, text in each.where) or each.output or "All" for each in self.steps)
        lines = list(
            dict.fromkeys(f"{name}: {each.value}" for name, each in zip(names, self.steps, strict=True))
        )
        return (*lines[:SHOWN], *[f"and {len(lines) - SHOWN:,} more"] * (len(lines) > SHOWN))


def divided_by(candidates: Sequence[Candidate]) -> str | None:
    """The column whose groups get different suggestions, if there is one."""
    return next((each.by for each in candidates if isinstance(each, GroupOffer) and each.by), None)


def single_values(candidates: Sequence[Candidate]) -> list[Candidate]:
    return [each for each in candidates if not isinstance(each, GroupOffer)]


def offers(state: State, key: str, slot: str, rows: Mask) -> Sequence[Candidate]:
    """What the map and the sheet's words suggest for the rows of an output that lack a slot."""
    engine = state.row_engines.get(key)
    rule = engine and state.target.rule(engine.interface, engine.interface.slot(slot))
    if not (engine and rule and rule.kind in ("term", "place") and state.target.prepass.has_samples):
        return ()
    # Editing another slot must not cost a new search.
    placed = places.coordinates_in(state, key), places.placed_rows(state, key).tobytes()
    asked, known = (*placed, rows.tobytes(), likeliest_site_column(state), state.given), _latest(engine)
    if slot not in known or known[slot][0] != asked:
        known[slot] = asked, _offers(state, key, slot, rows)
    return known[slot][1]


def suggested_for(state: State, key: str, slot: str, rows: Mask, by: str = "") -> Sequence[Candidate]:
    """The suggestions for some rows of an output, were they to get one value. They are a group of `by`."""
    engine, points = state.row_engines[key], places.points_at(state, key, rows)
    if slot not in engine.interface.slots:
        return ()
    if state.target.rule(engine.interface, engine.interface.slots[slot]).kind == "place":
        spellings = places.place_names(points, _locality(state, engine, rows))
        fitting = (
            (one for one in each if not engine.misfit(Set(slot=slot, value=one.value))) for each in spellings
        )
        return [found for each in fitting if (found := next(each, None))]
    texts = {
        each.name: _texts(each, rows)
        for each in (*_descriptions(engine), *map(engine.table.column, filter(None, [by])))
    }
    context, climate = _prose(engine, state.given), places.climate_of(points)
    # The context describes all groups at once, so a group's own words come first.
    own = _suggested(engine, ((by, texts[by]), ("the map", climate))).get(slot, ()) if by in texts else ()
    if own and f" in {by}" in own[0].reason:
        return own
    return _suggested(engine, (*texts.items(), ("context", context), ("the map", climate))).get(slot, ())


def groups_by_place(
    state: State, key: str, rows: Mask, alike: Callable[[list[places.Point]], bool]
) -> tuple[str, dict[Where, Mask]]:
    """The placed rows by site if each site's are `alike`, or else by their coordinates or their names.

    It also returns the name of the site's column, if that was used.
    """
    output, site = state.outputs[key], likeliest_site_column(state)
    coordinates, named = places.coordinates_in(state, key), output.interface.identifier
    placed = rows & places.placed_rows(state, key)
    if not coordinates or not placed.any():
        return "", {}
    ways = (
        [output.table.column(site)] if site else [],
        coordinates.sources,
        output.column(named.name).sources if named else (),
    )
    if not (site or coordinates.sources) and len(places.points_at(state, key, rows)) == 1:
        return "", {(): rows}
    for columns in filter(None, ways):
        # A value for a group also reaches its rows without coordinates, so those groups are left out.
        groups = {where: own for where, own in _groups(columns, rows) if placed[own].all()}
        if groups and all(alike(places.points_at(state, key, own)) for own in groups.values()):
            return site if site and columns is ways[0] else "", groups
    return "", {}


def _offers(state: State, key: str, slot: str, rows: Mask) -> Sequence[Candidate]:
    engine, output = state.row_engines[key], key if len(state.row_engines) > 1 else None
    for_all = suggested_for(state, key, slot, rows)
    is_place = state.target.rule(engine.interface, engine.interface.slots[slot]).kind == "place"
    for by, groups in [_by_region(state, key, rows)] if is_place else _divisions(state, key, for_all, rows):
        found = {where: suggested_for(state, key, slot, own, by) for where, own in groups.items()}
        best = {
            where: each[0] for where, each in found.items() if each and (each[0].confidence or not is_place)
        }
        if len({each.value for each in best.values()}) > 1 or (best and not for_all):
            # One value for samples that differ is never a confident suggestion.
            others = (each.model_copy(update={"confidence": None}) for each in for_all)
            return [GroupOffer.of(slot, output, best, by), *others]
    return for_all


def _by_region(state: State, key: str, rows: Mask) -> tuple[str, dict[Where, Mask]]:
    def in_one_region(points: list[places.Point]) -> bool:
        return len(points) == 1 or any(each[0].confidence for each in places.place_names(points))

    return groups_by_place(state, key, rows, in_one_region)


def _divisions(
    state: State, key: str, for_all: Sequence[Candidate], rows: Mask
) -> Iterator[tuple[str, dict[Where, Mask]]]:
    """The groups of each column that the suggestions cite, and then the places if their climates differ."""
    table, cited = state.row_engines[key].table, " ".join(each.reason for each in for_all)
    for name in grouping_columns(table) if cited else ():
        if re.search(rf" in {re.escape(name)}(?!\w)", cited):
            yield name, {where: own for where, own in _groups([table.column(name)], rows) if where[0][1]}
    if (points := places.points_at(state, key, rows)) and not places.climate_of(points):
        by, groups = groups_by_place(state, key, rows, lambda _: True)
        yield by, groups if len(groups) <= GROUPS else {}


def _groups(columns: Sequence[Column], rows: Mask) -> Iterator[tuple[Where, Mask]]:
    texts, codes = distinct_rows(columns)
    present = np.unique(codes[rows]).tolist()
    for code in present if len(present) <= places.MOST_POINTS else ():
        yield (
            tuple((column.name, own[code]) for column, own in zip(columns, texts, strict=True)),
            rows & (codes == code),
        )


def _locality(state: State, engine: Engine, rows: Mask) -> str:
    """The name of the rows' site, if they have one site and its name is no code."""
    site = likeliest_site_column(state)
    name = _texts(engine.table.column(site), rows) if site else ""
    return name if _PLACE_NAME.fullmatch(name) and ";" not in name and name[0].isupper() else ""


def _texts(column: Column, rows: Mask) -> str:
    return "; ".join(filter(None, (column.values[code] for code in np.unique(column.codes[rows])[:GROUPS])))


@remembered
def _latest(_engine: Engine) -> dict[str, tuple[object, Sequence[Candidate]]]:
    return {}


@remembered
def _descriptions(engine: Engine) -> list[Column]:
    few = (each for each in engine.table.columns if len(each.values) <= FEW_VALUES)
    return [each for each in few if any(map(str.isalpha, "".join(each.values)))]


@remembered
def _prose(engine: Engine, given: JobInputs) -> str:
    return study_prose(given, engine.table)


@remembered
def _suggested(engine: Engine, texts: Where) -> Mapping[str, Sequence[Candidate]]:
    return engine.target.suggest(engine.interface, dict(texts))
