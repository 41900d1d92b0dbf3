"""What a README, a legend or a side table says about the readings is heeded."""

import pytest
from series_support import daily

from harmonizer.values.zones import zone_in


def values(package):
    return {each.split()[-1] for each in package.readings}


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Times are Australian Eastern Standard Time", "Etc/GMT-10"),
        ("Times are Australian Central Standard Time", "Australia/Darwin"),
        ("China Standard Time (CST)", "Etc/GMT-8"),
        ("Central European Time", "Etc/GMT-1"),
        ("Local time, CST or CDT", "America/Chicago"),
        ("Times are in CST", "Etc/GMT+6"),
    ],
)
def test_a_zone_is_not_taken_for_the_north_american_one_in_its_name(text, zone):
    assert zone_in(text) == zone


@pytest.mark.parametrize(
    ("readme", "instant", "is_asked"),
    [
        ("Soil moisture on the Loess Plateau. CST is China Standard Time.", "2022-06-01T02:00", True),
        ("Soil moisture was measured near Yangling, China.", "2022-06-01T16:00", True),
        ("Soil moisture was measured in Kansas, USA.", "2022-06-01T16:00", False),
    ],
)
def test_cst_is_doubted_outside_north_america(harmonize, readme, instant, is_asked):
    table = daily("VWC_10cm (m3/m3)", "0.2").replace("Time", "Time (CST)")
    package = harmonize({"plot7.csv": table, "README.txt": readme}, timezone=None)
    assert (package.readings[0][:16], "file-zone" in package.blocking) == (instant, is_asked)
    assert "Etc/" not in package.question("file-zone").reason


@pytest.mark.parametrize(
    ("code", "readme"),
    [("-88.8", "Missing values are -88.8."), ("85", "A value of 85 indicates a disconnected sensor.")],
)
def test_a_code_for_no_reading_is_dropped(harmonize, code, readme):
    files = {"plot7.csv": daily("Soil temp 10 cm (°C)", "18", code), "README.txt": readme}
    package = harmonize(files, target="soil-temperature")
    assert (values(package), package.table("withheld.csv")) == ({"18"}, [])


def test_a_column_that_the_readme_calls_simulated_is_left_out(harmonize):
    table = daily("VWC_A_10cm (m3/m3),VWC_B_10cm (m3/m3)", "0.2,0.3")
    readme = "Soil moisture. VWC_B_10cm is simulated water content."
    assert values(harmonize({"plot7.csv": table, "README.txt": readme})) == {"0.2"}


def test_a_table_of_sensors_names_their_variables(harmonize):
    sensors = "sensor,variable,depth_cm\nA1,volumetric water content,10\nA2,air temperature,\n"
    package = harmonize({"plot7.csv": daily("A1,A2", "0.2,0.5"), "sensors.csv": sensors})
    assert {each.split(maxsplit=2)[2] for each in package.readings} == {"0.1 vwc 0.2"}


def test_a_remark_that_condemns_a_reading_withholds_it_under_a_question(harmonize):
    package = harmonize(daily("VWC_10cm (m3/m3),Notes", "0.2,", "0.3,after rain", "0.01,probe bent"))
    assert (values(package), "flag" in package.blocking) == ({"0.2", "0.3"}, True)
    assert values(package.answer("flag:", "all")) == {"0.2", "0.3", "0.01"}


def test_a_legend_explains_the_flags(harmonize):
    table = daily("VWC_10cm (m3/m3),flag", "0.2,X", "0.3,A")
    package = harmonize({"plot7.csv": table, "README.txt": "Quality flags: X = good; A = questionable."})
    assert (values(package), "flag" in package.blocking) == ({"0.2"}, False)


def test_flags_in_a_file_of_their_own_withhold(harmonize):
    files = {
        "plot7.csv": daily("VWC_10cm (m3/m3)", "0.2", "0.3"),
        "plot7_flags.csv": daily("VWC_10cm_flag", "good", "bad"),
    }
    assert values(harmonize(files)) == {"0.2"}


def test_a_share_of_field_capacity_is_no_water_content(harmonize):
    assert values(harmonize(daily("VWC_10cm (Vol.-%),Soil moisture 20cm (% nFK)", "20,85"))) == {"0.2"}


def test_plots_of_one_number_in_two_blocks_are_two_sites(harmonize):
    rows = (
        f"2022-06-{day:02},{block},{plot},0.2\n" for day in range(1, 13) for block in "AB" for plot in "12"
    )
    package = harmonize(f"Date,Block,Plot,VWC_10cm (m3/m3)\n{''.join(rows)}")
    assert len({each.split()[1] for each in package.readings}) == 4


def test_a_dotted_date_has_its_day_first(harmonize):
    package = harmonize("Datum,VWC_10cm (m3/m3)\n03.04.2022,0.2\n")
    assert (package.readings[0][:10], "date-order" in package.blocking) == ("2022-04-03", True)


@pytest.mark.parametrize(
    ("headers", "cells", "latitude"),
    [
        ("Breite,Länge", "5,10", ""),
        ("Breite (m),Länge (m)", "2.5,4.5", ""),
        ("geogr. Breite,geogr. Länge", "50.5,6.3", "50.5"),
    ],
)
def test_a_plot_s_width_and_length_are_no_coordinates(harmonize, headers, cells, latitude):
    files = {
        "data.csv": daily("Plot,VWC_10cm (m3/m3)", "A,0.2"),
        "plots.csv": f"Plot,{headers}\nA,{cells}\nB,{cells}\n",
    }
    assert harmonize(files).table("locations.csv")[0]["latitude"] == latitude


def test_a_reading_that_the_readme_quotes_with_its_unit_is_no_code(harmonize):
    files = {
        "plot7.csv": daily("Matric potential 10cm (hPa)", "-50", "-900"),
        "README.txt": "Data are often missing below -850 hPa.",
    }
    assert values(harmonize(files)) == {"-5", "-90"}
