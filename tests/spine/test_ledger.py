from concurrent.futures import ThreadPoolExecutor

import pytest
from nmdc_support import question, soil_sheet, written

from harmonizer.errors import Conflict, NotFound, Rejected
from harmonizer.job.store import JobStore
from harmonizer.ledger.answers import by_curator, map_column
from harmonizer.ledger.edits import edit_cell
from harmonizer.recipe.decisions import Decision, Evidence, Refusal
from harmonizer.recipe.steps import Drop, Map, Replace, Set, UseInterface


def curate(job, *actions, seen=None):
    return job.curation.require(by_curator(actions, "I was there."), seen=seen)


def by_agent(action):
    evidence = (Evidence(source="schema", quote_or_paraphrase="The slot's description."),)
    return Decision(action=action, author="agent", evidence=evidence)


@pytest.fixture
def job(make_job):
    sheet = soil_sheet(
        ph=["6.5", "acid", "acid"], zone=["north", "north", "south"], qx7=["1.5", "2.5", "3.5"]
    )
    return make_job(sheet, interface="soil")


def test_one_replacement_settles_every_row_with_that_value(job):
    assert question(job, "value:ph:acid").rows == 2
    curate(job, Replace(slot="ph", source="acid", value="4.5"))
    assert written(job, "ph") == [6.5, 4.5, 4.5]
    assert question(job, "value:ph:acid") is None


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (Replace(slot="ph", source="acid", value="sour"), "sour"),
        (Replace(slot="ph", source="acid", value="15"), "15"),
        (Replace(slot="ph", source="basic", value="9"), "No cell"),
        (Replace(slot="temp", source="acid", value="9"), "No column is mapped"),
        (Map(slot="temp", columns=("zone",)), "No value of 'zone' fits"),
        (Map(slot="temp", columns=("zon",)), "Did you mean 'zone'"),
        (Map(slot="tmp", columns=("qx7",)), "no slot 'tmp'"),
        (Set(slot="samp_name", value="same"), "must differ"),
        (Set(slot="collection_date", value="2023-02-31"), "2023-02-31"),
        (Set(slot="env_medium", value="banana [ENVO:99999999]"), "ENVO:99999999"),
        (Set(slot="temp", value="9", where=(("zone", "east"),)), "No row has"),
        (Set(slot="temp", value=" "), "blank"),
        (UseInterface(interface="Moon"), "no interface"),
        (Refusal(subject="interface", reason="No."), "not a placeholder"),
    ],
)
def test_the_gate_rejects_what_the_data_or_schema_contradicts(job, step, reason):
    before = job.file("mapped_output.json").read_bytes()
    with pytest.raises(Rejected, match=reason):
        curate(job, step)
    assert job.file("mapped_output.json").read_bytes() == before


def test_a_decision_needs_evidence(job):
    (entry,) = job.curation.decide([Decision(action=Drop(column="zone"), author="agent")])
    assert "no evidence" in entry.rejection


def test_outcomes_follow_the_last_attempt(job):
    job.curation.decide([by_agent(Replace(slot="ph", source="acid", value="sour"))])
    assert question(job, "value:ph:acid").outcome == "validator_rejected"
    job.curation.decide([by_agent(Refusal(subject="value:ph:acid", reason="No number is given."))])
    left = question(job, "value:ph:acid")
    assert (left.outcome, left.reason) == ("left_placeholder", "No number is given.")


def test_the_agent_outranks_the_prepass_but_not_a_curator(job):
    (accepted,) = job.curation.decide([by_agent(Drop(column="ph"))])
    assert not accepted.rejection
    curate(job, Map(slot="ph", columns=("ph",)))
    (rejected,) = job.curation.decide([by_agent(Drop(column="ph"))])
    assert "outranks" in rejected.rejection
    assert written(job, "ph")[0] == 6.5


def test_undo_restores_what_was_replaced_and_can_be_undone(job):
    (entry,) = curate(job, Map(slot="ph", columns=("qx7",)))
    undo = job.curation.undo([entry.number])
    assert written(job, "ph") == [6.5, None, None]
    with pytest.raises(Conflict, match="already undone"):
        job.curation.undo([entry.number])
    job.curation.undo([undo.number])
    assert written(job, "ph") == [1.5, 2.5, 3.5]
    with pytest.raises(NotFound):
        job.curation.undo([9999])


