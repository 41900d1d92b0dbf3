"""The layouts that the pre-pass drafts by itself. All files here are made up."""

import io
from datetime import datetime

import pytest
from openpyxl import Workbook

T0, T1 = "2021-06-01T00:00", "2021-06-01T01:00"
A, B = "2021-06-01 00:00", "2021-06-01 01:00"

LAYOUTS = {
    "wide, with depths and units in the headers": (
        f"Time,VWC_10cm (%),Temp_10cm,MatricPot_10cm_MPa\n{A},25.1,9,-0.03\n{B},-9999,9,-0.04\n",
        [f"{T0} plot7 0.1 vwc 0.251", f"{T0} plot7 0.1 kPa -30", f"{T1} plot7 0.1 kPa -40"],
    ),
    "long, with a depth column": (
        f"site,timestamp,Depth (cm),Volumetric Water Content (m3/m3)\nN,{A},5,0.2\nS,{A},0-10,0.3\n",
        [f"{T0} N 0.05 vwc 0.2", f"{T0} S 0.05 vwc 0.3"],
    ),
    "long, with a variable and a unit in each row": (
        "station,datetime,depth_m,variable,value,unit\n"
        f"N,{A},0.2,soil_moisture,31,%\nN,{A},0.2,soil_temperature,8,degC\nN,{B},0.2,water_potential,-1.5,bar\n",
        [f"{T0} N 0.2 vwc 0.31", f"{T1} N 0.2 kPa -150"],
    ),
    "long, with the depth in the variable's name": (
        f"Site,TIMESTAMP,Sensor_ID,Value,name\nN,{A},1,0.4,vwc-15cm\nN,{A},2,0.5,vwc-15cm\nN,{A},1,7,temp-15cm\n",
        [f"{T0} N 0.15 vwc 0.4", f"{T0} N 0.15 vwc 0.5"],
    ),
    "sites in the headers": (
        f"date_time,UP1_VWC_30cm,DN2_VWC_30cm\n{A},0.1,0.2\n{B},0.3,NA\n",
        [f"{T0} DN2 0.3 vwc 0.2", f"{T0} UP1 0.3 vwc 0.1", f"{T1} UP1 0.3 vwc 0.3"],
    ),
    "a column for each site, and the variable in the file's name": (
        {"soil_moisture_20cm.csv": f"Date,Ridge,Fen\n{A},0.1,0.6\n{B},0.2,\n"},
        [f"{T0} Fen 0.2 vwc 0.6", f"{T0} Ridge 0.2 vwc 0.1", f"{T1} Ridge 0.2 vwc 0.2"],
    ),
    "a column for each depth, and the variable in the file's name": (
        {"Fen_VWC.csv": f"Date,5 cm,50 cm\n{A},0.1,0.6\n{B},0.2,\n"},
        [f"{T0} Fen 0.05 vwc 0.1", f"{T1} Fen 0.05 vwc 0.2", f"{T0} Fen 0.5 vwc 0.6"],
    ),
    "TOA5": (
        {
            "x.dat": '"TOA5","Fen","CR1000","1","OS","CPU:a.CR1","2","Soil"\n'
            '"TIMESTAMP","RECORD","VWC_5cm_Avg","VWC_5cm_Std","PA_uS_Avg","VWC_20cm_Smp"\n'
            '"TS","RN","m^3/m^3","m^3/m^3","uSec","m^3/m^3"\n"","","Avg","Std","Avg","Smp"\n'
            f'"{A}:00",1,0.3,0.01,25,"NAN"\n"{B}:00",2,7999,0.01,25,0.4\n'
        },
        [f"{T0} Fen 0.05 vwc 0.3", f"{T1} Fen 0.2 vwc 0.4"],
    ),
    "AmeriFlux": (
        "# Site: XX-Abc,,,,\n# Version: 1-1,,,,\nTIMESTAMP_START,TIMESTAMP_END,SWC_1_1_1,SW_IN,TS_1_1_1\n"
        "202106010000,202106010100,22.5,0,9\n202106010100,202106010200,-9999,0,9\n",
        [f"{T0} XX-Abc - vwc 0.225"],
    ),
    "FLUXNET": (
        "TIMESTAMP,SWC_F_MDS_1,SWC_F_MDS_1_QC,TA_F\n20210601,22.5,1,9\n20210602,-9999,0,9\n",
        [f"{T0} plot7 - vwc 0.225"],
    ),
    "METER ZL6": (
        {
            "z6-001.csv": "z6-001,Port1,Port1,Port2,Port2,Port7\n"
            "# Records: 2,TEROS 12,TEROS 12,TEROS 21,TEROS 21,Battery\n"
            "Timestamps, m³/m³ Water Content, °C Soil Temperature, kPa Matric Potential,"
            " °C Soil Temperature,% Battery Percent\n"
            "06/13/2021 12:00:00 AM,0.21,9,-33.5,9,100\n06/13/2021 01:00:00 PM,#N/A,9,-34,9,100\n"
        },
        [
            "2021-06-13T00:00 z6-001 - vwc 0.21",
            "2021-06-13T00:00 z6-001 - kPa -33.5",
            "2021-06-13T13:00 z6-001 - kPa -34",
        ],
    ),
    "SNOTEL report": (
        "# Made-up Lake (999)\n#\nDate,Station Id,Snow Water Equivalent (in),"
        "Soil Moisture Percent -2in (pct) Start of Day Values,Soil Temperature Observed -2in (degF)\n"
        "2021-06-01,999,3,20.5,40\n2021-06-02,999,2,,40\n",
        [f"{T0} 999 0.0508 vwc 0.205"],
    ),
    "SCAN": (
        "Site Id,Date,Time,SMS.I-1:-8 (pct)  (loam),STO.I-1:-8 (degC)\n"
        "2001,2021-06-01,00:00,31.2,9\n2001,2021-06-01,01:00,-99.9,9\n",
        [f"{T0} 2001 0.2032 vwc 0.312"],
    ),
    "USCRN": (
        "WBANNO,UTC_DATE,UTC_TIME,SOIL_MOISTURE_5,SOIL_MOISTURE_50,SOIL_TEMP_5\n"
        "99999,20210601,0000,0.2,-99.000,9\n99999,20210601,0100,0.21,0.3,9\n".replace("99999", "12345"),
        [f"{T0} 12345 0.05 vwc 0.2", f"{T1} 12345 0.05 vwc 0.21", f"{T1} 12345 0.5 vwc 0.3"],
    ),
    "NEON": (
        "siteID,startDateTime,endDateTime,VSWCMean,VSWCMinimum,VSWCNumPts,VSWCFinalQF,VSICMean\n"
        f"ABCD,{T0}:00Z,{T1}:00Z,0.2,0.1,30,0,1500\nABCD,{T1}:00Z,2021-06-01T02:00:00Z,,,,1,\n",
        [f"{T0} ABCD - vwc 0.2"],
    ),
    "HOBO": (
        '"Plot Title: Fen"\n"#","Date Time, GMT+00:00","Water Content, m³/m³ (LGR S/N: 123, SEN S/N: 45)",'
        '"Temp, °C (LGR S/N: 123, SEN S/N: 46)"\n1,06/13/21 01:00:00 PM,0.31,9\n2,06/13/21 02:00:00 PM,,9\n',
        ["2021-06-13T13:00 plot7 - vwc 0.31"],
    ),
    "year, day of year and HHMM": (
        "Year,DOY,Time,VWC_5cm\n2021,151,2400,0.2\n2021,152,100,0.3\n",
        [f"{T0} plot7 0.05 vwc 0.2", f"{T1} plot7 0.05 vwc 0.3"],
    ),
    "year, month, day and hour": (
        "year,month,day,hour,swc_5cm\n2021,6,1,0,0.2\n2021,6,1,1,0.3\n",
        [f"{T0} plot7 0.05 vwc 0.2", f"{T1} plot7 0.05 vwc 0.3"],
    ),
    "semicolons and decimal commas": (
        "Datum;Bodenfeuchte 10 cm [%];Temp\n13.06.2021 00:00;25,5;9,1\n13.06.2021 01:00;26;9,2\n",
        ["2021-06-13T00:00 plot7 0.1 vwc 0.255", "2021-06-13T01:00 plot7 0.1 vwc 0.26"],
    ),
    "a row of units": (
        f"DateTime,Moisture_15cm,Tension_15cm\nYYYY-MM-DD hh:mm,%,cbar\n{A},20,35\n{B},21,\n",
        [f"{T0} plot7 0.15 vwc 0.2", f"{T0} plot7 0.15 kPa -35", f"{T1} plot7 0.15 vwc 0.21"],
    ),
    "cores with a top and a bottom": (
        "Plot,Sampling date,top_cm,bottom_cm,Gravimetric moisture (%),Wet mass (g)\n"
        "a,1-Jun-21,0,10,45,20\nb,1-Jun-21,10,30,130,21\n",
        [f"{T0} a 0.05 gwc 0.45", f"{T0} b 0.2 gwc 1.3"],
    ),
    "a data dictionary that says what the columns are": (
        {
            "plot7.csv": f"time,x1,x2\n{A},20,9\n{B},-1,9\n",
            "dd.csv": "Column_or_Row_Name,Unit,Definition,missing_value_code\ntime,N/A,Time in UTC,\n"
            "x1,percent,Volumetric water content at 25 cm,-1\nx2,degC,Soil temperature at 25 cm,-1\n",
        },
        [f"{T0} plot7 0.25 vwc 0.2"],
    ),
    "a table of sensors that lists the headers": (
        {
            "data.csv": f"time,vwc_a,vwc_b\n{A},0.1,0.2\n{B},,0.3\n",
            "sensors.csv": "sensor,site,depth_cm\nvwc_a,N,10\nvwc_b,S,40\n",
        },
        [f"{T0} N 0.1 vwc 0.1", f"{T0} S 0.4 vwc 0.2", f"{T1} S 0.4 vwc 0.3"],
    ),
    "a table of sensors that shares a key": (
        {
            "data.csv": f"time,Sensor.SN,vwc\n{A},k1,0.1\n{A},k2,0.2\n{B},k2,0.3\n",
            "sensors.csv": "Sensor.SN,Location_ID,Depth (m)\nk1,N,-0.1\nk2,S,-0.4\nk3,S,-0.9\n",
        },
        [f"{T0} N 0.1 vwc 0.1", f"{T0} S 0.4 vwc 0.2", f"{T1} S 0.4 vwc 0.3"],
    ),
    "two tables that line up row by row": (
        {"x.csv": "swc,lai\n0.1,2.5\n0.2,3.5\n", "y.csv": f"site,date\nN,{A}\nS,{B}\n"},
        [f"{T0} N - vwc 0.1", f"{T1} S - vwc 0.2"],
    ),
    "a second file without a header": (
        {
            "Fen_2021.csv": f"time,vwc_5cm,temp\n{A},0.1,9.5\n{B},,9.5\n",
            "Fen_2022.csv": "2022-06-01 00:00,0.2,9.5\n2022-06-01 01:00,0.3,9.5\n2022-06-01 02:00,,9.5\n",
        },
        [f"{T0} Fen 0.05 vwc 0.1", "2022-06-01T00:00 Fen 0.05 vwc 0.2", "2022-06-01T01:00 Fen 0.05 vwc 0.3"],
    ),
    "a raw and a cleaned copy": (
        {
            "Fen_raw.csv": f"time,vwc_5cm\n{A},0.9\n{B},0.2\n",
            "Fen_clean.csv": f"time,vwc_5cm\n{A},\n{B},0.2\n",
        },
        [f"{T1} Fen 0.05 vwc 0.2"],
    ),
    "names of sites that look like other words": (
        f"time,SD2-20cm_MP_1_Avg,SD2-20cm_Temp_Avg,PH1_VWC_5cm,PH1_VWC_5cm_sd,SD3-20cm_MP\n{A},-40,9,0.2,0.01,-50\n",
        [f"{T0} PH1 0.05 vwc 0.2", f"{T0} SD2 0.2 kPa -40", f"{T0} SD3 0.2 kPa -50"],
    ),
    "replicates beside their average": (
        f"plot,date,GWC_1,GWC_2,mean_GWC\na,{A},0.1,0.3,0.2\n",
        [f"{T0} a - gwc 0.1", f"{T0} a - gwc 0.3"],
    ),
    "a logger's average that is a sensor of its own": (
        f"time,VWC_1,VWC_2,VWC_3_Avg\n{A},0.1,0.3,0.4\n",
        [f"{T0} plot7 - vwc 0.1", f"{T0} plot7 - vwc 0.3", f"{T0} plot7 - vwc 0.4"],
    ),
    "a table of instruments with heights for several sites": (
        {
            "data_N1.csv": f"time,SWC_1_1_1,TA_1_1_1\n{A},20,9\n",
            "data_N2.csv": f"time,SWC_1_1_1,TA_1_1_1\n{A},30,9\n",
            "instruments.csv": "SITE_ID,VARIABLE,HEIGHT\nN1,TA_1_1_1,12\n"
            "N1,SWC_1_1_1,-0.1\nN2,SWC_1_1_1,-0.4\n",
        },
        [f"{T0} N1 0.1 vwc 0.2", f"{T0} N2 0.4 vwc 0.3"],
    ),
    "a README that says what the columns are": (
        {
            "plot7.csv": f"time,P3,P4\n{A},0.2,9\n",
            "README.md": "P3 is the volumetric water content at 15 cm.",
        },
        [f"{T0} plot7 0.15 vwc 0.2"],
    ),
    "a table of sensors keyed by logger and port": (
        {
            "data.csv": f"time,logger,port,vwc\n{A},L1,1,0.1\n{A},L1,2,0.2\n{A},L2,1,0.3\n",
            "sensors.csv": "logger,port,depth_cm,site\nL1,1,10,N\nL1,2,30,N\nL2,1,20,S\n",
        },
        [f"{T0} N 0.1 vwc 0.1", f"{T0} N 0.3 vwc 0.2", f"{T0} S 0.2 vwc 0.3"],
    ),
    "sites under a header that does not say so": (
        f"Where,time,VWC_5cm\nN,{A},0.1\nS,{A},0.2\n",
        [f"{T0} N 0.05 vwc 0.1", f"{T0} S 0.05 vwc 0.2"],
    ),
    "ICOS, with spreads, counts and a gap-filled copy": (
        "TIMESTAMP_START,SWC_1_1_1,SWC_1_1_1_SD,SWC_1_1_1_N,SWC_PI_F_1\n202106010000,30,0.1,60,30\n",
        [f"{T0} plot7 - vwc 0.3"],
    ),
    "Decagon Em50": (
        "Measurement Time\tPort 1 EC-5 Soil Moisture m³/m³ VWC\t"
        "Port 2 MPS-2 Water Potential/Temp kPa Potential\t"
        "Port 2 MPS-2 Water Potential/Temp °C Temp\n"
        "6/13/21 1:00 PM\t0.2\t-12\t9\n6/13/21 2:00 PM\t* * *\t\t9\n",
        ["2021-06-13T13:00 plot7 - vwc 0.2", "2021-06-13T13:00 plot7 - kPa -12"],
    ),
    "ranges that a spreadsheet turned into dates": (
        f"site,date,depth,gwc\nN,{A},0-5 cm,0.2\nN,{A},15-May,0.3\nN,{A},15 cm +,0.4\n",
        [f"{T0} N 0.025 gwc 0.2", f"{T0} N 0.1 gwc 0.3", f"{T0} N 0.15 gwc 0.4"],
    ),
}


