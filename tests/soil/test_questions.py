"""Nothing is assumed in silence, and every question is answered in plain words."""

import pytest

from harmonizer.errors import HarmonizerError, Rejected
from harmonizer.recipe.file import parse_recipe
from harmonizer.recipe.steps import Choose, Constant, Filter, Omit, Set

T0, T1 = "2021-06-01T00:00", "2021-06-01T01:00"
A, B = "2021-06-01 00:00", "2021-06-01 01:00"
DAY = "".join(f"N,2021-06-01 {hour:02}:00,0.2\n" for hour in range(12))
CLEAR = f"site,time,VWC_5cm (m3/m3)\n{DAY}"
BARE = f"site,time,vwc1,vwc2\nN,{A},20,30\nN,{B},21,31\n"


def test_a_file_that_states_everything_raises_no_blocking_question(harmonize):
    package = harmonize(CLEAR)
    assert (package.blocking, package.decision) == (set(), "INCLUDE")


def test_zone_unit_and_depth_are_never_assumed_in_silence(harmonize):
    package = harmonize(BARE, timezone=None)
    assert package.blocking >= {"zone", "unit", "depth"}
    package.answer("zone", "UTC+2").answer("unit").answer("depth", "10, 30 cm")
    assert not package.blocking & {"zone", "unit", "depth"}
    assert package.readings[::2] == ["2021-05-31T22:00 N 0.1 vwc 0.2", "2021-05-31T22:00 N 0.3 vwc 0.3"]


def test_answers_can_be_given_when_the_job_starts(harmonize):
    package = harmonize(
        BARE, timezone=None, answers=["assumption:zone=MST", "assumption:depth:plot7.csv=2 in"]
    )
    assert package.readings[0] == "2021-06-01T07:00 N 0.0508 vwc 0.2"


@pytest.mark.parametrize(
    ("question", "value", "message"),
    [
        ("zone", "Mars/Olympus", "not a time zone"),
        ("depth", "10", "with its unit"),
        ("depth", "1, 2, 3 cm", "3 depths for 2 columns"),
        ("unit", "kPa", "not a unit of this variable"),
        ("time", "vwc1", "holds no dates"),
        ("role", "maps", "not one of"),
        ("columns", "vwc3=volumetric", "Did you mean"),
        ("filter", "site=Q", "No row"),
        ("coordinates", "138.9, -106.9", "not on Earth"),
        ("decision", "maybe", "not one of"),
    ],
)
def test_a_bad_answer_is_refused_and_changes_nothing(harmonize, question, value, message):
    package = harmonize(BARE, timezone=None)
    before = package.table()
    with pytest.raises(Rejected, match=message):
        package.answer(question, value)
    assert package.table() == before


def test_an_answer_can_be_changed_and_undone(harmonize):
    package = harmonize(CLEAR, timezone=None).answer("zone", "UTC-1").answer("zone", "UTC-2")
    assert package.readings[0].startswith("2021-06-01T02:00")
    answers = [each.number for each in package.state.entries if not each.scope]
    package.job.curation.undo(answers[-1:])
    assert package.readings[0].startswith("2021-06-01T01:00")


def test_an_unknown_question_is_refused(harmonize):
    with pytest.raises(Rejected, match="Did you mean 'zone'"):
        harmonize(CLEAR).decide(Choose(subject="zoen", value="UTC"))


def test_a_zone_in_the_header_needs_no_question(harmonize):
    package = harmonize(CLEAR.replace("time", "DateTime.MST"), timezone=None)
    assert (package.readings[0][:16], package.blocking) == ("2021-06-01T07:00", set())


def test_a_zone_in_the_file_level_metadata_needs_no_question(harmonize):
    flmd = "File_Name,File_Description,UTC_Offset\na.csv,Readings,UTC-5\nflmd.csv,This file,N/A\n"
    package = harmonize({"a.csv": CLEAR, "flmd.csv": flmd}, timezone=None)
    assert (package.readings[0][:16], package.blocking) == ("2021-06-01T05:00", set())


