"""No command replaces or removes a file that is not its own."""

import errno
import json
import os
import shutil
import zipfile
from pathlib import Path

import cli_support
import pytest
from nmdc_support import soil_sheet

from harmonizer.destination import RECORD, Destination
from harmonizer.errors import Conflict, HarmonizerError
from harmonizer.files import shipped_folder

PACKAGE = shipped_folder("examples") / "soil_moisture_package"
SOIL = ("--target", "soil-moisture")
NOBODY = 65534
MINE = "site,latitude,longitude\nA,38.9,-106.9\n"
OBO = "format-version: 1.2\ndata-version: {}\nontology: peco\n\n[Term]\nid: PECO:0000001\nname: shade\n"


def command(*arguments, status=0, module="harmonizer"):
    result = cli_support.command(*arguments, module=module)
    assert result.returncode == status, result.stderr
    return result.stderr


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def refused(folder, *arguments, **options):
    """The message of a command that must leave `folder` as it was."""
    before = contents(folder)
    message = command(*arguments, status=2, **options)
    assert contents(folder) == before
    return message


def put(path, text=MINE):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return Path(path)


def write(destination, **texts):
    with destination.staging() as scratch:
        for name, text in texts.items():
            put(scratch / name, text)


@pytest.fixture(autouse=True)
def sheet(own_state):
    put("cores.csv", soil_sheet())


def test_a_file_with_another_targets_name_survives_runs_into_the_current_folder():
    mine = put("locations.csv")
    command("run", "cores.csv", "--out", ".")
    command("run", "cores.csv", "--out", ".", "--set", "ph=6.25")
    assert mine.read_text() == MINE
    assert "6.25" in Path("harmonized.csv").read_text()
    message = refused(".", "run", *Path().glob("*.csv"), "--out", ".")
    assert "harmonized.csv, row_map.csv, unmapped.csv, withheld.csv (read as input)" in message


def test_a_packages_coordinates_are_kept_and_no_job_is_left(store):
    put("package/locations.csv")
    message = refused("package", "run", PACKAGE, *SOIL, "--out", "package")
    assert "locations.csv (not known to be written by Harmonizer). Move it, or give --out" in message
    assert "Started job" not in message
    assert store.recent() == []


def test_stale_results_go_unless_they_were_edited():
    command("run", "cores.csv", "--out", "out")
    original = Path("out/unmapped.csv").read_text()
    put("out/unmapped.csv")
    assert "unmapped.csv (changed since" in refused("out", "run", PACKAGE, *SOIL, "--out", "out")
    put("out/unmapped.csv", original)
    command("run", PACKAGE, *SOIL, "--out", "out")
    assert Path("out/locations.csv").exists()
    assert not Path("out/unmapped.csv").exists()


def test_a_recipe_in_the_folder_is_replayed_but_not_replaced():
    command("run", "cores.csv", "--out", "out")
    replay = ("run", "cores.csv", "--recipe", "out/recipe.json", "--out", "out")
    command(*replay)
    assert "recipe.json (read as input)" in refused("out", *replay, "--set", "ph=6")


def test_results_with_no_record_are_recognised_by_their_job(settings):
    command("run", "cores.csv", "--out", "out")
    Path("out", RECORD).unlink()
    command("run", "cores.csv", "--out", "out", "--set", "ph=6")
    job = settings.jobs_root / json.loads(Path("out/curation_report.json").read_bytes())["job_id"]
    assert "curation_report.json" in refused(job, "run", "cores.csv", "--out", job)
    Path("out", RECORD).unlink()
    shutil.rmtree(job)
    assert "curation_report.json" in refused("out", "run", "cores.csv", "--out", "out")


def test_results_in_an_input_folder_are_not_read_in_silence(store):
    put("study/cores.csv", soil_sheet())
    Path("link").symlink_to("study")
    assert "part of the input" in refused("study", "run", "study", "--out", "link/out")
    command("run", "study/cores.csv", "--out", "study/out")
    assert "left out of the input: study/out/" in command("run", "study", "--out", "elsewhere")
    inputs = json.loads(Path("elsewhere/curation_report.json").read_bytes())["inputs"]
    assert [each["name"] for each in inputs] == ["cores.csv"]


def test_a_late_refusal_says_where_the_results_are(store):
    from harmonizer.cli.run import _finish
    from harmonizer.job.request import JobRequest

    job = store.create(JobRequest([Path("cores.csv")], use_agent=False))
    destination = Destination(Path("out"), "harmonizer run")
    put("out/harmonized.csv")
    with pytest.raises(HarmonizerError, match=f"its files are in {job.folder}"):
        _finish(job, destination, xlsx=False, all_questions=False)
    assert contents("out") == {Path("out/harmonized.csv"): MINE.encode()}


