"""A cell means the same in a sheet of samples and in a series of readings."""

import pytest
from nmdc_support import csv_text, soil_sheet


def series(**columns):
    plain = {"Date": ["2021-09-13"], "Site": ["A"], "Depth (cm)": ["10"], "VWC (%)": ["25"]}
    rows = len(next(iter(columns.values())))
    return csv_text({name: cells * rows for name, cells in plain.items()} | columns)


@pytest.fixture
def sheet(harmonize):
    def run(**columns):
        return harmonize(soil_sheet(**columns), timezone=None, target="nmdc", interface="soil")

    return run


@pytest.mark.parametrize(
    "text",
    ["13 Sept 2021", "13-Sep-2021", "September 13, 2021", "Sept. 13th, 2021", "13.09.2021", "9/13/2021",
     "2021/09/13", "20210913"],
)  # fmt: skip
def test_a_date(harmonize, sheet, text):
    package = harmonize(series(Date=[text]))
    assert package.table()[0]["datetime_UTC"][:10] == "2021-09-13"
    assert "time" not in package.blocking
    assert sheet(collection_date=[text]).table()[0]["collection_date"] == "2021-09-13"


@pytest.mark.parametrize("text", ["31 Sept 2021", "2021-13-45", "soon"])
def test_what_is_no_date(harmonize, sheet, text):
    texts = ["2021-09-13", "2021-09-14", text]
    package, samples = harmonize(series(Date=texts)), sheet(collection_date=texts)
    assert len(package.table()) == 2
    assert [row["collection_date"] for row in samples.table()] == [*texts[:2], ""]
    for each in (package, samples):
        assert [
            question.samples[0] for question in each.job.review().blockers if question.kind == "value"
        ] == [text]


@pytest.mark.parametrize(
    ("text", "bottom"),
    [("0-20 cm", 0.2), ("0 to 200mm", 0.2), ("0\N{EN DASH}4 in", 0.1016), ("0 - 1 ft", 0.3048)],
)
def test_a_layer(harmonize, sheet, text, bottom):
    readings = series(**{"Depth (cm)": [text]}).replace("Depth (cm)", "Depth")
    assert float(harmonize(readings).table()[0]["depth_m"]) == bottom / 2
    assert sheet(depth=[text]).table()[0]["depth"] == f"0 - {bottom}"


@pytest.mark.parametrize("text", ["-5.5", "\N{MINUS SIGN}5.5", " -5.50", "-5.5e0", "-5.5E+00"])
def test_a_number(harmonize, sheet, text):
    readings = f"Date,Site,Soil temperature 10 cm (°C)\n2021-09-13,A,{text}\n"
    assert harmonize(readings, target="soil-temperature").table()[0]["soil_temperature_C"] == "-5.5"
    assert sheet(**{"Soil temperature (°C)": [text]}).table()[0]["temp"].split()[0] == "-5.5"


@pytest.mark.parametrize(
    ("latitude", "longitude"),
    [("39.5", "-96.25"), ("39.5 N", "96.25 W"), ("39°30'00\"N", "96°15'00\"W"), ("39°30.0'N", "96°15.0'W")],
)
def test_a_position(harmonize, sheet, latitude, longitude):
    place = {"Latitude": [latitude], "Longitude": [longitude]}
    (site,) = harmonize(series(**place)).table("locations.csv")
    assert (float(site["latitude"]), float(site["longitude"])) == (39.5, -96.25)
    assert sheet(without=["lat_lon"], **place).table()[0]["lat_lon"] == "39.5 -96.25"


def test_a_lost_minus_sign(harmonize, sheet):
    place = {
        "Latitude": ["39.10", "39.11", "39.12", "39.13", "39.14"],
        "Longitude": ["-96.50", "-96.51", "96.52", "-96.53", "-96.54"],
    }
    package, samples = harmonize(series(Site=list("ABCDE"), **place)), sheet(without=["lat_lon"], **place)
    assert [bool(row["longitude"]) for row in package.table("locations.csv")] == [
        True,
        True,
        False,
        True,
        True,
    ]
    assert [bool(row["lat_lon"]) for row in samples.table()] == [True, True, False, True, True]
    for each in (package, samples):
        (question,) = (each for each in each.job.review().blockers if each.kind == "value")
        assert question.candidates[0].value == "39.12 -96.52"
