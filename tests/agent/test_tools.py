import asyncio
import json
import os
import subprocess
import sys
from typing import get_args

import pytest
from agent_support.sheets import CONTEXT, FROM_SHEET, SHEET, SOIL, cite
from agent_support.tools import Tools, tools_for
from mcp import Client, StdioServerParameters

from harmonizer.agent.sandbox import sandbox_problem
from harmonizer.ledger.answers import by_curator
from harmonizer.recipe.decisions import Refusal
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import AnyStep, Map, Replace, Set
from harmonizer_tools.binding import Binding

FROM_CONTEXT = cite("context", '"Zq is the elevation in metres"')
SCALE = {"op": "scale", "column": "Zq", "into": "Zx", "factor": 2}


@pytest.fixture
def tools(job):
    return tools_for(job)


def values(job, slot):
    output = job.curation.state().output
    return [output.column(slot).value(row) for row in range(output.row_count)]


def test_any_client_finds_the_prototypes_tools_over_stdio(job):
    env = {name: value for name, value in os.environ.items() if name.startswith("HARMONIZER_")}
    env |= {"HARMONIZER_JOB_DIR": str(job.folder), "HARMONIZER_JOBS_ROOT": "elsewhere"}

    async def session():
        server = StdioServerParameters(command=sys.executable, args=["-m", "harmonizer_tools"], env=env)
        async with Client(server) as client:
            listed = (await client.list_tools()).tools
            return listed, await client.call_tool("leave_placeholder", {"column": "Zq", "reason": "Unclear."})

    listed, result = asyncio.run(session())
    arguments = {tool.name: list(tool.input_schema["properties"]) for tool in listed}
    assert arguments.items() >= {
        "list_interfaces": [],
        "get_slots": ["interface", "offset"],
        "validate_value": ["slot", "value", "interface"],
        "record_mapping": ["column", "slot", "value", "evidence", "row", "confidence"],
        "leave_placeholder": ["column", "reason", "slot", "row"],
        "execute_code": ["code"],
    }.items()  # fmt: skip
    assert all(tool.output_schema and tool.description for tool in listed)
    entry = result.structured_content
    assert {"row_id", "column", "proposed_slot", "value", "confidence", "evidence"} < entry.keys()
    assert (entry["outcome"], entry["reason"], entry["column"]) == ("left_placeholder", "Unclear.", "Zq")
    assert json.loads((job.folder / "curation_report.json").read_text())["summary"]["left_placeholder"] == 1


def test_an_unknown_job_stops_the_server_with_one_line():
    env = {name: value for name, value in os.environ.items() if name.startswith("HARMONIZER_")}
    run = subprocess.run(
        [sys.executable, "-m", "harmonizer_tools"],
        env=env | {"HARMONIZER_JOB_ID": "nope"},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr) == (2, "Error: There is no job 'nope'.\n")


def test_without_a_job_only_the_schema_can_be_asked(settings):
    tools = Tools(Binding(settings))
    assert "SoilInterface" in tools.list_interfaces()["result"]
    slots = {slot["name"]: slot for slot in tools.get_slots(interface="SoilInterface")["result"]}
    assert " ".join(slots["ph"]) == "name title description range required multivalued pattern aliases"
    assert tools.validate_value(slot="ph", value=6.5)["valid"]
    assert "HARMONIZER_JOB_ID" in tools.list_placeholders()


@pytest.mark.parametrize(
    ("slot", "value", "why"),
    [
        ("ph", "acid", "not a number"),
        ("ph", "65", "14"),
        ("env_medium", "banana [ENVO:99999999]", "ENVO:99999999"),
        ("env_medium", "sea water [ENVO:00001998]", "'soil'"),
        ("acidity", "6", "no slot 'acidity'"),
    ],
)
def test_an_invalid_value_is_rejected_with_a_reason(job, tools, slot, value, why):
    recipe = job.curation.state().recipe
    verdict = tools.validate_value(slot=slot, value=value)
    entry = tools.record_mapping(column="habitat_note", slot=slot, value=value, evidence=FROM_SHEET)
    assert not verdict["valid"] and why in verdict["reason"]
    assert entry["outcome"] == "validator_rejected" and why in entry["reason"]
    assert job.curation.state().entries[entry["number"] - 1].rejection
    assert job.curation.state().recipe == recipe


def test_an_unknown_column_is_rejected_with_the_nearest(tools):
    entry = tools.record_mapping(column="habitat", slot="env_medium", value=SOIL, evidence=FROM_SHEET)
    assert entry["outcome"] == "validator_rejected" and "Did you mean 'habitat_note'" in entry["reason"]


