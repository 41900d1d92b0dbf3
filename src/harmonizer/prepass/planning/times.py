"""The reading of times of day: their zone, for a slot that is in UTC."""

import re

from harmonizer.prepass.headers.cues import says
from harmonizer.prepass.planning.draft import MappingDraft, sample, word_list
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import Map
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface
from harmonizer.tables import Column, Table
from harmonizer.values.zones import AMBIGUOUS, LOCAL, parse_zone, zone_named_in

_ZONE_HEADER = re.compile(r"zona horaria|[hf]uso( hor[aá]rio)?|fuseau|zeitzone|(utc|gmt) (offset|diff)")
_SAYS_LOCAL = {"local", "locale", "lokal", "ortszeit", "lokalzeit", "lst", "lt"}
_ABOUT_TIMES = re.compile(r"(?i)\b(time|hora|heure|uhrzeit|zeit|clock)|utc|gmt")
_LOCAL_TIME = re.compile(r"(?i)local times?|times? (are|is) local|hora local|heure locale|(orts|lokal)zeit")
_OWN_ZONE = re.compile(r"(?i):\d\d(\.\d+)? ?([ap]m )?(z|utc|gmt|[-+]\d|[a-z]{2,3}[tz]\b)")


def plan_times(draft: MappingDraft) -> None:
    if not draft.rule.utc:
        return
    column = draft.columns[0]
    stated = _zone_of_header(column)
    if stated in AMBIGUOUS:
        draft.settings["time_zone"] = stated
    elif stated and stated != LOCAL:
        # A sheet with a column of zones may give the time in UTC too, so the header comes first.
        draft.prove("time_zone", stated, f"its header says {stated}")
    elif zones := _zone_columns(draft):
        draft.settings["zone_column"] = zones[0].name
        if len(zones) > 1 or draft.is_slots_own(column):
            draft.assume(f"The times of {column.name!r} are taken to be in the zone of {zones[0].name!r}.")
    elif not all(map(_OWN_ZONE.search, sample(column))):
        sentences = filter(_ABOUT_TIMES.search, re.split(r"[.;] |\n", draft.prose))
        named = set(filter(None, map(_readable_zone, sentences)))
        if len(named) == 1 and named != {"UTC"}:
            zone = named.pop()
            draft.assume(_assumption(column.name, zone), time_zone=zone)
        elif stated or (_LOCAL_TIME.search(draft.prose) and not (named or draft.is_slots_own(column))):
            draft.settings["time_zone"] = LOCAL
        elif named != {"UTC"} and not draft.is_slots_own(column):
            draft.assume(_assumption(column.name, None))


def in_zone(step: Map, zone: str | None, table: Table, interface: Interface, target: Target) -> Map:
    """The mapping with the job's zone, for the times whose zone the sheet leaves open."""
    slot, column = interface.slots.get(step.slot), table.by_name.get(step.columns[0])
    if not zone or slot is None or column is None or not target.rule(interface, slot).utc:
        return step
    stated = _zone_of_header(column)
    if stated not in (None, LOCAL, *AMBIGUOUS):
        return step
    assumption = step.assumption.replace(_assumption(column.name, step.reading.time_zone), "").strip()
    reading = Reading.model_validate(step.reading.model_dump() | {"time_zone": zone})
    return step.model_copy(update={"reading": reading, "assumption": assumption})


def _assumption(header: str, zone: str | None) -> str:
    if zone:
        return f"The times of {header!r} are taken to be in {zone}, which the context names."
    return f"The times of {header!r} are taken to be in UTC. If they are local, set the mapping's zone."


def _zone_of_header(column: Column) -> str | None:
    said = (column.name, column.unit, column.definition)
    zone = next(filter(None, map(_readable_zone, said)), None)
    # "Local time, not GMT" names a zone that is not the column's.
    return LOCAL if zone in (None, "UTC") and _SAYS_LOCAL & set(word_list(" ".join(said))) else zone


def _readable_zone(text: str) -> str | None:
    zone = zone_named_in(text)
    return zone if not zone or zone in AMBIGUOUS or parse_zone(zone) else LOCAL


def _zone_columns(draft: MappingDraft) -> list[Column]:
    """The columns that name time zones, by their header or by all their cells. The nearest comes first."""

    def is_zone(text: str) -> bool:
        return bool(re.match(r"(?i)\(?(utc|gmt) ?[-+−–]|\w+/", text) and parse_zone(text))

    def names_zones(column: Column) -> bool:
        texts, words = sample(column, 20), word_list(column.name)
        is_named = says(column.name, "time_zone_columns") or _ZONE_HEADER.search(" ".join(words))
        if is_named and len(words) > 2:  # As in `time zone was checked`.
            return any(parse_zone(text) or text in AMBIGUOUS for text in texts)
        is_abbreviated = words == ("zone",) and all(text.isupper() and zone_named_in(text) for text in texts)
        return bool(texts) and bool(is_named or is_abbreviated or all(map(is_zone, texts)))

    columns, own = draft.table.columns, draft.table.columns.index(draft.columns[0])
    nearest = sorted(range(len(columns)), key=lambda at: abs(at - own - 0.25))
    return [columns[at] for at in nearest if columns[at] not in draft.columns and names_zones(columns[at])]
