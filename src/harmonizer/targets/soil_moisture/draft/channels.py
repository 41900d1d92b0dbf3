"""Finding the readings of a table: its columns of soil water or, in a long table, its names for them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from harmonizer.errors import Rejected, did_you_mean
from harmonizer.recipe.reshape.coding import combinations, numbers_of
from harmonizer.recipe.reshape.columns import plain_decimals, short_name
from harmonizer.recipe.reshape.rows import no_reading
from harmonizer.recipe.steps.reshaping import SENTINELS
from harmonizer.tables import Column, Table
from harmonizer.targets.soil_moisture import names
from harmonizer.targets.soil_moisture.choices import one_of
from harmonizer.targets.soil_moisture.draft.clock import dated_headers, is_dated, time_sources
from harmonizer.targets.soil_moisture.draft.drafting import Draft
from harmonizer.targets.soil_moisture.headers import (
    MOISTURE,
    depth_of,
    is_something_else,
    is_vague,
    unit_of,
    variable_of,
    without_depth,
)
from harmonizer.targets.soil_moisture.vocabulary import headers_of, pattern, says, words
from harmonizer.wording import listed

NONE = "none"
ABBREVIATED = "Only an abbreviation says that this is soil water."
ONLY_UNIT = "Only the unit says that this is soil water."
OF_PLANTS = "This may be the water of plants, not of soil."
SAMPLE = 5000
KEY_COLUMNS = ("site_columns", "sensor_columns", "treatment_columns", "side_site_columns")


@dataclass(frozen=True, eq=False)
class Channel:
    """The readings under one header, or under one name of a long table."""

    name: str
    column: Column
    numbers: NDArray[np.float64]
    """A sample of the readings, without codes for "no value"."""
    variable: str | None
    unit_text: str = ""
    doubt: str = ""

    @property
    def definition(self) -> str:
        return self.column.definition if self.name == self.column.name else ""


@dataclass(frozen=True)
class Layout:
    channels: Sequence[Channel]
    name_columns: Sequence[str] = ()
    """In a long table, the columns that name each row's variable and unit."""
    empty: Sequence[Channel] = ()
    """The channels that have no reading, and so raise no questions."""


def stated_variables(draft: Draft) -> dict[str, str | None]:
    """The answer to `columns`, such as `Port 1=volumetric; Port 2=none`."""
    stated: dict[str, str | None] = {}
    known = {name for table in draft.tables for name in table.by_name}
    for pair in filter(str.strip, (draft.choices.answers.get("columns") or "").split(";")):
        column, _, variable = (part.strip() for part in pair.rpartition("="))
        if column not in known:
            hint = did_you_mean(column or variable, known)
            raise Rejected(f"{pair.strip()!r} is not COLUMN=VARIABLE for a column of these files.{hint}")
        stated[column] = parse_variable(variable)
    return stated


def parse_variable(answer: str | None) -> str | None:
    short = {slot: name for name, slot in names.VARIABLES.items()}.get(answer or "", answer)
    chosen = one_of(short or NONE, [*names.VARIABLES, NONE])
    return None if chosen == NONE else chosen


def find_layout(draft: Draft, table: Table) -> Layout:
    """Channels without a variable are those that may be soil water, but that nothing names as such."""
    stated = stated_variables(draft)
    timing = {name for source in time_sources(table) for name in source}
    columns = [column for column in table.columns if column.name not in timing]
    wide = [each for column in columns if column.name not in stated and (each := _named_channel(column))]
    wide += [_channel(each, stated[each.name]) for each in columns if stated.get(each.name)]
    named = {each.name for each in wide} | stated.keys()
    wide += [
        each for column in columns if column.name not in named and (each := _described_channel(draft, column))
    ]
    if wide:
        # Beside a named water content, a bare m3/m3 is clay, pores or the like.
        if any(each.variable != "potential" and each.doubt != ONLY_UNIT for each in wide):
            wide = [each for each in wide if each.doubt != ONLY_UNIT]
        wide = [each if each.name in stated else _doubted_if_plant(draft, table, each) for each in wide]
        kept = _without_lesser_copies(wide, stated)
        copies = {
            each for at, each in enumerate(kept) if _is_average(each, kept) or _is_converted(each, kept[:at])
        }
        return Layout([each for each in kept if each.name in stated or each not in copies])
    columns = [column for column in columns if column.name not in stated]
    return _long_layout(table, columns) or Layout(list(_unnamed_channels(draft, table, columns)))


def _channel(column: Column, variable: str | None, doubt: str = "") -> Channel:
    return Channel(column.name, column, _sample(column), variable, column.unit, doubt)


