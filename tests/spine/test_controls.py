"""Controls, and rows that a curator leaves out."""

import pytest
from nmdc_support import csv_text, question, read_csv, soil_sheet, written

from harmonizer.api import Result
from harmonizer.errors import NotFound, Rejected
from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.edits import edit_steps
from harmonizer.ledger.samples import leave_out_rows
from harmonizer.recipe.file import load_recipe
from harmonizer.recipe.steps import Set

HEADER = "sample_name,type,site,treatment,collection_date,pH,notes\n"
SAMPLES = "".join(f"S{n},soil,North,warmed,2023-05-1{n},6.{n},\n" for n in range(1, 7))


def left_out(job):
    return list(Result(job).left_out)


def decide(job, *steps):
    job.curation.require(by_curator(steps, "From the field notes."))


@pytest.mark.parametrize(
    "row",
    [
        "Field_Blank,soil,North,,2023-05-19,,",
        "ExtBlank2,,,,,,",
        "P1H12NTC,,,,,,",
        "Zymo_mock,,,,,,",
        "Mock1,soil,North,,2023-05-19,7,",
        "NEG_3,NEG,NEG,NEG,NEG,,",
        "Ctrl1,,,,,,",
        "X7,kit control,North,,2023-05-19,7,",
        "X7,control,North,,2023-05-19,7,",
        "X7,soil,North,,2023-05-19,7,negative control",
        "X7,soil,North,,missing: control sample,7,",
        "X7,soil,North,,2023-05-19,7,Positive control: sample X7 of run 2",
        "Blanco 1,,North,,2023-05-19,7,",
    ],
)
def test_a_control_is_left_out_under_one_question(make_job, row):
    job = make_job(HEADER + SAMPLES + row + "\n", interface="soil")
    assert left_out(job) == [row.partition(",")[0]]
    assert question(job, "assumption:controls").blocking
    assert not [each for each in job.review().placeholders if each.slot in ("collection_date", "ph")]
    assert read_csv(job, "row_map.csv")[-1] == {
        "source_row": "6",
        "output": "",
        "output_row": "",
        "reason": "control",
    }


@pytest.mark.parametrize(
    "row",
    [
        "Control_1,soil,North,control,2023-05-19,7,",
        "NegCtrl_1,soil,North,negative control,2023-05-19,7,",
        "Mock_1,soil,North,mock,2023-05-19,7,",
        "X7,soil,Control,none,2023-05-19,7,",
        "Blankenship_1,soil,North,warmed,2023-05-19,7,",
        "RioBlanco_1,soil,Rio Blanco,warmed,2023-05-19,7,",
        "X7,soil,North,warmed,2023-05-19,7,blank corrected",
        "X7,soil,North,warmed,2023-05-19,7,Blank 3",
        "X7,soil,North,warmed,2023-05-19,7,negative",
    ],
)
def test_an_untreated_plot_is_a_sample(make_job, row):
    assert left_out(make_job(HEADER + SAMPLES + row + "\n", interface="soil")) == []


def test_a_column_that_names_each_samples_blank_marks_none(make_job):
    sheet = soil_sheet(samp_name=["A", "B", "C", "EBC1"], **{"Associated blank": ["EBC1"] * 4})
    assert left_out(make_job(sheet, interface="soil")) == ["EBC1"]


@pytest.fixture
def job(make_job):
    names = ["S1", "Blank", "S2", "Mock1", "S3", "Blank"]
    return make_job(soil_sheet(samp_name=names, Plot=list("a-b-b-"), ph=list("5-6-7-")), interface="soil")


def test_confirming_the_controls_makes_the_job_ready_and_lists_them(job):
    assert [each.id for each in job.review().blockers] == ["assumption:controls"]
    Result(job).answer("assumption:controls")
    assert job.review().summary.ready
    assert written(job, "samp_name") == ["S1", "S2", "S3"]
    assert [(row["sample"], row["reason"]) for row in read_csv(job, "left_out.csv")][1] == (
        "Mock1",
        "control",
    )
    assert "Mock1" in job.file("curation_report.html").read_text()


def test_some_or_all_of_them_can_be_samples_after_all(job):
    Result(job).answer("assumption:controls", ["Mock1"])
    assert written(job, "samp_name") == ["S1", "S2", "Mock1", "S3"]
    assert job.review().summary.ready
    job.curation.undo(
        [each.number for each in job.review().answers if each.decision.action.op == "leave_out"]
    )
    Result(job).answer("assumption:controls", "none")
    assert len(written(job, "samp_name")) == 6


def test_the_last_word_on_a_sample_counts(job):
    result = Result(job)
    result.leave_out("S2", reason="spilled")
    result.leave_out("b", column="Plot", reason="flooded")
    assert written(job, "samp_name") == ["S1"]
    result.bring_back("S2")
    assert written(job, "samp_name") == ["S1", "S2"]
    result.leave_out("S2", reason="=spilled, after all")
    assert written(job, "samp_name") == ["S1"]
    assert read_csv(job, "row_map.csv")[2]["reason"] == "'=spilled, after all"


def test_decisions_about_a_sample_wait_for_it_to_come_back(job):
    result = Result(job)
    result.answer("assumption:controls")
    decide(
        job,
        *edit_steps(job.review().state, 1, "ph", "6.5"),
        Set(slot="elev", value="9", where=(("Plot", "b"),)),
    )
    result.leave_out("b", column="Plot", reason="flooded")
    assert result.ready
    result.bring_back("S2")
    assert [(row["ph"], row["elev"]) for row in result.rows()][1] == (6.5, 9)


def test_a_mistyped_name_or_a_missing_reason_is_refused(job):
    with pytest.raises(NotFound, match="Did you mean 'S1'"):
        Result(job).leave_out("S11", reason="spilled")
    with pytest.raises(Rejected, match="No row has 'c'"):
        Result(job).leave_out("c", column="Plot", reason="spilled")
    with pytest.raises(Rejected, match="Give a reason"):
        Result(job).leave_out("S1", reason=" ")


def test_one_of_two_rows_with_the_same_name_is_left_out_and_found_again_in_a_replay(make_job):
    columns = {"samp_name": ["A", "B", "B"], "ph": ["5", "6", "7"]}
    job = make_job(soil_sheet(**columns), interface="soil")
    decide(job, leave_out_rows(job.review().state, [1], "measured again"))
    assert written(job, "ph") == [5, 7]
    turned = soil_sheet(samp_name=["B", "A", "B"], ph=["6", "5", "7"])
    assert written(make_job({"next.csv": turned}, recipe=load_recipe(job.file("recipe.json"))), "ph") == [
        5,
        7,
    ]


def test_a_replay_asks_only_about_new_controls(job, make_job):
    Result(job).answer("assumption:controls")
    sheet = soil_sheet(samp_name=["T1", "Blank", "T2", "NTC"], Plot=list("a-b-"), ph=list("5-6-"))
    again = make_job(sheet, recipe=load_recipe(job.file("recipe.json")))
    assert written(again, "samp_name") == ["T1", "T2"]
    assert question(again, "assumption:controls").samples == ("NTC",)


def test_a_request_names_samples_or_a_columns_text(make_job):
    sheet = csv_text({"Sample": ["A=1", "B", "C", "Blank"], "Plot": list("xyyx"), "pH": list("5678")})
    job = make_job(sheet, leave_out=["A=1", "Plot=y"], keep=["C", "Blank"], reason="failed")
    assert Result(job).left_out == {"A=1": "failed", "B": "failed"}