@pytest.mark.parametrize(
    ("evidence", "why"),
    [
        (None, "no evidence"),
        (cite("sheet", " "), "no evidence"),
        (cite("sheet", 'A cell says "forest loam"'), "does not say 'forest loam'"),
        (cite("study context", "'Cores from a rain forest'"), "does not say"),
    ],
)
def test_a_value_without_true_evidence_is_rejected(job, tools, evidence, why):
    decision = {"placeholder": "missing:env_medium", "value": SOIL, "evidence": evidence or []}
    [entry] = tools.record_decisions(decisions=[decision])["entries"]
    assert entry["outcome"] == "validator_rejected" and why in entry["reason"]
    assert values(job, "env_medium") == [None] * 3
    [asked_again] = [each for each in tools.list_placeholders()["result"] if each["id"] == entry["id"]]
    assert why in asked_again["rejected"]


def test_record_mapping_maps_a_column_and_says_what_its_texts_mean(job, tools):
    entry = tools.record_mapping(column="Zq", slot="elev", value="", evidence=FROM_CONTEXT, confidence=0.9)
    assert (entry["outcome"], entry["confidence"], entry["evidence"]) == ("resolved", 0.9, FROM_CONTEXT)
    assert job.curation.state().entries[-1].actor == "a-model"
    tools.record_mapping(column="habitat_note", slot="env_medium", value=SOIL, evidence=FROM_SHEET)
    assert values(job, "env_medium") == [SOIL] * 3
    tools.record_mapping(column="ph", slot="ph", value=5, row="=acid", evidence=cite("sheet", '"acid"'))
    tools.record_mapping(column="ph", slot="ph", value="7", row="2", evidence=cite("sheet", '"7.1"'))
    assert values(job, "ph") == [6.5, 5, 7]


@pytest.mark.parametrize(("value", "outcome"), [("6.5", "resolved"), ("4", "validator_rejected")])
def test_one_value_is_never_spread_over_a_column_of_several(job, tools, value, outcome):
    assert (
        tools.record_mapping(column="ph", slot="ph", value=value, evidence=FROM_SHEET)["outcome"] == outcome
    )
    assert values(job, "ph") == [6.5, None, 7.1]


@pytest.mark.parametrize("row", ["*", "1", "=acid"])
def test_leaving_a_bad_value_keeps_the_columns_good_ones(job, tools, row):
    entry = tools.leave_placeholder(column="ph", reason="No number.", row=row)
    assert (entry["outcome"], entry["id"]) == ("left_placeholder", "value:ph:acid")
    assert values(job, "ph") == [6.5, None, 7.1]


@pytest.mark.parametrize(
    "arguments",
    [{"column": "nope"}, {"column": "ph", "row": "0"}, {"column": "ph", "row": "99"}, {"reason": " "}],
)
def test_a_refusal_needs_a_question_and_a_reason(tools, arguments):
    entry = tools.leave_placeholder(**{"column": "Zq", "reason": "Unclear."} | arguments)
    assert entry["outcome"] == "validator_rejected"


def test_taking_a_slot_from_another_column_is_said(tools):
    tools.record_mapping(column="Zq", slot="elev", value="", evidence=FROM_CONTEXT)
    entry = tools.record_step(step={"op": "set", "slot": "elev", "value": "9"}, evidence=FROM_CONTEXT)
    assert entry["reason"].endswith("'Zq' loses elev")


def test_a_batch_goes_on_after_a_rejection(job, tools):
    before = tools.list_placeholders()["total"]
    batch = tools.record_decisions(
        decisions=[
            {"placeholder": "missing:env_mdium", "value": SOIL, "evidence": FROM_SHEET},
            {"placeholder": "value:ph:acid", "evidence": FROM_SHEET},
            {"placeholder": "value:ph:acid", "step": {"op": "drop", "column": "ph"}, "refuse": "Both."},
            {"step": {"op": "set", "slot": "env_medium"}, "evidence": FROM_SHEET},
            {"step": {"op": "exec"}, "evidence": FROM_SHEET},
            {"placeholder": "missing:env_medium", "value": SOIL, "evidence": FROM_SHEET},
            {"placeholder": "value:ph:acid", "refuse": "No number."},
        ]
    )
    outcomes = [entry["outcome"] for entry in batch["entries"]]
    assert outcomes == ["validator_rejected"] * 5 + ["resolved", "left_placeholder"]
    assert "Did you mean 'missing:env_medium'" in batch["entries"][0]["reason"]
    assert batch["still_open"] == before - 2


