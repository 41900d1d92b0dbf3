"""A recipe's reading options follow a file or sheet to its new name, or are asked about."""

import pytest
from nmdc_support import written
from openpyxl import Workbook

from harmonizer.job.request import JobRequest
from harmonizer.job.runner import run_job
from harmonizer.ledger.answers import by_curator
from harmonizer.recipe.file import load_recipe
from harmonizer.recipe.steps import Read, UseTable

HEADER = ["samp_name", "ph", "elev"]
DRAFT = [HEADER, *([f"D{number}", 5, 100] for number in range(6))]
FINAL = [["sample", "depth", "temp"], HEADER, ["F1", 7, 410], ["F2", 8, 420]]


@pytest.fixture
def run(store, tmp_path):
    """Run a job on files by name. Each is bytes, or a workbook's rows by sheet."""

    def run(files, **request):
        for name, content in files.items():
            if isinstance(content, bytes):
                (tmp_path / name).write_bytes(content)
                continue
            book = Workbook(write_only=True)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(tmp_path / name)
        paths = [tmp_path / name for name in files]
        run_job(job := store.create(JobRequest(paths, interface="soil", use_agent=False, **request)))
        return job

    return run


def recipe_of(job):
    return load_recipe(job.file("recipe.json"))


def doubts(job):
    return [each for each in job.review().blockers if "reread" in each.remedies]


@pytest.fixture(params=["2023.xlsx", None], ids=["for the file", "for all files"])
def recipe(request, run):
    read = Read(file=request.param, sheet="Final", header_row=2)
    return recipe_of(run({"2023.xlsx": {"Draft": DRAFT, "Final": FINAL}}, reads=[read]))


def test_a_renamed_workbook_keeps_its_sheet_and_header_row(run, recipe):
    for name in ("2024.xlsx", "2025.xlsx", "2023.xlsx"):
        job = run({name: {"Draft": DRAFT, "Final": FINAL}}, recipe=recipe)
        assert (written(job, "samp_name"), doubts(job)) == (["F1", "F2"], [])
        recipe = recipe_of(job)


@pytest.mark.parametrize("name", ["2023.xlsx", "2024.xlsx"])
def test_a_renamed_sheet_is_found_by_its_headers_and_asked_about(run, recipe, name):
    job = run({name: {"Draft": DRAFT, "Checked": FINAL}}, recipe=recipe)
    assert written(job, "samp_name") == ["F1", "F2"]
    (asked,) = doubts(job)
    assert "'Final'" in asked.reason
    job.curation.require(by_curator(asked.steps(job.curation.state(), None), "It is."))
    assert (written(job, "samp_name"), doubts(job)) == (["F1", "F2"], [])


@pytest.mark.parametrize("name", ["2023.xlsx", "2024.xlsx"])
def test_options_that_fit_no_sheet_are_asked_about(run, recipe, name):
    job = run({name: {"Draft": DRAFT}}, recipe=recipe)
    assert written(job, "samp_name")[0] == "D0"
    assert "header row 2" in doubts(job)[0].reason


@pytest.mark.parametrize("file", ["2024.xlsx", None])
def test_a_stated_sheet_outranks_the_recipe(run, recipe, file):
    files = {"2024.xlsx": {"Draft": DRAFT, "Final": FINAL}}
    job = run(files, recipe=recipe, reads=[Read(file=file, sheet="Draft")])
    assert (written(job, "samp_name")[0], doubts(job)) == ("D0", [])


def test_each_of_several_renamed_files_gets_its_own_options(run):
    cores = b"sample,depth\nsamp_name,ph\nA,6\nB,7\n"
    sites = "samp_name;elev;Localidad\nA;410;Málaga\nB;420;Logroño\n".encode("cp850")
    reads = [Read(file="cores.csv", header_row=2), Read(file="sites.csv", encoding="cp850")]
    first = run({"cores.csv": cores, "sites.csv": sites}, reads=reads)
    job = run({"a.csv": sites, "b.csv": cores}, recipe=recipe_of(first))
    assert (written(job, "ph"), written(job, "elev"), doubts(job)) == ([6, 7], [410, 420], [])
    assert job.curation.state().table.column("Localidad").values == ["Málaga", "Logroño"]
    resaved = run({"c.csv": sites.decode("cp850").encode(), "b.csv": cores}, recipe=recipe_of(first))
    assert resaved.curation.state().table.column("Localidad").values == ["Málaga", "Logroño"]


def test_a_chosen_table_is_not_swapped_for_its_twin(run):
    sheets = {"Draft": DRAFT, "Final": [HEADER, ["D0", 7, 410], ["D1", 8, 420]]}
    first = run({"2023.xlsx": sheets})
    first.curation.require(by_curator([UseTable(table="2023.xlsx:Final", columns=HEADER)], "It is."))
    job = run({"2024.xlsx": sheets}, recipe=recipe_of(first))
    assert (written(job, "ph"), doubts(job)) == ([7, 8], [])
    job = run({"2024.xlsx": dict(zip("AB", sheets.values(), strict=True))}, recipe=recipe_of(first))
    assert "2023.xlsx:Final" in doubts(job)[0].reason
