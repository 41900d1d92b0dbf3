# /// script
# dependencies = ["numpy", "pyshp", "rasterio"]
# ///
"""Build `values/atlas.npz` from Natural Earth's 1:10m shapefiles, which are in the public domain.

    uv run scripts/build_atlas.py FOLDER

FOLDER holds the four layers named below, from naturalearthdata.com. Each shape is stored as the cells of a
quarter of a degree that it touches, in runs along each row.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapefile
from rasterio.features import rasterize
from rasterio.transform import from_origin

COUNTRIES, REGIONS = "admin_0_countries", "admin_1_states_provinces_lakes"
SEAS, ICE = "geography_marine_polys", "antarctic_ice_shelves_polys"
CELL = 0.25
OUTPUT = Path(__file__).parent.parent / "src/harmonizer/values/atlas.npz"
REGION_NAMES = ("name", "name_alt", "name_en", "name_es", "name_pt", "name_fr", "name_de", "woe_name")
GROUPS = {"region": ("ES", "FR", "IT"), "geonunit": ("GB",)}
"""Where people name a group of Natural Earth's regions, the field that holds it."""


def features(folder: Path, layer: str) -> Iterator[tuple[dict[str, Any], Any]]:
    with shapefile.Reader(folder / f"ne_10m_{layer}") as reader:
        for each in reader.iterShapeRecords():
            yield {name.lower(): value for name, value in each.record.as_dict().items()}, each.shape


def runs_of(shapes: list[Any]) -> np.ndarray:
    """Rows of the grid's row, first column and last column."""
    size = (round(180 / CELL), round(360 / CELL))
    grid = rasterize(
        shapes, size, transform=from_origin(-180, 90, CELL, CELL), all_touched=True, dtype="int16"
    )
    edges = np.diff(np.pad(grid, ((0, 0), (1, 1))))
    (rows, starts), ends = np.nonzero(edges > 0), np.nonzero(edges < 0)[1]
    return np.column_stack((rows, starts, ends - 1)).astype(np.int16)


def areas(folder: Path) -> dict[str, list[Any]]:
    """By name: `land`, `regions`, `seas`, a country's code, `code:region` and `sea:name`."""
    found: dict[str, list[Any]] = defaultdict(list)
    countries = list(features(folder, COUNTRIES))
    for record, shape in countries:
        found["land"].append(shape)
        # People put a territory's samples under its sovereign, and the other way round.
        found[record["iso_a2_eh"]] += [
            each for other, each in countries if other["sov_a3"] == record["sov_a3"]
        ]
    found["land"] += [shape for _, shape in features(folder, ICE)]
    for record, shape in features(folder, REGIONS):
        found["regions"].append(shape)
        fields = [*REGION_NAMES, *(field for field, codes in GROUPS.items() if record["iso_a2"] in codes)]
        for name in sorted({name for field in fields for name in record[field].split("|") if len(name) > 2}):
            found[f"{record['iso_a2']}:{name}"].append(shape)
    for record, shape in features(folder, SEAS):
        found["seas"].append(shape)
        for name in sorted({record["name"], record["name_en"]} - {""}):
            found[f"sea:{name}"].append(shape)
    return {name: shapes for name, shapes in found.items() if not name.startswith("-")}


def main(folder: Path) -> None:
    names: dict[tuple[int, ...], list[str]] = defaultdict(list)
    found = areas(folder)
    for name, shapes in found.items():
        names[tuple(map(id, shapes))].append(name)
    runs = [runs_of(found[each[0]]) for each in names.values()]
    np.savez_compressed(
        OUTPUT,
        names=np.frombuffer(json.dumps(list(names.values()), ensure_ascii=False).encode(), np.uint8),
        ends=np.cumsum(list(map(len, runs))),
        runs=np.concatenate(runs).T.copy(),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
