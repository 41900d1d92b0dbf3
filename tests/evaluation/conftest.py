"""Small made-up tasks and cases. Every answer that a test reaches for is one of these."""

import json
import shutil
from pathlib import Path

import pytest
from agent_support import ScriptedModel
from typer.testing import CliRunner

from harmonizer.agent.sandbox import sandbox_problem
from harmonizer.cli.evaluation import app
from harmonizer.files import shipped_folder

SOIL_HEADER = (
    "datetime_UTC,site_id,depth_m,replicate,is_timeseries,interval_min,"
    "volumetric_water_content_m3_m3,gravimetric_water_content_gH2O_gs,water_potential_kPa\n"
)


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return folder


@pytest.fixture
def write():
    return write_files


@pytest.fixture
def checkout():
    return Path(__file__).parents[2]


@pytest.fixture
def sandbox():
    if problem := sandbox_problem():
        pytest.skip(problem)


@pytest.fixture
def rscript(sandbox):
    if not shutil.which("Rscript"):
        pytest.skip("needs R: install r-base-core")


@pytest.fixture
def command():
    """`harmonizer eval`. An error that would end it with status 2 is raised."""
    return lambda *words: CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def script_model(monkeypatch):
    started = []

    def start(*turns, provider="openai"):
        started.append(model := ScriptedModel(*turns).__enter__())
        for name, value in model.environment(provider).items():
            monkeypatch.setenv(name, value)
        return model

    yield start
    for model in started:
        model.__exit__()


@pytest.fixture
def records(tmp_path):
    """The runs in the default folder of results, each with its score."""

    def read():
        return [
            json.loads(path.read_text())
            | json.loads(path.with_name("score.json").read_text())
            | {"folder": path.parent}
            for path in sorted(tmp_path.glob("eval-results/runs/*/*/*/*/run.json"))
        ]

    return read


@pytest.fixture
def suite(tmp_path):
    task = {
        "task_type": "arithmetic",
        "additional_requirements": "Write id and months, twelve to a year.",
        "additional_requirements_lite": "Give months.",
        "override": "A prompt of its own, with {braces}. {additional_requirements}",
    }
    files = {
        "tasks.yml": [{"task_type": "arithmetic", "prompt": "Convert. {additional_requirements} {metadata}"}],
        "task1/task.yml": task,
        "task1/metadata.json": {"ages.tab": {"variables": {"years": {"variable_label": "Age in years"}}}},
        "task1/data/input/ages.tab": "id\tyears\na\t31\nb\t47\nc\t59\n",
        "task1/data/output/output.csv": "id,months\na,372\nb,564\nc,708\n",
    }
    return write_files(tmp_path / "suite", files)


@pytest.fixture
def cases(tmp_path):
    """Two packages of one cluster, and a third apart."""
    files = {}
    for number, (name, cluster) in enumerate([("aspen", "hill"), ("birch", "hill"), ("cypress", None)], 1):
        readings = [(hour, 10 * number + hour + 0.5) for hour in range(12)]
        files |= {
            f"{name}/case.json": {
                "cluster": cluster,
                "doi": f"doi:10.0/made-up-{number}",
                "timezone": "Etc/GMT+7",
            },
            f"{name}/raw/readings.csv": "Timestamp,Site,Depth (cm),VWC (%)\n"
            + "".join(f"2021-06-01 {hour:02}:00,P{number},10,{value}\n" for hour, value in readings),
            f"{name}/raw/sites.csv": f"Site,Latitude,Longitude\nP{number},39.{number}5,-106.25\n",
            f"{name}/expected.csv": SOIL_HEADER
            + "".join(
                f"2021-06-01T{hour + 7:02}:00:00Z,P{number},0.1,1,True,60,{value / 100:g},,\n"
                for hour, value in readings
            ),
            f"{name}/expected_locations.csv": f"site_id,latitude,longitude\nP{number},39.{number}5,-106.25\n",
        }
    return write_files(tmp_path / "cases", files)


@pytest.fixture
def folds(tmp_path):
    datasets = [
        {"name": "aspen", "index": 1, "cluster": "hill"},
        {"name": "birch", "index": 2, "cluster": "hill"},
        {"name": "cypress", "index": 3},
        {"name": "dogwood", "index": 4, "excluded": True},
    ]
    return write_files(tmp_path, {"folds.yml": {"datasets": datasets}}) / "folds.yml"


@pytest.fixture
def skills(tmp_path):
    """The shipped skills, with an exemplar for each of the cases in place of their own."""
    folder = tmp_path / "skills"
    shutil.copytree(shipped_folder("skills"), folder, ignore=shutil.ignore_patterns("exemplars"))
    exemplars = {
        f"soil-moisture-harmonizer/exemplars/{name}.json": {
            "target": "soil-moisture",
            "about": "A made-up logger.",
            "dataset": name,
            "steps": [{"op": "table", "table": f"logger{number}.csv"}],
        }
        for number, name in enumerate(["aspen", "birch", "cypress"])
    }
    return write_files(folder, exemplars)
