"""Where each site is. The sources are tried in a fixed order, and the first that has a site wins."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pydantic_settings import BaseSettings, SettingsConfigDict

from harmonizer.coded import groups
from harmonizer.errors import Rejected
from harmonizer.prepass.series import names
from harmonizer.prepass.series.choices import Choices
from harmonizer.prepass.series.coordinate_columns import (
    Point,
    coordinate_columns,
    is_registry,
    points_of,
    position_columns,
    site_column,
)
from harmonizer.prepass.series.prose import points_in, prose_of, sentences, utm_zone_in
from harmonizer.prepass.series.site_names import folded, mentioned
from harmonizer.prepass.series.stated import stated_about
from harmonizer.recipe.forms import FreeText
from harmonizer.recipe.output import OutputColumn
from harmonizer.recipe.prepass import RunResult
from harmonizer.recipe.reshape.coding import coded, keys_of
from harmonizer.recipe.steps import BorrowHeader, Choose, Combine, Join, Unpivot
from harmonizer.tables import Column, Table, read_tables
from harmonizer.values.coordinates import from_utm, metres_between
from harmonizer.values.unreadable import Unreadable
from harmonizer.wording import counted, listed

REGISTRY, UNRESOLVED, CURATOR = "varadharajan_lookup", "unresolvable", "curator"
FORMER = "own-former-place"
"""The kind of the choice that says where a site lay under its former name."""
SAME_PLACE_M = 5
OTHER_REGION_M = 50_000
"""A site whose points lie further apart than this blocks the job."""
MOST_QUESTIONS = 10
"""How many sites are asked about at once. Others follow as these are answered."""


@dataclass(frozen=True)
class Location:
    site: str
    point: Point = field(default_factory=Point)
    source: str = UNRESOLVED
    file: str | None = None
    doubt: str = ""

    is_contradicted: bool = False


def _answered_point(text: str) -> Point:
    if (point := Point.from_text(text)).degrees is None:
        raise Rejected(f"{text!r} is not on Earth. Give the latitude first, in decimal degrees.")
    return point


def check_answer(step: Choose) -> None:
    kind = step.subject.partition(":")[0]
    try:
        if step.value and kind in ("coordinates", FORMER):
            _answered_point(step.value)
        if step.value and kind == "utm-zone":
            from_utm(500_000, 1_000_000, step.value)
    except Unreadable as reason:
        raise Rejected(f"{reason.message} {reason.fix}") from reason


class RegistrySettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HARMONIZER_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    site_registry: Path | None = None
    """A table of a project's sites and their coordinates, for those that a package does not place."""


