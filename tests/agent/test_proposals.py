"""The agent may reason, but what it cannot prove waits for a curator."""

import pytest
from agent_support.sheets import FROM_SHEET, SOIL, cite
from agent_support.tools import tools_for

from harmonizer.job.documents import keep_document
from harmonizer.ledger.answers import by_curator
from harmonizer.questions.proposed import entries_behind, proposals
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.steps import Set

PAPER = """All temperatures are in Celsius. Work took place on the Iberian Peninsula.
DNA was stored at -20 °C. Later, samples were stored at -70 °C.
Cores were taken from the top 10 cm of soil. Other soil samples were collected at a depth of 30 cm.
The horizons were told apart by hand sorting."""


@pytest.fixture
def tools(job):
    job.curation.require(by_curator([keep_document(job, "methods.md", PAPER.encode())], "Uploaded."))
    return tools_for(job)


def blocking(job):
    by_agent = [key for key, (_, each) in proposals(job.curation.state()).items() if each.author == "agent"]
    return [each for each in job.review().blockers if each.id in by_agent]


def setting(slot, value):
    return {"op": "set", "slot": slot, "value": value}


@pytest.mark.parametrize(
    ("step", "evidence"),
    [
        (setting("samp_store_temp", "-80"), cite("document", '"temperatures are in Celsius"')),
        (setting("samp_store_temp", "-20"), cite("document", '"stored at -20 °C"')),
        (setting("geo_loc_name", "France: Occitanie, Toulouse"), cite("document", '"Iberian Peninsula"')),
        (setting("depth", "0-10 cm"), cite("document", '"the top 10 cm of soil"')),
        ({"op": "map", "slot": "ph", "columns": ["Zq"]}, cite("reasoning", "A guess.")),
        (setting("env_medium", SOIL), cite("reasoning", "Dirt is soil.")),
        (setting("elev", "11.5"), cite("sheet", '"11.5"')),
        ({"op": "edit", "slot": "ph", "row": 1, "value": "4"}, cite("sheet", '"acid"')),
        ({"op": "replace", "slot": "ph", "source": "acid", "value": "4"}, cite("sheet", '"acid"')),
        ({"op": "map", "slot": "elev", "columns": ["Zq"], "reading": {"unit": "ft"}}, cite("sheet", '"Zq"')),
        ({"op": "constant", "into": "elevation (m)", "value": "300"}, FROM_SHEET),
        ({"op": "scale", "column": "ph", "into": "pH again", "factor": 2}, FROM_SHEET),
        ({"op": "leave_out", "column": "samp_name", "values": ["S2"], "reason": "odd"}, FROM_SHEET),
    ],
)
def test_what_the_evidence_does_not_state_blocks_and_the_agent_cannot_confirm_it(job, tools, step, evidence):
    entry = tools.record_step(step=step, evidence=evidence, confidence=0.9)
    assert entry["outcome"] == "resolved" and "proposal" in entry["reason"]
    [question] = blocking(job)
    assert evidence[0]["quote_or_paraphrase"] in question.reason
    tools.record_decisions(decisions=[{"placeholder": question.id, "value": None, "evidence": evidence}])
    tools.record_step(step=step, evidence=evidence)
    assert [each.id for each in blocking(job)] == [question.id]


def test_a_value_that_its_sentence_states_needs_no_curator(job, tools):
    [found, *_] = tools.search_documents(words="horizons told")["result"]
    assert found["text"] in [each["text"] for each in tools.read_documents(offset=found["offset"])["result"]]
    tools.record_step(
        step=setting("samp_mat_process", "hand sorting"), evidence=cite("document", f'"{found["text"]}"')
    )
    assert job.curation.state().column("samp_mat_process").value(0)
    assert blocking(job) == []


def test_a_rejected_answer_stays_out_however_it_is_spelled(job, tools):
    why = cite("reasoning", "Prairies are low.")
    tools.record_step(step=setting("elev", "300"), evidence=why)
    [question] = [each for each in blocking(job) if each.slot == "elev"]
    job.curation.undo(entries_behind([question], job.curation.state()))
    for again in (setting("elev", "300"), setting("elev", "0.3 km") | {"only_missing": True}):
        entry = tools.record_step(step=again, evidence=why)
        assert entry["outcome"] == "validator_rejected" and "took this back" in entry["reason"]
    assert job.curation.state().column("elev").value(0) != 300
    assert tools.record_step(step=setting("elev", "310"), evidence=why)["outcome"] == "resolved"
    job.curation.require(by_curator([Set(slot="elev", value="300")], "It was right after all."))
    assert job.curation.state().column("elev").value(0) == 300


def test_a_refusal_can_suggest_a_value_and_keeps_the_explanation(job, tools):
    before = job.review().questions["value:ph:acid"]
    refusal = {"placeholder": before.id, "refuse": "Ask the lab."}
    [bad, good] = tools.record_decisions(decisions=[refusal | {"value": "40"}, refusal | {"value": "4"}])[
        "entries"
    ]
    after = job.review().questions[before.id]
    assert (bad["outcome"], good["outcome"]) == ("validator_rejected", "left_placeholder")
    assert (after.reason, after.details[0], after.candidates[0].value) == ("Ask the lab.", before.reason, "4")
    assert job.curation.state().column("ph").value(1) is None


def test_the_agent_sees_allowed_values_steps_sites_and_ranges(make_job):
    rows = "".join(f"S{at},{'AB'[at % 2]},{5 + at / 20}\n" for at in range(30))
    files = {
        "samples.csv": f"sample,site,pH\n{rows}X,A,acid\n",
        "sites.csv": "site,elevation (m)\nA,5\nB,7\n",
    }
    tools = tools_for(make_job(files, interface="soil"))
    [asked] = [each for each in tools.list_placeholders()["result"] if each["id"] == "missing:store_cond"]
    assert "frozen" in asked["allowed"]
    assert any(
        "sites.csv" in each["step"] and "Join" in each["step"] for each in tools.list_steps()["result"]
    )
    assert [(each["site"], each["elev"]) for each in tools.list_sites()["result"]] == [("A", "5"), ("B", "7")]
    profile = tools.profile_column(column="pH")
    assert (profile["column"]["numbers"]["min"], profile["column"]["numbers"]["max"]) == (5, 6.45)
    assert sorted(each["text"] for each in profile["result"]) == ["5.0", "6.45", "acid"]


def test_a_confirmation_never_lands_on_what_its_own_batch_changed(job, tools):
    job.curation.require(
        [Decision(action=Set(slot="elev", value="5", assumption="A guess."), author="prepass")]
    )
    changing = {"step": setting("elev", "500"), "evidence": FROM_SHEET}
    confirming = {"placeholder": "assumption:slot:elev", "value": None, "evidence": FROM_SHEET}
    [_, late] = tools.record_decisions(decisions=[changing, confirming])["entries"]
    assert late["outcome"] == "validator_rejected" and "has changed" in late["reason"]
