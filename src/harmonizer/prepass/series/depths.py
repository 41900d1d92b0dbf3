"""How deep the readings were taken: from headers, columns, a table of sensors, the file's name or prose."""

import re
from collections.abc import Mapping, Sequence

from harmonizer.errors import Rejected
from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of, pattern, says, words
from harmonizer.prepass.series import names
from harmonizer.prepass.series.choices import YES_OR_NO, columns_form
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.headers import Depth, bare_numbers, depth_of, sensor_number
from harmonizer.prepass.series.prose import Prose, depths_in, lengths, sensor_depths
from harmonizer.prepass.series.stated import stated_about
from harmonizer.prepass.series.time_formats import sample
from harmonizer.prepass.series.variables import Channel
from harmonizer.recipe.forms import ForEach, FreeText
from harmonizer.recipe.reshape.columns import short_name
from harmonizer.recipe.steps import Lookup, Midpoint
from harmonizer.tables import Column, Table
from harmonizer.values import format_number, is_missing, parse_number, parse_unit
from harmonizer.values.dates import MONTHS
from harmonizer.values.lengths import midpoint
from harmonizer.values.unit_names import SPELLINGS
from harmonizer.wording import listed

UNKNOWN, RANGE = "unknown", "[depth range]"
UNITS = ("cm", "m", "mm", "in", "ft")


@remembered
def depth_columns(table: Table) -> list[str]:
    """The columns that give the depth: one, or a top and a bottom."""
    found = possible_depth_columns(table)
    tops, bottoms = ([name for name in found if says(name, end)] for end in ("top", "bottom"))
    return [tops[0], bottoms[0]] if tops and bottoms and tops[0] != bottoms[0] else found[:1]


@remembered
def possible_depth_columns(table: Table) -> list[str]:
    found = [
        column.name
        for column in table.columns
        if says(column.name, "depth")
        or (says(column.name, "layer") and _holds_layers(column))
        or re.fullmatch(r"(?i)(top|bottom|upper|lower)[\W_]*c?m\W*", column.name)
        if not says(column.name, "not_soil_depth", "reading") and not depth_of(column.name)
        if any(midpoint([text], "m") is not None for text in column.values[:50] if not is_missing(text))
    ]
    return sorted(found, key=lambda name: not says(name, "reading_depth"))


def _holds_layers(column: Column) -> bool:
    """Whether a column such as `layer` holds lengths, and not the layers' numbers or names."""
    texts = sample(column.values)
    are_ranges = all(re.fullmatch(r"[\d.]+ ?[-–] ?[\d.]+ ?(cm)?", text) for text in texts)
    is_from_top = are_ranges and any(text.startswith("0") for text in texts)
    return is_from_top or "cm" in _lengths_in(f"{column.name} {column.unit}")


@remembered
def _depths_of_labels(column: Column, about: Prose) -> dict[str, float]:
    """The depth in metres for each of a column's labels. Empty unless every label gives one.

    A label may hold its depth, as `P1_0-5cm` does, or be a word that the prose explains.
    """
    prose, depths = "\n".join(about.sentences), {}
    for text in (text for text in column.values if not is_missing(text)):
        depth = depth_of(text) if "cm" in text.lower() and len(text) < 40 else None
        is_word = text.isalpha() and says(column.name, "depth", "layer")
        metres = depth.metres if depth else _after_name(text, prose) if is_word else None
        if metres is None:
            return {}
        depths[text] = metres
    return depths


def height_columns(table: Table) -> list[str]:
    """The height column of a table of instruments, if it has negative values for the buried ones."""
    columns = (each for each in table.columns if says(each.name, "height"))
    return [
        each.name
        for each in columns
        if any(re.match(r"-[\d.]", t) and not is_missing(t) for t in each.values)
    ][:1]