def test_a_displaced_column_is_reported_as_unmapped(job):
    curate(job, Set(slot="ph", value="7"))
    assert question(job, "column:ph").candidates[0].value == "ph"


def test_answers_that_still_apply_survive_a_change_of_interface(job):
    curate(job, Replace(slot="ph", source="acid", value="4.5"), Set(slot="tillage", value="chisel"))
    (change,) = curate(job, UseInterface(interface="WaterInterface"))
    assert written(job, "ph") == [6.5, 4.5, 4.5]
    assert any(
        each.code == "step-does-not-fit" and "tillage" in each.message for each in job.review().findings
    )
    job.curation.undo([change.number])
    assert job.review().state.interface.name == "SoilInterface"
    assert written(job, "tillage")[0] in ("chisel", ["chisel"])


def test_narrower_steps_win_whatever_their_order(job):
    state = job.curation.state()
    curate(
        job,
        edit_cell(state, 0, "temp", "1"),
        Set(slot="temp", value="2", where=(("zone", "north"),)),
        Set(slot="temp", value="3"),
    )
    assert written(job, "temp") == [1, 2, 3]


def test_filling_gaps_never_covers_a_value_that_is_in_question(make_job):
    job = make_job(soil_sheet(elev=["410", "", "high", "NA"]), interface="soil")
    gap = question(job, "missing:elev")
    assert gap.rows == 2
    curate(job, *gap.steps(job.curation.state(), "400"))
    assert written(job, "elev") == [410, 400, None, 400]
    assert [each.id for each in job.review().blockers] == ["value:elev:high"]


def test_a_second_part_joins_the_first_and_a_rival_replaces_it(make_job):
    sheet = soil_sheet(without=["lat_lon"], Latitude=["39.1"], Longitude=["-96.5"], second=["2021-01-31"])
    job = make_job(sheet, interface="soil")
    state = job.curation.state()
    assert map_column(state, "Longitude", "lat_lon").columns == ("Latitude", "Longitude")
    assert map_column(state, "second", "collection_date").columns == ("second",)


def test_nobody_overwrites_a_decision_that_they_have_not_seen(job):
    seen = job.curation.state().version
    curate(job, Replace(slot="ph", source="acid", value="4"))
    with pytest.raises(Conflict, match="Someone else"):
        curate(job, Replace(slot="ph", source="acid", value="5"), seen=seen)
    curate(job, Drop(column="zone"), seen=seen)
    assert written(job, "ph") == [6.5, 4, 4]


def test_writers_with_their_own_view_of_the_ledger_lose_nothing(make_job, settings):
    job = make_job(soil_sheet(12), interface="soil")

    def edit(row):
        own = JobStore(settings).open(job.id)
        curate(own, edit_cell(own.curation.state(), row, "temp", str(row)))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(edit, range(12)))
    assert written(job, "temp") == list(range(12))


def test_steps_given_together_are_kept_together_or_not_at_all(job):
    with pytest.raises(Rejected, match="sour"):
        curate(job, Set(slot="temp", value="9"), Replace(slot="ph", source="acid", value="sour"))
    assert written(job, "temp") == [None] * 3


def test_a_correction_in_a_column_of_another_unit_must_name_its_own(make_job):
    job = make_job(soil_sheet(without=["depth"], **{"Depth (cm)": ["0-5", "deep"]}), interface="soil")
    with pytest.raises(Rejected, match="'5-10 cm' or '5-10 m'"):
        curate(job, Replace(slot="depth", source="deep", value="5-10"))
    curate(job, Replace(slot="depth", source="deep", value="5-10 cm"))
    assert written(job, "depth") == ["0 - 0.05", "0.05 - 0.1"]


def test_the_agent_may_quote_a_readme_but_not_invent_one(make_job):
    readme = "The cores came from a prairie.\nThe soil was 9 degrees Celsius in every core.\n"
    job = make_job({"cores.csv": soil_sheet(), "README.md": readme}, interface="soil")

    def rejection(quote):
        evidence = (Evidence(source="README.md", quote_or_paraphrase=quote),)
        decision = Decision(action=Set(slot="temp", value="9"), author="agent", evidence=evidence)
        return job.curation.decide([decision])[0].rejection

    assert "does not say" in rejection('"a thermometer read 9"')
    assert not rejection('"was 9 degrees Celsius"')
