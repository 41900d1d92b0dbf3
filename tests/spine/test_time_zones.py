"""`collection_time` is in UTC, so a local time is converted, and stays consistent with its date."""

import pytest
from nmdc_support import question, soil_sheet, written

from harmonizer.api import Result
from harmonizer.errors import Rejected
from harmonizer.job.store import JobStore
from harmonizer.ledger.answers import by_curator, change_reading
from harmonizer.ledger.edits import edit_steps
from harmonizer.recipe.file import load_recipe
from harmonizer.recipe.steps import UseInterface
from harmonizer.web.service.options import settings_of

TIME, DATE = "collection_time", "collection_date"


def asked(job):
    return [each.id for each in job.review().placeholders if each.slot == TIME]


@pytest.mark.parametrize(
    ("columns", "time"),
    [
        ({"time": "11:32", "time_zone": "GMT - 5:00"}, "16:32"),
        ({"time": "11:32", "UTC offset": "-3.5"}, "15:02"),
        ({"time": "11:32", "Zeitzone": "MESZ"}, "09:32"),
        ({"time": "11:32:05", "where": "Asia/Kathmandu"}, "05:47:05"),
        ({"Time (GMT)": "11:32", "time_zone": "GMT-5"}, "11:32"),
        ({"Time (UTC-5)": "11:32"}, "16:32"),
        ({"Time PDT": "11:32"}, "18:32"),
        ({"time": "11:32 PST"}, "19:32"),
        ({"time": "11:32Z", "time_zone": "GMT-5"}, "11:32"),
        ({DATE: "2021-07-01T11:32:00+02:00"}, "09:32:00"),
    ],
)
def test_a_stated_zone_is_converted_without_a_question(make_job, columns, time):
    header = next(iter(columns))
    mappings = [(header, TIME)] if header not in ("time", DATE) else []
    job = make_job(soil_sheet(**{name: [text] for name, text in columns.items()}), mappings=mappings)
    assert (written(job, TIME), asked(job)) == ([time], [])


def test_daylight_saving_follows_the_date_of_each_row(make_job):
    days = ["2021-01-15", "2021-07-15", "2021-07", "2021-11-07", "2021-07-15"]
    zones = ["America/Denver"] * 4 + ["Europe/Madrid"]
    job = make_job(soil_sheet(time=["10:00"] * 3 + ["01:30", "10:00"], timezone=zones, collection_date=days))
    assert written(job, TIME) == ["17:00", "16:00", None, None, "08:00"]
    assert {"local-time", "ambiguous-time"} <= {each.code for each in job.review().findings}


def test_a_time_waits_for_the_order_of_its_date(make_job):
    job = make_job(soil_sheet(time=["10:00"], collection_date=["1/7/2021"]), timezone="America/Denver")
    assert written(job, TIME) == [None]
    Result(job).answer(f"setting:{DATE}:date_order", "dmy")
    assert written(job, TIME) == ["16:00"]


@pytest.mark.parametrize(
    ("answer", "times", "days"),
    [
        ("move the date", ["15:00", "03:30"], ["2021-12-31", "2022-01-01"]),
        ("date is in UTC", ["15:00", "03:30"], ["2021-12-31", "2021-12-31"]),
        ("leave the time out", ["15:00", None], ["2021-12-31", "2021-12-31"]),
    ],
)
def test_a_time_past_midnight_is_asked_about(make_job, answer, times, days):
    job = make_job(soil_sheet(time=["10:00", "22:30"], tz=["UTC-5"] * 2, collection_date=["2021-12-31"] * 2))
    assert (written(job, TIME), written(job, DATE)) == (["15:00", None], ["2021-12-31"] * 2)
    assert "03:30 on 2022-01-01" in question(job, f"setting:{TIME}:other_day").reason
    Result(job).answer(f"setting:{TIME}:other_day", answer)
    assert (written(job, TIME), written(job, DATE), asked(job)) == (times, days, [])
    assert ("date-moved" in [each.code for each in job.review().findings]) == (answer == "move the date")