def depth_unit(draft: SeriesDraft, table: Table, headers: Sequence[str]) -> str:
    columns = list(map(table.column, headers))
    texts = [text for column in columns for text in column.values[:500] if not is_missing(text)]
    described = [text for column in columns for text in (column.name, column.unit, column.definition)]
    for name in headers_of(table.by_name, "depth_unit_columns"):
        written = sample(table.column(name).values)
        described += written if len(written) == 1 else ()
    in_cells = [re.sub(r"[\d.+-]+", " ", text) for text in texts]
    stated = next((units[0] for text in (*described, *in_cells) if (units := _lengths_in(text))), None)
    in_prose = {unit for each in draft.prose.about("depth") for unit in _lengths_in(each)}
    texts = [text for text in texts if text.startswith("-")] or texts
    deepest = max((midpoint([text], "m") or 0 for text in texts), default=0)
    by_size = "m" if deepest <= 3 else "cm"
    guess = stated or (
        in_prose.pop() if len(in_prose) == 1 and by_size == "cm" and "m" not in in_prose else by_size
    )
    return draft.choices.pick(
        draft.choices.about("depth-unit", table, guess),
        f"In which unit is {listed(headers)} of {table.name}?",
        guess,
        f"The file says {stated}."
        if stated
        else f"The file does not say. The greatest depth is {deepest:g}.",
        UNITS,
        certain=bool(stated),
        slot=draft.series.depth,
    )


def _lengths_in(text: str) -> list[str]:
    """Those of `UNITS` that a text names, the finest first. `in` is a unit only as the last word."""
    said = re.findall("[a-z]+", words(text))
    codes = {SPELLINGS.get(word) for word in said if word != "in" or word == said[-1]}
    return [unit for unit in ("mm", "cm", "in", "ft", "m") if parse_unit(unit) in codes]


def draft_depth(
    draft: SeriesDraft,
    table: Table,
    channels: Sequence[Channel],
    listed_depths: Mapping[Channel, Depth],
    open_ones: Sequence[Channel],
) -> dict[Channel, str] | None:
    """Return each channel's depth in metres, or draft a step that takes it from the rows and return None.

    Only a doubt about the `open_ones` counts: a curator has given the others their own.
    """
    found = {each: _stated(each, listed_depths) for each in channels}
    found = found if any(found.values()) else found | paired_depths(draft, table, channels)
    columns = [] if all(found.values()) else depth_columns(table)
    labels = (each.name for each in table.columns if _depths_of_labels(each, draft.prose))
    if columns and not any(found.values()):
        guess: str | None = " + ".join(columns)
        is_reach = {"SOILM", "DEP"} <= table.by_name.keys()  # How far down a probe of COSMOS senses.
        is_one_end = len(columns) == 1 and (says(columns[0], "top", "bottom") or is_reach)
        why = f"The rows give it in {guess}." + " That is only one end of a layer." * is_one_end
        rivals = possible_depth_columns(table)[1:] if len(columns) == 1 else []
        why += f" {listed(rivals)} may give it too." * bool(rivals)
        certain = not is_one_end and not rivals
    elif not any(found.values()) and (guess := next(labels, None)):
        why, certain = f"The depths were read from the texts of {guess}.", False
    else:
        found |= _guessed(draft, table, [each for each in channels if not found[each]])
        known = list(map(_spelled, found.values()))
        guess = ", ".join(known[:1] if len(set(known)) == 1 else known) if any(found.values()) else None
        doubts = [
            depth.doubt if depth else "No depth is stated, so it stays empty."
            for depth in map(found.get, open_ones)
        ]
        why = (
            " ".join(list(dict.fromkeys(filter(None, doubts)))[:3])
            or "The headers or the sensor table say so."
        )
        certain = not any(doubts)
    now = tuple(map(_spelled, found.values()))
    each_form = ForEach(
        label="A depth for each", items=tuple(each.name for each in channels), now=now, example="10 cm"
    )
    at_open = [at for at, each in enumerate(channels) if each in open_ones]
    shown = each_form.model_copy(
        update={"items": tuple(channels[at].name for at in at_open), "now": tuple(now[at] for at in at_open)}
    )
    answer = draft.choices.ask(
        draft.choices.about("depth", table, guess) if certain else f"depth:{table.name}",
        f"At what depth {'were' if open_ones[1:] else 'was'} {listed(shown.items)} of {table.name} measured?",
        guess,
        why,
        FreeText(label="One depth for all", example="10 cm"),
        *[shown] * (len(open_ones) > 1),
        columns_form(table, "A column of depths, or a top and a bottom"),
        certain=certain,
        likely=[*filter(None, [" + ".join(columns)]), UNKNOWN],
        slot=draft.series.depth,
    )
    if chosen := columns_form(table).read(answer):
        if len(chosen) > 2:
            raise Rejected("A depth comes from one column, or from a top and a bottom.")
        if not set(chosen) & set(possible_depth_columns(table)) and (
            labelled := _depths_of_labels(table.column(chosen[0]), draft.prose)
        ):
            rows = tuple((text, format_number(metres)) for text, metres in labelled.items())
            draft.add(Lookup(table=table.name, column=chosen[0], into=(names.DEPTH,), rows=rows), why)
            return None
        unit, mended = depth_unit(draft, table, chosen), _without_dates(draft, table, chosen)
        step = {"table": table.name, "into": names.DEPTH, "columns": mended, "unit": unit}
        draft.add(Midpoint.model_validate(step), why)
        return None
    if not re.search("[={]", answer or ""):
        # A list that was given before a column was added is about the others.
        first = [each for each in channels if not each.is_added]
        is_older = 1 < len(_parts(answer or UNKNOWN)) == len(first)
        meant = first if is_older else channels
        own = {each: parse_depths(_spelled(depth), 1)[0] for each, depth in found.items()}
        return own | dict(zip(meant, parse_depths(answer or UNKNOWN, len(meant)), strict=True))
    given = dict(zip(each_form.items, now, strict=True)) | each_form.read(answer)
    return {each: parse_depths(given[each.name].replace(",", ".") or UNKNOWN, 1)[0] for each in channels}


