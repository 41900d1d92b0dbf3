"""Whatever a question offers is accepted."""

import pytest
from nmdc_support import csv_text, question, soil_sheet, written

from harmonizer.api import Result
from harmonizer.ledger.answers import by_curator
from harmonizer.questions.together import columns_for
from harmonizer.recipe.forms import FreeText, OneOf

NAMES = ["A", "B", "C"]
LATITUDES, LONGITUDES = ["44.2144", "44.2151", "44.2172"], ["-93.5821", "-93.5833", "-93.5855"]
SHEETS = {
    "lone parts": {"Latitude": LATITUDES, "Month": ["3", "4", "5"], "Depth top (cm)": ["0", "5", "10"]},
    "rival parts": {
        "lat_a": LATITUDES,
        "lon_a": LONGITUDES,
        "lat_b": LATITUDES[::-1],
        "lon_b": LONGITUDES[::-1],
    },
    "words for numbers": {
        "Depth": ["d1", "d2", "d3"],
        "Location": ["Browns", "Sapelo", "Browns"],
        "time_of_day": ["Late", "Early", "Late"],
        "Alt_Host": ["soil", "leaf", "leaf"],
    },
    "open settings": {
        "Date": ["3/4/2021", "5/6/2021", "7/8/2021"],
        "Depth (cm)": ["0", "5", "20"],
        "PO4 (mg/L)": ["1,500", "2,250", "3,125"],
        "nitrate": ["1", "2", "3"],
        "lat": LATITUDES,
        "lon": ["93.5821", "93.5833", "93.5855"],
        "country": ["USA"] * 3,
    },
    "shared faults": {
        "collection_date": ["2021-25-04", "2021-26-04", "2999-13-05"],
        "Depth (cm)": ["10-May", "20-Oct", "Oct-20"],
        "geo_loc_name": ["Peru: Lima", "Norway: Oslo", "Chile"],
        "samp_size": ["~ 5 g", "~ 6 g", "~ 7 g"],
        "store_cond": ["frozn", "fresch", "on ice"],
        "cur_land_use": ["forest", "NEG", "NTC"],
    },
    "single faults": {
        "collection_date": ["2021-04-15", "spring 2999", "2021-04-01/2021-04-09"],
        "Depth (cm)": ["0-10", "20-10", "15"],
        "ph": ["7", "~99", "6,5,"],
        "NO3-N (mg/L)": ["1", "~2 mg/L", "~3"],
        "env_medium": ["soil", "dirt", "forest biome"],
        "time": ["10:00", "9.30", "0.99999"],
    },
    "zones": {"collection_date": ["2021-04-15"] * 3, "time": ["23:00"] * 3, "tz": ["UTC-5", "CST", ""]},
}


@pytest.mark.parametrize("name", SHEETS)
@pytest.mark.parametrize("context", ["Soil cores, frozen, for metagenomics.", "Lake water in Minnesota."])
def test_every_offer_is_accepted(make_job, name, context):
    job = make_job(csv_text({"Sample ID": NAMES} | SHEETS[name]), context=context)
    tried = 0
    for asked in job.review().placeholders:
        options = [
            each for form in asked.forms if isinstance(form, OneOf | FreeText) for each in form.options
        ]
        offers = [each.value for each in (*asked.candidates, *options)] + [None] * bool(asked.no_value)
        assert offers or asked.forms or asked.remedies, asked.id
        for offer in dict.fromkeys(offers):
            steps = asked.steps(job.curation.state(), offer)
            entries = job.curation.require(by_curator(steps, "It was offered."))
            job.curation.undo([entry.number for entry in entries])
            tried += 1
    assert tried > 3


def test_a_lone_part_takes_its_partner(make_job):
    columns = {"lat_a": LATITUDES, "lat_b": LATITUDES[::-1], "lon_a": LONGITUDES, "lon_b": LONGITUDES[::-1]}
    job = make_job(soil_sheet(without=["lat_lon"], **columns), mappings=[("lat_b", "lat_lon")])
    assert written(job, "lat_lon")[0] == "44.2172 -93.5855"


def test_a_month_takes_its_year_and_day(make_job):
    columns = {"Day": ["3", "4"], "Month": ["5", "6"], "Year": ["2020", "2021"]}
    job = make_job(soil_sheet(**columns), mappings=[("Month", "collection_date")])
    assert written(job, "collection_date") == ["2020-05-03", "2021-06-04"]


def test_a_partner_with_another_name_is_an_assumption(make_job):
    columns = {"Latitude": LATITUDES, "seed origin longitude": LONGITUDES}
    job = make_job(soil_sheet(**columns), mappings=[("Latitude", "lat_lon")])
    assert "seed origin longitude" in question(job, "assumption:slot:lat_lon").reason


def test_a_part_without_a_partner_leads_to_the_mapping_dialog(make_job):
    job = make_job(soil_sheet(without=["lat_lon"], Latitude=LATITUDES))
    asked = question(job, "column:Latitude")
    assert (asked.candidates, asked.slot, asked.remedies) == ((), "lat_lon", ("remap",))
    assert columns_for(job.review().placeholders, "lat_lon") == ["Latitude"]
    Result(job).answer(asked.id)
    assert question(job, asked.id) is None
