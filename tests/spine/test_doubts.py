"""Values that are valid, but that the other columns or the world speak against."""

import pytest
from nmdc_support import read_json, soil_sheet, written

from harmonizer.api import Result
from harmonizer.recipe.file import load_recipe
from harmonizer.report.map_points import find_places


@pytest.fixture
def sheet(make_job):
    def make(interface="soil", context="", without=(), **columns):
        return make_job(soil_sheet(without=without, **columns), interface=interface, context=context)

    return make


def doubts(job):
    return [each for each in job.review().placeholders if each.kind == "doubt"]


@pytest.mark.parametrize(
    ("interface", "place", "position", "says"),
    [
        ("soil", "USA: Oregon, Fir Creek", "35.93 -84.31", "from Oregon, USA"),
        ("soil", "Germany: Bavaria, Freising", "53.5 10.0", "from Bavaria, Germany"),
        ("soil", "France: Bretagne, Rennes", "43.6 1.4", "from Bretagne, France"),
        ("soil", "Chile: Somewhere, A farm", "-3.4 -70.6", "from Chile"),
        ("water", "Red Sea: North, Station 4", "25.0 -36.0", "from Red Sea"),
        ("water", "Pacific Ocean: Gyre, Station 4", "40.0 -100.0", "from Pacific Ocean"),
        ("water", "Spain: Galicia, Shelf", "30.0 -45.0", "from Galicia, Spain"),
    ],
)
def test_coordinates_outside_the_named_place(sheet, interface, place, position, says):
    (asked,) = doubts(sheet(interface, geo_loc_name=[place], lat_lon=[position]))
    assert asked.blocking and asked.slot == "lat_lon" and says in asked.reason


def test_coasts_borders_islands_and_global_surveys_raise_no_alarm(sheet):
    land = {
        "USA: Missouri, Kansas City": "39.10 -94.62",
        "USA: Washington, District of Columbia": "38.9 -77.03",
        "USA: Alaska, Attu": "52.9 172.9",
        "USA: Hawaii, Laysan": "25.77 -171.73",
        "France: New Caledonia, Noumea": "-22.27 166.45",
        "Norway: Svalbard, Longyearbyen": "78.22 15.63",
        "Chile: Valparaiso, Easter Island": "-27.12 -109.35",
        "Chile: Antarctic, King George Island": "-62.2 -58.96",
        "Singapore: Central, Bukit Timah": "1.35 103.78",
        "Fiji: Northern, Taveuni": "-16.8 -179.97",
        "Antarctica: Ross Island, Cape Royds": "-77.55 166.16",
        "United Kingdom: Scotland, Lerwick": "60.15 -1.15",
    }
    water = {
        "USA: Hawaii, Station ALOHA": "22.75 -158.0",
        "USA: Michigan, Lake Superior": "47.7 -87.5",
        "Brazil: Sao Paulo, Shelf break": "-26.0 -44.5",
        "Germany: Baltic Sea, Gotland Deep": "57.3 20.05",
        "Atlantic Ocean: Sargasso, BATS": "31.67 -64.17",
        "Mediterranean Sea: North, Gulf of Trieste": "45.6 13.5",
        "Pacific Ocean: West, Mariana Trench": "11.35 142.2",
    }
    for interface, places in (("soil", land), ("water", water)):
        assert doubts(sheet(interface, geo_loc_name=list(places), lat_lon=list(places.values()))) == []


def test_a_country_alone_is_enough_to_check_against(sheet):
    job = sheet(without=["geo_loc_name"], Country=["Kenya", "Peru"], lat_lon=["-1.3 36.8", "-12.05 77.0"])
    (asked,) = doubts(job)
    assert (asked.first_rows, asked.candidates[0].value) == ((1,), "-12.05 -77")


def test_soil_far_out_at_sea(sheet):
    at_sea = {"without": ["geo_loc_name"], "lat_lon": ["30.0 -40.0"]}
    assert "out at sea" in doubts(sheet(**at_sea))[0].reason
    assert doubts(sheet("water", **at_sea)) == []


ASTRAY = {
    "without": ["geo_loc_name"],
    "Site": ["Ridge", "Ridge", "Ridge", "Creek", "Creek"],
    "lat_lon": ["39.118 -96.575", "39.119 -96.576", "49.117 -96.574", "39.105 -96.57", "39.106 -96.571"],
}


def test_one_check_serves_the_question_the_map_and_the_report(sheet):
    job = sheet(**ASTRAY)
    (asked,) = doubts(job)
    assert asked.blocking and "1,111 km from the rest of its site" in asked.reason
    assert [each.doubt for each in find_places(job.review().state).places if each.stray] == [asked.reason]
    assert asked.reason in [each["message"] for each in read_json(job, "curation_report.json")["findings"]]
    Result(job).answer(asked.id, asked.candidates[0].value)
    assert written(job, "lat_lon")[2] == "39.117 -96.574" and doubts(job) == []


def test_a_remote_site_of_its_own_does_not_block(sheet):
    sites, points = [*ASTRAY["Site"][:2], "Far", *ASTRAY["Site"][3:]], ASTRAY["lat_lon"].copy()
    points[2] = "44.4 -103.2"
    assert [each.blocking for each in doubts(sheet(**ASTRAY | {"Site": sites, "lat_lon": points}))] == [False]


