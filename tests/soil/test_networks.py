"""Files of weather networks, which hold the soil's readings among many others."""

import pytest

from harmonizer.errors import HarmonizerError

HOURS = [f"2021-06-01 0{hour}:00" for hour in range(4)]


def logged(header, *cells):
    rows = zip(HOURS, cells, strict=False)
    return f"Time (UTC),{header}\n" + "".join(f"{time},{each}\n" for time, each in rows)


def values(package):
    return [each.split(" ", 2)[2] for each in package.readings]


def by_replicate(package):
    assert package.readings
    found = {}
    for row in package.table():
        found.setdefault(row["replicate"], []).append(row["volumetric_water_content_m3_m3"])
    return found


@pytest.mark.parametrize(
    ("others", "soil"),
    [
        ("TEMP2MAVG,TEMP10MMIN", "SOILTMP5AVG"),
        ("T_DAILY_MEAN,SUR_TEMP_DAILY_AVG", "SOIL_TEMP_5_DAILY"),
        ("T_DP_1_1_1,Temp_2m", "Tsoil_5cm"),
        ("Temp,Snow depth", "Soil temperature 5 cm"),
    ],
)
def test_a_temperature_beside_that_of_the_soil_is_not_the_soils(harmonize, others, soil):
    package = harmonize(logged(f"{others},{soil}", "30,31,12", "32,33,13"), target="soil-temperature")
    assert values(package) == ["0.05 C 12", "0.05 C 13"]


@pytest.mark.parametrize("header", ["Temp_2m,Wind", "Temp,Snow depth"])
def test_neither_a_masts_height_nor_snow_shows_a_temperature_to_be_the_soils(harmonize, header):
    assert "variable" in harmonize(logged(header, "30,1", "32,2"), target="soil-temperature").blocking


def test_dwd_gives_depths_in_its_codes(harmonize):
    rows = "".join(f"   44;20210601{hour:02};  3;-999;  1{hour}.5;  9.{hour};eor\n" for hour in range(2))
    text = f"STATIONS_ID;MESS_DATUM;QN_2;V_TE002;V_TE005;V_TE100;eor\n{rows}"
    assert harmonize(text, target="soil-temperature").readings == [
        "2021-06-01T00:00 44 0.05 C 10.5",
        "2021-06-01T01:00 44 0.05 C 11.5",
        "2021-06-01T00:00 44 1 C 9",
        "2021-06-01T01:00 44 1 C 9.1",
    ]


@pytest.mark.parametrize(
    ("name", "site"),
    [("US-Xyz_HH_202106010000_202106020000.csv", "US-Xyz"), ("AMF_US-Xyz_BASE_HH_1-5.csv", "US-Xyz")],
)
def test_a_flux_site_is_read_from_the_files_name(harmonize, name, site):
    assert harmonize({name: logged("SWC_1_1_1", 21, 22)}).table()[0]["site_id"] == site


def test_two_files_of_one_place_that_disagree_are_a_replicate_each_despite_gaps(harmonize):
    files = {"a.csv": ("0.11", "", "0.13", "0.14"), "b.csv": ("0.31", "0.32", "0.33", "0.34")}
    package = harmonize(
        {name: logged("Site,VWC_10cm", *(f"fen,{each}" for each in own)) for name, own in files.items()}
    )
    assert by_replicate(package) == {"1": ["0.11", "0.13", "0.14"], "2": list(files["b.csv"])}
    assert "repeats" in package.blocking


def test_downloads_that_overlap_stay_one_replicate(harmonize):
    files = {"a.csv": ("0.11", "0.12", "", ""), "b.csv": ("", "0.12", "0.13", "0.14")}
    package = harmonize(
        {name: logged("Site,VWC_10cm", *(f"fen,{each}" for each in own)) for name, own in files.items()}
    )
    assert by_replicate(package) == {"1": ["0.11", "0.12", "0.13", "0.14"], "2": ["0.12"]}
    assert list(by_replicate(package.answer("repeats", "drop"))) == ["1"]


def test_each_sensor_of_an_ismn_station_is_a_replicate(harmonize):
    def file(sensor, *cells):
        name = f"NET_NET_Fen_sm_0.050000_0.050000_Probe_1_{sensor}_20210601_20210602.stm"
        rows = "".join(f"2021/06/01 0{hour}:00 {each} M\n" for hour, each in enumerate(cells))
        return {name: f"NET NET Fen 38.90000 -106.90000 2900.00 0.05 0.05 Probe\n{rows}"}

    package = harmonize(
        file(2, "0.11 G", "0.12 D01", "0.13 G", "0.14 C01")
        | file(3, "0.31 D02", "0.32 G", "0.33 D02", "0.34 G")
    )
    assert by_replicate(package) == {"1": ["0.11", "0.13"], "2": ["0.32", "0.34"]}