class Locator:
    def __init__(
        self, result: RunResult, column: OutputColumn, sites: Sequence[str], choices: Choices
    ) -> None:
        """`column` is the main output's column of sites, and `sites` are those that have readings."""
        self.result, self.column, self.sites, self.choices = result, column, sites, choices
        self.prose = prose_of(result.given)

    def locate(self) -> list[Location]:
        found: dict[str, Location] = {}
        finders = (
            self._in_auxiliary_tables,
            self._in_payload,
            self._in_study,
            self._in_readme,
            self._in_registry,
        )
        for find in finders:
            if len(found) < len(self.sites):
                offered: dict[str, list[Location]] = {}
                for location in find():
                    if location.site not in found and (placed := self._in_degrees(location)):
                        offered.setdefault(location.site, []).append(placed)
                found |= {site: _first_readable(each) for site, each in offered.items()}
        located = [self._if_renamed(found.get(site) or Location(site)) for site in self.sites]
        unsure = [each for each in located if each.doubt or each.source == UNRESOLVED]
        unsure.sort(key=lambda each: not each.is_contradicted)
        waiting = [each for each in unsure if f"coordinates:{each.site}" not in self.choices.answers]
        return [self._settled(each, len(waiting), each in waiting[:MOST_QUESTIONS]) for each in located]

    def _settled(self, location: Location, waiting: int, is_asked: bool) -> Location:
        point, subject = location.point, f"coordinates:{location.site}"
        guess = (
            ", ".join(map(str, point.degrees or (point.latitude, point.longitude)))
            if location.source != UNRESOLVED
            else None
        )
        why = (
            f"From {location.file or location.source.replace('_', ' ')}."
            if guess
            else self._unread.get(location.site, "No coordinates were found.")
        )
        more = (
            f" {counted(waiting, 'site needs', 'sites need')} an answer." if waiting > MOST_QUESTIONS else ""
        )
        answer = self.choices.answers.get(subject, guess)
        if is_asked or guess or subject in self.choices.answers:
            self.choices.ask(
                subject,
                f"Where is {location.site}?",
                guess,
                (location.doubt or why) + more * is_asked,
                FreeText(label="Latitude and longitude", example="38.92, -106.95"),
                certain=not is_asked,
                blocking=location.is_contradicted,
            )
        if answer == guess:
            return location
        return (
            Location(location.site, _answered_point(answer), CURATOR) if answer else Location(location.site)
        )

    @cached_property
    def _unread(self) -> dict[str, str]:
        """What to say of a site that a table of locations lists, if it gets no point from there."""
        return {
            site: f"{table.name} lists it, but {listed(position_columns(table))} give no point on the globe."
            for table in self.result.given.inputs.tables
            if coordinate_columns(table) and (name := site_column(table))
            for site in filter(None, map(self._site, table.column(name).values))
        }

    def _in_degrees(self, location: Location) -> Location | None:
        point = location.point
        if point.easting is not None:
            zone = point.zone or self._utm_zone
            try:
                point = point.in_zone(zone or "")
            except Unreadable:
                return None
        return replace(location, point=point)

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
            "In which UTM zone are the eastings and northings?",
            guess,
            options.get(guess or "", "Without it, the sites have no coordinates."),
            FreeText(label="A zone", example="13N or 19 south"),
            certain=bool(guess and stated) and not str(guess).endswith("S"),
            likely=options,
            blocking=bool(guess),
            source="context",
        )

    @cached_property
    def _payload(self) -> dict[str, Table]:
        chains = self.result.shaped.chains
        stacked = {step.table for step in self.result.steps if step.op in ("table", "stack")}
        return {
            name: table
            for name, table in self.result.shaped.sources.items()
            if name in stacked and name in chains
        }

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        """Map each spelling of a site, in the source or the output, to the name that is written."""
        column = self.column
        spellings = {site: site for site in self.sites}
        for source in column.sources[:1]:
            _, rows = groups(keys_of([(column.codes, len(column.values)), *coded([source])]))
            spellings |= {
                source.text(row): str(column.value(row)) for row in rows.tolist() if column.value(row)
            }
        wanted = set(self.sites)
        spellings = {text: site for text, site in spellings.items() if site in wanted}
        return {folded(text): site for text, site in spellings.items()} | spellings

    def _site(self, text: str) -> str | None:
        return self._by_spelling.get(text) or self._by_spelling.get(folded(text) or text)

    def _in_auxiliary_tables(self) -> Iterator[Location]:
        payload = set(self._payload.values())
        for table in self.result.given.inputs.tables:
            role = self.choices.answers.get(f"role:{table.name}", "locations")
            if table not in payload and not is_registry(table) and role != "documentation":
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
        named = {site for site, _ in best if site}
        has_part = any(name in table.by_name for each in self._site_sources if each[1:] for name in each)
        if (not named or has_part) and source != REGISTRY:
            yield from (each for each in self._under_longer_names(table, source) if each.site not in named)
        points = [point for _, point in points_of(table, ())]
        if not any(site for site, _ in best) and len(points) == 1 and source != REGISTRY:
            doubt = f"{table.name} has one point, under another name."
            yield from (Location(site, points[0], source, table.name, doubt) for site in self.sites)

    def _under_longer_names(self, table: Table, source: str) -> Iterator[Location]:
        """Locate sites whose name contains, or is part of, a listed one: `ER-PLM1` for `PLM1`."""
        parts = (name for each in self._site_sources for name in each if name in table.by_name)
        key = site_column(table) or next(parts, None)
        listed = {name: point for (name,), point in points_of(table, (key,))} if key else {}
        for site in self.sites if len(listed) * len(self.sites) < 100_000 else ():
            alike = [name for name in listed if mentioned([site], name) or mentioned([name], site)]
            if len(alike) == 1:
                yield Location(site, listed[alike[0]], source, table.name, f"It was taken to be {alike[0]}.")

    def _may_name_sites(self, table: Table, name: str) -> bool:
        texts = [text for text in table.column(name).values[:20_000] if self._site(text)]
        return bool(texts) and (name == site_column(table) or not all(map(str.isdigit, texts)))

    @cached_property
    def _site_sources(self) -> list[tuple[str, ...]]:
        steps = [step for step in self.result.steps if isinstance(step, Combine)]
        return [step.columns for step in steps if step.into in (names.SITE, names.SITE_AS_WRITTEN)]

    def _in_payload(self) -> Iterator[Location]:
        for name, source in self._payload.items():
            chain = self.result.shaped.chains[name]
            wide = next((each.before for each in chain if isinstance(each.step, Unpivot)), source)
            key = next(iter(self.column.sources), None)
            own = self.result.shaped.prepared(name).by_name.get(key.name) if key else None
            stated = self._stated(source) if own and len(own.values) == 1 else None
            if own and stated and (site := self._site(own.values[0])):
                yield replace(stated, site=site)
            if key is None or key.name not in wide.by_name:
                continue
            for (text,), point in (
                points_of(wide, (key.name,))
                if coordinate_columns(source)
                or any(isinstance(each.step, Join | BorrowHeader) for each in chain)
                else ()
            ):
                if site := self._site(text):
                    yield Location(site, point, "data_payload", source.name)

    def _stated(self, table: Table) -> Location | None:
        """The point that a table's metadata gives. It is read as a table of locations would be."""
        facts = stated_about(self.result.given, table)
        place = {kind: each for kind, each in facts.items() if kind not in ("zone", "depth", "unit", "site")}
        columns = tuple(Column.from_texts(each.key, [each.text]) for each in place.values())
        for _, point in points_of(Table("", "", columns), ()) if columns else ():
            first = next(iter(place.values()))
            doubt = (
                ""
                if first.is_own or len(self.sites) == 1
                else f"{first.source} was taken to be about this site."
            )
            return Location("", replace(point, cells=(None, None)), "data_payload", first.source, doubt)
        above = _in_preamble(table.preamble)
        return Location("", above, "data_payload", table.name) if above else None

    def _in_study(self) -> Iterator[Location]:
        yield from self._in_prose(self.prose.study, "package_metadata" if self.prose.package else "context")
        places = [each for each in (self.prose.package.places if self.prose.package else ()) if each.point]
        for place in places:
            site = mentioned(self.sites, place.description)
            doubt = (
                "" if site or len(self.sites) == 1 else "The package gives this one point for all its sites."
            )
            for each in [site] if site else self.sites if len(places) == 1 else ():
                yield Location(each, Point.at(*place.corners[0]), "package_metadata", doubt=doubt)

    def _in_readme(self) -> Iterator[Location]:
        return self._in_prose(self.prose.readme, "readme")

    def _in_prose(self, text: str, source: str) -> Iterator[Location]:
        points = list(points_in(text))
        for before, north, east in points:
            named = mentioned(self.sites, before[-40:]) or mentioned(self.sites, sentences(f"{before}x")[-1])
            if named:
                yield Location(named, Point.at(north, east), source)
            # If the text has one point and names no site, use it for all sites, with a doubt.
            for site in self.sites if len(points) == 1 and not named else ():
                doubt = "The text gives this one point, without the site's name."
                yield Location(site, Point.at(north, east), source, doubt=doubt)

    def _in_registry(self) -> Iterator[Location]:
        tables = list(filter(is_registry, self.result.given.inputs.tables))
        registry = RegistrySettings().site_registry
        for table in [*tables, *(read_tables(registry) if registry else ())]:
            yield from self._in_table(table, REGISTRY)

    def _if_renamed(self, location: Location) -> Location:
        """Keep a renamed site's former place under a question, since the name may be of another place."""
        if not (text := self.choices.answers.get(f"{FORMER}:{location.site}")):
            return location
        former, now = _answered_point(text), location.point.degrees
        if now and former.degrees and metres_between(now, former.degrees) <= SAME_PLACE_M:
            return location
        kept = location if now else Location(location.site, former, CURATOR)
        return replace(kept, doubt=f"Under its former name it lay at {text}.", is_contradicted=True)


def _first_readable(locations: Sequence[Location]) -> Location:
    """Pick the first readable location of a site, and add a doubt if the others lie elsewhere."""
    readable = [(each, degrees) for each in locations if (degrees := each.point.degrees)]
    if len(readable) < 2:
        return readable[0][0] if readable else locations[0]
    first, start = readable[0]
    spread = max(metres_between(start, degrees) for _, degrees in readable)
    if spread <= SAME_PLACE_M:
        return first
    doubt = f"It has several points, up to {spread:,.0f} m from this first one."
    return replace(first, doubt=doubt, is_contradicted=spread > OTHER_REGION_M)


def _in_preamble(lines: Sequence[str]) -> Point | None:
    text = " ".join(lines)
    found = [
        re.search(rf"(?i)\b{label}\b[^\d\n-]{{0,12}}(-?\d+\.\d+)", text)
        for label in ("lat(?:itude)?", "long?(?:itude)?")
    ]
    north, east = (float(match[1]) if match else math.inf for match in found)
    return Point.at(north, east) if abs(north) <= 90 and abs(east) <= 180 else None