@pytest.mark.parametrize(
    "flmd",
    [
        "Package files,,\n,,\nFile Name,File Description,Utc Offset\na.csv,Readings,UTC-5\n",
        'UTC_Offset,File_Description,File_Name\n-5,"Two\nlines",A.CSV\n',
        "File_Name,File_Description,UTC_Offset\n*.csv,Most files,UTC-8\na.csv,Readings,UTC-5\n",
    ],
)
def test_file_level_metadata_gives_the_zone_however_it_is_laid_out(harmonize, flmd):
    package = harmonize({"a.csv": CLEAR, "flmd.csv": flmd}, timezone=None)
    assert (package.readings[0][:16], package.blocking) == ("2021-06-01T05:00", set())


def test_coordinates_that_cannot_be_read_are_not_called_absent(harmonize):
    sites = "Site,Easting,Northing,UTM zone\nN,440.12,4.43,13N\n"
    assert "sites.csv lists it" in harmonize({"a.csv": CLEAR, "sites.csv": sites}).question("coord").reason


def test_a_column_in_utc_is_not_made_local(harmonize):
    package = harmonize(CLEAR.replace("time", "time_utc"), timezone="America/Denver")
    assert (package.readings[0][:16], package.blocking) == (T0, {"file-zone"})


def test_the_repeated_hour_is_told_apart_by_order_within_each_series(harmonize):
    clock = ("00:30", "01:30", "01:30", "02:30")
    rows = "".join(f"{site},2021-11-07 {time},0.{at}\n" for at, time in enumerate(clock, 1) for site in "NS")
    package = harmonize(f"site,time,vwc_5cm\n{rows}", timezone="America/Denver")
    assert package.readings[:4] == [f"2021-11-07T0{6 + at}:30 N 0.05 vwc 0.{at + 1}" for at in range(4)]


def test_a_repeated_hour_that_order_cannot_settle_is_withheld_until_answered(harmonize):
    package = harmonize(
        "time,vwc_5cm\n2021-11-07 00:30,0.1\n2021-11-07 01:30,0.2\n", timezone="America/Denver"
    )
    assert package.readings == ["2021-11-07T06:30 plot7 0.05 vwc 0.1"]
    with pytest.raises(Rejected):
        package.answer("value:datetime_UTC", "2021-11-07 01:30")
    assert "2021-11-07T08:30 plot7 0.05 vwc 0.2" in package.answer("value:", "2021-11-07T08:30:00Z").readings


def test_a_time_that_daylight_saving_skips_moves_forward_with_a_question(harmonize):
    package = harmonize(
        "time,vwc_5cm\n2021-03-14 01:30,0.1\n2021-03-14 02:30,0.2\n", timezone="America/Denver"
    )
    assert [each[:16] for each in package.readings] == ["2021-03-14T08:30", "2021-03-14T09:00"]
    assert "standard time" in package.question("note:skipped-times").reason


def test_an_unproved_date_order_is_asked(harmonize):
    package = harmonize("date,vwc_5cm\n01/06/2021,0.1\n02/06/2021,0.2\n03/06/2021,0.2\n")
    assert (package.readings[1][:10], "date-order" in package.blocking) == ("2021-06-02", True)
    assert package.answer("date-order", "mdy").readings[1][:10] == "2021-02-06"


def test_a_unit_that_the_numbers_contradict_is_asked(harmonize):
    package = harmonize(CLEAR.replace("m3/m3", "%"))
    assert (package.readings[0], package.blocking) == (f"{T0} N 0.05 vwc 0.2", {"unit"})
    assert package.answer("unit", "percent").readings[0] == f"{T0} N 0.05 vwc 0.002"


def test_raw_counts_wait_for_a_calibration(harmonize):
    package = harmonize(f'time,"Teros(1,1)","Teros(1,2)"\n{A},2500,9\n{B},3000,9\n')
    assert (package.readings, package.decision) == ([], "FLAG_FOR_REVIEW")
    package.answer("columns", "Teros(1,1)=volumetric")
    assert (package.readings, "unit" in package.blocking) == ([], True)
    package.answer("unit", "0.0004 * x - 0.7")
    assert package.readings == [f"{T0} plot7 - vwc 0.3", f"{T1} plot7 - vwc 0.5"]