def _sample(column: Column, rows: NDArray[np.bool_] | None = None) -> NDArray[np.float64]:
    codes = column.codes if rows is None else column.codes[rows]
    used = np.flatnonzero(np.bincount(codes, minlength=len(column.values)))
    texts = [column.values[code] for code in used[:: len(used) // SAMPLE + 1].tolist()]
    few = replace(column, values=texts)
    return numbers_of(plain_decimals(few))[~no_reading(few, SENTINELS)]


def _is_numeric(numbers: NDArray[np.float64]) -> bool:
    return not len(numbers) or bool(np.isfinite(numbers).mean() >= 0.5)


def _named_channel(column: Column) -> Channel | None:
    variable, doubt = variable_of(column.name, column.unit), ""
    # Only a definition's first clause says what the column is; the rest may mention anything.
    clauses = re.split(r"[,;(]|\. | (?:measured|from|by|at|using|with|for|of the) ", column.definition)
    meaning = next((each for each in clauses if not pattern("sensor_models").fullmatch(words(each))), "")
    defined = variable_of(meaning, column.unit)
    if variable and is_vague(column.name) and not defined:
        if says(meaning, "other_quantity", "other_subject"):
            return None
        if not unit_of(f"{column.name} {column.unit}") and not depth_of(column.name):
            doubt = ABBREVIATED
        elif not says(column.name, "vague", "sensor_models") and not re.search(
            r"\d(?<!m3)(?<!m-3)", words(column.name)
        ):
            doubt = ONLY_UNIT if variable == "volumetric" else ""
    if variable in (None, MOISTURE) and defined and not is_something_else(column.name):
        variable = defined
    if variable is None or (says(column.name, "depth") and not depth_of(column.name) and is_key(column.name)):
        return None
    channel = _channel(column, variable, doubt)
    return channel if _is_numeric(channel.numbers) else None


def _described_channel(draft: Draft, column: Column) -> Channel | None:
    """A column that prose explains, as in `P3 is the water content at 10 cm`."""
    if is_something_else(column.name) or is_key(column.name) or headers_of([column.name], "value_columns"):
        return None
    explained = rf"(?<![\w-]){re.escape(column.name)}(?: (?:is|are|holds|gives|=|-) |: |\t)([^,;(.]{{3,60}})"
    for sentence in draft.prose.sentences:
        if (match := re.search(explained, sentence)) and (variable := variable_of(match[1])):
            channel = _channel(column, variable, "Only the study's description says what this is.")
            return channel if not is_vague(match[1]) and _is_numeric(channel.numbers) else None
    return None


def _doubted_if_plant(draft: Draft, table: Table, channel: Channel) -> Channel:
    """Leaves have a water content and a water potential too."""
    own = f"{channel.name} {channel.definition} {short_name(table)}"
    has_depth = depth_of(channel.name) or any(says(name, "depth") for name in table.by_name)
    if has_depth or says(own, "soil", "volumetric", "sensor_models", "plainly_soil", "tension"):
        return channel
    if says(" ".join([own, draft.prose.study, *table.by_name]), "plant_water"):
        return replace(channel, doubt=OF_PLANTS)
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


def _is_converted(channel: Channel, earlier: Sequence[Channel]) -> bool:
    """Whether a column only gives an earlier one in another unit."""

    def unit(each: Channel) -> str | None:
        return unit_of(each.name) or unit_of(each.unit_text)

    for other in earlier:
        is_same_kind = channel.variable == other.variable or MOISTURE in (channel.variable, other.variable)
        if is_same_kind and unit(other) != unit(channel) and depth_of(other.name) == depth_of(channel.name):
            with np.errstate(all="ignore"):
                powers = np.log10(np.abs(_first_rows(channel.column) / _first_rows(other.column)))
            powers = powers[np.isfinite(powers)]
            if len(powers) > 1 and round(powers[0]) and np.allclose(powers, round(powers[0]), atol=0.005):
                return True
    return False


def _first_rows(column: Column) -> NDArray[np.float64]:
    few = replace(column, values=[column.values[code] for code in column.codes[:500].tolist()])
    return np.where(no_reading(few, SENTINELS), np.nan, numbers_of(plain_decimals(few)))


def is_key(header: str) -> bool:
    return says(header, "depth") or any(headers_of([header], entry) for entry in KEY_COLUMNS)


def _without_lesser_copies(channels: Sequence[Channel], stated: dict[str, str | None]) -> list[Channel]:
    """Modelled columns never count, and raw or gap-filled ones only if the table has no others."""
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


def _long_layout(table: Table, columns: Sequence[Column]) -> Layout | None:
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
            or not any(map(variable_of, column.values))
        ):
            continue
        value = table.column(values[0])
        distinct, codes = combinations(list(map(table.column, [name, *units])))
        channels = [
            Channel(" ".join(filter(None, parts)), value, _sample(value, codes == at), variable, unit)
            for at, parts in enumerate(distinct)
            for unit in ["".join(parts[1:]) or value.unit]
            if (variable := variable_of(parts[0], unit))
        ]
        if channels and (name in likely or not all(is_vague(each.name) for each in channels)):
            return Layout(_without_lesser_copies(channels, {}), [name, *units])
    return None


def _unnamed_channels(draft: Draft, table: Table, columns: Sequence[Column]) -> Iterator[Channel]:
    """Columns named after a depth, site or sensor, where something else says what they measure."""
    title = re.sub(r"(?i)time ?series|\.\w+$", " ", short_name(table))
    titles = [text for text in (title, *table.preamble[:3]) if not is_vague(text)]
    titled = next(filter(None, map(variable_of, titles)), None)
    if titled and any(says(each.name, titled) for each in columns):
        return  # The title speaks of that column, which is not the soil's water.
    is_described = bool(draft.prose.about("volumetric", "gravimetric", "potential", "moisture"))
    visits = dated_headers(table)
    for column in columns if is_dated(table) else ():
        if visits and column.name not in visits:
            continue
        only_depth = depth_of(column.name) and words(without_depth(column.name)) in ("", "x", "depth", "d")
        if is_something_else(f"{column.name} {column.unit}") or (is_key(column.name) and not only_depth):
            continue
        if not (titled or says(column.name, "sensor_models") or ((only_depth or visits) and is_described)):
            continue
        why = "Only the table's name or title says" if titled else "Nothing says"
        channel = _channel(column, titled, f"{why} what these columns measure.")
        if len(channel.numbers) and _is_numeric(channel.numbers):
            yield channel


def settle_variables(draft: Draft, table: Table, layout: Layout) -> Layout:
    """Ask about each group of channels whose variable is not certain. Those that have none are left out."""
    grouped: dict[tuple[str | None, str], list[Channel]] = {}
    for channel in layout.channels:
        if len(channel.numbers):
            grouped.setdefault((channel.variable, channel.doubt), []).append(channel)
    settled: dict[Channel, Channel] = {}
    for (variable, doubt), members in grouped.items():
        if variable == MOISTURE:
            variable, basis_doubt = _basis(draft, table, members)
            doubt = f"{doubt} {basis_doubt}".strip()
        if doubt == ABBREVIATED and _is_confirmed(draft, table, variable):
            doubt = ""
        if doubt:
            answer = draft.choices.ask(
                draft.choices.about("variable", table, variable, members[0].name),
                f"What do {listed([each.name for each in members])} of {table.name} measure?",
                variable,
                doubt,
                options=[*names.VARIABLES, NONE],
                slot=names.VARIABLES.get(variable or ""),
            )
            variable = parse_variable(answer)
        settled |= {each: replace(each, variable=variable) for each in members if variable}
    empty = [each for each in layout.channels if each.variable and not len(each.numbers)]
    empty = [replace(each, variable="volumetric") if each.variable == MOISTURE else each for each in empty]
    return Layout([settled[each] for each in layout.channels if each in settled], layout.name_columns, empty)


def _is_confirmed(draft: Draft, table: Table, variable: str | None) -> bool:
    texts = [text for text in (short_name(table), draft.prose.study) if not is_vague(text)]
    return any(says(text, variable or MOISTURE) for text in texts)


def _basis(draft: Draft, table: Table, members: Sequence[Channel]) -> tuple[str, str]:
    """Sensors measure by volume, and samples that are weighed by mass."""
    has_masses = any(says(name, "masses") for name in table.by_name)
    by_mass, by_volume = draft.prose.about("gravimetric"), draft.prose.about("volumetric", "sensor_models")
    times = len(table.column(time_sources(table)[0][0]).values) if time_sources(table) else 0
    is_analysed = any(says(name, "chemistry") for name in table.by_name)
    is_logged = (
        (times == table.row_count > 1 and not is_analysed)
        or times > 50
        or any(says(each.name, "sensor_models") for each in members)
    )
    if has_masses or ((by_mass or is_analysed) and not by_volume and not is_logged):
        return "gravimetric", "The header does not say by volume or by mass. The samples seem to be weighed."
    return "volumetric", "" if is_logged else "The header does not say by volume or by mass."
