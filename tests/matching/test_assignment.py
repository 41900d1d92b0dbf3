"""Whole tables: rivals, parts, the sample name, and what is asked."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonizer.tables import Table, read_tables

NAMES = {"samp_name": "a|b|c"}


def test_equal_rivals_for_a_slot_both_become_questions(propose):
    found = propose(NAMES | {"pH_KCl": "5.1|5.5|6.0", "pH_CaCl2": "5.3|5.8|6.2"})
    assert "ph" not in found.mapped
    assert found.questions == {"pH_KCl": ["ph"], "pH_CaCl2": ["ph"]}
    assert found.open["pH_KCl"].action.reason == "It competes with 'pH_CaCl2' for ph."


def test_rivals_with_the_same_values_are_no_question(propose):
    found = propose(NAMES | {"pH.x": "5.1|5.5|6.0", "pH.y": "5.1|5.5|6.0"})
    assert (found.mapped["ph"], found.questions) == (("pH.x",), {})


def test_an_empty_column_does_not_take_a_slot_from_a_filled_one(propose):
    found = propose(NAMES | {"elev": "NA|NA|", "Altitude (m)": "410|420|430"})
    assert found.mapped["elev"] == ("Altitude (m)",)
    assert found.open["elev"].action.reason == "It holds no values."


def test_water_depth_is_the_water_column_beside_a_sampling_depth(propose):
    found = propose(NAMES | {"Water depth": "40|55|60", "Sampling depth": "1|5|10"}, "water")
    assert found.mapped["depth"] == ("Sampling depth",)
    assert found.mapped["tot_depth_water_col"] == ("Water depth",)


def test_bottom_depth_ends_a_layer_beside_a_top_depth(propose):
    found = propose(NAMES | {"Top depth (cm)": "0|2|4", "Bottom depth (cm)": "2|4|6"}, "sediment")
    assert found.steps["depth"].reading.roles == ("top", "bottom")
    assert "tot_depth_water_col" not in found.mapped


@pytest.mark.parametrize(
    ("slot", "columns", "roles"),
    [
        ("lat_lon", {"Lat": "40.1|40.2|40.3", "Long": "-80.1|-80.2|-80.3"}, "latitude longitude"),
        (
            "lat_lon",
            {"Lat": "40.1|40.2|40.3", "Long": "80.1|80.2|80.3", "NS": "N|N|N", "EW": "W|W|W"},
            "latitude longitude latitude_hemisphere longitude_hemisphere",
        ),
        (
            "lat_lon",
            {"Easting": "500100|500200|500300", "Northing": "4400000|4400100|4400200", "Zone": "13N|13N|13N"},
            "easting northing zone",
        ),
        ("collection_date", {"Year": "2019|2019|2020", "Month": "6|7|8", "Day": "1|2|3"}, "year month day"),
        ("collection_date", {"Year": "2019|2019|2020", "DOY": "160|190|220"}, "year day_of_year"),
        (
            "geo_loc_name",
            {"Country": "USA|USA|USA", "State": "Ohio|Ohio|Iowa", "City": "Akron|Akron|Ames"},
            "country region place",
        ),
        ("zinc", {"Zn": "1.1|2.2|3.3", "Zn_unit": "mg/kg|mg/kg|mg/kg"}, "value unit"),
    ],
)
def test_parts_are_combined(propose, slot, columns, roles):
    step = propose(NAMES | columns).steps[slot]
    assert (step.columns, step.reading.roles) == (tuple(columns), tuple(roles.split()))


def test_a_full_date_outranks_its_parts(propose):
    found = propose(NAMES | {"Year": "2019|2019|2020", "Date": "2019-06-01|2019-07-02|2020-08-03"})
    assert (found.mapped["collection_date"], found.questions) == (("Date",), {})


def test_a_latitude_without_a_longitude_is_a_question(propose):
    assert propose(NAMES | {"Latitude": "40.1|40.2|40.3"}).questions == {"Latitude": ["lat_lon"]}


def test_a_timestamp_lends_its_time_unless_that_is_always_midnight(propose):
    timed = propose(NAMES | {"Date": "2020-01-01T10:00Z|2020-01-02T11:30Z|2020-01-03T09:15Z"})
    assert timed.steps["collection_time"].shared and not timed.steps["collection_date"].shared
    midnight = propose(NAMES | {"Date": "2020-01-01 00:00:00|2020-01-02 00:00:00|2020-01-03 00:00:00"})
    assert "collection_time" not in midnight.mapped


def test_metals_are_gathered_into_one_slot(propose):
    found = propose(NAMES | {"Pb (mg/kg)": "1.1|2.2|3.3", "As (mg/kg)": "4.1|5.2|6.3"})
    assert found.mapped["heavy_metals"] == ("Pb (mg/kg)", "As (mg/kg)")


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        ({"Run": "SRR1000001|SRR1000002|SRR1000003", "Library Name": "L1|L2|L3"}, "Library Name"),
        ({"Tube": "T-1|T-2|T-3", "pH": "5.1|5.2|5.3"}, "Tube"),
        ({"Sample": "A|A|A", "Core_ID": "A1|A2|A3"}, "Core_ID"),
        ({"ID": "1|2|3", "Sample ID": "A1|A2|A3"}, "Sample ID"),
        ({"Barcode": "ACGTACGT|TTGACCAA|GGCATTCA", "pH": "5.1|5.2|5.3"}, None),
        ({"Date": "2020-01-01|2020-01-02|2020-01-03"}, None),
    ],
)
def test_the_sample_name_is_a_column_of_unique_names(propose, columns, chosen):
    assert propose(columns).mapped.get("samp_name", (None,)) == (chosen,)


def test_a_hosts_id_also_names_the_sample_where_nothing_else_does(propose):
    found = propose({"MouseID": "m1|m2|m3"}, "HostAssociated")
    assert found.mapped == {"host_subject_id": ("MouseID",), "samp_name": ("MouseID",)}
    assert found.steps["samp_name"].shared


def test_a_near_miss_is_asked_about_only_while_its_slot_is_free(propose):
    air = NAMES | {"Air temp": "20.1|21.2|22.3"}
    assert propose(air).questions == {"Air temp": ["temp"]}
    assert propose(air | {"Soil temp": "10.1|11.2|12.3"}).questions == {}


def test_a_unit_of_another_dimension_is_a_question(propose):
    found = propose(NAMES | {"Depth (kg)": "1|2|3"})
    assert found.questions == {"Depth (kg)": ["depth"]}
    assert "kg" in found.open["Depth (kg)"].action.reason


def test_columns_that_fit_no_slot_are_no_questions_and_say_why(propose):
    found = propose(NAMES | {"Block": "1|1|2", "pH_sd": "0.1|0.2|0.1", "Shannon": "4.1|4.4|4.9"})
    assert found.questions == {}
    assert "spread" in found.open["pH_sd"].action.reason


def test_soil_nitrate_is_taken_as_nitrogen_only_on_a_stated_assumption(propose):
    def assumption(header):
        return propose(NAMES | {header: "1.1|2.2|3.3"}).steps["nitrate_nitrogen"].assumption

    assert "as nitrogen" in assumption("NO3 (mg/kg)")
    assert assumption("NO3-N (mg/kg)") == assumption("NO3 (mg N/kg)") == ""


def test_the_context_can_define_a_header(propose):
    columns = NAMES | {"WQ": "12.1|14.2|16.3"}
    assert propose(columns).slot_of("WQ") is None
    assert (
        propose(columns, context="Prairie soils. WQ is the gravimetric water content.").slot_of("WQ")
        == "water_content"
    )


def test_a_dictionary_can_overrule_a_header(propose):
    table = Table.from_columns({"samp_name": ["a", "b"], "Temp": ["20.5", "21.5"]})
    defined = replace(table.columns[1], definition="Air temperature at 2 m")
    assert propose(table).slot_of("Temp") == "temp"
    assert propose(replace(table, columns=(table.columns[0], defined))).questions == {"Temp": ["temp"]}


HEADERS = st.one_of(
    st.text(min_size=1, max_size=30),
    st.lists(
        st.sampled_from(
            [
                "lat",
                "lon",
                "date",
                "year",
                "depth",
                "top",
                "bottom",
                "unit",
                "pH",
                "N",
                "(mg/L)",
                "site",
                "id",
                "Pb",
            ]
        ),
        min_size=1,
        max_size=3,
    ).map(" ".join),
)
CELLS = st.one_of(
    st.text(max_size=8),
    st.sampled_from(["", "1", "4.5", "2020", "2020-01-02 10:00", "0-10", "1e999", "Oslo, Norway"]),
)


@given(st.dictionaries(HEADERS, st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=8))
def test_every_column_gets_exactly_one_fate(propose, columns):
    found = propose(Table.from_columns(columns), None)
    mapped = [column for step in found.steps.values() if not step.shared for column in step.columns]
    assert sorted([*mapped, *found.open]) == sorted(columns)
    assert all(len(decision.candidates) <= 5 for decision in found.decisions)


def test_points_among_decimal_commas_are_not_taken_for_decimals_in_silence(propose, tmp_path):
    path = tmp_path / "lakes.csv"
    path.write_text("sample;pH;Elevation (m)\nA;6,5;1.204\nB;7,1;987\n")
    step = propose(read_tables(path)[0]).steps["elev"]
    assert step.reading.decimal_mark == ","
    assert "thousands" in step.assumption
