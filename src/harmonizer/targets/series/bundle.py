"""`curator_bundle.json`: what the package holds, and whether it belongs in the dataset."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import named, says
from harmonizer.prepass.series.declaration import Series
from harmonizer.prepass.series.filters import controls, treatment_column
from harmonizer.prepass.series.locations import UNRESOLVED
from harmonizer.prepass.series.prepass import SeriesPrepass
from harmonizer.prepass.series.prose import Prose, prose_of
from harmonizer.prepass.series.table_roles import DOCUMENTATION, LOCATIONS, PAYLOAD, SENSORS, side_role
from harmonizer.prepass.series.verdict import manipulations
from harmonizer.recipe.prepass import RunResult
from harmonizer.recipe.steps import Choose, Join
from harmonizer.recipe.target import Target
from harmonizer.report.context import ExportContext
from harmonizer.report.exports import json_writer
from harmonizer.tables import Table
from harmonizer.targets.series.locations import FLAGS, Site, dataset_id, sites_of

Json = dict[str, Any]


def series_of(target: Target) -> Series:
    assert isinstance(target.prepass, SeriesPrepass)
    return target.prepass.variables.series


@remembered
def curator_bundle(context: ExportContext) -> Json:
    result, exclusion = context.state.result, context.review.exclusion
    prose = prose_of(result.given)
    package = prose.package
    by_role = _by_role(result)
    decision = next(
        (step for step in result.steps if isinstance(step, Choose) and step.subject == "decision"), None
    )
    return {
        "package_id": dataset_id(context),
        "doi": (package and package.doi) or None,
        "curator_decision": context.state.assessment.verdict,
        "exclusion_reason": exclusion,
        "review_reason": (decision and not exclusion and decision.assumption) or None,
        "data_payload_files": [_file(table, result) for table in by_role[PAYLOAD]],
        "location_metadata_files": [_file(table, result) for table in by_role[LOCATIONS]],
        "sensor_metadata_files": [_file(table, result) for table in by_role[SENSORS]],
        "documentation_files": [
            *result.given.inputs.documents,
            *(table.name for table in by_role[DOCUMENTATION]),
        ],
        "readme_content": prose.readme or None,
        "location_resolution": _location_resolution(sites_of(context)),
        "time_series_inference": _time_series(result, series_of(context.state.target)),
        "experimental_context": _experiment(prose, exclusion, by_role[PAYLOAD]),
        "similar_dataset_reference": None,
        "open_questions": [f"{each.question} {each.reason}" for each in context.review.placeholders],
    }


def _by_role(result: RunResult) -> dict[str, list[Table]]:
    chosen = {step.subject: step.value for step in result.steps if isinstance(step, Choose)}
    sources = result.shaped.sources
    stacked = {sources[name] for name in result.shaped.stacked}
    joined = [
        sources[step.table] for step in result.steps if isinstance(step, Join) and step.table in sources
    ]
    found: dict[str, list[Table]] = {PAYLOAD: [], LOCATIONS: [], SENSORS: [], DOCUMENTATION: []}
    for table in sorted(result.given.inputs.tables, key=lambda each: each.name):
        role = PAYLOAD if table in stacked else (chosen.get(f"role:{table.name}") or side_role(table)).lower()
        found[SENSORS if table in joined and role == DOCUMENTATION else role].append(table)
        # An installation file both places its sensors and describes them.
        if role == LOCATIONS and any(
            says(name, "depth") or "sensor" in name.lower() for name in table.by_name
        ):
            found[SENSORS].append(table)
    return found


def _file(table: Table, result: RunResult) -> Json:
    path = result.given.files[table.file]
    return {
        "filename": table.name,
        "columns": list(table.by_name),
        "row_count_estimate": table.row_count,
        "file_size_mb": round(path.stat().st_size / 1e6, 3),
        "column_preview": ", ".join(
            f"{each.name}={each.text(0)[:40]}" for each in table.columns[:10] if len(each)
        ),
    }


def _location_resolution(locations: Sequence[Site]) -> Json:
    sources = Counter(each.source for each in locations if each.source != UNRESOLVED)
    source = sources.most_common(1)[0][0] if sources else UNRESOLVED
    coordinates = [
        {
            "site_id": each.location.site,
            "latitude": each.degrees[0],
            "longitude": each.degrees[1],
            "easting": each.location.point.easting,
            "northing": each.location.point.northing,
            "epsg": each.location.point.epsg,
            "elevation_m": each.location.point.elevation,
        }
        for each in locations
        if each.source != UNRESOLVED
    ]
    flag = FLAGS.get(source)
    return {"source": source, "qc_flag_recommendation": flag, "site_coordinates": coordinates}


def _time_series(result: RunResult, series: Series) -> Json:
    def tally(slot: str | None) -> Counter[Any]:
        if slot is None:
            return Counter()
        column, counts = result.output.column(slot), Counter[Any]()
        for value, count in zip(column.values, column.counts.tolist(), strict=True):
            counts[value] += count if value is not None else 0
        return +counts

    flags, intervals = tally(series.is_series), tally(series.interval)
    is_series = flags[True] > flags[False]
    interval = intervals.most_common(1)[0][0] if intervals and is_series else None
    reasoning = f"{flags[True]:,} of {flags.total():,} rows belong to a sensor that is read again and again."
    spacing = f" The commonest median gap is {interval:g} minutes." if interval else ""
    return {"is_timeseries": is_series, "interval_min": interval, "reasoning": reasoning + spacing}


def _experiment(prose: Prose, exclusion: str | None, payload: Sequence[Table]) -> Json:
    columns = [column for table in payload if (column := treatment_column(table))]
    treated = [text for column in columns for text in column.values if text and text not in controls(column)]
    kinds = manipulations(prose) or named(" ".join(treated), "manipulations")
    is_manipulated = bool(kinds or treated)
    recommendation = "exclude_all" if exclusion else "flag_for_review"
    return {
        "manipulation_detected": is_manipulated,
        "manipulation_type": ", ".join(kinds) or None,
        "has_control_data": any(map(controls, columns)) if columns else None,
        "recommendation": recommendation if is_manipulated else "include_all",
    }


BUNDLE = json_writer(curator_bundle)
