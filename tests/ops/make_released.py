"""Write what this release stores to released/<version>/, which every later release must then open.

    PYTHONPATH=tests uv run python tests/ops/make_released.py

Run it just before a release, with that release's code. It never overwrites what is stored.

    released.sqlite, jobs/, curated.zip    one sheet job with all its files, and one that waits
    cases/installation.tar.xz              the database and job folders of `released_cases.py`
    cases/held/                            what each job held, and what each answer made of it
    cases/recipes/, cases/exports/         their recipes, and some of them exported
"""

import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from ops.released_cases import CASES, USUAL_ANSWERS
from ops.released_support import data_of, questions_of, send, serving, withheld_of

import harmonizer
from harmonizer.errors import Rejected
from harmonizer.job.folders import SCRATCH
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.job.transfer import export_job
from harmonizer.ledger.answers import by_curator
from harmonizer.recipe.decisions import Decision, Evidence, Refusal
from harmonizer.recipe.file import load_recipe
from harmonizer.recipe.steps import Drop, Replace, Set
from harmonizer.settings import load_settings
from harmonizer.version import VERSION

SHEET = """\
Tube,Date sampled,Latitude,Longitude,Depth (cm),pH,Kept,Drawer,Remark
FEN-1,14 June 2023,46.7012,-92.5231,0-10,5.4,frozen,A1,peat
FEN-2,15 June 2023,46.7020,-92.5244,10-20,acid,in the freezer,A2,peat
FEN-3,16 June 2023,46.7031,-92.5250,20-30,5.9,frozen,A3,peat
"""
REQUEST = {
    "context": "Soil cores from a fen in Minnesota.",
    "interface": "soil",
    "mappings": [("Tube", "samp_name"), ("Kept", "store_cond")],
    "constants": [("analysis_type", "metagenomics")],
    "use_agent": False,
}
KEPT_FILES = {".written.json", "schema.linkml.json", "recipe.json", "curation_report.json"}


def make(folder, scratch):
    (scratch / "fen.csv").write_text(SHEET)
    database = folder / "released.sqlite"
    settings = load_settings(
        jobs_root=folder / "jobs",
        database_url=f"sqlite:///{database}",
        ontology_dir=scratch,
        cache_dir=scratch,
    )
    store = JobStore(settings)
    job = store.create(JobRequest([scratch / "fen.csv"], job_id="curated", **REQUEST))
    run_job(job)
    decide(job.curation)
    job.write_files()
    export_job(job, folder / "curated.zip")
    store.create(JobRequest([scratch / "fen.csv"], job_id="waiting", **REQUEST)).update(lease_until=None)
    close(store, database)
    for name in (SCRATCH, ".claude"):
        shutil.rmtree(job.folder / name)


def decide(curation):
    """Every author, a refusal, a rejection and an undo."""
    answers = [Replace(slot="store_cond", source="in the freezer", value="frozen"), Drop(column="Drawer")]
    curation.require(by_curator(answers, "The field book says so."), actor="curator")
    (mistake,) = curation.require(by_curator([Set(slot="elev", value="9")], "A guess."), actor="curator")
    curation.undo([mistake.number], actor="curator")
    evidence = (Evidence(source="context", quote_or_paraphrase="Soil cores"),)
    actions = [
        Set(slot="env_medium", value="banana [ENVO:99999999]"),
        Set(slot="env_medium", value="soil [ENVO:00001998]"),
        Refusal(subject="value:ph:acid", reason="No number is given."),
    ]
    entries = curation.decide([Decision(action=each, author="agent", evidence=evidence) for each in actions])
    assert [bool(entry.rejection) for entry in entries] == [True, False, False]


def close(store, database):
    store.database.kw["bind"].dispose()
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.executescript("UPDATE jobs SET lease_holder = NULL; VACUUM")


def settings_in(folder, scratch):
    return load_settings(
        jobs_root=folder / "jobs",
        database_url=f"sqlite:///{folder}/released.sqlite",
        ontology_dir=scratch,
        cache_dir=scratch,
    )


def make_cases(folder, scratch):
    stored, trial = scratch / "stored", scratch / "trial"
    for path in (stored, folder / "held", folder / "recipes", folder / "exports"):
        path.mkdir(parents=True)
    with serving(settings_in(stored, scratch)) as (client, store):
        decided = {name: make_case(name, client, store, folder, scratch) for name in CASES}
    close(store, stored / "released.sqlite")
    for name, case in CASES.items():
        prune(stored / "jobs" / name, case.keep_files)
    shutil.make_archive(folder / "installation", "xztar", stored)
    # Recording answers adds to the ledgers, so it works on a copy.
    with serving(settings_in(shutil.copytree(stored, trial), scratch)) as (client, store):
        for name in CASES:
            held = record(client, store.open(name), *decided[name])
            held["replay"] = record_replay(name, folder, stored)
            (folder / f"held/{name}.json").write_text(compact_json(held) + "\n", encoding="utf-8")


