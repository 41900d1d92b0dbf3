"""Write what this release stores to released/<version>/, which every later release must then open.

    uv run python tests/ops/make_released.py

Run it just before a release. Never run it again for a version that is out.
"""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from harmonizer.job.folders import SCRATCH
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.job.transfer import export_job
from harmonizer.ledger.answers import by_curator
from harmonizer.recipe.decisions import Decision, Evidence, Refusal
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
    store.database.kw["bind"].dispose()
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.executescript("UPDATE jobs SET lease_holder = NULL; VACUUM")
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


if __name__ == "__main__":
    released = Path(__file__).resolve().parent / "released" / VERSION
    shutil.rmtree(released, ignore_errors=True)
    with tempfile.TemporaryDirectory() as temporary:
        os.chdir(temporary)  # Away from any .env.
        make(released, Path(temporary))
    print(released)
