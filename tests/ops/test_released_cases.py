"""The jobs, exports and recipes of `released_cases.py`, as each release stored them, must work as they did.

Only public interfaces are used. A later release may ask more questions and write more files.
"""

import json
import re
import shutil
from pathlib import Path

import pytest
from ops.released_support import data_of, questions_of, send, serving, withheld_of
from typer.testing import CliRunner

import harmonizer
from harmonizer.api import Result
from harmonizer.cli import app
from harmonizer.job.store import JobStore
from harmonizer.settings import load_settings

pytestmark = pytest.mark.usefixtures("jobs_in_threads")

RELEASES = Path(__file__).parent / "released"
FIRST = RELEASES / "0.1.0/cases"
FIRST_OPS = {
    *("read", "table", "skip", "stack", "join", "header", "interface", "exclude", "omit", "choose"),
    *("constant", "capture", "combine", "lookup", "scale", "midpoint", "timestamp", "filter", "distinct"),
    *("number", "spacing", "unpivot", "pivot", "map", "drop", "replace", "set", "edit", "confirm"),
}
UNCONFIRMED_ENCODINGS = {
    "mixed": "a mix of UTF-8 and cp1252",
    "russian": "cp874",
    "spanish": "cp1252",
    "turkish": "cp1252",
}
"""How 0.1.0 read these. Their recipes do not say, so a replay detects anew, and asks if it differs."""


def each_stored(pattern):
    paths = sorted(RELEASES.glob(f"*/cases/{pattern}"))
    assert paths
    stored = [pytest.param(path.parents[1], path.stem, id=f"{path.parts[-4]}-{path.stem}") for path in paths]
    return pytest.mark.parametrize(("cases", "name"), stored)


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture
def held(cases, name):
    return load(cases / f"held/{name}.json")


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    """Each release's installation, unpacked once."""
    folders = {cases: tmp_path_factory.mktemp("released") for cases in RELEASES.glob("*/cases")}
    for cases, folder in folders.items():
        shutil.unpack_archive(cases / "installation.tar.xz", folder, filter="data")
    return folders


@pytest.fixture
def unpacked(originals, cases, name, tmp_path):
    """A copy of the database, and of the one job's folder."""
    shutil.copytree(originals[cases] / "jobs" / name, tmp_path / "released/jobs" / name)
    shutil.copy(originals[cases] / "released.sqlite", tmp_path / "released")
    return tmp_path / "released"


@pytest.fixture
def opened(unpacked, name):
    """The REST API on the stored database, and the job."""
    settings = load_settings(
        jobs_root=unpacked / "jobs", database_url=f"sqlite:///{unpacked}/released.sqlite"
    )
    with serving(settings) as (client, store):
        yield client, store.open(name)


def assert_data(job, expected, after):
    """0.1.0 lost the edits of rows that an answer changed. `lost_edits.json` has those rows corrected."""
    data, lost = data_of(job), load(FIRST / "lost_edits.json").get(job.id, {}).get(str(after))
    if lost:
        assert all(row in data["rows"] for row in lost["now"]), after
        data["rows"] = [row for row in data["rows"] if row not in lost["now"]]
        expected = expected | {"rows": [row for row in expected["rows"] if row not in lost["was"]]}
    assert data == with_stored_units(expected), after


def with_stored_units(data):
    """0.1.0 wrote these values in a unit that NMDC's ingest refuses."""
    now = {"11 g/kg": "1.1 %", "12 g/kg": "1.2 %", "13 g/kg": "1.3 %", "14 g/kg": "1.4 %"}
    rows = [
        row | {"tot_carb": now[row["tot_carb"]]} if row.get("tot_carb") in now else row
        for row in data["rows"]
    ]
    return data | {"rows": rows}


def assert_as_held(job, held):
    assert_data(job, held["data"], "open")
    # 0.1.0 wrote the reason into the value too.
    reasons = r" \((not read as a time|not a length|not a number to scale|occurs twice in .*|in .*)\)$"
    assert withheld_of(job) == [
        row | {"value": re.sub(reasons, "", row["value"])} for row in held["withheld"]
    ]
    questions = questions_of(job)
    assert {each: questions.get(each) for each in held["questions"]} == held["questions"]


def test_the_recipes_use_all_29_steps():
    used = {step["op"] for path in FIRST.glob("recipes/*.json") for step in load(path)["steps"]}
    assert (used, len(used)) == (FIRST_OPS, 29)


@each_stored("held/*.json")
def test_a_job_opens_as_it_was_and_takes_each_old_answer_and_undo(opened, held):
    client, job = opened
    assert_as_held(job, held)
    for answer in held["answers"]:
        entry = send(client, job, "answers", id=answer["id"], value=answer["value"])
        assert_data(job, held["data"] | answer["changed"], answer["id"])
        assert answer["id"] not in questions_of(job)
        send(client, job, "undo", entry=entry)
    for undo in held["undos"]:
        entry = job.curation.undo([undo["entry"]])
        assert_data(job, held["data"] | undo["changed"], undo["entry"])
        job.curation.undo([entry.number])
    assert_as_held(job, held)


@pytest.mark.parametrize(
    ("cases", "name"), [(FIRST, name) for name in ("spanish", "turkish", "mixed", "polish", "mac")]
)
def test_a_job_keeps_its_encoding_without_its_report(opened, held):
    _, job = opened
    (job.folder / "curation_report.json").unlink()
    assert_as_held(job, held)


@pytest.mark.parametrize(("cases", "name"), [(FIRST, "russian")])
def test_an_encoding_that_left_no_record_is_asked_about(opened):
    _, job = opened
    (job.folder / "curation_report.json").unlink()
    assert any(each.startswith("note:encoding") for each in questions_of(job))


@pytest.mark.parametrize(("cases", "name"), [(FIRST, "russian")])
def test_a_recovered_encoding_outlasts_the_report_that_named_it(opened, held):
    _, job = opened
    data_of(job)
    (job.folder / "curation_report.json").unlink()
    assert_as_held(JobStore(job.settings).open(job.id), held)


@each_stored("exports/*.zip")
def test_an_export_imports_as_it_was(each_database, cases, name, held, store):
    result = CliRunner().invoke(app, ["import", str(cases / f"exports/{name}.zip")])
    assert result.exit_code == 0, result.output
    assert_as_held(store.open(name), held)


@each_stored("recipes/*.json")
def test_a_recipe_replays_to_the_same_rows(cases, name, held, unpacked, store):
    folder = unpacked / "jobs" / name
    files = [folder / "data" / file for file in held["replay"]["files"]]
    schema, recipe = next(folder.glob("schema.linkml.json"), None), cases / f"recipes/{name}.json"
    result = harmonizer.run(files, target=schema, recipe=recipe, agent=False)
    if name in UNCONFIRMED_ENCODINGS and result.rows() != held["replay"]["rows"]:
        assert any(each["id"].startswith("note:encoding") for each in result.placeholders)
        flags = ("--target", schema, "--recipe", recipe, "--encoding", UNCONFIRMED_ENCODINGS[name])
        ran = CliRunner().invoke(app, ["run", "--no-agent", *map(str, (*files, *flags))])
        assert ran.exit_code == 0, ran.output
        result = Result(store.open(store.recent()[0].id))
    assert result.rows() == held["replay"]["rows"]