def test_moisture_without_a_basis_is_asked(harmonize):
    package = harmonize(f"site,date,moisture (%),dry mass\nN,{A},40,9\nS,{A},50,9\n")
    assert (package.readings[0], "variable" in package.blocking) == (f"{T0} N - gwc 0.4", True)
    assert package.answer("variable", "volumetric").readings[0] == f"{T0} N - vwc 0.4"


def test_depths_in_the_context_are_offered_but_not_trusted(harmonize):
    package = harmonize(BARE, context="Sensor 1 is at 5 cm and sensor 2 at 0.2 m.")
    assert (package.question("depth").value, "depth" in package.blocking) == ("5 cm, 20 cm", True)


def test_an_undated_survey_takes_its_date_from_a_flag(harmonize):
    survey = {"survey_20210601.csv": "point,VWC (%)\na,20\nb,30\n"}
    waiting = harmonize(survey)
    assert (waiting.readings, waiting.question("time").candidates[0].value) == ([], "2021-06-01")
    dated = harmonize(
        survey, constants=[("datetime_UTC", "2021-06-02"), ("depth_m", "0.25")], timezone="Etc/GMT+6"
    )
    assert dated.readings == ["2021-06-02T06:00 a 0.25 vwc 0.2", "2021-06-02T06:00 b 0.25 vwc 0.3"]


def test_map_flags_name_source_columns(harmonize):
    files = f"start,end,a,b,x\n{A},{B},N,1,0.2\n{B},2021-06-01 02:00,N,2,0.3\n"
    slots = [
        ("end", "datetime_UTC"),
        ("a", "site_id"),
        ("b", "site_id"),
        ("x", "gravimetric_water_content_gH2O_gs"),
    ]
    assert harmonize(files, mappings=slots).readings[0] == f"{T1} N_1 - gwc 0.2"


def test_only_controls_are_kept_until_someone_says_otherwise(harmonize):
    package = harmonize(f"plot,treatment,time,vwc_5cm\na,Control,{A},0.3\nb,Warmed,{A},0.2\n")
    assert (package.readings, package.decision) == ([f"{T0} a 0.05 vwc 0.3"], "FLAG_FOR_REVIEW")
    assert len(package.answer("treatment", "all").readings) == 2


def test_an_instruction_in_the_context_is_not_passed_over(harmonize):
    package = harmonize(CLEAR + f"S2,{A},0.3\n", context="Leave out site S2.")
    assert (len(package.readings), package.blocking) == (12, {"filter"})
    assert harmonize(CLEAR, context="Drop the first week.").blocking == {"filter"}


def test_overlapping_downloads_are_asked_about(harmonize):
    package = harmonize({"a.csv": CLEAR, "b.csv": CLEAR})
    assert (len(package.readings), package.blocking) == (24, {"repeats"})
    assert (len(package.answer("repeats", "drop").readings), package.blocking) == (12, set())


def test_many_impossible_readings_are_one_question(harmonize):
    package = harmonize(CLEAR + "".join(f"N,2021-06-02 0{at}:00,-0.0{at}\n" for at in range(1, 6)))
    assert package.blocking == {"values"}
    assert (package.answer("values").blocking, len(package.readings)) == (set(), 12)


def test_a_file_s_role_can_be_changed(harmonize):
    package = harmonize({"a.csv": CLEAR, "b.csv": CLEAR.replace("N,", "S,")}).answer(
        "role:a.csv", "documentation"
    )
    assert {each.split()[1] for each in package.readings} == {"S"}


def test_a_step_can_be_added_replaced_or_omitted_within_a_drafted_chain(harmonize):
    package = harmonize(f"site,time,crew,vwc_5cm\nN,{A},Ana,0.1\nN,{B},Bo,0.2\n")
    package.decide(Filter(table="plot7.csv", column="crew", values=("Ana",)))
    assert package.readings == [f"{T0} N 0.05 vwc 0.1"]
    package.decide(Constant(table="plot7.csv", into="[depth]", value="0.5"))
    assert package.readings == [f"{T0} N 0.5 vwc 0.1"]
    package.decide(Omit(subject="step:plot7.csv:filter crew"))
    assert len(package.readings) == 2


