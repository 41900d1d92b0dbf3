"""Other groups' ways to state a time, a depth, a site or a position. All files here are made up."""

import pytest

A, T = "2021-06-13 10:00", "2021-06-13T10:00"
TWO_DEPTHS = [f"{T} plot7 0.1 vwc 0.2", f"{T} plot7 0.3 vwc 0.4"]
NEON = "NEON.D01.ABCD.DP1.00094.001."

TIMES = {
    "a clock for each zone": ("LST_DATE,LST_TIME,UTC_DATE,UTC_TIME", "20210612,2300,20210613,1000"),
    "a decimal day of the year": ("Year,DOY", "2021,164.4167"),
    "AM or PM in a column": ("Date,Time,AM/PM", "2021-06-13,10:00,PM", "2021-06-13T22:00"),
    "a decimal hour": ("Year,DoY,Hour", "2021,164,10.5", "2021-06-13T10:30"),
    "HHMM under a longer header": ("Date,Sample time", "2021-06-13,1000"),
    "a time on a spreadsheet's first day": ("Date,Time", "2021-06-13,1899-12-30 10:00:00"),
    "a laboratory's date": ("Date extracted,Date", f"2021-07-01 09:00,{A}"),
    "the zone in a column": ("datetime,tz_cd", "2021-06-13 04:00,MDT"),
}


@pytest.mark.parametrize("case", TIMES.values(), ids=TIMES)
def test_a_time_is_read(harmonize, case):
    header, cells, moment = (*case, T)[:3]
    assert harmonize(f"{header},VWC_5cm\n{cells},0.2\n").readings == [f"{moment} plot7 0.05 vwc 0.2"]


def test_seconds_in_a_column_are_kept(harmonize):
    (row,) = harmonize("Year,Month,Day,Hour,Min,Sec,VWC\n2021,6,13,10,5,30,0.2\n").table()
    assert row["datetime_UTC"] == "2021-06-13T10:05:30Z"


DEPTHS = {
    "a list in prose": ("VWC_1,VWC_2", "Probes are at 10 and 30 cm depth."),
    "words that prose explains": ("VWC_shallow,VWC_deep", "Shallow is 10 cm; deep is 30 cm."),
    "ranges without a unit": ("VWC_0-20,SM_20-40 (m3/m3)", ""),
    "a number that looks like a cubic metre": ("SM_10 (m3/m3),SM_30 (m3/m3)", ""),
    "a depth and a replicate": ("VWC_d10_r1,VWC_d30_r1", ""),
    "a unit on both ends": ("VWC 5cm-15cm,VWC 25 cm to 35 cm", ""),
    "a replicate after the depth": ("VWC_10cm_3 (m3 m-3),VWC_30cm-1 (cm3 cm-3)", ""),
    "a distance beside the depth": ("VWC_2m_10cm,VWC_2m_30cm", ""),
}


@pytest.mark.parametrize(("headers", "context"), DEPTHS.values(), ids=DEPTHS)
def test_a_depth_is_read(harmonize, headers, context):
    assert harmonize(f"time,{headers}\n{A},0.2,0.4\n", context=context).readings == TWO_DEPTHS


