"""Including or excluding a package, and placing its sites."""

import json

import pytest
from document_support import pdf

from harmonizer.recipe.steps import Replace

DAY = "".join(f"N1,2021-06-01 {hour:02}:00,0.2\n" for hour in range(12))
CLEAR = f"site,time,VWC_5cm (m3/m3)\n{DAY}"


def metadata(next_version=None, **dataset):
    described = {"@id": "doi:10.0000/1", "name": "Made-up soil sensors"} | dataset
    return {
        "ess-dive-package.json": json.dumps({"id": "ess-dive-1", "next": next_version, "dataset": described})
    }


def places(package):
    return [
        (row["site_id"], row["latitude"], row["longitude"], row["qc_flag"])
        for row in package.table("locations.csv")
    ]


@pytest.mark.parametrize(
    ("files", "context", "reason"),
    [
        (CLEAR.replace("VWC_5cm (m3/m3)", "Temp_5cm"), "", "No column"),
        (CLEAR.replace("VWC_5cm (m3/m3)", "Leaf water potential (MPa)"), "", "No column"),
        (CLEAR.replace("0.2", "-9999"), "", "No column"),
        (CLEAR, "Soil moisture simulated with a bucket model; nothing was measured.", "modelled"),
        (CLEAR, "Model output, forced with observed rain.", "modelled"),
        (CLEAR, "A moisture index from resistivity, as a proxy.", "proxy"),
        ("site,mean VWC (%)\na,20\nb,30\n", "", "not dated"),
        ("treatment,time,vwc\nwarmed,2021-06-01,0.2\nwarmed,2021-06-02,0.2\n", "", "no controls"),
        (
            {"a.csv": CLEAR} | metadata("https://example.org/packages/ess-dive-2"),
            "",
            "superseded by ess-dive-2",
        ),
        ({"report.pdf": pdf([["A report."]]), "README.md": "The data are elsewhere."}, "", "table"),
    ],
)
def test_a_package_is_excluded_with_its_reason(harmonize, files, context, reason):
    package = harmonize(files, context=context)
    assert reason in package.document("curator_bundle.json")["exclusion_reason"]
    assert package.document("change_mapping.json")[0]["harmonization_mappings"].startswith("EXCLUDED: ")
    assert (package.decision, package.table(), len(package.job.write_files()) > 5) == ("EXCLUDE", [], True)


@pytest.mark.parametrize("context", ["Half the plots were irrigated.", "Measured, and also simulated."])
def test_a_doubtful_package_is_flagged_until_someone_decides(harmonize, context):
    package = harmonize(CLEAR, context=context)
    assert (package.decision, len(package.readings)) == ("FLAG_FOR_REVIEW", 12)
    assert package.answer("decision", "INCLUDE").decision == "INCLUDE"


def test_a_denied_manipulation_is_none(harmonize):
    assert harmonize(CLEAR, context="The field is not irrigated.").decision == "INCLUDE"


def test_a_curator_can_overrule_the_decision_either_way(harmonize):
    assert harmonize(CLEAR).answer("decision", "exclude").readings == []
    assert len(harmonize(CLEAR, context="Model output.").answer("decision", "include").readings) == 12


def test_the_bundle_sorts_the_files(harmonize):
    files = {
        "a.csv": CLEAR,
        "where.csv": "Location_ID,Latitude,Longitude\nN1,40.5,-105.5\nN2,40.6,-105.6\n",
        "probes.csv": "sensor_id,depth_cm,make\nk1,5,Acme\nk2,9,Acme\n",
        "README.md": "Twelve hours of readings.",
    }
    bundle = harmonize(files | metadata()).document("curator_bundle.json")
    lists = ("data_payload_files", "location_metadata_files", "sensor_metadata_files")
    assert [[each["filename"] for each in bundle[name]] for name in lists] == [
        ["a.csv"],
        ["where.csv"],
        ["probes.csv"],
    ]
    assert (bundle["package_id"], bundle["doi"], bundle["readme_content"]) == (
        "ess-dive-1",
        "doi:10.0000/1",
        files["README.md"],
    )
    assert bundle["time_series_inference"]["interval_min"] == 60
    assert bundle["location_resolution"]["source"] == "location_metadata_file"