def test_a_step_that_does_not_fit_is_refused(harmonize):
    with pytest.raises(Rejected, match=r"no column 'sit'\. Did you mean"):
        harmonize(CLEAR).decide(Filter(table="plot7.csv", column="sit", values=("N",)))


def test_an_answer_that_a_step_would_override_is_refused(harmonize):
    package = harmonize(CLEAR).decide(Constant(table="plot7.csv", into="[site]", value="Fen"))
    with pytest.raises(Rejected, match="would have no effect"):
        package.answer("site", "Bog")


def test_a_value_set_for_all_rows_closes_its_question(harmonize):
    package = harmonize(CLEAR.replace("_5cm", "")).decide(Set(slot="depth_m", value="25 cm"))
    assert (package.blocking, package.readings[0]) == (set(), f"{T0} N 0.25 vwc 0.2")


def recipe_of(package):
    return parse_recipe(package.job.file("recipe.json").read_text())


def test_a_recipe_replays_to_the_same_bytes(harmonize):
    first = harmonize(BARE, timezone=None).answer("zone", "UTC-3").answer("depth", "10, 30 cm")
    again = harmonize(BARE, timezone=None, recipe=recipe_of(first))
    assert (again.readings, again.blocking) == (first.readings, first.blocking)
    assert again.job.file("harmonized.csv").read_bytes() == first.job.file("harmonized.csv").read_bytes()


def test_a_recipe_s_open_question_can_be_answered_on_replay(harmonize):
    again = harmonize(BARE, timezone=None, recipe=recipe_of(harmonize(BARE, timezone=None)))
    assert again.answer("zone", "UTC").answer("depth", "7 cm").readings[0] == f"{T0} N 0.07 vwc 0.2"


def test_a_zone_flag_outranks_the_recipe_s(harmonize):
    recipe = recipe_of(harmonize(CLEAR, timezone="Etc/GMT+7"))
    assert harmonize(CLEAR, timezone="Etc/GMT+5", recipe=recipe).readings[0][:16] == "2021-06-01T05:00"


def test_a_recipe_on_a_renamed_file_asks_whether_its_values_hold(harmonize):
    again = harmonize({"next_year.csv": CLEAR}, recipe=recipe_of(harmonize(CLEAR)))
    assert (len(again.readings), again.blocking) == (12, {"note"})


def test_a_recipe_does_not_pass_over_a_new_file(harmonize):
    again = harmonize({"plot7.csv": CLEAR, "new.csv": CLEAR}, recipe=recipe_of(harmonize(CLEAR)))
    assert again.blocking == {"unused"}


def test_a_recipe_does_not_pass_over_a_new_sensor_or_another_unit(harmonize):
    recipe = recipe_of(harmonize(CLEAR))
    wider = CLEAR.replace("\n", ",0.4\n").replace("(m3/m3),0.4", "(m3/m3),VWC_50cm")
    assert "VWC_50cm" in harmonize(wider, recipe=recipe).question("new-columns").reason
    with pytest.raises(HarmonizerError, match="does not fit"):
        harmonize(CLEAR.replace("m3/m3", "%"), recipe=recipe)


def test_a_recipe_is_refused_where_only_the_unit_row_has_changed(harmonize):
    percent = f"site,time,VWC_5cm\n,,%\nN,{A},20\nN,{B},21\n"
    recipe = recipe_of(harmonize(percent))
    assert harmonize(percent, recipe=recipe).readings[0].endswith("vwc 0.2")
    with pytest.raises(HarmonizerError, match="now in m3/m3"):
        harmonize(f"site,time,VWC_5cm\n,,m3/m3\nN,{A},0.2\nN,{B},0.21\n", recipe=recipe)


def test_a_recipe_asks_about_a_label_whose_depth_it_does_not_know(harmonize):
    known = f"site,time,layer,VWC (%)\nN,{A},top 0-10 cm,20\n"
    recipe = recipe_of(harmonize(known))
    assert "new-labels" not in harmonize(known, recipe=recipe).blocking
    package = harmonize(f"{known}N,{A},sub 10-30 cm,25\n", recipe=recipe)
    assert "sub 10-30 cm" in package.question("new-labels").reason
