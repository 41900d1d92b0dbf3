"""Score a curator's bundle, or turn it into answers for the harmonizer."""

import math
from typing import Any, Literal

from pydantic import BaseModel

from harmonizer.evaluation.tasks.outputs import f1
from harmonizer.recipe.steps import Choose

BUNDLE_FILE = "curator_bundle.json"


class File(BaseModel):
    filename: str


class Site(BaseModel):
    site_id: str
    latitude: float | None = None
    longitude: float | None = None


class Resolution(BaseModel):
    source: str | None = None
    qc_flag_recommendation: str | None = None
    site_coordinates: list[Site] | None = None


class Bundle(BaseModel):
    curator_decision: Literal["INCLUDE", "EXCLUDE", "FLAG_FOR_REVIEW"] | None = None
    data_payload_files: list[File] | None = None
    location_metadata_files: list[File] | None = None
    sensor_metadata_files: list[File] | None = None
    location_resolution: Resolution | None = None
    time_series_inference: dict[str, Any] | None = None
    experimental_context: dict[str, Any] | None = None

    @property
    def roles(self) -> set[tuple[str, str]]:
        lists = {
            "payload": self.data_payload_files,
            "locations": self.location_metadata_files,
            "sensors": self.sensor_metadata_files,
        }
        return {(each.filename, role) for role, files in lists.items() for each in files or ()}

    @property
    def points(self) -> list[tuple[float, float]]:
        sites = (self.location_resolution and self.location_resolution.site_coordinates) or ()
        return [
            (at.latitude, at.longitude)
            for at in sites
            if at.latitude is not None and at.longitude is not None
        ]

    def as_choices(self, tables: list[str]) -> list[Choose]:
        """Turn the decision and each table's role into answers. An unlisted table gives no readings."""
        choices = []
        if self.data_payload_files:
            roles = dict(
                sorted(self.roles, key=lambda each: ("sensors", "locations", "payload").index(each[1]))
            )
            for name in sorted(tables, key=lambda each: roles.get(each) != "payload"):
                role = roles.get(name) or roles.get(name.partition(":")[0], "documentation")
                choices.append(Choose(subject=f"role:{name}", value=role))
        if self.curator_decision:
            choices.append(Choose(subject="decision", value=self.curator_decision))
        return choices


def bundle_agreement(truth: Bundle, written: Bundle) -> dict[str, tuple[float, float]]:
    """Return the agreement and the weight of each part that the truth states, except its decision."""
    parts = {}
    if truth.data_payload_files is not None:
        parts["files"] = f1(len(truth.roles & written.roles), len(truth.roles), len(written.roles)), 0.20
    fields = {
        "time_series": ("time_series_inference", "is_timeseries", 0.15),
        "interval": ("time_series_inference", "interval_min", 0.10),
        "location_source": ("location_resolution", "source", 0.10),
        "qc_flag": ("location_resolution", "qc_flag_recommendation", 0.05),
        "manipulation": ("experimental_context", "manipulation_detected", 0.05),
    }
    ours, theirs = truth.model_dump(exclude_unset=True), written.model_dump()
    for name, (section, field, weight) in fields.items():
        if field in (ours.get(section) or {}):
            parts[name] = (
                float(bool(theirs[section]) and _same(ours[section][field], theirs[section].get(field))),
                weight,
            )
    return parts


def _same(one: Any, other: Any) -> bool:
    if type(one) in (int, float) and type(other) in (int, float):
        return math.isclose(one, other, rel_tol=0.01)
    return bool(one == other)
