import csv
import json
from itertools import count

import pytest

from harmonizer.job.request import JobRequest
from harmonizer.job.store import JobStore
from harmonizer.ledger.answers import by_curator
from harmonizer.questions.choices import choice_placeholders
from harmonizer.recipe.forms import answer_text
from harmonizer.settings import Settings

VARIABLES = {
    "volumetric_water_content_m3_m3": "vwc",
    "gravimetric_water_content_gH2O_gs": "gwc",
    "water_potential_kPa": "kPa",
    "soil_temperature_C": "C",
}


class Package:
    """A job on some files, seen as its user sees it."""

    def __init__(self, job, folder):
        self.job, self.folder = job, folder

    @property
    def state(self):
        return self.job.review().state

    def table(self, name="harmonized.csv"):
        with self.job.file(name).open(encoding="utf-8", newline="") as stream:
            return list(csv.DictReader(stream))

    def document(self, name):
        return json.loads(self.job.file(name).read_text(encoding="utf-8"))

    @property
    def readings(self):
        """Checked against transform.py every time, so that every test also proves the script."""
        rows = self.table()
        if rows:
            self.check_script()
        return [
            " ".join((row["datetime_UTC"][:16], row["site_id"], row["depth_m"] or "-", short, row[slot]))
            for row in rows
            for slot, short in VARIABLES.items()
            if row.get(slot)
        ]

    def check_script(self):
        script, output = {"__name__": "transform"}, self.folder.parent / "transformed.csv"
        exec(self.job.file("transform.py").read_text(encoding="utf-8"), script)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("sys.argv", ["transform.py", str(self.folder), str(output)])
            status = script["main"]()
        assert output.read_text("utf-8") == self.job.file("harmonized.csv").read_text("utf-8")
        assert status == 0

    @property
    def blocking(self):
        """The kinds of the blocking questions, such as `zone`."""
        return {each.id.removeprefix("assumption:").partition(":")[0] for each in self.job.review().blockers}

    @property
    def decision(self):
        return self.document("curator_bundle.json")["curator_decision"]

    def question(self, start):
        asked = [*self.job.review().placeholders, *choice_placeholders(self.state)]
        return next(each for each in asked if each.id.removeprefix("assumption:").startswith(start))

    def answer(self, start, value=None):
        return self.decide(*self.question(start).steps(self.state, answer_text(value)))

    def decide(self, *steps):
        self.job.curation.require(by_curator(steps, "From the field notes."))
        return self


@pytest.fixture(scope="session")
def settings(tmp_path_factory):
    root = tmp_path_factory.mktemp("soil")
    url = f"sqlite:///{root / 'jobs.db'}"
    return Settings(jobs_root=root / "jobs", database_url=url, cache_dir=root / "cache", ontology_dir=root)


@pytest.fixture(scope="session")
def store(settings):
    return JobStore(settings)


@pytest.fixture
def harmonize(store, tmp_path):
    numbers = count(1)

    def run(files, timezone="UTC", **request):
        folder = tmp_path / f"package{next(numbers)}"
        for name, content in ({"plot7.csv": files} if isinstance(files, str) else files).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        job = store.create(JobRequest([folder], timezone=timezone, **{"target": "soil-moisture"} | request))
        return Package(job, folder)

    return run