@pytest.mark.parametrize(("files", "readings"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_is_harmonized_unaided(harmonize, files, readings):
    assert harmonize(files).readings == readings


def test_each_sheet_of_a_workbook_is_a_site(harmonize):
    book = Workbook()
    book.remove(book.active)
    for name, value in (("Fen", 0.5), ("Ridge", 0.125)):
        sheet = book.create_sheet(name)
        sheet.append(["Time", "VWC 10 cm"])
        sheet.append([datetime(2021, 6, 1, 0, 0), value])
        sheet.append([datetime(2021, 6, 1, 1, 0), 0.25])
    book.save(stream := io.BytesIO())
    assert harmonize({"probes.xlsx": stream.getvalue()}).readings == [
        f"{T0} Fen 0.1 vwc 0.5",
        f"{T1} Fen 0.1 vwc 0.25",
        f"{T0} Ridge 0.1 vwc 0.125",
        f"{T1} Ridge 0.1 vwc 0.25",
    ]


def test_a_replicate_keeps_its_number_when_its_neighbour_fails(harmonize):
    rows = harmonize(f"time,vwc_a_5cm,vwc_b_5cm\n{A},0.1,0.2\n{B},-9999,0.3\n").table()
    assert [(row["replicate"], row["volumetric_water_content_m3_m3"]) for row in rows] == [
        ("1", "0.1"),
        ("2", "0.2"),
        ("2", "0.3"),
    ]


def test_a_source_keeps_its_replicate_numbers(harmonize):
    package = harmonize(f"site,date,rep,gwc\nN,{A},3,0.1\nN,{A},7,0.2\n")
    assert [row["replicate"] for row in package.table()] == ["3", "7"]


def test_the_interval_is_the_median_gap_and_a_campaign_has_none(harmonize):
    logger = "".join(f"L,2021-06-01 {hour:02}:00,0.2\n" for hour in (0, 2, 4, 6, 20))
    visits = "".join(f"V,2021-{month:02}-01 00:00,0.2\n" for month in (5, 6, 9))
    rows = harmonize(f"site,time,vwc_5cm\n{logger}{visits}").table()
    assert {(row["site_id"], row["is_timeseries"], row["interval_min"]) for row in rows} == {
        ("L", "true", "120"),
        ("V", "false", ""),
    }


def test_a_sensor_that_failed_at_once_is_still_part_of_its_logger(harmonize):
    rows = harmonize(f"time,vwc_5cm,vwc_9cm\n{A},0.1,0.2\n{B},,0.3\n2021-06-01 02:00,,0.3\n").table()
    assert (rows[0]["depth_m"], rows[0]["is_timeseries"], rows[0]["interval_min"]) == ("0.05", "true", "")


def test_sentinels_are_counted(harmonize):
    package = harmonize(f"time,vwc_5cm,vwc_9cm\n{A},-9999,0.2\n{B},-9999,NaN\n")
    messages = [each.message for each in package.job.review().findings if each.code == "no-reading"]
    assert messages == ["plot7.csv: dropped 3 cells with no reading (2 of '-9999', 1 of 'NaN')."]


def test_an_impossible_reading_is_withheld_and_traced_to_its_cell(harmonize):
    package = harmonize({"a.csv": f"time,temp,vwc_5cm\n{A},9,0.2\n{B},9,-0.3\n2021-06-01 02:00,9,0.2\n"})
    assert len(package.readings) == 2
    assert [(row["cell"], row["value"]) for row in package.table("withheld.csv")] == [("a.csv C3", "-0.3")]
    assert "value" in package.blocking
