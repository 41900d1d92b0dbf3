"""Flags, metadata beside the table, and the formats of networks and loggers."""

import zipfile

import netCDF4
import numpy as np
import pytest

from harmonizer.errors import Rejected

TIMES = [f"2021-06-01 0{hour}:00" for hour in range(3)]


def logged(header, *cells):
    return f"Time (UTC),{header}\n" + "".join(
        f"{time},{each}\n" for time, each in zip(TIMES, cells, strict=True)
    )


def values(package):
    return [each.split(" ", 2)[2] for each in package.readings]


@pytest.mark.parametrize(
    ("header", "flags", "is_asked"),
    [
        ("VWC_10cm_flag", ("G", "D01", "good"), False),
        ("remove", ("FALSE", "TRUE", "FALSE"), False),
        ("quality", ("", "gap-filled", "ok"), False),
        ("VWCFinalQF", ("0", "1", "-1"), False),
        ("QC", ("0", "7", "0"), True),
        ("flag", ("", "Z", ""), True),
    ],
)
def test_a_flagged_reading_is_withheld_and_counted_and_an_unknown_flag_is_asked(
    harmonize, header, flags, is_asked
):
    cells = (f"0.2{at},{flag},1" for at, flag in enumerate(flags, 1))
    package = harmonize({"a.csv": logged(f"VWC_10cm,{header},Temp_flag", *cells)})
    assert values(package) == ["0.1 vwc 0.21", "0.1 vwc 0.23"]
    assert any("withheld 1 reading" in each.message for each in package.state.notes)
    assert ("flag" in package.blocking) == is_asked
    assert len(package.answer("flag", "all").readings) == 3


def test_a_flag_is_only_about_its_own_column(harmonize):
    header = "SWC_F_MDS_1,SWC_F_MDS_1_QC,SWC_F_MDS_2,SWC_F_MDS_2_QC"
    assert len(harmonize({"a.csv": logged(header, "21,0,31,2", "22,0,32,0", "23,1,33,0")}).readings) == 4
    daily = harmonize({"a.csv": logged(header, "21,1,31,0.5", "22,0,32,1", "23,0.98,33,1")})
    assert len(daily.readings) == 5 and "flag" not in daily.blocking


def test_a_replay_asks_about_a_flag_that_is_new(harmonize):
    first = harmonize({"a.csv": logged("VWC_10cm,flag", "0.21,ok", "0.22,bad", "0.23,ok")})
    again = harmonize(
        {"a.csv": logged("VWC_10cm,flag", "0.21,ok", "0.22,thawing", "0.23,ok")}, recipe=first.state.recipe
    )
    assert len(again.readings) == 2 and any("thawing" in each.reason for each in again.job.review().blockers)


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.csv": "# Station: Upper Meadow, Lat: 38.92, Lon: -106.95\n"
            "# Time zone: UTC+5:30\n# Depth: 15 cm\n{}"
        },
        {
            "a.csv": "{}",
            "a_meta.txt": "site = Upper Meadow\nlatitude = 38°55'12\"N\n"
            "longitude = 106°57'W\nutc offset = 5.5\ndepth (cm) = 15",
        },
        {
            "a.csv": "{}",
            "info.csv": "key,value\nSite name,Upper Meadow\nEasting,330943.6\nNorthing,4309706.7\n"
            "UTM zone,13N\nTime zone,Asia/Kolkata\nSensor depth,0.15 m\n",
        },
    ],
)
def test_metadata_gives_the_site_place_zone_and_depth(harmonize, files):
    package = harmonize(
        {
            name: text.format(logged("VWC", 0.21, 0.22, 0.23).replace(" (UTC)", ""))
            for name, text in files.items()
        },
        timezone=None,
    )
    assert package.readings[0] == "2021-05-31T18:30 Upper Meadow 0.15 vwc 0.21"
    [site] = package.table("locations.csv")
    assert [round(float(site[each]), 3) for each in ("latitude", "longitude")] == [38.92, -106.95]


def test_each_site_gets_the_zone_that_its_table_lists(harmonize):
    readings = "Site,Time,VWC_10cm\n" + "".join(f"{site},{time},0.2\n" for site in "ABC" for time in TIMES)
    sites = "Site,Latitude,Longitude,UTC_Offset\nA,38.9,-106.9,-7\nB,12.9,77.6,+5:30\nC,38.8,-106.9,\n"
    package = harmonize({"a.csv": readings, "sites.csv": sites}, timezone=None)
    assert [each[:18] for each in package.readings[:6:3]] == ["2021-06-01T07:00 A", "2021-05-31T18:30 B"]
    assert any("no time zone is listed for 'C'" in each.reason for each in package.job.review().blockers)
    assert package.answer("zone", "UTC").readings[3][:16] == "2021-06-01T00:00"


