"""Studies made at random, and answered at random."""

import json
import random
from contextlib import suppress

import pytest
from nmdc_support import csv_text, official_errors, read_csv, read_json

from harmonizer.api import Result
from harmonizer.errors import HarmonizerError
from harmonizer.ledger.samples import row_names
from harmonizer.recipe.file import load_recipe
from harmonizer.report import map_points
from harmonizer.web.service import sites, tables

TEXTS = {
    "Site": ["Fen", "fen", "Bog", "Mere", "", '"'],
    "Date": ["2024-06-03", "6/3/2024", "2024-07-15", "", "NA"],
    "Depth (m)": ["1", "2", "0-0.1", "", "2.0"],
    "Sample type": ["soil", "water", "leaf", "control", "blank", ""],
    "pH": ["5", "6.5", "", "sour"],
    "Temp (C)": ["9", "12", ""],
    "Latitude": ["44.3", "44.4", ""],
    "Longitude": ["-68.3", "-68.4", ""],
    "R1 URL": ["https://example.org/1.fq", ""],
    "R2 URL": ["https://example.org/2.fq", ""],
}
RESULTS = {
    "Analyte": ["sulfate", "pH", "Site", ""],
    "Result": ["1", "2.5", "<1", ""],
    "Unit": ["mg/L", "ug/L", ""],
}
NAMES = ["A", "B", "C_0-5cm_20240603", "D_5-9cm_20240604", "soil_1", "water_1", "Blank", "NTC", "E", "F", ""]


def random_table(rng):
    rows, texts = rng.randint(2, 8), dict(rng.sample(sorted(TEXTS.items()), rng.randint(2, 7)))
    texts |= RESULTS if rng.random() < 0.25 else {}
    columns = {
        header: rng.choices(rng.sample(each, rng.randint(1, len(each))), k=rows)
        for header, each in texts.items()
    }
    names = rng.choice([rng.sample(NAMES, rows), rng.choices(NAMES[:3], k=rows), None])
    return csv_text(({"Sample": names} if names else {"Note": ["x"] * rows}) | columns)


def random_answer(rng, question):
    offers = [None, *(each.value for each in question.candidates)]
    for form in question.forms:
        options = [each.value for each in getattr(form, "options", ())]
        items = getattr(form, "items", ())
        offers += [json.dumps({rng.choice(items): rng.choice(options)})] if items and options else options
    return rng.choice(offers)


@pytest.mark.parametrize("seed", range(16))
def test_each_row_is_accounted_for_and_valid_and_the_recipe_gives_the_same(make_job, seed):
    rng = random.Random(seed)
    files = {
        name: random_table(rng)
        for name in rng.sample(["samples.csv", "soil.csv", "water.csv", "lab.csv"], rng.randint(1, 3))
    }
    job = make_job(files)
    result = Result(job)
    for _ in range(5):
        review = job.review()
        with suppress(HarmonizerError):
            if rng.random() < 0.2:
                result.leave_out(rng.choice(row_names(review.state)), reason="spilled")
            elif review.placeholders:
                question = rng.choice(review.placeholders[:5])
                result.answer(question.id, random_answer(rng, question))
    state, data = job.review().state, read_json(job, "mapped_output.json")
    listed = {key: data[key] for key, each in state.outputs.items() if each.interface.container_slot}
    assert official_errors(listed, ignore=["required"]) == []
    sources = sum(state.shaped.sources[name].row_count for name in state.shaped.stacked)
    assert {int(row["source_row"]) for row in read_csv(job, "row_map.csv")} == set(range(sources))
    assert len(tables.describe_tables(state).tables) == len(state.inputs.tables)
    assert map_points.find_places(state).unplaced >= 0
    assert (
        sum(
            int(row.values[sites.SAMPLES])
            for row in sites.page_of_sites(state, state.table.columns[1].name, 0, 99).rows
        )
        == job.review().summary.rows
    )
    assert (
        read_json(make_job(files, recipe=load_recipe(job.file("recipe.json"))), "mapped_output.json") == data
    )