def test_a_preview_shows_a_steps_effect_and_records_nothing(job, tools):
    step = {"op": "map", "slot": "elev", "columns": ["Zq"], "reading": {"unit": "ft"}}
    version = job.curation.state().version
    effect = tools.preview_step(step=step)["effect"]
    assert effect["written"] == 3 and effect["examples"][0]["becomes"].startswith("3.5")
    assert not tools.preview_step(step=step | {"slot": "nope"})["valid"]
    assert job.curation.state().version == version
    assert tools.record_step(step=step, evidence=FROM_CONTEXT)["outcome"] == "resolved"
    assert values(job, "elev")[0] == pytest.approx(3.5, abs=0.01)


def test_every_step_is_described(tools):
    ops = [each.model_fields["op"].default for each in get_args(AnyStep)]
    assert list(tools.describe_steps()) == ops
    assert "unit" in tools.describe_steps(op="map")["$defs"]["Reading"]["properties"]["unit"]["description"]


def test_the_interface_changes_only_on_true_evidence(make_job):
    job = make_job(SHEET, context=CONTEXT)
    tools = tools_for(job)
    invented = tools.set_interface(interface="sediment", evidence=cite("context", '"lake mud"'))
    assert invented["outcome"] == "validator_rejected"
    assert tools.set_interface(interface="sediment", evidence=FROM_SHEET)["outcome"] == "resolved"
    assert job.curation.state().interface.name == "SedimentInterface"


@pytest.mark.parametrize(
    ("curators", "agents"),
    [
        (Set(slot="env_medium", value=SOIL), {"op": "set", "slot": "env_medium", "value": "sand"}),
        (Set(slot="elev", value="5"), {"op": "set", "slot": "elev", "value": "9", "where": [["ph", "acid"]]}),
        (Replace(slot="ph", source="acid", value="5"), {"op": "edit", "slot": "ph", "row": 1, "value": "4"}),
        (Replace(slot="ph", source="acid", value=None), {"op": "edit", "slot": "ph", "row": 1, "value": "4"}),
        (Replace(slot="ph", source="acid", value="5"), {"op": "drop", "column": "ph"}),
        (Map(slot="ph", columns=("ph",)), {"op": "replace", "slot": "ph", "source": "6.5", "value": "4"}),
        (
            Refusal(subject="missing:store_cond", reason="Asked."),
            {"op": "set", "slot": "store_cond", "value": "fresh"},
        ),
        (
            Refusal(subject="value:ph:acid", reason="Asked."),
            {"op": "edit", "slot": "ph", "row": 1, "value": "4"},
        ),
        (Set(slot="ph", value="5"), {"op": "interface", "interface": "AirInterface"}),
    ],
)
def test_the_agent_cannot_overrule_a_curator_by_any_route(make_job, curators, agents):
    job = make_job(SHEET, context=CONTEXT)
    tools = tools_for(job)
    tools.set_interface(interface="soil", evidence=FROM_SHEET)
    assert tools.preview_step(step=agents)["valid"]
    job.curation.require(by_curator([curators], "I was there."))
    recipe = job.curation.state().recipe
    entry = tools.record_step(step=agents, evidence=FROM_SHEET)
    assert entry["outcome"] == "validator_rejected" and "curator" in entry["reason"]
    assert job.curation.state().recipe == recipe


def test_the_table_is_reshaped_only_on_evidence_from_the_study(tools):
    step = {"op": "combine", "columns": ["Zq", "ph"], "into": "Zx"}
    entry = tools.record_step(step=step, evidence=cite("schema", "Longer texts are allowed."))
    assert entry["outcome"] == "validator_rejected" and "changes the table" in entry["reason"]


def test_the_agent_cannot_rework_a_column_that_a_curator_has_mapped(job, tools):
    assert tools.record_step(step=SCALE, evidence=FROM_CONTEXT)["outcome"] == "resolved"
    job.curation.require(by_curator([Map(slot="elev", columns=("Zx",), reading=Reading(unit="m"))], "Yes."))
    entry = tools.record_step(step=SCALE | {"factor": 3}, evidence=FROM_CONTEXT)
    assert entry["outcome"] == "validator_rejected" and "curator" in entry["reason"]
    assert values(job, "elev") == [23, 25, 27]


def test_the_agent_may_answer_what_a_curators_mapping_leaves_open(job, tools):
    job.curation.require(by_curator([Map(slot="ph", columns=("ph",))], "It is pH."))
    step = {"op": "replace", "slot": "ph", "source": "acid", "value": None}
    assert tools.record_step(step=step, evidence=FROM_SHEET)["outcome"] == "resolved"


