"""Where each site is. The sources are tried in a fixed order, and the first that has a site wins."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from harmonizer.errors import Rejected
from harmonizer.recipe.reshape.coding import coded, groups, keys_of
from harmonizer.recipe.series import Work
from harmonizer.recipe.steps import Choose, Combine, Unpivot
from harmonizer.tables import Table, read_tables
from harmonizer.targets.soil_moisture import names
from harmonizer.targets.soil_moisture.choices import Choices
from harmonizer.targets.soil_moisture.draft.sites import AS_WRITTEN
from harmonizer.targets.soil_moisture.places import (
    Point,
    coordinate_columns,
    is_registry,
    points_of,
    site_column,
)
from harmonizer.targets.soil_moisture.prose import Prose, points_in, sentences, utm_zone_in
from harmonizer.targets.soil_moisture.vocabulary import folded, mentioned
from harmonizer.values.coordinates import from_utm, parse_point
from harmonizer.values.unreadable import Unreadable
from harmonizer.wording import counted

REGISTRY, UNRESOLVED = "varadharajan_lookup", "unresolvable"
EARTH_RADIUS_M = 6_371_000
SAME_PLACE_M = 5
MOST_QUESTIONS = 10
"""Further sites without coordinates move up as these are answered."""


@dataclass(frozen=True)
class Location:
    site: str
    point: Point = field(default_factory=Point)
    source: str = UNRESOLVED
    file: str | None = None
    doubt: str = ""

    @property
    def flag(self) -> str:
        return {REGISTRY: "g1", UNRESOLVED: "g2"}.get(self.source, "")


def metres_between(a: tuple[float, float], b: tuple[float, float]) -> float:
    """
    >>> round(metres_between((38.92, -106.95), (38.921, -106.95)))
    111
    """
    north_a, east_a, north_b, east_b = map(math.radians, (*a, *b))
    across = math.cos(north_a) * math.cos(north_b) * math.sin((east_b - east_a) / 2) ** 2
    return 2 * EARTH_RADIUS_M * math.asin(min(1, math.sqrt(math.sin((north_b - north_a) / 2) ** 2 + across)))


def check_answer(step: Choose) -> None:
    kind = step.subject.partition(":")[0]
    try:
        if step.value and kind == "coordinates":
            _answered_point(step.value)
        if step.value and kind == "utm-zone":
            from_utm(500_000, 1_000_000, step.value)
    except Unreadable as reason:
        raise Rejected(f"{reason.message} {reason.fix}") from reason


def _answered_point(text: str) -> Point:
    north, east = (angle.degrees for angle in parse_point(text))
    if abs(north) > 90 or abs(east) > 180:
        raise Rejected(f"{text!r} is not on Earth. Give the latitude first, in decimal degrees.")
    return Point(north, east)


class Locator:
    def __init__(self, work: Work, sites: Sequence[str], choices: Choices, registry: Path | None) -> None:
        self.work, self.sites, self.choices, self.registry = work, sites, choices, registry
        self.prose = Prose(work.given)

    def locate(self) -> list[Location]:
        found: dict[str, Location] = {}
        rungs = (self._in_side_tables, self._in_payload, self._in_study, self._in_readme, self._in_registry)
        for rung in rungs:
            if len(found) < len(self.sites):
                offered: dict[str, list[Location]] = {}
                for location in rung():
                    if location.site not in found and (placed := self._in_degrees(location)):
                        offered.setdefault(location.site, []).append(placed)
                found |= {site: _one(each) for site, each in offered.items()}
        located = [found.get(site) or Location(site) for site in self.sites]
        unsure = [each for each in located if each.doubt or each.source == UNRESOLVED]
        waiting = [each for each in unsure if f"coordinates:{each.site}" not in self.choices.answers]
        return [self._settled(each, len(waiting), each in waiting[:MOST_QUESTIONS]) for each in located]

    def _settled(self, location: Location, waiting: int, is_asked: bool) -> Location:
        point, subject = location.point, f"coordinates:{location.site}"
        guess = None if point.latitude is None else f"{point.latitude}, {point.longitude}"
        why = (
            f"From {location.file or location.source.replace('_', ' ')}."
            if guess
            else "No coordinates were found."
        )
        more = (
            f" {counted(waiting, 'site needs', 'sites need')} an answer." if waiting > MOST_QUESTIONS else ""
        )
        answer = self.choices.answers.get(subject, guess)
        if is_asked or guess or subject in self.choices.answers:
            self.choices.ask(
                subject,
                f"Where is {location.site}? Give latitude and longitude, such as 38.92, -106.95.",
                guess,
                (location.doubt or why) + more * is_asked,
                certain=not is_asked,
                blocking=False,
            )
        if answer == guess:
            return location
        return (
            Location(location.site, _answered_point(answer), "readme") if answer else Location(location.site)
        )

    def _in_degrees(self, location: Location) -> Location | None:
        point = location.point
        if point.latitude is None:
            zone = point.zone or self._utm_zone
            try:
                point = point.in_zone(zone or "")
            except Unreadable:
                return None
        return Location(location.site, point, location.source, location.file, location.doubt)

    @cached_property
    def _utm_zone(self) -> str | None:
        stated = {zone: each for each in self.prose.sentences if (zone := utm_zone_in(each))}
        places = self.prose.package.places if self.prose.package else ()
        corners = [corner for place in places for corner in place.corners]
        around = {
            f"{int((east + 180) // 6) % 60 + 1}{'N' if north >= 0 else ' south'}" for north, east in corners
        }
        options = stated or dict.fromkeys(sorted(around), "The package's area lies in it.")
        guess = next(iter(options)) if len(options) == 1 else None
        return self.choices.ask(
            "utm-zone",
            "In which UTM zone are the eastings and northings? Give it as 13N or 19 south.",
            guess,
            options.get(guess or "", "Without it, the sites have no coordinates."),
            certain=bool(guess and stated) and not str(guess).endswith("S"),
            options=options,
            blocking=bool(guess),
            source="context",
        )

    @cached_property
    def _payload(self) -> dict[str, Table]:
        chains = self.work.shaped.chains
        stacked = {step.table for step in self.work.steps if step.op in ("table", "stack")}
        return {
            name: table
            for name, table in self.work.shaped.sources.items()
            if name in stacked and name in chains
        }

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        """The sites as written, by each spelling that they had on the way."""
        column = self.work.output.column(names.SITE_ID)
        spellings = {site: site for site in self.sites}
        for source in column.sources[:1]:
            _, rows = groups(keys_of([(column.codes, len(column.values)), *coded([source])]))
            spellings |= {
                source.text(row): str(column.value(row)) for row in rows.tolist() if column.value(row)
            }
        spellings = {text: site for text, site in spellings.items() if site in set(self.sites)}
        return {folded(text): site for text, site in spellings.items()} | spellings

    def _site(self, text: str) -> str | None:
        return self._by_spelling.get(text) or self._by_spelling.get(folded(text) or text)

    def _in_side_tables(self) -> Iterator[Location]:
        for table in self.work.given.inputs.tables:
            role = self.choices.answers.get(f"role:{table.name}", "locations")
            if table not in self._payload.values() and not is_registry(table) and role != "documentation":
                yield from self._in_table(table, "location_metadata_file")

    def _in_table(self, table: Table, source: str) -> Iterator[Location]:
        place = coordinate_columns(table)
        if not place:
            return
        keys: list[tuple[str, ...]] = [
            (name,) for name in table.by_name if name not in place and self._may_name_sites(table, name)
        ]
        keys += [each for each in self._site_sources if len(each) > 1 and set(each) <= table.by_name.keys()]
        by_key = [
            [(self._site("_".join(filter(None, texts))), point) for texts, point in points_of(table, key)]
            for key in keys
        ]
        best = max(by_key, key=lambda found: len({site for site, _ in found if site}), default=[])
        yield from (Location(site, point, source, table.name) for site, point in best if site)
        if not any(site for site, _ in best) and source != REGISTRY:
            yield from self._under_longer_names(table, source)
        points = [point for _, point in points_of(table, ())]
        if not any(site for site, _ in best) and len(points) == 1 and source != REGISTRY:
            doubt = f"{table.name} has one point, under another name."
            yield from (Location(site, points[0], source, table.name, doubt) for site in self.sites)

    def _under_longer_names(self, table: Table, source: str) -> Iterator[Location]:
        """One table may write `ER-PLM1` for another's `PLM1`."""
        key = site_column(table)
        listed = {name: point for (name,), point in points_of(table, [key])} if key else {}
        for site in self.sites if len(listed) * len(self.sites) < 100_000 else ():
            alike = [name for name in listed if mentioned([site], name) or mentioned([name], site)]
            if len(alike) == 1:
                yield Location(site, listed[alike[0]], source, table.name, f"It was taken to be {alike[0]}.")

    def _may_name_sites(self, table: Table, name: str) -> bool:
        texts = [text for text in table.column(name).values[:20_000] if self._site(text)]
        return bool(texts) and (name == site_column(table) or not all(map(str.isdigit, texts)))

    @cached_property
    def _site_sources(self) -> list[tuple[str, ...]]:
        steps = [step for step in self.work.steps if isinstance(step, Combine)]
        return [step.columns for step in steps if step.into in (names.SITE, AS_WRITTEN)]

    def _in_payload(self) -> Iterator[Location]:
        for name, source in self._payload.items():
            chain = self.work.shaped.chains[name]
            wide = next((each.before for each in chain if isinstance(each.step, Unpivot)), source)
            key = next(iter(self.work.output.column(names.SITE_ID).sources), None)
            if key is None or key.name not in wide.by_name:
                continue
            for (text,), point in points_of(wide, [key.name]):
                if site := self._site(text):
                    yield Location(site, point, "data_payload", source.name)
            written, stated = wide.column(key.name).values, _in_preamble(source.preamble)
            if stated and len(written) == 1 and (site := self._site(written[0])):
                yield Location(site, stated, "data_payload", source.name)

    def _in_study(self) -> Iterator[Location]:
        yield from self._in_prose(self.prose.study, "package_metadata" if self.prose.package else "readme")
        places = [each for each in (self.prose.package.places if self.prose.package else ()) if each.point]
        for place in places:
            site = mentioned(self.sites, place.description)
            doubt = (
                "" if site or len(self.sites) == 1 else "The package gives this one point for all its sites."
            )
            for each in [site] if site else self.sites if len(places) == 1 else ():
                yield Location(each, Point(*place.corners[0]), "package_metadata", doubt=doubt)

    def _in_readme(self) -> Iterator[Location]:
        return self._in_prose(self.prose.readme, "readme")

    def _in_prose(self, text: str, source: str) -> Iterator[Location]:
        points = list(points_in(text))
        for before, north, east in points:
            named = mentioned(self.sites, before[-40:]) or mentioned(self.sites, sentences(f"{before}x")[-1])
            if named:
                yield Location(named, Point(north, east), source)
            # The one point of a text is the best there is for sites that it does not name.
            for site in self.sites if len(points) == 1 and not named else ():
                doubt = "The text gives this one point, without the site's name."
                yield Location(site, Point(north, east), source, doubt=doubt)

    def _in_registry(self) -> Iterator[Location]:
        tables = list(filter(is_registry, self.work.given.inputs.tables))
        for table in [*tables, *(read_tables(self.registry) if self.registry else ())]:
            yield from self._in_table(table, REGISTRY)


def _one(locations: Sequence[Location]) -> Location:
    first = locations[0]
    pairs = [(each.point.latitude or 0, each.point.longitude or 0) for each in locations]
    spread = max(metres_between(pairs[0], pair) for pair in pairs)
    doubt = (
        f"It has several points, up to {spread:,.0f} m from this first one." if spread > SAME_PLACE_M else ""
    )
    return Location(first.site, first.point, first.source, first.file, doubt or first.doubt)


def _in_preamble(lines: Sequence[str]) -> Point | None:
    text = " ".join(lines)
    found = [
        re.search(rf"(?i)\b{label}\b[^\d\n-]{{0,12}}(-?\d+\.\d+)", text)
        for label in ("lat(?:itude)?", "long?(?:itude)?")
    ]
    north, east = (float(match[1]) if match else math.inf for match in found)
    return Point(north, east) if abs(north) <= 90 and abs(east) <= 180 else None
