"""A valid soil sheet to vary, and the official JSON Schema to judge rows by."""

import csv
import io
import json
from functools import cache
from importlib.resources import files

from jsonschema.validators import validator_for

VALID_SOIL = {
    "samp_name": "S1",
    "analysis_type": "metagenomics",
    "collection_date": "2023-06-14",
    "geo_loc_name": "USA: Kansas, Flint Ridge",
    "lat_lon": "39.1021 -96.5632",
    "env_broad_scale": "temperate grassland biome [ENVO:01000193]",
    "env_local_scale": "prairie [ENVO:00000260]",
    "env_medium": "grassland soil [ENVO:00005750]",
    "elev": "410",
    "depth": "0 - 0.1",
    "growth_facil": "field",
    "store_cond": "frozen",
    "samp_store_temp": "-80",
}


def soil_sheet(rows=3, without=(), **columns):
    """CSV text of valid samples S1, S2, ..., with the given columns added or replaced."""
    rows = len(next(iter(columns.values()))) if columns else rows
    table = {name: [value] * rows for name, value in VALID_SOIL.items()}
    table |= {"samp_name": [f"S{number + 1}" for number in range(rows)]} | columns
    return csv_text({name: cells for name, cells in table.items() if name not in without})


def csv_text(columns):
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows([columns, *zip(*columns.values(), strict=True)])
    return stream.getvalue()


def read_json(job, name):
    return json.loads(job.file(name).read_bytes())


def read_csv(job, name):
    with job.file(name).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def written(job, slot):
    (rows,) = read_json(job, "mapped_output.json").values()
    return [row.get(slot) for row in rows]


def question(job, placeholder_id):
    return next((each for each in job.review().placeholders if each.id == placeholder_id), None)


@cache
def official_validator():
    path = files("nmdc_submission_schema") / "project/jsonschema/nmdc_submission_schema.schema.json"
    schema = json.loads(path.read_bytes())
    return validator_for(schema)(schema)


def official_errors(data, ignore=()):
    return [
        error.message for error in official_validator().iter_errors(data) if error.validator not in ignore
    ]