def make_case(name, client, store, folder, scratch):
    """Store one job. Return the numbers of its curator's entries, and the ids of the answered choices."""
    case, inputs = CASES[name], scratch / "inputs" / name
    inputs.mkdir(parents=True)
    for file, content in case.files.items():
        (inputs / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    request, schema = dict(case.request), None
    if "schema" in request:
        (schema := scratch / "birds.yaml").write_text(request.pop("schema"))
    if "recipe" in request:
        request["recipe"] = load_recipe(folder / f"recipes/{request['recipe']}.json")
    paths = [inputs / file for file in case.files]
    run_job(job := store.create(JobRequest(paths, job_id=name, use_agent=False, **request), schema))
    entries = []
    for action in case.actions:
        entries.append(act(client, job, action, entries))
    job.write_files()
    shutil.copy(job.file("recipe.json"), folder / f"recipes/{name}.json")
    if case.export:
        # These are written anew when they are needed, so their content would only be bulk.
        shutil.rmtree(job.folder / ".claude")
        for path in job.folder.iterdir():
            if path.is_file() and path.name not in KEPT_FILES:
                path.write_bytes(b"")
        export_job(job, folder / f"exports/{name}.zip")
    chosen = [
        f"assumption:{entry.decision.action.subject}"
        for entry in job.curation.state().entries
        if entry.decision and entry.decision.action.op == "choose" and not entry.scope
    ]
    return entries, chosen


def act(client, job, action, entries):
    match action:
        case "answer", start, value:
            ids = [*questions_of(job), *choice_ids(client, job)]
            found = [each for each in ids if each.startswith(start)]
            assert found, f"{job.id} has no question {start}, only {ids}"
            return send(client, job, "answers", id=found[0], value=value)
        case "edit", row, slot, value:
            return send(client, job, f"rows/{row}/{slot}", "PUT", value=value)
        case "step", step:
            return send(client, job, "steps", steps=[step])
    return send(client, job, "undo", entry=entries[-1])


def choice_ids(client, job):
    """The ids of a soil-moisture job's choices, open or not."""
    if job.row().target != "soil-moisture":
        return []
    return [each["id"] for each in client.get(f"/api/jobs/{job.id}/readings").json()["choices"]]


def prune(folder, keep_files):
    """Remove the outputs that no release reads back."""
    kept = {"data", *KEPT_FILES} - (set() if keep_files else {"curation_report.json"})
    for path in folder.iterdir():
        if path.name not in kept:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def record(client, job, entries, chosen):
    """What a job holds, and what changes with each answer and each undo. Each is taken back after."""
    data, questions = data_of(job), questions_of(job)
    held = {"data": data, "withheld": withheld_of(job), "questions": questions, "answers": [], "undos": []}

    def outcome(entry):
        changed = {key: value for key, value in data_of(job).items() if value != data[key]}
        send(client, job, "undo", entry=entry)
        assert data_of(job) == data
        return changed

    answers = USUAL_ANSWERS | CASES[job.id].answers
    named = tuple(CASES[job.id].answers)
    choices = [each for each in choice_ids(client, job) if each in chosen or each.startswith(named)]
    for question in dict.fromkeys([*questions, *choices]):
        value = answers.get(max((each for each in answers if question.startswith(each)), key=len, default=""))
        entry = send(client, job, "answers", id=question, value=value)
        held["answers"].append({"id": question, "value": value, "changed": outcome(entry)})
    actions = CASES[job.id].actions
    for entry, following in zip(entries, [*actions[1:], None], strict=False):
        if following != ("undo",):
            with suppress(Rejected):  # A later answer builds on this one.
                held["undos"].append({"entry": entry, "changed": outcome(job.curation.undo([entry]).number)})
    return held


def record_replay(name, folder, stored):
    """What the job's recipe makes of the job's own files."""
    job = stored / "jobs" / name
    result = harmonizer.run(
        [job / "data" / file for file in CASES[name].files],
        target=next(job.glob("schema.linkml.json"), None),
        recipe=folder / f"recipes/{name}.json",
        agent=False,
    )
    return {"files": list(CASES[name].files), "rows": result.rows()}


def compact_json(value, indent=""):
    """JSON with one row to a line."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not any(isinstance(part, dict | list) and part for part in parts):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + compact_json(part, inner) for part in value) + "]"
    lines = (f"{inner}{json.dumps(key)}: {compact_json(part, inner)}" for key, part in value.items())
    return "{\n" + ",\n".join(lines) + "}"


if __name__ == "__main__":
    released = Path(__file__).resolve().parent / "released" / VERSION
    for maker, target in ((make, released), (make_cases, released / "cases")):
        if not target.exists():
            with tempfile.TemporaryDirectory() as temporary:
                os.chdir(temporary)  # Away from any .env.
                os.environ.update(HARMONIZER_CACHE_DIR=temporary, HARMONIZER_ONTOLOGY_DIR=temporary)
                maker(target, Path(temporary))
            print(target)
