"""`curator_bundle.json`: what the package holds, and whether it belongs in the dataset."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from harmonizer.recipe.series import Work
from harmonizer.recipe.steps import Choose, Join, Stack, UseTable
from harmonizer.tables import Table
from harmonizer.targets.soil_moisture import names
from harmonizer.targets.soil_moisture.draft.filters import controls, treatment_column
from harmonizer.targets.soil_moisture.draft.roles import DOCUMENTATION, LOCATIONS, PAYLOAD, SENSORS, side_role
from harmonizer.targets.soil_moisture.draft.verdict import manipulations
from harmonizer.targets.soil_moisture.locations import UNRESOLVED, Location
from harmonizer.targets.soil_moisture.vocabulary import named, says

if TYPE_CHECKING:
    from harmonizer.targets.soil_moisture.assessment import SoilAssessment

Json = dict[str, Any]


def curator_bundle(assessment: SoilAssessment, identifier: str, open_questions: Sequence[str]) -> Json:
    work, package = assessment.work, assessment.prose.package
    by_role = _by_role(work)
    decision = next(
        (step for step in work.steps if isinstance(step, Choose) and step.subject == "decision"), None
    )
    return {
        "package_id": identifier,
        "doi": (package and package.doi) or None,
        "curator_decision": assessment.verdict,
        "exclusion_reason": assessment.exclusion,
        "review_reason": (decision and not assessment.exclusion and decision.assumption) or None,
        "data_payload_files": [_file(table, work) for table in by_role[PAYLOAD]],
        "location_metadata_files": [_file(table, work) for table in by_role[LOCATIONS]],
        "sensor_metadata_files": [_file(table, work) for table in by_role[SENSORS]],
        "documentation_files": [
            *work.given.inputs.documents,
            *(table.name for table in by_role[DOCUMENTATION]),
        ],
        "readme_content": assessment.prose.readme or None,
        "location_resolution": _location_resolution(assessment.locations),
        "time_series_inference": _time_series(work),
        "experimental_context": _experiment(assessment, by_role[PAYLOAD]),
        "similar_dataset_reference": None,
        "open_questions": list(open_questions),
    }


def _by_role(work: Work) -> dict[str, list[Table]]:
    chosen = {step.subject: step.value for step in work.steps if isinstance(step, Choose)}
    sources = work.shaped.sources
    stacked = [
        sources[step.table]
        for step in work.steps
        if isinstance(step, UseTable | Stack) and step.table in sources
    ]
    joined = [sources[step.table] for step in work.steps if isinstance(step, Join) and step.table in sources]
    found: dict[str, list[Table]] = {PAYLOAD: [], LOCATIONS: [], SENSORS: [], DOCUMENTATION: []}
    for table in sorted(work.given.inputs.tables, key=lambda each: each.name):
        role = PAYLOAD if table in stacked else (chosen.get(f"role:{table.name}") or side_role(table)).lower()
        found[SENSORS if table in joined and role == DOCUMENTATION else role].append(table)
        # An installation file both places its sensors and describes them.
        if role == LOCATIONS and any(
            says(name, "depth") or "sensor" in name.lower() for name in table.by_name
        ):
            found[SENSORS].append(table)
    return found


def _file(table: Table, work: Work) -> Json:
    path = work.given.files[table.file]
    return {
        "filename": table.name,
        "columns": list(table.by_name),
        "row_count_estimate": table.row_count,
        "file_size_mb": round(path.stat().st_size / 1e6, 3),
        "column_preview": ", ".join(
            f"{each.name}={each.text(0)[:40]}" for each in table.columns[:10] if len(each)
        ),
    }


def _location_resolution(locations: Sequence[Location]) -> Json:
    sources = Counter(each.source for each in locations if each.source != UNRESOLVED)
    source = sources.most_common(1)[0][0] if sources else UNRESOLVED
    coordinates = [
        {
            "site_id": each.site,
            "latitude": each.point.latitude,
            "longitude": each.point.longitude,
            "easting": each.point.easting,
            "northing": each.point.northing,
            "epsg": each.point.epsg,
            "elevation_m": each.point.elevation,
        }
        for each in locations
        if each.source != UNRESOLVED
    ]
    flag = Location("", source=source).flag or None
    return {"source": source, "qc_flag_recommendation": flag, "site_coordinates": coordinates}


def _time_series(work: Work) -> Json:
    def tally(slot: str) -> Counter[Any]:
        column, counts = work.output.column(slot), Counter[Any]()
        for value, count in zip(column.values, column.counts.tolist(), strict=True):
            counts[value] += count if value is not None else 0
        return +counts

    flags, intervals = tally(names.IS_TIMESERIES), tally(names.INTERVAL_MIN)
    is_series = flags[True] > flags[False]
    interval = intervals.most_common(1)[0][0] if intervals and is_series else None
    reasoning = f"{flags[True]:,} of {flags.total():,} rows belong to a sensor that is read again and again."
    spacing = f" The commonest median gap is {interval:g} minutes." if interval else ""
    return {"is_timeseries": is_series, "interval_min": interval, "reasoning": reasoning + spacing}


def _experiment(assessment: SoilAssessment, payload: Sequence[Table]) -> Json:
    columns = [column for table in payload if (column := treatment_column(table))]
    treated = [text for column in columns for text in column.values if text and text not in controls(column)]
    kinds = manipulations(assessment.prose) or named(" ".join(treated), "manipulations")
    is_manipulated = bool(kinds or treated)
    recommendation = "exclude_all" if assessment.exclusion else "flag_for_review"
    return {
        "manipulation_detected": is_manipulated,
        "manipulation_type": ", ".join(kinds) or None,
        "has_control_data": any(map(controls, columns)) if columns else None,
        "recommendation": recommendation if is_manipulated else "include_all",
    }