def test_a_confirmation_holds_for_that_value_alone(sheet, make_job):
    job = sheet(**ASTRAY)
    Result(job).answer(doubts(job)[0].id)
    assert doubts(job) == [] and written(job, "lat_lon")[2] == "49.117 -96.574"
    recipe, text = load_recipe(job.file("recipe.json")), soil_sheet(**ASTRAY)
    assert doubts(make_job(text, recipe=recipe)) == []
    assert len(doubts(make_job(text.replace("49.117", "48.117"), recipe=recipe))) == 1


def test_a_curator_s_own_value_is_checked_too(sheet):
    job = sheet(without=["lat_lon"])
    Result(job).answer("missing:lat_lon", "39.1 96.5")
    (asked,) = doubts(job)
    Result(job).answer(asked.id, asked.candidates[0].value)
    assert written(job, "lat_lon") == ["39.1 -96.5"] * 3 and job.review().summary.ready


def test_boiling_sea_water_casts_doubt_on_the_mapping(sheet):
    hot = {"Temperature (C)": ["148.5", "160.2", "95"]}
    (asked,) = doubts(sheet("water", **hot))
    assert (asked.rows, asked.forms, asked.slot) == (3, (), "temp") and "drop_columns" in asked.remedies
    assert doubts(sheet("water", "Hydrothermal vent fluids.", **hot)) == []


def test_several_values_with_one_cause_are_one_question(sheet):
    job = sheet("water", **{"Temperature (C)": ["16.1", "162", "15.9", "171", "16.5"]})
    (asked,) = doubts(job)
    Result(job).answer(asked.id, dict(zip(asked.forms[0].items, ["16.2", "17.1"], strict=True)))
    assert written(job, "temp") == [16.1, 16.2, 15.9, 17.1, 16.5]


@pytest.mark.parametrize(
    ("interface", "columns", "slot"),
    [
        ("soil", {"Total C (%)": ["45", "46"], "OM (%)": ["2", "2.1"]}, "tot_carb"),
        ("soil", {"Total C (%)": ["45", "46"], "OM (%)": ["88", "91"]}, None),
        (
            "soil",
            {"Sand (%)": ["60", "40"], "Silt (%)": ["30", "40"], "Clay (%)": ["30", "20"]},
            "soil_text_measure",
        ),
        ("soil", {"elev": ["1350", "1420"]}, "elev"),
        ("soil", {"elev": ["5280", "5300"], "geo_loc_name": ["Nowhere"] * 2}, "elev"),
        ("soil", {"Depth (m)": ["0-10", "10-30"]}, "depth"),
        (
            "water",
            {"SRP (mg/L)": ["0.9", "0.1", "0.1"], "TP (mg/L)": ["0.2", "0.2", "0.09"]},
            "soluble_react_phosp",
        ),
        ("water", {"depth": ["250", "5"], "Water column depth (m)": ["30", "30"]}, "depth"),
    ],
)
def test_amounts_that_do_not_go_together(sheet, interface, columns, slot):
    job = sheet(interface, without=["depth"] * ("Depth (m)" in columns), **columns)
    assert [each.slot for each in doubts(job)] == [slot] * bool(slot)


def test_collected_after_it_was_shipped(sheet):
    dates = ["2021-05-17", "2021-08-06", "2021-06", "2021-06-10"]
    shipped = ["20/05/2021", "10/06/2021 by air", "16/06/2021", "10/06/2021"]
    (asked,) = doubts(sheet(collection_date=dates, **{"Shipping date": shipped}))
    assert (asked.first_rows, asked.candidates[0].value) == ((1,), "2021-06-08")


def test_a_later_date_in_an_unknown_order_gets_the_benefit_of_the_doubt(sheet):
    assert doubts(sheet(collection_date=["2021-05-01"], Received=["03/06/2021"])) == []


@pytest.mark.parametrize(
    ("place", "likely"),
    [
        ("USA: Kansas, Flint Ridge, 24-hour sampling", ["USA: Kansas, Flint Ridge"]),
        ("Prairie: North, Ridge", []),
    ],
)
def test_a_place_that_holds_something_else(sheet, place, likely):
    (asked,) = doubts(sheet(geo_loc_name=[place, "USA: Kansas, Sampling site 4", "USA: Kansas, Konza"]))
    assert (asked.slot, asked.rows, [each.value for each in asked.candidates]) == ("geo_loc_name", 1, likely)


MARCH = ["2021-03-09", "2021-03-10", "2021-03-10", "2021-03-11"]


@pytest.mark.parametrize(
    ("dates", "code", "likely"),
    [
        ([*MARCH, "2012-03-10"], "odd-year", ["2021-03-10"]),
        ([*MARCH, "2020-03-12"], "odd-year", ["2021-03-12"]),
        ([*MARCH, "2001-09-01"], "odd-year", []),
        ([f"{year}-06-18" for year in range(2016, 2021)], "counted-years", []),
        ([*MARCH, "2022-03-09", "2022-03-10", "2022-03-12"], None, None),
        ([*MARCH, "2022-08-20"], None, None),
        (["2015-06-03", "2017-06-09", "2018-06-01", "2019-06-20", "2021-06-11"], None, None),
    ],
)
def test_a_year_that_seems_mistyped_is_doubted(sheet, dates, code, likely):
    found = doubts(sheet(rows=len(dates), collection_date=dates))
    assert [(each.id.split(":")[2], [one.value for one in each.candidates]) for each in found] == (
        [(code, likely)] if code else []
    )


def test_one_plots_depth_in_centimetres_is_doubted(sheet):
    [doubt] = doubts(sheet(**{"depth": ["0 - 0.1", "0.1 - 0.2", "5 - 15"]}))
    assert "'5 - 15' is unusual" in doubt.reason
