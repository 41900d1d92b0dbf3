"""A target that a user declares in a folder, and the rule that only `targets/` knows one by name."""

import ast
import shutil
from pathlib import Path

import pytest

import harmonizer
from harmonizer.errors import HarmonizerError
from harmonizer.targets import built_in, install_schema
from harmonizer.targets.series.merge import merge

PACKAGE = Path(harmonizer.__file__).parent
READINGS = "Date,Site,Bulk EC 10 cm (mS/cm),VWC 10 cm\n2021-07-01,A,0.25,0.3\n"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parents[2] / "docs/soil_conductivity", tmp_path / "mine")


def run(target=None, **options):
    Path("logger.csv").write_text(READINGS)
    return harmonizer.run("logger.csv", target=target, timezone="UTC", agent=False, **options)


def test_a_folder_is_a_target_and_its_job_outlives_it(folder):
    result = run(folder)
    shutil.rmtree(folder)
    assert [(row["depth_m"], row["conductivity_S_m"]) for row in result.rows()] == [(0.1, 0.025)]
    assert result.outputs[1:] == ["sites"]
    assert run(recipe=result.file("recipe.json")).rows() == result.rows()


def test_an_installed_folder_has_a_name(folder, settings):
    assert run(install_schema(folder, settings)).rows() == run(folder).rows()


def test_a_folder_owns_its_exports(folder):
    with (folder / "target.yaml").open("a") as stream:
        stream.write("exports:\n  ec.csv: {writer: full_csv, description: Readings}\n  transform.py: null\n")
    result = run(folder)
    assert result.file("ec.csv").read_bytes() == result.file("harmonized.csv").read_bytes()
    with pytest.raises(HarmonizerError, match=r"no transform\.py"):
        result.file("transform.py")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("target.yaml", "extends: series", "extends: serie", "no 'serie' to extend"),
        ("target.yaml", "name: soil-conductivity", "name: [", "not YAML"),
        ("target.yaml", "name: soil-conductivity", "name: x\ncode: {schema: 'os:getcwd'}", "Only a shipped"),
        (
            "target.yaml",
            "name: soil-conductivity",
            "name: x\nexports: {../a.csv: {writer: csv}}",
            "cannot be named",
        ),
        ("target.yaml", "schema: schema.yaml", "schema: ../schema.yaml", "outside"),
        ("target.yaml", "slot: conductivity_S_m", "slot: conductivity", "conductivity_S_m"),
        ("target.yaml", "S/m,", "kg,", "does not convert"),
        ("words.yaml", "conductivity:", "conduct:", "no entry 'conductivity'"),
        ("words.yaml", "conductivity: [", "conductivity: ['(', ", "no regular expression"),
    ],
)
def test_a_fault_in_a_folder_is_named(folder, file, old, new, message):
    (folder / file).write_text(
        (folder / file).read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
    )
    with pytest.raises(HarmonizerError, match=message):
        run(folder)


def test_nothing_outside_targets_asks_which_target_it_serves():
    """The evaluation's tasks, merging, and what talks to an archive are each written for one target."""
    of_one = {"merge.py", "combining.py", "combined.py", "sending.py", "submitting.py"}
    found = []
    for path in sorted({*PACKAGE.parent.glob("harmonizer*/**/*.py")} - {*PACKAGE.glob("targets/**/*.py")}):
        if "evaluation" in path.parts or path.name in of_one or path.match("cli/archives.py"):
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            inside_a_target = isinstance(node, ast.ImportFrom) and (node.module or "").startswith(
                "harmonizer.targets."
            )
            names_one = isinstance(node, ast.Compare | ast.Match) and any(
                isinstance(each, ast.Constant) and each.value in built_in() for each in ast.walk(node)
            )
            if inside_a_target or names_one:
                found.append(f"{path.relative_to(PACKAGE.parent)}:{node.lineno}")
    assert found == []


def test_a_target_without_an_interval_asks_nothing_about_it_and_merges(folder):
    result = run(folder)
    assert "unmatched" not in [each["id"] for each in result.placeholders]
    merge({"one": result.file("harmonized.csv").parent}).write(Path())
    assert "0.025" in Path("harmonized.csv").read_text()


def test_a_schema_of_one_s_own_can_use_the_vocabulary_of_mixs(folder):
    (folder / "target.yaml").write_text("name: cores\nextends: mixs\nschema: schema.yaml\n")
    schema = (folder / "schema.yaml").read_text(encoding="utf-8").partition("classes:")[0]
    slots = "{samp_name: {identifier: true}, ph: {range: float}}"
    (folder / "schema.yaml").write_text(f"{schema}classes: {{Core: {{attributes: {slots}}}}}\n")
    Path("cores.csv").write_text("Muestra,Acidity\nA1,6.5\n")
    assert harmonizer.run("cores.csv", target=folder, agent=False).rows() == [{"samp_name": "A1", "ph": 6.5}]
