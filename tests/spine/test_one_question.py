"""Values with one fault share one question, and one answer settles them all."""

import pytest
from nmdc_support import question, soil_sheet, written

from harmonizer.api import Result
from harmonizer.errors import Rejected
from harmonizer.recipe.decisions import Decision, Refusal
from harmonizer.recipe.file import load_recipe

LAYERS = "setting:depth:layers"
PH = [("ph", "ph")]


def about(job, slot):
    return [each.id for each in job.review().placeholders if each.slot == slot]


@pytest.fixture
def cores(make_job):
    def make(*depths, header="Depth (cm)", **request):
        return make_job(soil_sheet(without=["depth"], **{header: depths}), **request)

    return make


@pytest.mark.parametrize(
    ("answer", "depths"),
    [
        ("top=10 cm", ["0.1 - 0.2", "0.2 - 0.3", "0.4 - 0.5"]),
        ({"middle": "4"}, ["0.08 - 0.12", "0.18 - 0.22", "0.38 - 0.42"]),
        ("bottom=0.05 m", ["0.05 - 0.1", "0.15 - 0.2", "0.35 - 0.4"]),
        ("stacked", ["0 - 0.1", "0.1 - 0.2", "0.2 - 0.4"]),
        ("point", ["0.1 - 0.1", "0.2 - 0.2", "0.4 - 0.4"]),
        ({"10": "0-10 cm", "20": "10-20 cm", "40": "30-40 cm"}, ["0 - 0.1", "0.1 - 0.2", "0.3 - 0.4"]),
    ],
)
def test_single_depths_take_one_answer(cores, answer, depths):
    job = cores("10", "20", "40")
    assert about(job, "depth") == [LAYERS]
    Result(job).answer(LAYERS, answer)
    assert (written(job, "depth"), about(job, "depth")) == (depths, [])


def test_each_rule_for_depths_shows_its_result(cores):
    offers = {each.value: each.reason for each in question(cores("5", "10", "15"), LAYERS).candidates}
    assert list(offers) == ["top=5 cm", "middle=5 cm", "bottom=5 cm", "stacked", "point"]
    assert offers["bottom=5 cm"] == "5 → 0 - 0.05 m; 10 → 0.05 - 0.1 m; 15 → 0.1 - 0.15 m"


def test_cores_with_their_own_depths_are_not_offered_as_stacked(cores):
    assert "stacked" not in [each.value for each in question(cores("10", "30", "5", "20"), LAYERS).candidates]


def test_a_rule_for_depths_holds_for_the_next_sheet(cores):
    job = cores("10", "20")
    Result(job).answer(LAYERS, "bottom=10 cm")
    assert written(cores("30", "50", recipe=load_recipe(job.file("recipe.json"))), "depth") == [
        "0.2 - 0.3",
        "0.4 - 0.5",
    ]


def test_a_thickness_does_not_take_the_unit_of_each_cell(cores):
    job = cores("10 cm", "0.3 m", header="Depth")
    Result(job).answer(LAYERS, "top=5")
    assert written(job, "depth") == ["0.1 - 0.15", "0.3 - 0.35"]


def test_a_layer_does_not_reach_above_the_surface(cores):
    job = cores("0", "10")
    Result(job).answer(LAYERS, "middle=4 cm")
    assert written(job, "depth") == [None, "0.08 - 0.12"]
    assert question(job, "value:depth:0").candidates[0].value == "0 - 0.02"


@pytest.mark.parametrize("answer", ["5", "5 cm", "top=50 mm"])
def test_tops_need_only_a_thickness(cores, answer):
    job = cores("0", "10", header="top (cm)", mappings=[("top (cm)", "depth")])
    Result(job).answer("setting:depth:thickness", answer)
    assert written(job, "depth") == ["0 - 0.05", "0.1 - 0.15"]


@pytest.mark.parametrize(
    "answer", ["top=thin", "top=0", "top=5 kg", "top=5; bottom=5", "layers", "{}", "7=1-2 m"]
)
def test_a_bad_answer_about_layers_is_refused(cores, answer):
    job = cores("10", "20")
    with pytest.raises(Rejected, match=r"Give|not one of the values"):
        Result(job).answer(LAYERS, answer)


def test_a_rule_for_depths_does_not_confirm_their_unit(cores):
    job = cores("0.1", "0.2", header="Sample depth")
    Result(job).answer(LAYERS, "point")
    assert about(job, "depth") == ["assumption:slot:depth"]


def test_a_folded_question_can_still_be_answered(cores, make_job):
    job = cores("10", "20", "30")
    Result(job).answer("value:depth:20", "15 - 20 cm")
    assert (written(job, "depth"), about(job, "depth")) == ([None, "0.15 - 0.2", None], [LAYERS])
    job = make_job(soil_sheet(ph=["7", "20", "30", "40"]), mappings=PH, answers=["value:ph:30=3"])
    assert written(job, "ph") == [7, None, 3, None]