@pytest.mark.parametrize(
    ("name", "text", "expected", "place"),
    [
        (
            "SCAN_SCAN_Abrams_sm_0.050000_0.050000_Probe_2021_2021.stm",
            "SCAN SCAN Abrams 37.13333 -97.08333 363.93 0.05 0.05 Hydraprobe Analog\n"
            + "".join(
                f"2021/06/01 0{at}:00   0.2{at} {flag} M\n"
                for at, flag in enumerate(("G", "D01,D02", "G"), 1)
            ),
            ["2021-06-01T01:00 Abrams 0.05 vwc 0.21", "2021-06-01T03:00 Abrams 0.05 vwc 0.23"],
            "37.13333",
        ),
        (
            "COSMOS_COSMOS_ARM-1_sm_0.000000_0.190000_Probe_2021_2021.stm",
            "".join(
                f"2021/06/01 0{at}:00 2021/06/01 0{at}:00 COSMOS COSMOS ARM-1 36.6054 -97.4878 322.00 "
                f"0.00 0.19 0.1{at} G M\n"
                for at in (1, 2)
            ),
            ["2021-06-01T01:00 ARM-1 0.095 vwc 0.11", "2021-06-01T02:00 ARM-1 0.095 vwc 0.12"],
            "36.6054",
        ),
        (
            "north.csv",
            "".join(
                f"{at};2021.06.01 0{at}:00;4;10,125;12,0625;12,6875;{at}000;202;{at - 2}\n" for at in (2, 3)
            ),
            ["2021-06-01T02:00 north 0.075 vwc 0.287755"],
            "",
        ),
    ],
)
def test_the_headerless_files_of_ismn_and_tomst(harmonize, name, text, expected, place):
    package = harmonize({name: text})
    assert package.readings == expected and package.table("locations.csv")[0]["latitude"] == place


@pytest.mark.parametrize("form", ["NETCDF4", "NETCDF3_CLASSIC"])
def test_netcdf_by_the_cf_conventions(harmonize, tmp_path, form):
    with netCDF4.Dataset(tmp_path / "x.nc", "w", format=form) as file:

        def add(name, kind, axes, data, **attributes):
            (variable := file.createVariable(name, kind, axes)).setncatts(attributes)
            variable[:] = data

        file.createDimension("time", 2)
        file.createDimension("z", 2)
        file.site = "Meadow"
        add("time", "f8", ("time",), [0, 1 / 24], units="days since 2021-06-01 00:00:00 -07:00")
        add("z", "f4", ("z",), [0.05, 0.2], units="m", standard_name="depth")
        meaning = {"standard_name": "volume_fraction_of_condensed_water_in_soil", "ancillary_variables": "q"}
        add("w", "i2", ("z", "time"), [[0.25, 0.375], [0.5, 0.125]], scale_factor=0.125, units="1", **meaning)
        add(
            "q",
            "i1",
            ("time", "z"),
            [[1, 1], [4, 1]],
            flag_values=np.array([1, 4], "i1"),
            flag_meanings="good bad",
        )
    assert harmonize({"x.nc": (tmp_path / "x.nc").read_bytes()}).readings == [
        "2021-06-01T07:00 Meadow 0.05 vwc 0.25",
        "2021-06-01T07:00 Meadow 0.2 vwc 0.5",
        "2021-06-01T08:00 Meadow 0.2 vwc 0.125",
    ]


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        (logged("SWC_CF1_0x05_1,SWC_CF1_0x30_1", "21,31", ",", ","), "", ["0.05 vwc 0.21", "0.3 vwc 0.31"]),
        (logged("Tension 10 cm (hPa)", 250, "", ""), "", ["0.1 kPa -25"]),
        (logged("Matric potential 10 cm (pF)", 2, "", ""), "", ["0.1 kPa -9.80665"]),
        (logged("P3", 21, "", ""), "P3 is the volumetric water content in % at 20 cm.", ["0.2 vwc 0.21"]),
        (
            "Year-DOY D01 D02 SWC01 SWC02\n2022-111 20 60 0.1 0.2\n2022-121 20 60 -9999 -9999\n",
            "Dnn is the bottom of layer nn in cm.",
            ["0.1 vwc 0.1", "0.4 vwc 0.2"],
        ),
    ],
)
def test_other_ways_to_give_a_depth_or_a_unit(harmonize, text, context, expected):
    assert values(harmonize({"a.txt": text}, context=context)) == expected


def test_a_site_is_made_of_two_columns_if_the_locations_have_the_wider_one(harmonize):
    rows = "".join(f"{site},{time},0.2\n" for site in ("A,N", "A,S", "B,NA", "C,NA") for time in TIMES)
    places = "Garden,Latitude,Longitude\nA,38.9,-106.9\nB,38.8,-106.9\nC,38.7,-106.9\n"
    package = harmonize({"a.csv": f"Garden,Location,Time,VWC\n{rows}", "gardens.csv": places})
    found = {each["site_id"]: each["latitude"] for each in package.table("locations.csv")}
    assert found == {"A_N": "38.9", "A_S": "38.9", "B": "38.8", "C": "38.7"}


def test_cores_taken_minutes_apart_are_no_series(harmonize):
    rows = "".join(f"2021-06-01 10:{minute},A,0.2\n" for minute in ("02", "09", "13", "26"))
    assert {row["is_timeseries"] for row in harmonize({"a.csv": f"Time,Site,GWC\n{rows}"}).table()} == {
        "false"
    }


def test_a_column_is_named_in_any_case_and_is_added_after_the_depths_were_given(harmonize):
    package = harmonize({"a.csv": logged("Site,VWC a,VWC b,X", "N,0.2,0.3,0.4", "S,,,", "S,,,")})
    package.answer("site", "site").answer("depth", "10, 20 cm").answer("columns", {"X": "volumetric"})
    assert [each[17:] for each in package.readings] == ["N - vwc 0.4", "N 0.1 vwc 0.2", "N 0.2 vwc 0.3"]
    with pytest.raises(Rejected, match="4 depths for 3"):
        package.answer("depth", "1, 2, 3, 4 cm")


def test_the_script_takes_the_zip_and_keeps_a_formula_as_text(harmonize, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("in/a.csv", logged("Site,VWC", "=A1,0.2", "=A1,0.3", "B,0.1"))
    package = harmonize({"all.zip": (tmp_path / "all.zip").read_bytes()})
    package.folder /= "all.zip"
    assert package.readings[0].split()[1] == "'=A1"
