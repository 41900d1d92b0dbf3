"""The files of a job, the command line, and merging."""

import csv
import os
import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest

from harmonizer.errors import HarmonizerError
from harmonizer.files import shipped_folder
from harmonizer.recipe.file import load_recipe
from harmonizer.report.plot import series_plot
from harmonizer.targets.series.merge import merge

EXAMPLE = shipped_folder("examples") / "soil_moisture_package"
UUID = "harmonized_location_uuid"


@pytest.fixture
def command(settings):
    environment = {
        "PATH": os.environ["PATH"],
        "HARMONIZER_JOBS_ROOT": str(settings.jobs_root),
        "HARMONIZER_DATABASE_URL": settings.database_url,
        "HARMONIZER_CACHE_DIR": str(settings.cache_dir),
    }

    def run(*arguments):
        line = [sys.executable, *map(str, arguments)]
        return subprocess.run(
            line, env=environment, cwd=settings.cache_dir.parent, capture_output=True, text=True
        )

    return run


def test_the_example_is_ready_and_its_script_reproduces_it_without_harmonizer(command, tmp_path):
    result = command(
        "-m",
        "harmonizer",
        "run",
        EXAMPLE,
        "--target",
        "soil-moisture",
        "--out",
        tmp_path,
        "--no-agent",
        "--strict",
    )
    assert (result.returncode, "INCLUDE" in result.stdout) == (0, True), result.stdout + result.stderr
    without_us = (
        "import runpy, sys; sys.modules['harmonizer'] = None; del sys.argv[0]; "
        "runpy.run_path(sys.argv[0], run_name='__main__')"
    )
    again = command("-c", without_us, tmp_path / "transform.py", EXAMPLE, tmp_path / "again.csv")
    assert (again.returncode, again.stderr) == (0, "")
    assert (tmp_path / "again.csv").read_bytes() == (tmp_path / "harmonized.csv").read_bytes()

    parquet, text = pd.read_parquet(tmp_path / "harmonized.parquet"), pd.read_csv(tmp_path / "harmonized.csv")
    text["datetime_UTC"] = pd.to_datetime(text["datetime_UTC"]).astype(parquet["datetime_UTC"].dtype)
    pd.testing.assert_frame_equal(parquet, text, check_dtype=False)
    assert "<svg" in (tmp_path / "curation_report.html").read_text(encoding="utf-8")


def test_an_excluded_package_exits_with_zero(command, tmp_path):
    (tmp_path / "air.csv").write_text("time,temp\n2021-06-01,9\n2021-06-02,8\n")
    result = command(
        "-m", "harmonizer", "run", tmp_path / "air.csv", "--target", "soil-moisture", "--no-agent"
    )
    assert (result.returncode, "EXCLUDE" in result.stdout) == (0, True)


def test_the_script_says_so_when_its_table_differs(harmonize, command, tmp_path):
    package = harmonize("time,vwc_5cm\n2021-06-01,0.1\n2021-06-02,0.2\n")
    (package.folder / "plot7.csv").write_text("time,vwc_5cm\n2021-06-01,0.1\n2021-06-02,0.3\n")
    result = command(package.job.file("transform.py"), package.folder, tmp_path / "out.csv")
    assert (result.returncode, "volumetric" in result.stdout) == (1, True)


def test_text_from_a_file_stays_text_in_the_script_and_the_plot(harmonize):
    site, quoted = '<b>""");exit(3)#', '"<b>"""""");exit(3)#"'
    header = "vwc_5cm ''' {x} \\"
    package = harmonize(f"site,time,{header}\n{quoted},2021-06-01,0.1\n{quoted},2021-06-02,0.2\n")
    assert package.readings[0].split()[1] == site
    texts = [each.text for each in ElementTree.fromstring(series_plot(package.state)).iter() if each.text]
    assert texts[0].startswith(site)


def test_the_plot_is_downsampled_but_keeps_a_spike(harmonize):
    times = pd.date_range("2021-01-01", periods=20_000, freq="h").strftime("%Y-%m-%d %H:%M")
    rows = "".join(f"{time},{0.9 if at == 7777 else 0.2},0.3\n" for at, time in enumerate(times))
    plot = series_plot(harmonize(f"time,vwc_5cm,vwc_50cm\n{rows}").state)
    assert len(plot) < 20_000
    assert all(part in plot for part in (">0.05 m<", ">0.5 m<", " 28.0V164.0"))


@pytest.mark.parametrize(
    "path", sorted(shipped_folder("skills").glob("*/exemplars/*.json")), ids=lambda path: path.stem
)
def test_an_exemplar_is_a_tagged_recipe(path):
    recipe = load_recipe(path)
    assert (recipe.target, recipe.written_by, bool(recipe.dataset)) == ("soil-moisture", "model", True)


@pytest.fixture
def job(harmonize):
    def at(site, latitude, *values):
        rows = "".join(
            f"{site},{latitude},-105,2021-06-0{day},{value}\n" for day, value in enumerate(values, 1)
        )
        made = harmonize(f"site,lat,lon,date,vwc_5cm\n{rows}").job
        made.write_files()
        return made

    return at


def folders(*jobs):
    return {each.id: each.folder for each in jobs}


def test_sites_are_linked_by_distance_or_name_and_shared_readings_reported(job):
    jobs = job("a", 40, 0.1, 0.2), job("b", 40.00003, 10, 25), job("b", 40.1, 0.3), job("c", 40.0001, 0.1)
    merged = merge(folders(*jobs))
    assert merged.locations["n_datasets_in_uuid"].tolist() == [3, 3, 3, 1]
    assert (len(merged.readings), merged.readings[UUID].nunique()) == (6, 2)
    assert merged.shared[["datetime_UTC", "value"]].to_numpy().tolist() == [["2021-06-01T00:00:00Z", "0.1"]]
    assert any("'b' share a UUID" in each for each in merged.warnings)
    assert merge(folders(*jobs[::-1])).locations[UUID].tolist() == merged.locations[UUID].tolist()[::-1]


def test_a_site_keeps_its_uuid_when_a_package_is_added(job, harmonize, command, tmp_path):
    first, added = job("m", 40, 0.1), job("a", 40.00001, 0.1)
    excluded = harmonize("time,temp\n2021-06-01,9\n2021-06-02,8\n").job
    excluded.write_files()
    first.update(status="completed")

    def uuids(*jobs):
        result = command("-m", "harmonizer", "merge", *jobs, "--out", tmp_path / "all")
        assert result.returncode == 0, result.stderr
        with (tmp_path / "all" / "locations.csv").open() as stream:
            return [row[UUID] for row in csv.DictReader(stream)]

    assert uuids(first.id) * 2 == uuids(added.folder, first.id, excluded.folder)
    assert len(pd.read_parquet(tmp_path / "all" / "harmonized.parquet")) == 2


def test_merging_something_else_is_refused(tmp_path):
    with pytest.raises(HarmonizerError, match="does not hold the files of a job of readings"):
        merge({"x": tmp_path})