def test_flagged_readings_are_counted_and_listed_as_withheld(harmonize):
    package = harmonize(logged("VWC_10cm,flag", "0.21,", "0.22,Z", "0.23,", ",Z"))
    assert package.job.review().summary.cells_withheld == 1
    [row] = package.table("withheld.csv")
    assert (row["column"], row["value"], row["code"]) == ("VWC_10cm", "0.22", "flagged")
    assert row["cell"].endswith("B3") and "'Z'" in row["reason"]
    assert "withheld" in package.question("flag").reason


def test_a_column_of_layers_gives_depths_and_no_sites(harmonize):
    text = "profile_layer,2021-06-01,2021-06-15\n0-20,0.21,0.22\n20-40,0.31,0.32\n"
    package = harmonize({"soil_moisture_vwc_fen.csv": text})
    assert values(package) == ["0.1 vwc 0.21", "0.1 vwc 0.22", "0.3 vwc 0.31", "0.3 vwc 0.32"]
    assert len({row["site_id"] for row in package.table()}) == 1


def test_columns_named_after_anything_are_asked_about_if_the_study_says_what_they_hold(harmonize):
    package = harmonize(logged("Early High,Late Low", "12,30", "14,35"), context="Soil water tension in kPa.")
    assert "columns" in package.blocking
    package.answer("columns", "Early High=potential; Late Low=none")
    assert values(package) == ["- kPa -12", "- kPa -14"]


@pytest.mark.parametrize(
    ("header", "expected"),
    [("Soil_water_w_%", "- gwc 0.21"), ("Soil_water_v_%", "- vwc 0.21"), ("VWC 12cm rods", "0.06 vwc 0.21")],
)
def test_what_else_a_header_says(harmonize, header, expected):
    assert values(harmonize(logged(header, 21, 22)))[0] == expected


def test_the_jobs_zone_may_be_an_offset(harmonize):
    text = "Time,VWC_10cm\n2021-06-01 00:00,0.2\n"
    assert harmonize(text, timezone="UTC-7").readings[0].startswith("2021-06-01T07:00")
    with pytest.raises(HarmonizerError, match="such as America/Denver, or UTC-7"):
        harmonize(text, timezone="UTC-77")


def test_a_minimum_is_left_out_and_a_model_is_no_depth(harmonize):
    header = "SOILTMP5AVG,SOILTMP5MIN,SOILTMP5MAX,SOILTMP20AVG655"
    assert values(harmonize(logged(header, "12,9,15,11"), target="soil-temperature")) == [
        "0.05 C 12",
        "0.2 C 11",
    ]


def test_minus_99_is_no_reading_unless_it_may_be_one(harmonize):
    content = harmonize(logged("VWC_10cm (m3/m3)", 0.2, -99, 0.3))
    assert len(content.readings) == 2 and not content.job.review().summary.cells_withheld
    assert values(harmonize(logged("SWP_10cm (kPa)", -99))) == ["0.1 kPa -99"]


@pytest.mark.parametrize(
    ("target", "expected"), [("moisture", ["0.1 vwc 0.29", "0.2 vwc 0.24"]), ("temperature", ["0.1 C 12.2"])]
)
def test_ismn_may_give_both_variables_in_a_row(harmonize, target, expected):
    start = "2021/06/01 01:00 2021/06/01 01:00 NET NET Fen 43.10000 2.90000 112.00 -"
    text = f"{start} 0.10 12.20 U 0.2900 U\n{start} 0.20 -999.99 M 0.2400 U\n{start} 0.30 9.10 D 0.2800 C\n"
    assert values(harmonize({"NET_NET_FEN_20210601_20210602.stm": text}, target=f"soil-{target}")) == expected


@pytest.mark.parametrize(
    ("name", "text", "site"),
    [
        (
            "data_91234567_2021_06_02_0.csv",
            "0;2021.06.01 09:00;4;10.5;10.5;12.5;1257;202;0\n" * 2,
            "91234567",
        ),
        (
            "june.csv",
            "06-01234,Port 1,Port 2\nRecords: 1,5TE,5TE\nTimestamp,m³/m³ Water Content,m³/m³ Water Content\n"
            + "".join(f"{each},0.2,0.3\n" for each in HOURS),
            "06-01234",
        ),
    ],
)
def test_a_logger_names_the_site_whatever_the_download(harmonize, name, text, site):
    assert {row["site_id"] for row in harmonize({name: text}).table()} == {site}


def test_tomst_is_known_though_its_first_row_has_a_gap(harmonize):
    text = "".join(
        f"{at};2021.06.01 0{at}:00;4;{cell};10.5;12.5;1257;202;0\n" for at, cell in enumerate(["", 9.5, 9.25])
    )
    assert values(harmonize({"data.csv": text}, target="soil-temperature")) == ["0.06 C 9.5", "0.06 C 9.25"]
