"""The time zone of a table's clock: stated, given, or assumed and asked about."""

import re
from collections.abc import Sequence

from harmonizer.errors import Rejected
from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.recipe.forms import FreeText
from harmonizer.tables import Column, Table
from harmonizer.values.zones import is_zone, zone_in

USUAL_ZONE = "America/Denver"
"""The convention of the East River packages. It is only ever an open assumption."""


FORM = FreeText(label="A zone or an offset", example="America/Denver or UTC-7")


def settle_zone(draft: SeriesDraft, table: Table, columns: Sequence[Column]) -> str:
    described = [text for column in columns for text in (column.name, column.unit, column.definition)]
    about_time = [line for line in table.preamble if re.search(r"(?i)time|zone|offset", line)]
    stated = next(filter(None, map(zone_in, [*described, *about_time])), None)
    stated = stated or draft.prose.stated_offset(table.file)
    general = draft.choices.answers.get("zone")
    if stated:
        general = general and parse_zone(general)
        # The job's zone is meant for local times, so it does not override a column in UTC.
        guess = stated if stated == "UTC" else general or stated
        answer = draft.choices.ask(
            draft.choices.about("file-zone", table, stated),
            f"In which time zone are the timestamps of {table.name}?",
            guess,
            f"The file says {stated}"
            + (f", but the job was given {general}." if general not in (None, stated) else "."),
            FORM,
            certain=general in (None, stated),
            likely=filter(None, (stated, general)),
            slot=draft.series.time,
        )
        return parse_zone(answer)
    return _job_zone(draft)


@remembered
def _job_zone(draft: SeriesDraft) -> str:
    """The one zone of all the tables that state none."""
    clues = {zone: sentence for sentence in reversed(draft.prose.sentences) if (zone := zone_in(sentence))}
    in_tables = _listed_zones(draft)
    guess = next(filter(None, [*in_tables, *map(zone_in, draft.prose.sentences)]), USUAL_ZONE)
    clues |= in_tables
    usual = {USUAL_ZONE: "Mountain time, with daylight saving.", "Etc/GMT+7": "UTC-7 all year.", "UTC": ""}
    answer = draft.choices.ask(
        "zone",
        "In which time zone are the timestamps?",
        guess,
        clues.get(guess, f"Nothing states it. They were read in {USUAL_ZONE} for now."),
        FORM,
        likely=clues | {zone: why for zone, why in usual.items() if zone not in clues},
        slot=draft.series.time,
        source="context",
    )
    return parse_zone(answer)


def _listed_zones(draft: SeriesDraft) -> dict[str, str]:
    """The zones that any table lists as offsets from UTC, each with a reason. Clocks probably use them."""
    return {
        zone: f"{table.name} gives {name} as {text}."
        for table in draft.tables
        for name in headers_of(table.by_name, "offset_columns")
        for text in table.column(name).values[:20]
        if (zone := zone_in(f"UTC{text}" if text.startswith(("-", "+")) else text))
    }


def parse_zone(answer: str | None) -> str:
    """
    >>> parse_zone("UTC-7"), parse_zone("Asia/Kolkata")
    ('Etc/GMT+7', 'Asia/Kolkata')
    """
    if zone := answer and (answer if is_zone(answer) else zone_in(answer)):
        return zone
    raise Rejected(
        f"{answer or ''!r} is not a time zone. Give an IANA name, such as America/Denver, or UTC-7."
    )
