"""Finding the readings of a table: its columns of variables or, in a long table, its names for them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of, pattern, says, words
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.explanations import explanations, is_explained_away
from harmonizer.prepass.series.headers import depth_of, without_depth
from harmonizer.prepass.series.own import own_answer
from harmonizer.prepass.series.prose import Prose
from harmonizer.prepass.series.time_columns import dated_headers, is_dated, time_sources
from harmonizer.prepass.series.variables import Channel, Variables
from harmonizer.recipe.forms import ForEach, OneOf, options_of
from harmonizer.recipe.reshape.coding import combinations
from harmonizer.recipe.reshape.columns import short_name
from harmonizer.recipe.reshape.rows import no_reading
from harmonizer.recipe.steps.reshaping import SENTINELS
from harmonizer.tables import Column, Table
from harmonizer.values.bulk import numbers_of
from harmonizer.values.numbers import with_leading_minus
from harmonizer.values.quantities import parse_quantity
from harmonizer.values.unreadable import Unreadable
from harmonizer.wording import listed

NONE = "none"
SAMPLE = 5000
_ABOVE, _BELOW = (re.compile(rf"(?<![^\s_(\[]){sign} ?\d[\d.,]* ?(cm|mm|m|in)\b") for sign in ("[+]", "[-−]"))
KEY_COLUMNS = ("site_columns", "sensor_columns", "treatment_columns", "side_site_columns")


@dataclass(frozen=True)
class Layout:
    channels: Sequence[Channel]
    name_columns: Sequence[str] = ()
    """In a long table, the columns that name each row's variable and unit."""
    empty: Sequence[Channel] = ()
    """The channels that have no reading, and so raise no questions."""


def variable_options(variables: Variables) -> dict[str, str]:
    """The options for the question of what a column measures, as labels by value."""
    slots = variables.interface.slots
    return {name: slots[slot].label.capitalize() for name, slot in variables.slots.items()} | {
        NONE: "Something else"
    }


@remembered
def stated_variables(draft: SeriesDraft) -> dict[str, str | None]:
    """The variable of each column that the answer to `columns` names."""
    headers = tuple(dict.fromkeys(name for table in draft.tables for name in table.by_name))
    given = ForEach(items=headers).read(draft.choices.answers.get("columns"))
    return {column: parse_variable(answer, draft.variables) for column, answer in given.items()}


def parse_variable(answer: str | None, variables: Variables) -> str | None:
    """The variable that an answer names, by its short name or its slot. None for "something else"."""
    short = {slot: name for name, slot in variables.slots.items()}.get(answer or "", answer)
    chosen = OneOf(options=options_of(variable_options(variables))).read(short or NONE)
    return None if chosen == NONE else chosen


def find_layout(draft: SeriesDraft, table: Table) -> Layout:
    """Find a table's channels. One with no variable may hold readings, though nothing says of what."""
    stated = {name: each for name, each in stated_variables(draft).items() if name in table.by_name}
    own = {name: own_answer(draft.choices, "variable", table, name) for name in table.by_name}
    stated |= {name: parse_variable(each, draft.variables) for name, each in own.items() if each}
    return _layout(table, draft.variables, draft.prose, tuple(stated.items()))


@remembered
def _layout(
    table: Table, variables: Variables, prose: Prose, pairs: Sequence[tuple[str, str | None]]
) -> Layout:
    stated, timing = dict(pairs), {name for source in time_sources(table) for name in source}
    columns = [column for column in table.columns if column.name not in timing]
    free = [column for column in columns if column.name not in stated]
    named = (
        _named_channel(variables, table, each) or _described_channel(variables, prose, each) for each in free
    )
    found = [each for each in named if each and not is_explained_away(prose, each.column)]
    wide = [
        *_below_ground(found, table),
        *(
            replace(_channel(each, stated[each.name]), is_added=not _named_channel(variables, table, each))
            for each in columns
            if stated.get(each.name)
        ),
    ]
    if not wide:
        return _long_layout(variables, table, free) or Layout(
            list(_unnamed_channels(variables, prose, table, free))
        )
    wide = [
        each if each.name in stated else _doubted_if_look_alike(variables, prose, table, each)
        for each in variables.sift(wide)
    ]
    kept = _without_lesser_copies(wide, stated)
    copies = {
        each
        for at, each in enumerate(kept)
        if _is_average(each, kept) or _is_converted(variables, each, kept[:at])
    }
    return Layout([each for each in kept if each.name in stated or each not in copies])


