"""What each release stored must open whole. `make_released.py` adds a release."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from harmonizer.job.job import STAMP
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.job.transfer import import_job
from harmonizer.ledger.handover import handover_of
from harmonizer.ledger.precedents import Precedents
from harmonizer.recipe.file import load_recipe
from harmonizer.settings import load_settings

RELEASES = Path(__file__).parent / "released"


@pytest.fixture(params=sorted({"0.1.0", *(path.name for path in RELEASES.glob("[0-9]*"))}))
def released(request, tmp_path):
    return shutil.copytree(RELEASES / request.param, tmp_path / "released")


def opened(released):
    return JobStore(
        load_settings(jobs_root=released / "jobs", database_url=f"sqlite:///{released}/released.sqlite")
    )


def rows(folder):
    return json.loads((folder / "mapped_output.json").read_text())


def holds(new, old):
    """A later release may add fields, but not drop or change one."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_its_job_opens_with_every_decision_and_the_same_rows(released):
    with closing(sqlite3.connect(released / "released.sqlite")) as connection:
        query = "SELECT body FROM ledger_entries WHERE job_id = 'curated' ORDER BY number"
        stored = [json.loads(body) for (body,) in connection.execute(query)]
    job = opened(released).open("curated")
    before = rows(job.folder)
    (job.folder / STAMP).unlink()
    job.write_files()
    assert rows(job.folder) == before
    assert [row["store_cond"] for row in before["soil_data"]] == ["frozen"] * 3
    assert holds([entry.model_dump(mode="json") for entry in job.curation.state().entries], stored)


def test_its_waiting_job_runs_and_its_lessons_are_kept(released):
    store = opened(released)
    assert ("in the freezer", "frozen") in [
        (row.source, row.value) for row in Precedents(store.database).all()
    ]
    run_job(job := store.open("waiting"))
    assert [row["samp_name"] for row in rows(job.folder)["soil_data"]] == ["FEN-1", "FEN-2", "FEN-3"]


def test_its_options_are_read_and_written_without_loss(released):
    def stored():
        with closing(sqlite3.connect(released / "released.sqlite")) as connection:
            rows = connection.execute("SELECT id, options FROM jobs").fetchall()
        return {
            job_id: {name: value for name, value in json.loads(text).items() if value not in (None, [])}
            for job_id, text in rows
        }

    before, store = stored(), opened(released)
    for job_id in before:
        store.open(job_id).set_options(from_a_later_release=1)
        store.open(job_id).set_options()
    assert stored() == {job_id: options | {"from_a_later_release": 1} for job_id, options in before.items()}


def test_its_recipe_replays(released, store):
    folder = released / "jobs/curated"
    recipe = load_recipe(folder / "recipe.json")
    run_job(job := store.create(JobRequest([folder / "data/fen.csv"], recipe=recipe, use_agent=False)))
    assert rows(job.folder) == rows(folder)


def test_its_export_imports(each_database, released, store):
    job = import_job(store, released / "curated.zip")
    job.write_files()
    assert rows(job.folder) == rows(released / "jobs/curated")


def test_its_sign_offs_are_kept(released):
    with closing(sqlite3.connect(released / "released.sqlite")) as database, database:
        [(version,)] = database.execute("SELECT max(number) FROM ledger_entries WHERE job_id = 'curated'")
        for name, signed in (("Rui", version), ("Ana", version - 1)):
            database.execute(
                "INSERT INTO sign_offs (job_id, version, name, created_at) VALUES ('curated', ?, ?, "
                "'2026-01-02')",
                (signed, name),
            )
    handover = handover_of(opened(released).database, "curated")
    assert [each.name for each in handover.events] == ["Ana", "Rui"]
    assert (handover.sign_off.name, handover.sign_off.valid) == ("Rui", True)