def _spelled(depth: Depth | None) -> str:
    return f"{format_number(round(depth.metres * 100, 4))} cm" if depth else UNKNOWN


def _without_dates(draft: SeriesDraft, table: Table, columns: Sequence[str]) -> Sequence[str]:
    """Restore depth ranges that a spreadsheet made dates (5-15 as 15-May). Returns the columns to use."""
    texts, ranges = table.column(columns[0]).values, {}
    for text in texts:
        parts = [MONTHS.get(part.lower(), part) for part in text.split("-")]
        if len(parts) == 2 and any(map(str.isalpha, text)) and all(str(part).isdigit() for part in parts):
            ranges[text] = "-".join(map(str, sorted(map(int, parts))))
    if not ranges or columns[1:]:
        return columns
    answer = draft.choices.pick(
        draft.choices.about("depth-dates", table, tuple(ranges)),
        f"Are the dates in {columns[0]!r} of {table.name} ranges that a spreadsheet changed?",
        "yes",
        " ".join(f"{text!r} was read as {depths}." for text, depths in ranges.items()),
        YES_OR_NO,
        slot=draft.series.depth,
    )
    if answer == "no":
        return columns
    rows = tuple((text, ranges.get(text, text)) for text in texts)
    draft.add(Lookup(table=table.name, column=columns[0], into=(RANGE,), rows=rows), "Some had become dates.")
    return [RANGE]


