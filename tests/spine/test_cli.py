import json
import os
import shlex
import zipfile
from pathlib import Path

import pytest
from cli_support import command, in_own_process
from nmdc_support import official_errors, soil_sheet
from typer.main import get_command

import harmonizer
from harmonizer.cli import app
from harmonizer.files import shipped_folder

DOCS = Path(__file__).parents[2] / "docs"


def rows(folder="out"):
    return json.loads(Path(folder, "mapped_output.json").read_bytes())


@pytest.fixture
def sheet():
    Path("cores.csv").write_text(soil_sheet())
    return "cores.csv"


def test_the_soil_example_becomes_valid_rows_and_a_summary(store):
    result = in_own_process("run", shipped_folder("examples") / "prairie_soil_cores.csv", "--out", "out")
    assert result.returncode == 0, result.stderr
    assert official_errors(rows(), ignore=["required"]) == []
    first, *_, typo, unsigned, dated = rows()["soil_data"][:8]
    assert first["lat_lon"] == "39.1021 -96.5632"
    assert (first["collection_date"], first["depth"], first["elev"]) == ("2024-06-14", "0 - 0.1", 409.956)
    assert first["geo_loc_name"] == "USA: Kansas, Flint Ridge"
    assert ("ph" in typo, "lat_lon" in unsigned, "depth" in dated) == (False, False, False)
    assert all(words in result.stdout for words in ("Sample ID -> samp_name", "--set", "Not ready to submit"))
    assert [row.status for row in store.recent()] == ["completed"]


def test_flags_take_a_sheet_to_ready_and_strict_tells():
    Path("cores.csv").write_text(
        soil_sheet(without=["elev"], qx7=["6", "7"], collection_date=["1/2/2023", "3/4/2023"])
    )
    assert command("run", "cores.csv", "--strict").returncode == 1
    flags = ["--interface", "soil", "--set", "elev=410", "--map", "qx7=ph"]
    flags += ["--answer", "setting:collection_date:date_order=dmy"]
    result = command("run", "cores.csv", "--strict", "--out", "out", *flags)
    assert result.returncode == 0, result.stdout + result.stderr
    assert official_errors(rows()) == []
    assert [(row["ph"], row["collection_date"]) for row in rows()["soil_data"]] == [
        (6, "2023-02-01"),
        (7, "2023-04-03"),
    ]
    assert command("validate", "out/mapped_output.json").returncode == 0
    assert (
        command("run", "cores.csv", "--strict", "--recipe", "out/recipe.json", "--out", "again").returncode
        == 0
    )
    assert rows("again") == rows()


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (b"", [], "empty"),
        (b"sample,ph\n", [], "header"),
        (bytes(range(256)) * 4, [], "input.csv"),
        (None, ["--map", "depth=dept"], "Did you mean 'depth'"),
        (None, ["--map", "nothing=ph"], "no column 'nothing'"),
        (None, ["--map", "depth"], "COLUMN=SLOT"),
        (None, ["--set", "ph=acid"], "acid"),
        (None, ["--interface", "moon"], "SoilInterface"),
        (None, ["--answer", "missing:moon"], "No placeholder"),
        (None, ["--recipe", "nowhere.json"], "nowhere.json"),
        (None, ["--out", "input.csv"], "is a file"),
        (None, ["absent.csv"], "absent.csv"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_no_job(store, settings, content, flags, cause):
    Path("input.csv").write_bytes(soil_sheet().encode() if content is None else content)
    result = command("run", "input.csv", *flags)
    assert result.returncode == 2
    (message,) = result.stderr.splitlines()
    assert cause in message
    assert store.recent() == []
    assert list(settings.jobs_root.glob("*")) == []


def test_a_bad_setting_is_named(sheet, monkeypatch):
    monkeypatch.setitem(os.environ, "HARMONIZER_MAX_ITERATIONS", "many")
    result = command("run", sheet)
    assert result.returncode == 2
    assert "HARMONIZER_MAX_ITERATIONS" in result.stderr


def test_the_prototypes_setup_command_makes_a_job(sheet):
    result = command(sheet, "--job-id", "abc123", "--jobs-root", "elsewhere", module="harmonizer.job.setup")
    assert Path(result.stdout.strip()) == Path("elsewhere/abc123").resolve()
    assert len(rows("elsewhere/abc123")["soil_data"]) == 3


def test_a_zip_is_read_like_its_files(sheet):
    with zipfile.ZipFile("study.zip", "w") as archive:
        archive.write(sheet, "data/cores.csv")
    assert [row["samp_name"] for row in harmonizer.run("study.zip").rows()] == ["S1", "S2", "S3"]


def test_the_python_api_runs_a_job_and_answers_its_questions():
    Path("cores.csv").write_text(soil_sheet(without=["elev"]))
    result = harmonizer.run("cores.csv", interface="soil", constants={"ph": 7})
    assert [each["id"] for each in result.placeholders] == ["missing:elev"]
    with pytest.raises(harmonizer.HarmonizerError, match="high"):
        result.answer("missing:elev", "high")
    result.answer("missing:elev", "410")
    assert result.ready
    assert official_errors({"soil_data": result.rows()}) == []
    assert result.to_frame()["elev"].tolist() == [410] * 3
    assert json.loads(result.file("mapped_output.json").read_bytes())["soil_data"] == result.rows()


def test_every_command_and_flag_has_help_and_is_in_the_manual():
    manual = "".join(path.read_text() for path in DOCS.glob("*.md"))
    pending = [("harmonizer", get_command(app))]
    while pending:
        name, each = pending.pop()
        assert each.help, name
        assert name in manual or f"`{name.split()[-1]}" in manual or f" {name.split()[-1]}" in manual, name
        for option in (parameter for parameter in each.params if parameter.opts[0].startswith("--")):
            assert option.help and option.opts[0] in manual, f"{name} {option.opts[0]}"
        pending += [(f"{name} {child}", sub) for child, sub in getattr(each, "commands", {}).items()]


def test_the_manuals_command_makes_the_example_ready():
    example = (DOCS / "running.md").read_text().split("```sh\n")[1].split("```")[0]
    _, run, sheet, *flags = shlex.split(example.replace("\\\n", ""))
    result = command(run, DOCS.parent / sheet, *flags, "--strict")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "none blocking" in result.stdout


def test_the_terminal_can_show_every_question_and_a_slots_values():
    sheet = shipped_folder("examples") / "prairie_soil_cores.csv"
    first, every = command("run", sheet).stdout, command("run", sheet, "--all-questions").stdout
    assert "--all-questions" in first and "value:depth:Oct-30" not in first
    assert "value:depth:Oct-30" in every and "fresh | frozen" in every
