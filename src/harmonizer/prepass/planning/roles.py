"""The part that each column plays in a value, from its header and its cells."""

import re
from collections.abc import Callable, Sequence

from harmonizer.prepass.headers.cues import role_of, says
from harmonizer.prepass.planning.draft import MappingDraft, name_words, sample, word_list
from harmonizer.recipe.convert.roles import VALUE, roles_beside
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot
from harmonizer.tables import Column, Table
from harmonizer.values import looks_like_date, looks_like_time, parse_number, parse_unit
from harmonizer.values.coordinates import is_point
from harmonizer.values.gazetteer import country_of_region
from harmonizer.values.place_names import named_country
from harmonizer.wording import quoted

_ENDS = ("top", "bottom", "middle")
_CALENDAR = ("day_of_year", "year", "month", "day")
_CLOCK = ("hour", "minute", "second")
_GRID = ("zone", "easting", "northing")
_AXES = ("latitude", "longitude")
_PLACES = ("country", "region")
_TERMS = ("genus", "species")


def infer_roles(draft: MappingDraft) -> tuple[str, ...]:
    finder = _FINDERS.get(draft.rule.kind)
    return tuple(finder(draft)) if finder else (VALUE,) * len(draft.columns)


def partners_of(
    table: Table, name: str, free: Sequence[str], slot: Slot, interface: Interface, target: Target
) -> tuple[tuple[str, ...], str]:
    """The columns that make one value with a lone part, itself among them, and what that assumes.

    There are none if a part could come from several of the `free` columns.
    """
    own, rule = table.column(name), target.rule(interface, slot)
    columns = [each for each in table.columns if each is own or (each.name in free and sample(each))]
    roles = dict(
        zip(columns, infer_roles(MappingDraft(table, columns, slot, interface, rule, "")), strict=True)
    )

    def is_akin(other: Column) -> bool:
        """Whether the headers differ in no more than two words, as `start_lat` and `start_lon` do."""
        return len(set(name_words(own)) ^ set(name_words(other))) <= 2

    chosen = [own]
    for role in roles_beside(rule.kind, roles[own]) - {roles[own], "time"}:
        holders = [each for each in columns if roles[each] == role]
        holders = list(filter(is_akin, holders)) or holders
        if len(holders) > 1:
            return (), ""
        chosen += holders
    others = quoted(each.name for each in columns if each in chosen and not is_akin(each))
    names = tuple(each.name for each in columns if each in chosen)
    return names if len(names) > 1 else (), others and f"{name!r} is taken to go with {others}."


def _named(column: Column, roles: Sequence[str], default: str = VALUE) -> str:
    return role_of(column.name, roles) or default


def _mostly(column: Column, test: Callable[[str], object]) -> bool:
    texts = sample(column, 40)
    return sum(bool(test(text)) for text in texts) > len(texts) / 2


def _median(column: Column) -> float:
    numbers = sorted(abs(number) for text in sample(column) if (number := parse_number(text)) is not None)
    return numbers[len(numbers) // 2] if numbers else 0


def _amounts(draft: MappingDraft) -> list[str]:
    def is_unit(column: Column) -> bool:
        return bool({"unit", "units", "uom"} & set(word_list(column.name))) or _mostly(column, parse_unit)

    several = len(draft.columns) > 1
    roles = ["unit" if several and is_unit(column) else VALUE for column in draft.columns]
    if draft.rule.kind == "interval" or (draft.rule.kind == "quantity" and roles.count(VALUE) == 2):
        roles = [
            _named(column, _ENDS) if role == VALUE else role
            for column, role in zip(draft.columns, roles, strict=True)
        ]
    # `depth` beside `depth_bottom`, or `depth1` beside `depth2`.
    for known, other in (("top", "bottom"), ("bottom", "top")):
        if known in roles and other not in roles and VALUE in roles:
            roles[roles.index(VALUE)] = other
    numbered = ["".join(name_words(column))[-1:] for column in draft.columns]
    if draft.rule.kind == "interval" and roles == [VALUE, VALUE] and sorted(numbered) == ["1", "2"]:
        return ["top" if number == "1" else "bottom" for number in numbered]
    return roles


def _dates(draft: MappingDraft) -> list[str]:
    def role(column: Column) -> str:
        if _mostly(column, looks_like_date):
            return VALUE
        if len(draft.columns) == 1:
            part = _named(column, _CALENDAR)
            is_bare = re.compile(r"\d\d" if part == "year" else r"\d{1,3}(\.0)?|[^\W\d]+\.?").fullmatch
            return part if _mostly(column, is_bare) else VALUE
        if _mostly(column, looks_like_time) or "time" in word_list(column.name):
            return "time"
        is_year = _mostly(column, lambda text: re.fullmatch(r"(19|20)\d\d", text))
        return _named(column, _CALENDAR, "year" if is_year else VALUE)

    return [role(column) for column in draft.columns]


def _times(draft: MappingDraft) -> list[str]:
    return [_named(column, _CLOCK) for column in draft.columns] if len(draft.columns) > 1 else [VALUE]


def _coordinates(draft: MappingDraft) -> list[str]:
    def role(column: Column) -> str:
        header, axis = " ".join(word_list(column.name)), _named(column, _AXES)
        if all(says(column.name, each) for each in _AXES) and _mostly(column, is_point):
            return VALUE
        if (grid := _named(column, _GRID)) != VALUE:
            return grid
        if axis != VALUE and _median(column) > 10_000 and not re.search("lat|lon", header):
            return "easting" if axis == "longitude" else "northing"
        for each, letters in (("latitude", "NS"), ("longitude", "EW")):
            if _mostly(column, re.compile(rf"(?i)[{letters}](orth|outh|ast|est)?").fullmatch):
                return f"{each}_hemisphere"
            marked = rf"[{letters}][\d\s][^A-Z]*|[^A-Z]*[{letters}]"
            if axis == VALUE and _mostly(column, re.compile(marked).fullmatch):
                return each
        part = _named(column, ("minutes", "seconds"))
        return f"{axis}_{part}" if len(draft.columns) > 2 and VALUE not in (axis, part) else axis

    roles = [role(column) for column in draft.columns]
    return [VALUE] if len(roles) == 1 and _mostly(draft.columns[0], is_point) else roles


def _places(draft: MappingDraft) -> list[str]:
    def role(column: Column) -> str:
        if _mostly(column, lambda text: ":" in text.removeprefix("GAZ:")):
            return VALUE
        if (named := _named(column, _PLACES)) != VALUE:
            return named
        if len(draft.columns) == 1:
            return VALUE
        if _mostly(column, named_country):
            return "country"
        return "region" if _mostly(column, country_of_region) else "place"

    roles = [role(column) for column in draft.columns]
    # Of a state and a region within it, or an ocean and a country, the second is just another place.
    return [
        "place" if role != VALUE and role in roles[:position] else role for position, role in enumerate(roles)
    ]


def _terms(draft: MappingDraft) -> list[str]:
    if len(draft.columns) != 2:
        return [VALUE] * len(draft.columns)
    is_id = [_mostly(column, re.compile(r"([A-Za-z]+[:_])?\d+(\.0)?").fullmatch) for column in draft.columns]
    if sum(is_id) == 1:
        return ["id" if each else "label" for each in is_id]
    return [_named(column, _TERMS) for column in draft.columns]


_FINDERS: dict[str, Callable[[MappingDraft], list[str]]] = {
    **dict.fromkeys(("number", "quantity", "interval", "duration"), _amounts),
    "date": _dates,
    "datetime": _dates,
    "time": _times,
    "coordinates": _coordinates,
    "place": _places,
    "term": _terms,
}