def test_a_read_only_folder_is_refused(request):
    Path("out").mkdir(mode=0o555)
    Path().chmod(0o777)
    if os.getuid() == 0:  # Root may write anywhere, and permissions are looked up for the real user.
        os.setreuid(NOBODY, -1)
        request.addfinalizer(lambda: os.setreuid(0, -1))
    with pytest.raises(HarmonizerError, match="out is read-only"):
        Destination(Path("out/new"), "harmonizer run")


def test_merge_replaces_only_its_own_files():
    command("run", PACKAGE, *SOIL, "--out", "one")
    put("mine/harmonized.csv")
    assert "harmonized.csv (not known" in refused("mine", "merge", "one", "--out", "mine")
    command("merge", "one", "--out", "all")
    Path("all", RECORD).unlink()
    command("merge", "one", "--out", "all")
    shutil.copytree("one", "two")
    command("merge", "one", "two", "--out", "all")
    assert "written by `harmonizer merge`" in refused("all", "run", PACKAGE, *SOIL, "--out", "all")


def test_compare_keeps_its_inputs():
    truth = put("out/column_mapping.csv")
    assert "column_mapping.csv (read as input)" in refused("out", "compare", truth, truth, "--out", "out")


def test_an_export_replaces_only_an_export_of_the_same_job(make_job):
    job, other = make_job(soil_sheet()), make_job(soil_sheet())
    assert "name another file" in refused("zips", "export", job.id, put("zips/mine.zip"))
    command("export", job.id, "zips/job.zip")
    command("export", job.id, "zips/second.zip")
    assert job.id in refused("zips", "export", other.id, "zips/job.zip")
    Path("zips", RECORD).unlink()
    command("export", job.id, "zips/job.zip")
    with zipfile.ZipFile("zips/second.zip", "a") as zipped:
        zipped.writestr("notes.txt", "mine")
    refused("zips", "export", job.id, "zips/second.zip")


def test_an_experiment_is_refused_before_it_runs():
    put("results/runs.csv")
    assert "runs.csv (not known" in refused("results", "eval", "run", "--no-agent", "--out", "results")


def test_an_ontology_that_the_user_placed_is_kept(monkeypatch):
    monkeypatch.setenv("HARMONIZER_ONTOLOGY_DIR", "terms")
    mine = put("terms/peco.obo", OBO.format("2020-01-01"))
    assert "peco.obo" in refused("terms", "ontology", "add", put("new.obo", OBO.format("2024-01-01")))
    mine.unlink()
    command("ontology", "add", "new.obo")
    command("ontology", "add", put("new.obo", OBO.format("2025-01-01")))
    assert "2025" in mine.read_text()


def test_an_edited_skill_is_kept():
    command("client", module="harmonizer.agent.skills")
    command("client", module="harmonizer.agent.skills")
    put("client/.claude/skills/nmdc-env-triad/SKILL.md")
    assert "nmdc-env-triad/SKILL.md" in refused("client", "client", module="harmonizer.agent.skills")


@pytest.mark.parametrize("target", ["cores.csv", "absent.csv", "."])
def test_a_link_is_neither_followed_nor_replaced(target):
    write(destination := Destination(Path("out"), "test"), a="1")
    Path("out/a").unlink()
    Path("out/a").symlink_to(Path(target).absolute())
    with pytest.raises(Conflict, match="a link"):
        write(destination, a="2", b="2")
    assert Path("out/a").is_symlink()
    assert not Path("out/b").exists()


def test_a_full_disk_leaves_the_earlier_results_whole():
    write(destination := Destination(Path("out"), "test"), a="1", b="1")
    before = contents("out")
    with pytest.raises(HarmonizerError, match="No space left"), destination.staging() as scratch:
        put(scratch / "a", "2")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert contents("out") == before


def test_a_run_that_stopped_halfway_does_not_block_the_next():
    write(destination := Destination(Path("out"), "test"), a="1", b="1")
    Path("out/deep").write_text("a file where a folder is needed")
    with pytest.raises(OSError):
        destination.move_in({"a": put("a", "2"), "deep/c": put("c", "2"), "b": put("b", "2")}, ())
    assert (Path("out/a").read_text(), Path("out/b").read_text()) == ("2", "1")
    destination.move_in({"a": put("a", "3"), "b": put("b", "3")}, ())
    assert (Path("out/a").read_text(), Path("out/b").read_text()) == ("3", "3")


@pytest.mark.parametrize("record", ["", "[]", '{"a": 1}', '{"a": {}}'])
def test_a_damaged_record_protects_every_file(record):
    write(destination := Destination(Path("out"), "test"), a="1")
    put(Path("out", RECORD), record)
    with pytest.raises(Conflict, match="not known"):
        write(destination, a="2")
