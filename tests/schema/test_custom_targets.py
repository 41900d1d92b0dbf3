import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harmonizer.errors import HarmonizerError, NotFound
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.targets import KEPT_SCHEMA, available_targets, install_schema, load_target, remove_schema

CAPTURES = """Band number,Date,Weight (kg),Wing length (cm),Age,Recaptured
AB123,3 May 2021,0.021,7.5,Adult,yes
AB124,4 May 2021,0.9,3,pullus,no
ab,5 May 1999,0.018,6,pullus,no
"""


def data(job):
    return json.loads(job.file("mapped_output.json").read_text())


def test_the_schema_drives_matching_conversion_and_validation(birds, settings, make_job):
    job = make_job(CAPTURES, target=install_schema(birds, settings))
    nestling = {"age": "nestling", "recaptured": False}
    assert data(job)["captures"] == [
        {
            "ring": "AB123",
            "date": "2021-05-03",
            "mass": 21,
            "wing_length": 75,
            "age": "adult",
            "recaptured": True,
        },
        {"ring": "AB124", "date": "2021-05-04", "wing_length": 30, **nestling},
        {"mass": 18, **nestling},
    ]


def test_the_columns_choose_the_class(birds, settings, make_job):
    job = make_job("Box,Date,Clutch size\nB1,2021-05-03,6\n", target=install_schema(birds, settings))
    assert data(job) == {"nests": [{"box": "B1", "date": "2021-05-03", "eggs": 6}]}


def test_a_job_outlives_its_schema(birds, settings, store, monkeypatch, tmp_path):
    Path("captures.csv").write_text(CAPTURES)
    job = store.create(JobRequest([Path("captures.csv")], use_agent=False), birds.relative_to(tmp_path))
    run_job(job)
    before = job.review().state.output.row(0)
    shutil.rmtree(birds.parent)
    monkeypatch.chdir(settings.jobs_root)
    assert JobStore(settings).open(job.id).review().state.output.row(0) == before


def test_a_kept_schema_is_the_same_target(birds, settings, make_job):
    job = make_job(CAPTURES, target=install_schema(birds, settings))
    kept, original = (load_target(path, settings).schema for path in (job.folder / KEPT_SCHEMA, birds))
    assert list(map(vars, kept.interfaces.values())) == list(map(vars, original.interfaces.values()))


def test_a_recipe_replays_with_the_schema_beside_it(birds):
    def run(*arguments):
        subprocess.run(
            [sys.executable, "-m", "harmonizer", "run", "c.csv", "--no-agent", *arguments], check=True
        )

    Path("c.csv").write_text(CAPTURES)
    run("--target", birds, "--out", "first")
    shutil.rmtree(birds.parent)
    run("--recipe", "first/recipe.json", "--out", "again")
    assert Path("again/mapped_output.json").read_bytes() == Path("first/mapped_output.json").read_bytes()


def test_schemas_are_installed_and_removed(birds, settings):
    assert install_schema(birds, settings) == "birds"
    assert available_targets(settings) == [
        "nmdc",
        "ena",
        "ncbi",
        "soil-moisture",
        "soil-temperature",
        "birds",
    ]
    remove_schema("birds", settings)
    for name in "birds", "nmdc":
        with pytest.raises(NotFound):
            remove_schema(name, settings)


@pytest.mark.parametrize("name", ["nmdc", "../birds"])
def test_a_schema_needs_a_plain_name_of_its_own(birds, settings, name):
    birds.write_text(birds.read_text().replace("name: birds", f"name: {name}"))
    with pytest.raises(HarmonizerError, match=r"(?i)name"):
        install_schema(birds, settings)
    assert available_targets(settings) == ["nmdc", "ena", "ncbi", "soil-moisture", "soil-temperature"]


def test_a_request_cannot_name_a_file_as_its_target(birds, settings, store, make_job):
    job = make_job(CAPTURES, target=install_schema(birds, settings))
    for text in str(birds), "schemas/birds.yaml", f"../{job.id}/schema.linkml":
        with pytest.raises(NotFound, match="no target"):
            make_job(CAPTURES, target=text)
    assert len(store.recent()) == 1


def test_a_repeated_key_blocks_and_an_unchecked_constraint_is_reported(birds, settings, make_job):
    birds.write_text(birds.read_text().replace("box: {", "box: {none_of: [{equals_string: x}], "))
    sheet = "Box,Date,Eggs\nB1,2021-05-03,6\nB1,2021-05-04,6\nB1,3 May 2021,5\n"
    review = make_job(sheet, target=install_schema(birds, settings)).review()
    assert [(each.id, each.rows) for each in review.blockers] == [("duplicates:box+date", 2)]
    assert {"unchecked", "duplicate-key"} <= {finding.code for finding in review.findings}


def test_a_time_is_written_with_its_seconds_and_offset(birds, settings, make_job):
    birds.write_text(birds.read_text().replace("box: {", "seen: {range: time}\n      box: {", 1))
    job = make_job("Box,seen\nB1,14:30\nB2,2:05 PM\nB3,09:30-07:00\n", target=install_schema(birds, settings))
    seen = job.review().state.output.column("seen")
    assert [seen.value(row) for row in range(3)] == ["14:30:00", "14:05:00", "09:30:00-07:00"]