def parse_depths(answer: str, count: int) -> list[str]:
    """
    >>> parse_depths("10, 0-5, unknown, 30 cm", 4), parse_depths("0,25 m", 2)
    (['0.1', '0.025', '', '0.3'], ['0.25', '0.25'])
    """
    parts = _parts(answer)
    if len(parts) not in (1, count):
        raise Rejected(f"That is {len(parts)} depths for {count} columns. Give one for all, or one for each.")
    units = [unit for part in parts for unit in _lengths_in(part)]
    depths = []
    for part in parts:
        metres = midpoint([part], units[-1]) if units else None
        if part != UNKNOWN and (metres is None or metres > 100):
            raise Rejected(f"{part!r} is neither a column nor a depth with its unit, such as 10 cm.")
        depths.append("" if metres is None else format_number(metres))
    return depths * (count // len(parts))


def _parts(answer: str) -> list[str]:
    return [part.strip().lower() for part in re.split(r";|,(?!\d)|(?<!\b0),", answer)]


def paired_depths(draft: SeriesDraft, table: Table, channels: Sequence[Channel]) -> dict[Channel, Depth]:
    """The depths of numbered columns such as `SWC01`, from columns such as `D01` that never change."""
    ends: dict[int, list[str]] = {}
    for each in table.columns:
        named = re.fullmatch(r"(?:d|z|depth|top|bot(?:tom)?|upper|lower) ?(\d\d?)( c?m)?", words(each.name))
        if named and len(texts := sample(each.values)) == 1 and parse_number(texts[0]) is not None:
            ends.setdefault(int(named[1]), []).append(each.name)
    numbers = {each: sensor_number(each.name) for each in channels}
    if not set(numbers.values()) <= ends.keys():
        return {}
    unit = depth_unit(draft, table, [name for each in ends.values() for name in each])
    texts_of = {
        at: [sample(table.column(name).values)[0] for name in each] for at, each in sorted(ends.items())
    }
    doubt = "The depths were read from the columns with the same numbers"
    if any(
        re.search(r"(?i)\b(bottom|lower (bound|limit)\w*) of\b.{0,20}\blayer", each)
        for each in draft.prose.sentences
    ):
        tops = ["0", *(each[-1] for each in texts_of.values())]
        texts_of = {at: [top, *each][-2:] for (at, each), top in zip(texts_of.items(), tops, strict=False)}
        doubt += ", as the bottoms of layers"
    return {each: Depth(midpoint(texts_of[at or 0], unit) or 0, f"{doubt}.") for each, at in numbers.items()}


def _stated(channel: Channel, listed_depths: Mapping[Channel, Depth]) -> Depth | None:
    if depth := depth_of(channel.name) or depth_of(channel.unit_text):
        return depth
    if channel in listed_depths:
        return listed_depths[channel]
    defined = lengths(channel.definition)
    return Depth(defined[0]) if len(defined) == 1 else None


def _in_metadata(draft: SeriesDraft, table: Table) -> Depth | None:
    fact = stated_about(draft.given, table).get("depth")
    units = _lengths_in(f"{fact.text} {fact.key}") if fact else []
    metres = midpoint([fact.text], units[0]) if fact and units else None
    return Depth(metres, "" if fact.is_own else fact.reason) if fact and metres is not None else None


def _guessed(draft: SeriesDraft, table: Table, channels: Sequence[Channel]) -> dict[Channel, Depth | None]:
    if not channels:
        return {}
    if (depth := _in_metadata(draft, table)) and len({each.variable for each in channels}) == len(channels):
        return dict.fromkeys(channels, depth)
    text = "\n".join([*table.preamble, *draft.prose.sentences])
    said = "The depths were read from the study's description."
    by_name = {each: _after_name(each.name, text) for each in channels}
    by_number = sensor_depths(text)
    numbered = {
        each: by_number.get(sensor_number(each.name) or sensor_number(each.definition) or -1)
        for each in channels
    }
    by_word = {
        each: _after_name(word[0], text)
        if (word := pattern("depth_names").search(words(each.name)))
        else None
        for each in channels
    }
    for found in (by_name, numbered, by_word):
        if any(metres is not None for metres in found.values()):
            return {each: None if metres is None else Depth(metres, said) for each, metres in found.items()}
    if depth := depth_of(short_name(table)):
        return dict.fromkeys(channels, Depth(depth.metres, "The depth was read from the file's name."))
    # A greater number is a year, a serial number or a sensor's model.
    numbers = {each: [at for at in bare_numbers(each.name) if at <= 300][-1:] for each in channels}
    distinct = sorted({number for found in numbers.values() for number in found})
    if all(numbers.values()) and distinct[-1] <= 5 and any(number % 1 for number in distinct):
        doubt = "The numbers in the headers were read as depths in m."
        return {each: Depth(found[0], doubt) for each, found in numbers.items()}
    # Sensors are counted 1, 2, 3; depths leave gaps.
    if all(numbers.values()) and 1.5 * len(distinct) + 2 < distinct[-1]:
        unit = "in" if re.search(r"\binch", text) and " cm" not in text else "cm"
        doubt = f"The numbers in the headers were read as depths in {unit}."
        return {each: Depth(midpoint([str(found[0])], unit) or 0, doubt) for each, found in numbers.items()}
    entries = ("depth", "sensor_models", *draft.variables.entries)
    about = [each for each in draft.prose.sentences if draft.variables.cues.says(each, *entries)]
    mentioned = depths_in(" ".join(about)) or depths_in(" ".join(draft.prose.about("observed")))
    guessed: dict[Channel, Depth | None] = {}
    for channel in channels:
        alike = [each for each in channels if each.variable == channel.variable]
        at = alike.index(channel) if len(alike) == len(mentioned) else 0
        guessed[channel] = Depth(mentioned[at], said) if len(mentioned) in (1, len(alike)) else None
    return guessed


def _after_name(name: str, text: str) -> float | None:
    flags = re.IGNORECASE if len(name) > 2 else 0  # The A horizon is not the word "a".
    match = re.search(rf"(?<!\w){re.escape(name)}(?!\w)((?:[^.;\n]|\.\d){{1,60}})", text, flags)
    found = lengths(match[1]) if match else []
    is_list = match and re.search(r"\d\)? ?(,|and) ?\(?\d", match[1][:20])
    return found[0] if found and not is_list else None
