"""`change_mapping.json`: for each harmonized variable, the source columns and what was done to them."""

from collections.abc import Iterator, Sequence
from typing import Any

from harmonizer.prepass.series.locations import UNRESOLVED
from harmonizer.prepass.series.prose import prose_of
from harmonizer.recipe.prepass import RunResult
from harmonizer.recipe.reshape import Applied
from harmonizer.recipe.steps import (
    Filter,
    Lookup,
    Midpoint,
    Number,
    Pivot,
    Rework,
    Scale,
    Set,
    Timestamp,
    Unpivot,
)
from harmonizer.recipe.steps.reshaping import formula
from harmonizer.report.context import ExportContext
from harmonizer.report.exports import json_writer
from harmonizer.targets.series.bundle import curator_bundle, series_of
from harmonizer.targets.series.locations import Site, sites_of

Json = dict[str, Any]
Pattern = tuple[str, str, str, str | None]
"""A file, its columns, the transformation and the unit conversion."""


def change_mapping(context: ExportContext) -> Json:
    bundle, series = curator_bundle(context), series_of(context.state.target)
    keys = {"datetime": series.time, "depth": series.depth, "latitude": "latitude", "longitude": "longitude"}
    keys |= {"replicate": series.replicate, "site_id": series.site}
    keys |= {each.long_name or each.slot: each.slot for each in series.variables.values()}
    mappings: Json | str = f"EXCLUDED: {context.review.exclusion}"
    if not context.review.exclusion:
        mappings = {key: _grouped(_patterns(context, slot), slot) for key, slot in keys.items()}
    lists = ("data_payload_files", "location_metadata_files", "sensor_metadata_files")
    return {
        "index": None,
        "dataset_identifier": bundle["package_id"],
        "doi": bundle["doi"],
        "archive_repository": "ESS-DIVE" if prose_of(context.state.given).package else None,
        **{name: [each["filename"] for each in bundle[name]] or None for name in lists},
        "harmonization_mappings": mappings,
    }


def _grouped(patterns: Iterator[Pattern], slot: str) -> Json:
    files: dict[tuple[str, str, str | None], list[str]] = {}
    for file, *how in patterns:
        files.setdefault((how[0] or "", how[1] or "", how[2]), []).append(file)
    return {
        f"pattern_{number}": {
            "source_pattern": source or None,
            "source_files": list(dict.fromkeys(filter(None, named))) or None,
            "destination_variable": slot,
            "transformation": transformation,
            "unit_conversion": conversion,
        }
        for number, ((source, transformation, conversion), named) in enumerate(files.items(), start=1)
    }


def _patterns(context: ExportContext, slot: str) -> Iterator[Pattern]:
    result = context.state.result
    if slot not in result.output.interface.slots:
        yield from map(_located, sites_of(context))
        return
    yield from (
        ("", "", step.describe(), None)
        for step in result.steps
        if isinstance(step, Set) and step.slot == slot
    )
    mapping, union = result.output.column(slot).mapping, result.shaped.chains.get(None, [])
    for name, chain in result.shaped.chains.items():
        if mapping and name and any(isinstance(each.step, Unpivot) for each in chain):
            file = result.shaped.sources[name].name
            if slot in series_of(context.state.target).reading_slots:
                yield from _readings(file, mapping.columns[0], [*chain, *union])
            else:
                yield _traced(file, mapping.columns, [*chain, *union], result, name)


def _located(site: Site) -> Pattern:
    location = site.location
    if site.source == UNRESOLVED:
        return "", "", "No coordinates were found; flagged g2.", None
    conversion = (
        f"EPSG:{location.point.epsg} to WGS 84" if location.point.zone and location.point.easting else None
    )
    return location.file or "", "", f"Looked up by site in: {location.source.replace('_', ' ')}.", conversion


def _traced(
    file: str, columns: Sequence[str], chain: Sequence[Applied], result: RunResult, name: str
) -> Pattern:
    """Trace a slot's columns back through the steps to the file's columns."""
    wanted, steps = set(columns), []
    for step in (each.step for each in reversed(chain)):
        if isinstance(step, Rework) and wanted.intersection(step.makes()):
            steps.append(step)
            wanted |= set(_own_sources(step))
    sources = [header for header in result.shaped.sources[name].by_name if header in wanted]
    units = [f"{step.unit} to m" for step in steps if isinstance(step, Midpoint) and step.unit != "m"]
    units += [f"{step.zone} to UTC" for step in steps if isinstance(step, Timestamp) and step.zone != "UTC"]
    return file, ", ".join(sources), _sentences(steps[::-1]), next(iter(units), None)


def _own_sources(step: Rework) -> Sequence[str]:
    """The columns that a step takes values from, without those that only group its rows."""
    if isinstance(step, Number):
        return [step.label] if step.label else []
    return step.columns if isinstance(step, Timestamp | Unpivot) else step.reads()


def _readings(file: str, variable: str, chain: Sequence[Applied]) -> Iterator[Pattern]:
    steps = [each.step for each in chain]
    pivot = next((step for step in steps if isinstance(step, Pivot)), None)
    scales = [step for step in steps if isinstance(step, Scale)]
    filters = _sentences([step for step in steps if isinstance(step, Filter)])
    done = f"Unpivoted; blanks and sentinels dropped. {filters}".strip()
    lookup = next(
        (each for each in steps if isinstance(each, Lookup) and pivot and pivot.names in each.into), None
    )
    if lookup is None or pivot is None:
        headers = [name for step in steps if isinstance(step, Unpivot) for name in step.columns]
        yield file, ", ".join(headers), done, _sentences(scales) or None
        return
    by_conversion: dict[str, list[str]] = {}
    for header, *row in lookup.rows:
        facts = dict(zip(lookup.into, row, strict=True))
        if facts[pivot.names] == variable:
            by_conversion.setdefault("; ".join(_conversion(each, facts) for each in scales), []).append(
                header
            )
    for conversion, headers in by_conversion.items():
        yield file, ", ".join(headers), done, conversion or None


def _conversion(scale: Scale, facts: dict[str, str]) -> str:
    if scale.by is None:
        return formula(scale.factor, scale.offset)
    cases = [each for each in scale.cases if each[0] == facts.get(scale.by, each[0])]
    return (
        "; ".join(f"{unit}: {formula(factor, offset)}" for unit, factor, offset in cases)
        or "unknown; withheld"
    )


def _sentences(steps: Sequence[Rework]) -> str:
    return " ".join(f"{step.model_copy(update={'table': None}).describe()}." for step in steps)


CHANGES = json_writer(lambda context: [change_mapping(context)])