PORTS = f"time,Port1_VWC,Port2_VWC\n{A},0.2,0.4\n"
PACKAGES = {
    "installation methods of the hydrologic format": {
        "a.csv": "# HeaderRows_4\n# VWC_a; m3/m3; M1; probe\n# VWC_b; m3/m3; M2; probe\n"
        f"time,VWC_a,VWC_b\n{A},0.2,0.4\n",
        "methods.csv": "InstallationMethod_ID,Site_ID,Depth,Depth_Unit\nM1,plot7,100,mm\nM2,plot7,300,mm\n",
    },
    "a row for each port": {
        "plot7.csv": PORTS,
        "ports.csv": "Site,Port,Depth_cm\nplot7,1,10\nplot7,2,30\nplot8,1,15\n",
    },
    "a column for each port": {
        "plot7.csv": PORTS,
        "sites.csv": "Site,Port1_depth_cm,Port2_depth_cm\nplot7,10,30\nplot8,15,45\n",
    },
    "files named after their loggers": {
        "data_9401.csv": f"time,vwc\n{A},0.2\n",
        "data_9402.csv": f"time,vwc\n{A},0.4\n",
        "loggers.csv": "serial,site,depth_cm\n9401,plot7,10\n9402,plot7,30\n",
    },
    "a key spelled in two ways": {
        "data.csv": f"Sensor,time,vwc\ns-1,{A},0.2\ns-2,{A},0.4\n",
        "sensors.csv": "Sensor,Site,Depth_cm\nS1,plot7,10\nS2,plot7,30\n",
    },
    "depths in the samples' names": f"Site,Date,VWC\nplot7_0-20cm,{A},0.2\nplot7_20-40cm,{A},0.4\n",
    "an increment": f"Date,Increment (cm),VWC\n{A},0-20,0.2\n{A},20-40,0.4\n",
    "the soil's depth beside the sensor's": "time,Soil depth (cm),Sensor depth (cm),VWC\n"
    f"{A},80,10,0.2\n{A},80,30,0.4\n",
    "other fractions and amounts": "time,depth_cm,VWC,Clay (m3/m3),N (ug/g moist soil),Soil water (mm)\n"
    f"{A},10,0.2,0.3,4,30\n{A},30,0.4,0.3,5,31\n",
    "a header in the README": {
        "plot7.dat": "101,2021,164,1000,0.2,0.4\n" + "101,2021,164,1100,-6999,-6999\n" * 2,
        "README.txt": "Columns: Array, Year, DOY, HHMM, VWC_10cm, VWC_30cm\n",
    },
    "daily means and a retention curve beside the readings": {
        "plot7.csv": f"time,VWC_10cm,VWC_30cm\n{A},0.2,0.4\n",
        "plot7_daily_mean.csv": "date,VWC_10cm\n2021-06-13,0.25\n",
        "retention.csv": "date,suction_kPa,VWC\n2021-06-13,33,0.3\n",
    },
}


@pytest.mark.parametrize("files", PACKAGES.values(), ids=PACKAGES)
def test_a_package_is_harmonized_unaided(harmonize, files):
    assert harmonize(files).readings == TWO_DEPTHS


@pytest.mark.parametrize(
    ("headers", "first", "second"),
    [
        ("VWC_5cm (m3/m3),VWC_5cm (%)", "0.2,20", "0.3,30"),
        ("VWC_5cm,VWC_5cm_corrected", "0.17,0.2", "0.28,0.3"),
    ],
)
def test_a_reading_that_is_given_twice_counts_once(harmonize, headers, first, second):
    package = harmonize(f"time,{headers}\n{A},{first}\n2021-06-13 11:00,{second}\n")
    assert [each.split()[-1] for each in package.readings] == ["0.2", "0.3"]


def test_rows_of_litter_are_pointed_out(harmonize):
    package = harmonize(f"date,Material,GWC (g/g)\n{A},soil,0.2\n{A},litter,1.2\n")
    assert "'Material' is 'litter'" in package.question("decision").reason


def test_a_column_for_each_visit_dates_its_readings(harmonize):
    files = {"gravimetric_moisture.csv": "Plot,6/5/2018,6/26/2018\nN,0.2,0.3\nS,0.4,\n"}
    package = harmonize(files, context="Cores of 2 cm diameter from the top 10 cm.")
    assert package.readings == [
        "2018-06-05T00:00 N 0.05 gwc 0.2",
        "2018-06-26T00:00 N 0.05 gwc 0.3",
        "2018-06-05T00:00 S 0.05 gwc 0.4",
    ]
    assert {row["replicate"] for row in package.table()} == {"1"}


def test_a_port_above_the_header_finds_its_depth(harmonize):
    text = "z6,Port 1,Port 2\nRecords,TEROS 11,TEROS 21\nTime,m3/m3 Water Content,kPa Matric Potential\n"
    text += f"{A},0.2,-9\n2021-06-13 11:00,-9999,-9999\n2021-06-13 12:00,-9999,-9999\n"
    package = harmonize(text, context="Port 1 is at 10 cm and port 2 at 30 cm.")
    assert package.readings == [f"{T} plot7 0.1 vwc 0.2", f"{T} plot7 0.3 kPa -9"]


