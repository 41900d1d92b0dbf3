import json
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from essdive_support import Reply, zipped

from harmonizer.errors import Conflict, HarmonizerError
from harmonizer.job.manager import JobManager
from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.job.store import JobStore
from harmonizer.recipe.file import load_recipe

CORES = "sample_name,ph,height (m),zzz\nC1,6.5,2900,7\nC2,7.1,2950,8\n"


def request(*identifiers, **options):
    return JobRequest([], identifiers, **{"interface": "soil", "use_agent": False} | options)


def rows(job):
    assert job.row().status == "completed", job.row().error
    return json.loads(job.file("mapped_output.json").read_text())["soil_data"]


def harmonizer(*arguments):
    return subprocess.run([sys.executable, "-m", "harmonizer", *arguments], capture_output=True, text=True)


def test_a_package_feeds_nmdc_with_the_options_given_at_creation(archive, store, settings):
    package = archive.add({"data.zip": zipped({"cores/cores.csv": CORES})})
    options = {"mappings": [("height (m)", "elev")], "constants": [("store_cond", "frozen")]}
    created = store.create(request(package.doi, context="Ours.", **options))
    assert len(archive.requests) == 1
    with pytest.raises(Conflict, match="not been downloaded"):
        created.review()
    job = JobStore(settings).open(created.id)
    run_job(job, (stages := []).append)
    assert [(row["ph"], row["elev"], row["store_cond"]) for row in rows(job)] == [
        (6.5, 2900, "frozen"),
        (7.1, 2950, "frozen"),
    ]
    assert "Downloading data.zip (2 of 2)" in stages
    row = job.row()
    assert row.context.startswith("Ours.\n\nA made-up meadow study\n\nSoil was measured")
    assert set(row.options.files) == {"ess-dive-package.json", "Made_up_study.xml", "cores/cores.csv"}
    assert (
        json.loads((job.folder / row.options.files["ess-dive-package.json"]).read_text()) == package.response
    )
    assert [table.name for table in created.review().state.inputs.tables] == ["cores/cores.csv"]


def test_a_recipe_waits_for_the_files(archive, store, make_job):
    earlier = make_job(CORES, interface="soil", mappings=[("zzz", "elev")])
    recipe = load_recipe(earlier.file("recipe.json"))
    job = store.create(request(archive.add({"samples.csv": CORES}).id, recipe=recipe, interface=None))
    run_job(job)
    assert rows(job) == rows(earlier)


@pytest.mark.parametrize("second", ["10.15485/1", "nonsense"])
def test_one_bad_identifier_leaves_no_job(archive, store, settings, second):
    with pytest.raises(HarmonizerError, match=second):
        store.create_each(request(archive.add({"a.csv": CORES}).doi, second))
    assert store.recent() == list(settings.jobs_root.glob("*")) == []


def test_a_bad_interface_is_refused_before_the_download(archive, store, settings):
    with pytest.raises(HarmonizerError, match="no interface"):
        store.create(request(archive.add({"a.csv": CORES}).doi, interface="moon"))
    assert store.recent() == list(settings.jobs_root.glob("*")) == []


def test_each_package_gets_one_job(archive, store):
    one, other = archive.add({"a.csv": CORES}), archive.add({"a.csv": CORES})
    jobs = store.create_each(request(f"{one.doi}, {other.doi}", one.id))
    assert [job.row().options.identifiers for job in jobs] == [(one.doi,), (other.doi,)]


def test_a_failed_download_can_be_run_again(archive, store):
    package = archive.add({"a.csv": CORES})
    archive.queued[package.paths["a.csv"]] = [Reply(404)]
    job = store.create(request(package.doi))
    run_job(job)
    assert "refused a.csv" in job.row().error
    job.update(status="pending")
    run_job(job)
    assert len(rows(job)) == 2


def test_a_download_can_be_cancelled(archive, store):
    package = archive.add({"a.csv": CORES, "b.csv": CORES})
    archive.queued[package.paths["a.csv"]] = [Reply(body=CORES.encode(), gate=(gate := threading.Event()))]
    job = store.create(request(package.doi))
    runner = threading.Thread(target=run_job, args=(job,))
    runner.start()
    while runner.is_alive() and "a.csv" not in job.row().stage:
        time.sleep(0.01)
    job.update(status="cancelled")
    gate.set()
    runner.join()
    assert job.row().status == "cancelled"
    assert package.paths["b.csv"] not in [path for path, _ in archive.requests]


def test_names_cannot_leave_the_job(archive, store):
    job = store.create(request(archive.add({"../../a.csv": CORES}).doi))
    run_job(job)
    assert job.row().options.files["a.csv"] == "data/a.csv"
    job = store.create(request(archive.add({"a.zip": zipped({"../../a.csv": CORES})}).doi))
    run_job(job)
    assert "points outside" in job.row().error


def test_the_command_gives_each_package_a_folder_and_goes_on_after_a_failure(archive):
    broken, old = archive.add({"a.zip": b"no zip"}), archive.add({"a.csv": CORES})
    archive.add({"a.csv": CORES}, supersedes=old)
    done = harmonizer("run", broken.doi, old.id, "--no-agent", "--out", "out")
    assert done.returncode == 2
    assert f"1 of 2 packages failed. {broken.doi}" in done.stderr
    assert f"Warning: {old.id} is superseded" in done.stderr
    assert [path.parent.name for path in Path("out").glob("*/recipe.json")] == [old.doi[4:].replace("/", "_")]


def test_the_manager_runs_every_package_and_warnings_reach_the_report(archive, store):
    old, other = archive.add({"a.csv": CORES}), archive.add({"a.csv": CORES})
    archive.add({"a.csv": CORES}, supersedes=old)
    manager = JobManager(store)
    job = manager.start(request(old.id, other.doi))
    while any(row.status in ("pending", "running") for row in store.recent()):
        time.sleep(0.05)
    manager.shutdown()
    assert [row.status for row in store.recent()] == ["completed"] * 2
    assert "is superseded" in job.file("curation_report.json").read_text()