def test_the_change_mapping_names_sources_and_conversions(harmonize):
    package = harmonize(CLEAR.replace("m3/m3", "%").replace("0.2", "20"), timezone="Etc/GMT+7")
    mappings = package.document("change_mapping.json")[0]["harmonization_mappings"]
    found = {
        key: (each["source_pattern"], each["unit_conversion"])
        for key in mappings
        for each in mappings[key].values()
    }
    assert found["volumetric_water_content"] == ("VWC_5cm (%)", "%: x * 0.01")
    assert found["datetime"] == ("time", "Etc/GMT+7 to UTC")
    assert mappings["soil_water_potential"] == {}


def test_coordinates_are_resolved_down_the_ladder(harmonize):
    rungs = [
        {"where.csv": "site,lat,lon\nN1,41.001,-105.001\nN2,1.5,2.5\n"},
        {"a.csv": CLEAR.replace("site,", "site,lat,lon,").replace("N1,", "N1,42.001,-105.001,")},
        metadata(spatialCoverage={"description": "N1", "geo": [{"latitude": 43.001, "longitude": -105.001}]}),
        {"README.md": "N1 is at 44.001 N, 105.001 W."},
        {"site_registry.csv": "Location_ID,Latitude,Longitude\nN1,45.001,-105.001\nN2,1.5,2.5\n"},
    ]
    found = []
    for start in range(len(rungs) + 1):
        files = {"a.csv": CLEAR} | {name: text for rung in rungs[start:] for name, text in rung.items()}
        found += [(latitude, flag) for _, latitude, _, flag in places(harmonize(files))]
    assert found == [
        ("41.001", ""),
        ("42.001", ""),
        ("43.001", ""),
        ("44.001", ""),
        ("45.001", "g1"),
        ("", "g2"),
    ]


def test_the_registry_can_be_a_setting(harmonize, tmp_path, monkeypatch):
    (tmp_path / "sites.csv").write_text("Location_ID,Latitude,Longitude\nn-1,45.5,-105.5\nN2,1.5,2.5\n")
    monkeypatch.setenv("HARMONIZER_SITE_REGISTRY", str(tmp_path / "sites.csv"))
    assert places(harmonize(CLEAR)) == [("N1", "45.5", "-105.5", "g1")]


def test_utm_waits_for_its_zone(harmonize):
    package = harmonize(
        {"a.csv": CLEAR, "where.csv": "Name,Easting,Northing\nN1,500000,4427757.22\nN2,500100,4427000\n"}
    )
    assert places(package) == [("N1", "", "", "g2")]
    assert places(package.answer("utm-zone", "13N")) == [("N1", "40.0", "-105.0", "")]


def test_one_point_in_the_context_stands_for_all_sites_with_a_question(harmonize):
    package = harmonize(CLEAR + DAY.replace("N1", "N2"), context="Both lie at 40.512, -105.512.")
    assert [place[1] for place in places(package)] == ["40.512", "40.512"]
    assert package.question("coordinates:N2").outcome == "pending"


def test_missing_coordinates_can_be_given(harmonize):
    assert places(harmonize(CLEAR).answer("coordinates:N1", "40.5 N, 105.5 W")) == [
        ("N1", "40.5", "-105.5", "")
    ]


def test_a_site_has_one_spelling_in_readings_and_locations(harmonize):
    package = harmonize({"a.csv": CLEAR, "where.csv": "site,lat,lon\nn-01,41.5,-105.5\nn-02,41.6,-105.6\n"})
    assert ({row["site_id"] for row in package.table()}, places(package)[0][:2]) == (
        {"n-01"},
        ("n-01", "41.5"),
    )
    package.decide(Replace(slot="site_id", source="n-01", value="North"))
    assert (package.readings[0].split()[1], places(package)[0][:2]) == ("North", ("North", "41.5"))


def test_a_dated_table_that_gave_no_readings_is_not_left_out_in_silence(harmonize):
    package = harmonize({"a.csv": CLEAR, "b.csv": CLEAR.replace("VWC_5cm (m3/m3)", "q")})
    assert (package.question("role:b.csv").outcome, package.decision) == ("pending", "INCLUDE")
    package.answer("columns", "q=gravimetric")
    assert len(package.readings) == 24