def test_a_doubt_that_the_agent_states_is_left_for_a_person(job, tools):
    step = {"op": "set", "slot": "env_medium", "value": SOIL, "assumption": "Dirt is soil."}
    tools.record_step(step=step, evidence=FROM_SHEET)
    assert "Dirt is soil." in [each.reason for each in job.review().blockers]
    assert "Dirt is soil." not in json.dumps(tools.list_placeholders())


def test_slots_and_terms_are_searched_and_checked(tools):
    assert tools.search_slots(query="elevation")["result"][0]["name"] == "elev"
    assert tools.search_terms(query="soil", slot="env_medium")["result"][0]["term"] == SOIL
    assert tools.check_term(term="ENVO:00001998", slot="env_medium")["value"] == SOIL
    assert not tools.check_term(term=SOIL, slot="env_broad_scale")["valid"]
    assert "does not take ontology terms" in tools.search_terms(query="acid", slot="ph")


def test_results_are_paged_and_long_cells_are_clipped(make_job):
    rows = "".join(f"S{row},{'6' if row < 5 else f'word{row}' + 'x' * 3000}\n" for row in range(90))
    # Nine unknown terms in a slot are still asked about one by one.
    slots = ["ph", "env_broad_scale", "env_local_scale", "env_medium"]
    rows = "".join(
        line + f",term{row % 9}{'x' * 3000}" * 3 + "\n" for row, line in enumerate(rows.splitlines())
    )
    sheet = f"samp_name,{','.join(slots)}\n{rows}"
    tools = tools_for(make_job(sheet, interface="soil", mappings=[(slot, slot) for slot in slots]))
    for tool, arguments in ((tools.list_placeholders, {}), (tools.profile_column, {"column": "ph"})):
        seen, offset = [], 0
        while offset is not None:
            result = tool(**arguments, offset=offset)
            assert len(json.dumps(result, ensure_ascii=False)) < 12_000
            seen, offset = seen + result["result"], result["next_offset"]
        assert len({json.dumps(each) for each in seen}) == result["total"] > len(result["result"])
    assert seen[0] == {"text": "6", "rows": 5, "first_row": 0, "becomes": "6"}
    long = next(each["id"] for each in tools.list_placeholders()["result"] if each["id"].startswith("value:"))
    [entry] = tools.record_decisions(decisions=[{"placeholder": long, "refuse": "No number."}])["entries"]
    assert entry["outcome"] == "left_placeholder"


def test_a_table_that_was_not_used_can_be_looked_into(make_job):
    tools = tools_for(make_job({"samples.csv": SHEET, "crew.csv": "person,role\nAda,driver\nBo,driver\n"}))
    [unused] = tools.describe_job()["job"]["unused_tables"]
    profile = tools.profile_column(column="role", table=unused["table"])
    assert profile["result"] == [{"text": "driver", "rows": 2, "first_row": 0}]


def test_code_sees_the_table_as_text_and_looks_terms_up(tools, sandbox):
    code = "term = search_terms('soil', 'ENVO')[0]['term']\n"
    code += "print(list(data['ph']), pd.to_numeric(data['Zq']).sum(), term)\n1/0"
    assert tools.execute_code(code=code) == {
        "stdout": f"['6.5', 'acid', '7.1'] 37.5 {SOIL}\n",
        "error": "Line 3: ZeroDivisionError: division by zero",
    }


def test_without_a_sandbox_no_code_runs(tools, monkeypatch, tmp_path, request):
    request.addfinalizer(sandbox_problem.cache_clear)
    sandbox_problem.cache_clear()
    monkeypatch.setenv("PATH", str(tmp_path))
    result = tools.execute_code(code=f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert result["error"].startswith("execute_code is off. The sandbox needs")
    assert not (tmp_path / "ran").exists()


def test_rows_are_numbered_through_the_whole_table_and_a_study_is_laid_out_by_steps(make_job):
    job = make_job("Sample,Type,pH\nBlank,,\nA,soil,5\nB,soil,5\nC,water,sour\n")
    tools, evidence = tools_for(job), cite("sheet", '"water"')
    assert [
        each["first_row"] for each in tools.profile_column(column="pH")["result"] if each["text"] == "sour"
    ] == [3]
    tools.record_mapping(column="pH", slot="ph", value="4", row=3, evidence=evidence)
    assert job.curation.state().outputs["water_data"].row(0)["ph"] == 4
    assert "several kinds" in tools.set_interface(interface="soil", evidence=evidence)["reason"]
    step = {"op": "leave_out", "column": "Sample", "values": ["B"], "reason": "a repeat"}
    assert tools.record_step(step=step, evidence=evidence)["outcome"] == "resolved"
    assert tools.describe_job()["job"]["left_out"] == 2
