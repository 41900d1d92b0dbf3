"""The time zone of a table's clock: stated, given, or assumed and asked about."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from harmonizer.errors import Rejected
from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of, words
from harmonizer.prepass.series import names
from harmonizer.prepass.series.coordinate_columns import site_column
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.stated import stated_about
from harmonizer.prepass.series.variables import Channel
from harmonizer.recipe.forms import FreeText, OneOf, options_of
from harmonizer.recipe.reshape.coding import combinations
from harmonizer.tables import Column, Table
from harmonizer.values import zones
from harmonizer.values.gazetteer import places_in
from harmonizer.values.zones import is_zone, zone_in

USUAL_ZONE = "America/Denver"
"""The convention of the East River packages. It is only ever an open assumption."""


FORM = FreeText(label="A zone or an offset", example="America/Denver or UTC-7")


BY_SITE = "sites"


@dataclass(frozen=True)
class Zoning:
    """What may give the readings of one table different zones."""

    key: str
    """The working column that names the channels."""
    own: Mapping[Channel, str]
    channels: Sequence[Channel]
    sites: Mapping[Channel, str] | None


def settle_zones(
    draft: SeriesDraft, table: Table, columns: Sequence[Column], zoning: Zoning
) -> tuple[str, str | None, tuple[tuple[str, str], ...]]:
    """The table's zone and, if its readings differ in that, the column that tells and each text's zone."""
    own = {each.name: parse_zone(text) for each, text in zoning.own.items()}
    is_all = all(each.name in own for each in zoning.channels if len(each.numbers))
    zone = min(own.values()) if own and is_all else _table_zone(draft, table, columns)
    by_site = _zones_of_sites(draft) if zone == BY_SITE else {}
    zone = next(iter(by_site.values()), zone)
    if not own:
        return zone, names.SITE if by_site else None, tuple(by_site.items())
    if by_site and not zoning.sites:
        raise Rejected(
            f"The sites of {table.name} give the time zone. Change it for all its columns, or none."
        )
    found = {
        each.name: by_site.get((zoning.sites or {}).get(each, ""), zone) for each in zoning.channels
    } | own
    return (zone, None, ()) if set(found.values()) == {zone} else (zone, zoning.key, tuple(found.items()))


def _table_zone(draft: SeriesDraft, table: Table, columns: Sequence[Column]) -> str:
    fact = stated_about(draft.given, table).get("zone")
    described = [text for column in columns for text in (column.name, column.unit, column.definition)]
    about_time = [line for line in table.preamble if re.search(r"(?i)time|zone|offset", line)]
    stated = next(filter(None, map(zone_in, [*described, *about_time])), None)
    stated = stated or (_zone_of(fact.text) if fact and fact.is_own else None)
    stated = stated or draft.prose.stated_offset(table.file)
    general = draft.choices.answers.get("zone")
    if stated:
        general = parse_zone(general) if general and general != BY_SITE else None
        # The job's zone is meant for local times, so it does not override a column in UTC.
        doubt, rival = _doubt_about(draft, " ".join([*described, *about_time]), stated)
        guess = stated if stated == "UTC" else general or rival or stated
        answer = draft.choices.ask(
            draft.choices.about("file-zone", table, stated),
            f"In which time zone are the timestamps of {table.name}?",
            guess,
            f"The file says {zones.zone_in_words(stated)}"
            + (f", but the job was given {general}." if general not in (None, stated) else f".{doubt}"),
            FORM,
            certain=general == stated or not (general or doubt),
            likely=filter(None, (stated, general, rival)),
            slot=draft.series.time,
        )
        return parse_zone(answer)
    return _job_zone(draft)


def _doubt_about(draft: SeriesDraft, text: str, stated: str) -> tuple[str, str | None]:
    """Why letters such as CST may not be North America's, and the zone that the study gives them."""
    letters = next((each for each in words(text).upper().split() if each in zones.HOURS_BEHIND), None)
    if letters is None or zone_in(letters) != stated:
        return "", None
    for sentence in (each for each in draft.prose.sentences if letters in each):
        if (other := zone_in(sentence)) and other != stated and not other.startswith("America/"):
            return f" But the study says: {sentence}", other
    countries = [each.name for each in places_in(f"{draft.prose.study}\n{draft.prose.readme}")[0]]
    is_abroad = countries and set(countries).isdisjoint(("USA", "Canada", "Mexico"))
    return f" But {letters} may mean another zone in {countries[0]}." if is_abroad else "", None


@remembered
def _job_zone(draft: SeriesDraft) -> str:
    """The one zone of all the tables that state none."""
    clues = {zone: sentence for sentence in reversed(draft.prose.sentences) if (zone := zone_in(sentence))}
    in_tables = _listed_zones(draft)
    guess = next(filter(None, [*in_tables, *map(zone_in, draft.prose.sentences)]), USUAL_ZONE)
    clues |= in_tables
    if len(set(_zones_of_sites(draft).values())) > 1:
        guess, clues[BY_SITE] = BY_SITE, "A table gives each site its own zone."
    usual = {USUAL_ZONE: "Mountain time, with daylight saving.", "Etc/GMT+7": "UTC-7 all year.", "UTC": ""}
    answer = draft.choices.ask(
        "zone",
        "In which time zone are the timestamps?",
        guess,
        clues.get(guess, f"Nothing states it. They were read in {USUAL_ZONE} for now."),
        *[OneOf(options=options_of({BY_SITE: "That of each site"}))] * (BY_SITE in clues),
        FORM,
        likely=clues | {zone: why for zone, why in usual.items() if zone not in clues},
        slot=draft.series.time,
        source="context",
    )
    return BY_SITE if answer == BY_SITE and BY_SITE in clues else parse_zone(answer)


@remembered
def _zones_of_sites(draft: SeriesDraft) -> dict[str, str]:
    return {
        site: zone
        for table in draft.tables
        if (sites := site_column(table))
        for name in headers_of(table.by_name, "offset_columns")[:1]
        for site, text in combinations([table.column(sites), table.column(name)])[0]
        if (zone := _zone_of(text))
    }


def _zone_of(text: str) -> str | None:
    """
    >>> [_zone_of(each) for each in ("-7", "1", "CET", "(UTC+05:30) Chennai", "local")]
    ['Etc/GMT+7', 'Etc/GMT-1', 'Etc/GMT-1', 'Asia/Kolkata', None]
    """
    fixed = zones.parse_zone(text)
    return zone_in(text) or (zone_in(str(fixed)) if fixed else None)


def _listed_zones(draft: SeriesDraft) -> dict[str, str]:
    """The zones that any table lists as offsets from UTC, each with a reason. Clocks probably use them."""
    facts = (stated_about(draft.given, table).get("zone") for table in draft.tables[:50])
    return {zone: each.reason for each in facts if each and (zone := _zone_of(each.text))} | {
        zone: f"{table.name} gives {name} as {text}."
        for table in draft.tables
        for name in headers_of(table.by_name, "offset_columns")
        for text in table.column(name).values[:20]
        if (zone := _zone_of(text))
    }


def parse_zone(answer: str | None) -> str:
    """
    >>> parse_zone("UTC-7"), parse_zone("Asia/Kolkata")
    ('Etc/GMT+7', 'Asia/Kolkata')
    """
    if zone := answer and (answer if is_zone(answer) else _zone_of(answer)):
        return zone
    raise Rejected(
        f"{answer or ''!r} is not a time zone. Give an IANA name, such as America/Denver, or UTC-7."
    )
