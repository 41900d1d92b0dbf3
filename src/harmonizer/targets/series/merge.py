"""Combining the tables of several packages into one dataset."""

import json
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from harmonizer.errors import HarmonizerError, UnreadableInput
from harmonizer.files import atomic_path, write_atomically
from harmonizer.prepass.series.locations import SAME_PLACE_M
from harmonizer.prepass.series.verdict import DECISIONS
from harmonizer.values.coordinates import metres_between

DATASET, UUID = "source_dataset_id", "harmonized_location_uuid"
NAMESPACE = uuid.uuid5(uuid.NAMESPACE_URL, "urn:harmonizer:soil-moisture:site")
FAR_APART_M = 100
"""Sites that share a name but lie further apart than this are probably not one place."""
KEY = TIME, SITE, DEPTH, REPLICATE = ("datetime_UTC", "site_id", "depth_m", "replicate")
IS_SERIES, INTERVAL = "is_timeseries", "interval_min"
_COLUMNS = [*KEY, IS_SERIES, INTERVAL]
"""The tables must have the `KEY`. Any column but these holds a variable."""
_LEAST_METRES_PER_DEGREE = 110_000


@dataclass(frozen=True)
class Merged:
    readings: pd.DataFrame
    locations: pd.DataFrame
    shared: pd.DataFrame
    """Each reading that several packages have at one place, time and depth. All stay in `readings`."""
    changes: list[Any]
    warnings: list[str]

    def write(self, folder: Path) -> None:
        tables = {"harmonized": self.readings, "locations": self.locations, "shared_readings": self.shared}
        for name, table in tables.items():
            with atomic_path(folder / f"{name}.csv") as path:
                table.to_csv(path, index=False, lineterminator="\n")
        typed = self.readings.assign(
            **{
                name: _numbers(self.readings[name])
                for name in (DEPTH, REPLICATE, INTERVAL, *_variables(self.readings))
                if name in self.readings
            }
        )
        typed[TIME] = pd.to_datetime(typed[TIME], utc=True, format="ISO8601")
        if IS_SERIES in typed:
            typed[IS_SERIES] = typed[IS_SERIES].map({"true": True, "false": False}).astype("boolean")
        with atomic_path(folder / "harmonized.parquet") as path:
            typed.to_parquet(path, index=False)
        write_atomically(folder / "warnings.txt", "".join(f"{each}\n" for each in self.warnings))
        changes = json.dumps(self.changes, indent=2, ensure_ascii=False)
        write_atomically(folder / "change_mapping.json", f"{changes}\n")


def merge(folders: Mapping[str, Path], earlier: Path | None = None) -> Merged:
    """Merge the jobs in the named folders. A site in the `earlier` table of locations keeps its UUID."""
    readings, locations, changes, warnings = [], [], [], []
    described = {name: _described(folder) for name, folder in folders.items()}
    identifiers = [change["dataset_identifier"] for change, _ in described.values()]
    for index, (name, folder) in enumerate(folders.items()):
        change, bundle = described[name]
        dataset = change["dataset_identifier"]
        # Uploads are known by their file's name, which two can share.
        dataset = dataset if identifiers.count(dataset) == 1 else f"{dataset} ({name})"
        dataset = dataset.lstrip("=+-@")
        changes.append(change | {"index": index, "dataset_identifier": dataset})
        if bundle["curator_decision"] != "INCLUDE":
            verdict = DECISIONS.get(bundle["curator_decision"], "undecided").lower()
            warnings.append(f"{dataset} is marked as {verdict}.")
        elif bundle["open_questions"]:
            warnings.append(f"{dataset}: open questions remain ({len(bundle['open_questions'])}).")
        readings.append(_read(folder / "harmonized.csv", list(KEY)).assign(**{DATASET: dataset}))
        if _variables(readings[-1]) != _variables(readings[0]):
            raise HarmonizerError(
                f"{dataset} has other variables than the first job. Merge jobs of one target."
            )
        locations.append(
            _read(folder / "locations.csv", [SITE, "latitude", "longitude"]).assign(**{DATASET: dataset})
        )
    known = _read(earlier, [SITE, DATASET, UUID]) if earlier else pd.DataFrame(columns=[SITE, DATASET, UUID])
    sites = _with_places(pd.concat(locations, ignore_index=True), known)
    key = [DATASET, SITE]
    table = pd.concat(readings, ignore_index=True).merge(
        sites[[*key, UUID]].drop_duplicates(key), on=key, how="left"
    )
    return Merged(table, sites, _shared(table), changes, [*warnings, *_far_apart(sites)])