def test_neon_files_name_their_plot_and_position(harmonize):
    package = harmonize(
        {
            f"{NEON}002.501.030.SWS.csv": f"startDateTime,VSWCMean\n{T}:00Z,0.2\n",
            f"{NEON}positions.csv": "HOR.VER,zOffset,locationReferenceLatitude,locationReferenceLongitude\n"
            "002.501,-0.06,42.5,-72.1\n002.502,-0.16,42.5,-72.1\n",
        }
    )
    assert package.readings == [f"{T} ABCD_002 0.06 vwc 0.2"]
    assert package.table("locations.csv")[0]["latitude"] == "42.5"


POSITIONS = {
    "x and y in degrees": ("Site,y_wgs84,x_wgs84\nN1,38.9125,-106.9125\n", ""),
    "north and west": ("Site,GPS_N,GPS_W\nN1,38.9125,106.9125\n", ""),
    "a longer name": ("Site,Lat,Lon\nER-N1,38.9125,-106.9125\nER-N2,38.5,-106.5\n", ""),
    "minutes and seconds in prose": ("", "N1 is at 38°54'45\" N, 106°54'45\" W."),
    "prose with a product's number": ("", "Product DP1.00094.001, at 38.9125, -106.9125."),
}


@pytest.mark.parametrize(("table", "context"), POSITIONS.values(), ids=POSITIONS)
def test_a_position_is_found(harmonize, table, context):
    files = {"data.csv": f"Site,time,vwc_5cm\nN1,{A},0.2\n"} | ({"sites.csv": table} if table else {})
    (row,) = harmonize(files, context=context).table("locations.csv")
    assert (row["latitude"], row["longitude"]) == ("38.9125", "-106.9125")


def test_plots_that_have_their_own_positions_are_sites(harmonize):
    files = {
        "data.csv": f"Site,Plot,time,vwc_5cm\nA,1,{A},0.1\nA,2,{A},0.2\nB,1,{A},0.3\n",
        "sites.csv": "Site,Plot,Lat,Lon\nA,1,38.1,-106.1\nA,2,38.2,-106.2\nB,1,38.3,-106.3\n",
    }
    found = {row["site_id"]: row["latitude"] for row in harmonize(files).table("locations.csv")}
    assert found == {"A_1": "38.1", "A_2": "38.2", "B_1": "38.3"}


def test_points_without_names_are_sites(harmonize):
    package = harmonize(f"Lat,Lon,time,vwc_5cm\n38.1,-106.1,{A},0.1\n38.2,-106.2,{A},0.2\n")
    assert [row["latitude"] for row in package.table("locations.csv")] == ["38.1", "38.2"]


DOUBTS = {
    "water per wet mass": ("date,GWC (% wet weight)", f"{A},40", "unit"),
    "a layer's thickness": ("date,Organic layer depth (cm),VWC (%)", f"{A},8,20", "depth"),
    "an unreadable time of day": ("Date,Time,VWC (%)", "2021-06-13,0.5,20", "time"),
    "hours and minutes with a point": ("Date,Hour,VWC (%)", "2021-06-13,10.30,20", "value"),
    "a month without a day": ("Year,Month,VWC (%)", "2021,June,20", "time"),
    "two dates in two formats": ("Date A,Date B,VWC (%)", "2021-06-13,7/14/2021,20", "time"),
    "water among chemistry": ("date,Water content (%),pH", "2021-06-13,20,6\n2021-06-14,21,6", "variable"),
    "only a unit": ("date,Pores (m3/m3)", f"{A},0.4", "variable"),
    "a potential among plants": ("date,leaf area,water potential (MPa)", f"{A},3,-1.2", "variable"),
}


@pytest.mark.parametrize(("header", "cells", "kind"), DOUBTS.values(), ids=DOUBTS)
def test_what_may_be_misread_is_asked_about(harmonize, header, cells, kind):
    assert kind in harmonize(f"{header}\n{cells}\n", context="A study of soils.").blocking


@pytest.mark.parametrize(
    "files",
    [
        {"water_potential.csv": f"date,tree,predawn_water_potential_MPa\n{A},1,-0.5\n{A},2,-0.6\n"},
        {"shoots.csv": f"date,water_potential_MPa\n{A},-0.5\n"},
        {"retention_curves.csv": f"date,suction_kPa,VWC\n{A},33,0.3\n"},
    ],
)
def test_plants_and_laboratory_curves_are_excluded(harmonize, files):
    assert harmonize(files).decision == "EXCLUDE"