@pytest.mark.parametrize(
    ("slot", "texts", "rule", "values"),
    [
        (
            "collection_date",
            ["25-26/04/2021", "3 to 5 May 2021", "12/13-06-2021", "July 7-9, 2021"],
            "the start of the period",
            ["2021-04-25", "2021-05-03", "2021-06-12", "2021-07-07"],
        ),
        (
            "collection_date",
            ["2021-04-15?", "ca. 2021-04-16", "25/04/2021 (am)"],
            "the date without the rest of the text",
            ["2021-04-15", "2021-04-16", "2021-04-25"],
        ),
        (
            "collection_date",
            ["2021-25-04", "2021-26-04", "2021-13-05"],
            "with day and month exchanged",
            ["2021-04-25", "2021-04-26", "2021-05-13"],
        ),
        (
            "depth",
            ["0.1-0", "0.2-0.1", "0.3-0.2"],
            "the ends exchanged",
            ["0 - 0.1", "0.1 - 0.2", "0.2 - 0.3"],
        ),
        (
            "geo_loc_name",
            ["Algeria: Batna", "Peru: Lima", "Norway: Oslo"],
            "the one name as region and place",
            ["Algeria: Batna, Batna", "Peru: Lima, Lima", "Norway: Oslo, Oslo"],
        ),
    ],
)
def test_one_rule_mends_all(make_job, slot, texts, rule, values):
    job = make_job(soil_sheet(**{slot: texts}), mappings=[(slot, slot)])
    (asked,) = about(job, slot)
    assert rule in [each.value for each in question(job, asked).candidates]
    Result(job).answer(asked, rule)
    assert (written(job, slot), about(job, slot)) == (values, [])


def test_values_are_given_on_one_form_or_all_left_out(make_job):
    job = make_job(soil_sheet(ph=["7", "61", "62", "63", "64", "acid"]), mappings=PH)
    assert about(job, "ph") == ["value:ph:acid", "values:ph:implausible"]
    with pytest.raises(Rejected, match="not plausible"):
        Result(job).answer("values:ph:implausible", {"61": "6.1", "62": "62"})
    Result(job).answer("values:ph:implausible", {"61": "6.1", "62": ""})
    Result(job).answer("values:ph:implausible")
    assert (written(job, "ph"), about(job, "ph")) == ([7, 6.1, None, None, None, None], ["value:ph:acid"])


def test_leaving_required_values_out_does_not_make_a_job_ready(make_job):
    job = make_job(soil_sheet(collection_date=["2021-01-01", "2021-02-30", "2021-02-31", "2021-04-31"]))
    Result(job).answer("values:collection_date:impossible-date")
    assert [each.id for each in job.review().blockers] == ["missing:collection_date"]


def test_more_values_than_a_form_shows_are_still_one_question(make_job):
    job = make_job(soil_sheet(ph=["7"] * 100 + [str(number) for number in range(20, 90)]), mappings=PH)
    assert about(job, "ph") == ["values:ph:implausible"]
    assert "values:ph" in job.review().questions
    Result(job).answer("values:ph:implausible")
    assert about(job, "ph") == []


def test_a_value_that_was_left_for_a_person_keeps_its_question(make_job):
    job = make_job(soil_sheet(ph=["7", "61", "62", "63", "64"]), mappings=PH)
    job.curation.require(
        [Decision(action=Refusal(subject="value:ph:61", reason="Ask the lab."), author="agent")]
    )
    assert about(job, "ph") == ["value:ph:61", "values:ph:implausible"]


def test_precedents_are_one_of_the_rules(make_job):
    sheet = soil_sheet(store_cond=["on ice", "in the van", "dry ice"])
    first = make_job(sheet)
    Result(first).answer("values:store_cond:not-allowed", {"on ice": "fresh", "dry ice": "frozen"})
    job = make_job(sheet)
    Result(job).answer("values:store_cond:not-allowed", "as a curator chose in an earlier job")
    assert written(job, "store_cond") == ["fresh", None, "frozen"]


def test_dates_without_a_year_take_one(make_job):
    job = make_job(soil_sheet(collection_date=["15-Sep", "Oct 3", "2020-01-05"]))
    assert about(job, "collection_date") == ["setting:collection_date:year"]
    Result(job).answer("setting:collection_date:year", "2019")
    assert written(job, "collection_date") == ["2019-09-15", "2019-10-03", "2020-01-05"]


def test_one_region_is_not_asked_for_several_countries(make_job):
    job = make_job(soil_sheet(geo_loc_name=["Australia: Melbourne", "Benin: Cotonou", "Peru: Iquitos"]))
    assert about(job, "geo_loc_name") == ["values:geo_loc_name:incomplete-place"]


def test_the_markers_of_a_column_are_one_question(make_job):
    texts = ["forest", "NEG", "Mock", "PCR_blank 2"]
    job = make_job(soil_sheet(cur_land_use=texts))
    assert written(job, "cur_land_use") == ["forest", None, None, None]
    assert about(job, "cur_land_use") == ["values:cur_land_use:marker"]
    Result(job).answer("values:cur_land_use:marker", "as written")
    assert written(job, "cur_land_use") == texts


def test_a_control_is_a_treatment_and_a_name(make_job):
    job = make_job(
        soil_sheet(samp_name=["A", "NEG"], Treatment=["warmed", "control"], watering_regm=["dry", "control"])
    )
    assert (written(job, "samp_name"), written(job, "watering_regm")) == (["A", "NEG"], ["dry", "control"])
    assert written(job, "experimental_factor_other")[1] == "Treatment: control"