def test_zones_that_are_ambiguous_or_blank_are_asked_about(make_job):
    job = make_job(soil_sheet(time=["12:00"] * 4, time_zone=["CST", "IST", "", "EST"]))
    assert written(job, TIME) == [None, None, None, "17:00"]
    with pytest.raises(Rejected, match="no time zone"):
        Result(job).answer(f"setting:{TIME}:zone_names", {"CST": "China"})
    Result(job).answer(f"setting:{TIME}:zone_names", {"CST": "Asia/Shanghai", "IST": "UTC+5:30"})
    Result(job).answer(f"setting:{TIME}:time_zone", "UTC+1")
    assert (written(job, TIME), asked(job)) == (["04:00", "06:30", "11:00", "17:00"], [])


def test_a_local_time_is_not_taken_for_utc(make_job):
    job = make_job(soil_sheet(**{"Local time": ["12:00"]}), mappings=[("Local time", TIME)])
    assert (written(job, TIME), asked(job)) == ([None], [f"setting:{TIME}:time_zone"])
    with pytest.raises(Rejected, match="'Denver' is no time zone"):
        Result(job).answer(f"setting:{TIME}:time_zone", "Denver")


def test_a_zone_in_the_context_is_an_assumption(make_job):
    job = make_job(soil_sheet(time=["12:00"]), context="Times are local (GMT-3).")
    assert (written(job, TIME), asked(job)) == (["15:00"], [f"assumption:slot:{TIME}"])


def test_the_zone_of_the_job_lasts_and_yields_to_the_sheet(make_job, settings):
    job = make_job(soil_sheet(time=["12:00", "12:00 UTC"]), timezone="America/Denver")
    assert (written(job, TIME), asked(job)) == (["18:00", "12:00"], [])
    job = JobStore(settings).open(job.id)
    job.curation.require(by_curator([UseInterface(interface="SedimentInterface")], "It is mud."))
    assert written(job, TIME) == ["18:00", "12:00"]
    assert written(make_job(soil_sheet(**{"Time (UTC)": ["12:00"]}), timezone="Asia/Tokyo"), TIME) == [
        "12:00"
    ]


def test_a_recipe_takes_the_zone_of_the_new_job(make_job):
    sheet = soil_sheet(time=["12:00"])
    recipe = load_recipe(make_job(sheet, timezone="America/Denver").file("recipe.json"))
    assert written(make_job(sheet, recipe=recipe, timezone="Asia/Tokyo"), TIME) == ["03:00"]


def test_a_replacement_is_local_and_an_edit_is_in_utc(make_job):
    job = make_job(soil_sheet(time=["9.30", "10:00", "11:00"], tz=["UTC-5"] * 3), mappings=[("time", TIME)])
    Result(job).answer(f"value:{TIME}:9.30", "09:30")
    job.curation.require(by_curator(edit_steps(job.review().state, 1, TIME, "08:00"), "From the log."))
    assert written(job, TIME) == ["14:30", "08:00", "16:00"]
    with pytest.raises(Rejected, match="Give the time in UTC"):
        job.curation.require(
            by_curator(edit_steps(job.review().state, 1, TIME, "08:00 PST"), "From the log.")
        )


def test_the_mapping_dialog_offers_the_zone_and_its_column(make_job):
    job = make_job(soil_sheet(time=["12:00"], shift=["-2"]))
    state = job.review().state
    forms = settings_of(state, state.column(TIME).mapping)
    assert "America/Denver" in [each.value for each in forms["time_zone"].options]
    assert "shift" in [each.value for each in forms["zone_column"].options]
    job.curation.require(by_curator([change_reading(state, TIME, zone_column="shift")], "The offset."))
    assert (written(job, TIME), asked(job)) == (["14:00"], [])


def test_words_are_not_taken_for_zones(make_job):
    sheet = soil_sheet(time=["12:00"] * 2, zone=["WET", "WEST"])
    job = make_job(sheet, context="SST was read each time on the WEST shore.")
    assert (written(job, TIME), asked(job)) == (["12:00"] * 2, [f"assumption:slot:{TIME}"])