def _below_ground(channels: Sequence[Channel], table: Table) -> list[Channel]:
    """Weather stations write `+5 cm` for a height, and `-5 cm` for a depth."""
    above = [each for each in channels if _ABOVE.search(each.name)]
    if any(map(_BELOW.search, table.by_name)):
        return [each for each in channels if each not in above]
    doubt = "The + in the header may mean a height above the ground."
    return [replace(each, doubt=doubt) if each in above else each for each in channels]


def _channel(column: Column, variable: str | None, doubt: str = "") -> Channel:
    return Channel(column.name, column, _sample(column), variable, column.unit, doubt)


def _sample(column: Column, rows: NDArray[np.bool_] | None = None) -> NDArray[np.float64]:
    codes = column.codes if rows is None else column.codes[rows]
    used = np.flatnonzero(np.bincount(codes, minlength=len(column.values)))
    texts = [column.values[code] for code in used[:: len(used) // SAMPLE + 1].tolist()]
    few = replace(column, values=texts)
    numbers, is_reading = numbers_of(texts, column.decimal_mark), ~no_reading(few, SENTINELS)
    for at in np.flatnonzero(np.isnan(numbers) & is_reading).tolist():
        numbers[at] = _irregular_number(texts[at], column.decimal_mark)
    return numbers[is_reading]


def _irregular_number(text: str, decimal_mark: str) -> float:
    """The number in `(0.14)`, `0.14-` or `21 %`, or NaN. A column of these still holds readings."""
    with suppress(Unreadable):
        quantity = parse_quantity(with_leading_minus(text), decimal_mark)
        if len(quantity.numbers) == 1 and (quantity.unit or not quantity.rest):
            return quantity.numbers[0]
    return np.nan


def _is_numeric(numbers: NDArray[np.float64]) -> bool:
    return not len(numbers) or bool(np.isfinite(numbers).mean() >= 0.5)


def _named_channel(variables: Variables, table: Table, column: Column) -> Channel | None:
    variable, doubt = variables.named_in(column.name, column.unit), ""
    # Only a definition's first clause says what the column is; the rest may mention anything.
    clauses = re.split(r"[,;(]|\. | (?:measured|from|by|at|using|with|for|of the) ", column.definition)
    meaning = next((each for each in clauses if not pattern("sensor_models").fullmatch(words(each))), "")
    defined = variables.named_in(meaning, column.unit)
    if variable and variables.is_vague(column.name) and not defined:
        is_air = "air" in words(short_name(table)).split() and not says(short_name(table), "soil")
        if is_air or variables.cues.says(meaning, "other_quantity", "other_subject"):
            return None
        doubt = variables.doubt_about_vague(column, variable, table)
    if variable not in variables.slots and defined and not variables.is_other(column.name):
        variable = defined
    if (
        variable is None
        or _is_minimum(table, column)
        or (says(column.name, "depth") and not depth_of(column.name))
    ):
        return None
    channel = _channel(column, variable, doubt or _doubt_about_points(table, column))
    return channel if _is_numeric(channel.numbers) else None


def _is_minimum(table: Table, column: Column) -> bool:
    """Whether a header has a twin with `max`. Alone, `15min` may be a pace."""
    twin = column.name.lower().replace("min", "max")
    return twin != column.name.lower() and twin in map(str.lower, table.by_name)


def _doubt_about_points(table: Table, column: Column) -> str:
    """A doubt if the column's points may mark thousands, since the table has decimal commas."""
    if column.decimal_mark or all(each.decimal_mark != "," for each in table.columns):
        return ""
    text = next(filter(re.compile(r"\W?[1-9]\d{0,2}\.\d{3}").fullmatch, column.values), None)
    return (
        f"The file has decimal commas, but the point in {text!r} is read as a decimal mark." if text else ""
    )


def _described_channel(variables: Variables, prose: Prose, column: Column) -> Channel | None:
    """A column that prose explains, as in `P3 is the water content at 10 cm`."""
    if variables.is_other(column.name) or is_key(column.name) or headers_of([column.name], "value_columns"):
        return None
    for meaning, said in explanations(prose, column):
        if variable := variables.named_in(meaning):
            channel = _channel(column, variable, "Only the study's description says what this is.")
            channel = replace(channel, unit_text=channel.unit_text or re.split(r",? and |, \w+ is ", said)[0])
            return channel if not variables.is_vague(meaning) and _is_numeric(channel.numbers) else None
    return None


def _doubted_if_look_alike(variables: Variables, prose: Prose, table: Table, channel: Channel) -> Channel:
    """Add a doubt to a channel if nothing places it in the soil and the study mentions another medium."""
    own = f"{channel.name} {channel.definition} {short_name(table)}"
    has_depth = depth_of(channel.name) or any(says(name, "depth") for name in table.by_name)
    if variables.cues.says(own, "soil", "sensor_models", "plain", "only_of_soil"):
        return channel
    media = ["look_alike_with_depth"] if has_depth else ["look_alike", "look_alike_with_depth"]
    if any(variables.cues.says(text, *media) for text in (own, prose.study, *table.by_name)):
        return replace(channel, doubt=variables.look_alike)
    return channel


def _is_average(channel: Channel, channels: Sequence[Channel]) -> bool:
    """Whether a column only averages others. Loggers call every column an average, so the numbers decide."""
    others = [
        each for each in channels if each.variable == channel.variable and not says(each.name, "average")
    ]
    beside = [each for each in others if depth_of(each.name) == depth_of(channel.name)] or others
    if not says(channel.name, "average") or len(beside) < 2:
        return False
    own, *rest = (_first_rows(each.column) for each in (channel, *beside))
    known = np.isfinite(own) & np.isfinite(rest).all(axis=0)
    return bool(known.any() and np.isclose(own, np.mean(rest, axis=0), rtol=0.03)[known].mean() >= 0.8)


def _is_converted(variables: Variables, channel: Channel, earlier: Sequence[Channel]) -> bool:
    """Whether a column only gives an earlier one in another unit."""

    def unit(each: Channel) -> str | None:
        return variables.unit_of(each.name) or variables.unit_of(each.unit_text)

    def in_slot_unit(each: Channel) -> NDArray[np.float64]:
        scale = (
            variables.scale(unit(each) or "", each.variable or "")
            if each.variable in variables.slots
            else None
        )
        return _first_rows(each.column) * scale.factor + scale.offset if scale else _first_rows(each.column)

    for other in earlier:
        kinds = {channel.variable, other.variable}
        is_same_kind = len(kinds) == 1 or not kinds <= variables.slots.keys()
        if is_same_kind and unit(other) != unit(channel) and depth_of(other.name) == depth_of(channel.name):
            with np.errstate(all="ignore"):
                powers = np.log10(np.abs(_first_rows(channel.column) / _first_rows(other.column)))
            powers = powers[np.isfinite(powers)]
            if len(powers) > 1 and round(powers[0]) and np.allclose(powers, round(powers[0]), atol=0.005):
                return True
            ours, theirs = in_slot_unit(channel), in_slot_unit(other)
            is_stated = unit(other) and unit(channel) and len(powers) > 1
            if is_stated and np.nanmax(np.abs(ours - theirs)) <= 0.005 * np.nanmax(np.abs(theirs)):
                return True
    return False


def _first_rows(column: Column) -> NDArray[np.float64]:
    few = replace(column, values=[column.values[code] for code in column.codes[:500].tolist()])
    return np.where(no_reading(few, SENTINELS), np.nan, numbers_of(few.values, column.decimal_mark))


def is_key(header: str) -> bool:
    return says(header, "depth") or any(headers_of([header], entry) for entry in KEY_COLUMNS)


def _without_lesser_copies(channels: Sequence[Channel], stated: dict[str, str | None]) -> list[Channel]:
    """Drop modelled channels, and raw or gap-filled ones where the table has better ones."""
    kept = [each for each in channels if each.name in stated or not says(each.name, "modelled_column")]
    final = {each.variable for each in kept if not says(each.name, "uncalibrated")}
    raw = [each for each in kept if says(each.name, "uncalibrated") and each.variable in final]
    corrected = {
        " ".join(pattern("calibrated").sub(" ", words(each.name)).split())
        for each in kept
        if says(each.name, "calibrated")
    }
    raw += [each for each in kept if words(each.name) in corrected]
    order = [each for each in kept if each not in raw or each.name in stated]
    return sorted(order, key=lambda each: each.column.sources[0].position)


def _long_layout(variables: Variables, table: Table, columns: Sequence[Column]) -> Layout | None:
    headers = [column.name for column in columns]
    values = [
        name for name in headers_of(headers, "value_columns") if _is_numeric(_sample(table.column(name)))
    ]
    units = headers_of(headers, "unit_columns")[:1]
    likely = headers_of(headers, "variable_columns")
    for name in dict.fromkeys([*likely, *headers]) if values else ():
        column = table.column(name)
        if (
            name in (*units, values[0])
            or len(column.values) > 1000
            or not any(map(variables.named_in, column.values))
        ):
            continue
        value = table.column(values[0])
        distinct, codes = combinations(list(map(table.column, [name, *units])))
        channels = [
            Channel(" ".join(filter(None, parts)), value, _sample(value, codes == at), variable, unit)
            for at, parts in enumerate(distinct)
            for unit in ["".join(parts[1:]) or value.unit]
            if (variable := variables.named_in(parts[0], unit))
        ]
        if channels and (name in likely or not all(variables.is_vague(each.name) for each in channels)):
            return Layout(_without_lesser_copies(channels, {}), [name, *units])
    return (
        _named_by_unit(variables, table, values[0], units[0])
        if len(headers) == 2 and values and units
        else None
    )


def _named_by_unit(variables: Variables, table: Table, values: str, units: str) -> Layout | None:
    """A logger of one thing, as an iButton is, writes only the time, a unit and a value."""
    value, column, channels = table.column(values), table.column(units), []
    for at, unit in enumerate(column.values):
        spelled = f"°{unit}" if unit in ("C", "F") else unit
        if variable := next((each for each in variables.slots if variables.scale(spelled, each)), None):
            numbers = _sample(value, column.codes == at)
            channels.append(
                Channel(unit, value, numbers, variable, spelled, "Only the unit says what this is.")
            )
    return Layout(channels, [units]) if channels else None


def _unnamed_channels(
    variables: Variables, prose: Prose, table: Table, columns: Sequence[Column]
) -> Iterator[Channel]:
    """Columns named after a depth, site or sensor, where something else says what they measure."""
    title = re.sub(r"(?i)time ?series|\.\w+$", " ", short_name(table))
    titles = [text for text in (title, *table.preamble[:3]) if not variables.is_vague(text)]
    titled = next(filter(None, map(variables.named_in, titles)), None)
    if titled and any(variables.cues.says(each.name, titled) for each in columns):
        return  # The title speaks of that column, which was ruled out.
    is_described = any(variables.cues.says(each, *variables.entries) for each in prose.sentences)
    visits = dated_headers(table)
    for column in columns if is_dated(table) else ():
        if visits and column.name not in visits:
            continue
        only_depth = depth_of(column.name) and words(without_depth(column.name)) in ("", "x", "depth", "d")
        if variables.is_other(f"{column.name} {column.unit}") or (is_key(column.name) and not only_depth):
            continue
        if not (titled or says(column.name, "sensor_models") or ((only_depth or visits) and is_described)):
            continue
        why = "Only the table's name or title says" if titled else "Nothing says"
        channel = _channel(column, titled, f"{why} what these columns measure.")
        if len(channel.numbers) and _is_numeric(channel.numbers):
            yield channel


def settle_variables(draft: SeriesDraft, table: Table, layout: Layout) -> Layout:
    """Ask about each group of channels whose variable is not certain. Those that have none are left out."""
    variables, grouped = draft.variables, dict[tuple[str | None, str], list[Channel]]()
    settled: dict[Channel, Channel] = {}
    for channel in layout.channels:
        if layout.name_columns and (own := own_answer(draft.choices, "variable", table, channel.name)):
            named = parse_variable(own, variables)
            settled |= {channel: replace(channel, variable=named)} if named else {}
        elif len(channel.numbers):
            grouped.setdefault((channel.variable, channel.doubt), []).append(channel)
    for (variable, doubt), members in grouped.items():
        if variable:
            variable, further = variables.settle(variable, table, members, draft.prose)
            doubt = f"{doubt} {further}".strip()
        # If another column plainly is this variable, the study's words are about it, and confirm no other.
        if (
            doubt == variables.unconfirmed
            and (variable, "") not in grouped
            and _is_confirmed(draft, table, variable)
        ):
            doubt = ""
        if doubt:
            options = variable_options(variables)
            answer = draft.choices.ask(
                draft.choices.about("variable", table, variable, members[0].name),
                f"What do {listed([each.name for each in members])} of {table.name} measure?",
                variable,
                doubt,
                OneOf(options=options_of(options)),
                likely=list(options),
                slot=variables.slots.get(variable or ""),
            )
            variable = parse_variable(answer, variables)
        settled |= {each: replace(each, variable=variable) for each in members if variable}
    empty = [
        replace(
            each, variable=each.variable if each.variable in variables.slots else next(iter(variables.slots))
        )
        for each in layout.channels
        if each.variable and not len(each.numbers)
    ]
    return Layout([settled[each] for each in layout.channels if each in settled], layout.name_columns, empty)


def _is_confirmed(draft: SeriesDraft, table: Table, variable: str | None) -> bool:
    texts = [text for text in (short_name(table), draft.prose.study) if not draft.variables.is_vague(text)]
    return any(draft.variables.cues.says(text, variable or "") for text in texts)