def _described(folder: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        change = json.loads((folder / "change_mapping.json").read_bytes())[0]
        bundle = json.loads((folder / "curator_bundle.json").read_bytes())
        needed = (change["dataset_identifier"], bundle["curator_decision"], bundle["open_questions"])
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise UnreadableInput(f"{folder} does not hold the files of a job of readings ({error}).") from error
    return change | {"dataset_identifier": str(needed[0])}, bundle


def _read(path: Path, columns: Sequence[str]) -> pd.DataFrame:
    try:
        table = pd.read_csv(path, dtype=str, keep_default_na=False)
    except (OSError, ValueError) as error:
        raise UnreadableInput(f"Cannot read {path}: {error}") from error
    if lacking := [name for name in columns if name not in table]:
        raise HarmonizerError(f"{path} has no column {lacking[0]!r}, so it is not what a merge needs there.")
    return table


def _variables(readings: pd.DataFrame) -> list[str]:
    return [name for name in readings.columns if name not in (*_COLUMNS, DATASET, UUID)]


def _numbers(texts: pd.Series) -> pd.Series:
    return texts.where(texts != "").astype(float)


def _points(sites: pd.DataFrame) -> Any:
    return np.column_stack([_numbers(sites["latitude"]), _numbers(sites["longitude"])])


def _links(sites: pd.DataFrame) -> Iterator[tuple[int, int]]:
    """Pairs of rows with the same name, or within five metres."""
    first_with_name: dict[str, int] = {}
    for row, name in enumerate(sites[SITE]):
        yield first_with_name.setdefault(name, row), row
    points, reach = _points(sites), SAME_PLACE_M / _LEAST_METRES_PER_DEGREE
    northward = [row for row in np.argsort(points[:, 0]).tolist() if np.isfinite(points[row]).all()]
    ends = np.searchsorted(points[northward, 0], points[northward, 0] + reach, side="right")
    for at, row in enumerate(northward):
        for other in northward[at + 1 : ends[at]]:
            if metres_between(points[row], points[other]) <= SAME_PLACE_M:
                yield row, other


def _with_places(sites: pd.DataFrame, earlier: pd.DataFrame) -> pd.DataFrame:
    leaders = list(range(len(sites)))

    def leader(row: int) -> int:
        while leaders[row] != row:
            leaders[row] = leaders[leaders[row]]
            row = leaders[row]
        return row

    for one, other in _links(sites):
        leaders[leader(one)] = leader(other)
    group = pd.Series([leader(row) for row in range(len(sites))], dtype=int)
    before = dict(zip(zip(earlier[SITE], earlier[DATASET], strict=True), earlier[UUID], strict=True))
    members = [sorted(zip(rows[SITE], rows[DATASET], strict=True)) for _, rows in sites.groupby(group)]
    given: dict[tuple[str, str], str] = {}
    used: set[str] = set()
    for keys in sorted(members, key=lambda keys: (before.keys().isdisjoint(keys), keys)):
        options = [
            *(before[key] for key in keys if key in before),
            str(uuid.uuid5(NAMESPACE, json.dumps(keys[0]))),
        ]
        chosen = next(
            (each for each in options if each not in used), str(uuid.uuid5(NAMESPACE, json.dumps([keys])))
        )
        used.add(chosen)
        given |= dict.fromkeys(keys, chosen)
    means = pd.DataFrame(_points(sites)).groupby(group).transform("mean").round(8)
    return sites.assign(
        **{UUID: [given[key] for key in zip(sites[SITE], sites[DATASET], strict=True)]},
        latitude_harmonized=means[0],
        longitude_harmonized=means[1],
        n_records_in_uuid=group.groupby(group).transform("size"),
        n_datasets_in_uuid=sites[DATASET].groupby(group).transform("nunique"),
    )


def _far_apart(sites: pd.DataFrame) -> Iterator[str]:
    for name, rows in sites[sites["latitude"] != ""].groupby(SITE):
        points = _points(rows)
        if (spread := max(metres_between(points[0], point) for point in points)) > FAR_APART_M:
            yield f"The sites named {name!r} share a UUID but lie {spread:,.0f} m apart. Are they one place?"


def _shared(table: pd.DataFrame) -> pd.DataFrame:
    key = [UUID, TIME, DEPTH, "variable", "value"]
    at_shared_sites = table[table.groupby(UUID)[DATASET].transform("nunique") > 1]
    long = at_shared_sites.melt([*key[:3], DATASET], _variables(table))
    long = long[long["value"] != ""]
    # Round, since a reading converted from percent matches one in a fraction only to so many digits.
    long = long.assign(value=long["value"].astype(float).map("{:.6g}".format).astype(str)).drop_duplicates()
    repeated = long[long.duplicated(key, keep=False)]
    return repeated.groupby(key, as_index=False).agg(source_dataset_ids=(DATASET, "; ".join))
