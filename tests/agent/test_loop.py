"""The real SDK, its command line, pydantic-ai and the tools server, against a scripted model."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest
from agent_support import Call, Fail, Hang, Reply, ScriptedModel
from agent_support.scripted import KEY
from agent_support.sheets import FROM_SHEET, SOIL

from harmonizer.agent.trace import read_events
from harmonizer.job.agent import agent_activity
from harmonizer.orchestrator.agenda import agenda

both_runners = pytest.mark.parametrize("provider", ["anthropic", "openai"])
PATIENCE = 180


def decide(*decisions):
    return Call("record_decisions", decisions=list(decisions))


def medium(value):
    return {"placeholder": "missing:env_medium", "value": value, "evidence": FROM_SHEET}


def refuse_the_rest(job):
    def turn(_request):
        return decide(*({"placeholder": each.id, "refuse": "Not stated."} for each in open_now(job)))

    return turn


def open_now(job):
    return agenda(job.curation.state())


def events(job, kind):
    return [event for event in read_events(job.folder / "provenance/trace.jsonl") if event["type"] == kind]


def written(job, name):
    return json.loads((job.folder / name).read_text())


@both_runners
def test_placeholders_are_resolved_refused_or_rejected_and_corrected(job, run_with, provider):
    with ScriptedModel(
        Call("Skill", skill="nmdc-env-triad"),
        decide(medium("banana [ENVO:99999999]")),
        decide(medium(SOIL)),
        Call("leave_placeholder", column="ph", reason="'acid' is no number."),
        "That is all for now.",
        refuse_the_rest(job),
    ) as model:
        agent = run_with(job, model, provider, input_price=3, output_price=15)

    first, after_skill, after_rejection, _, _, second_iteration, _ = model.requests
    assert "missing:env_medium" in first.text and "value:ph:acid" in first.text
    assert "In what kind of ecosystem?" in after_skill.text
    assert "validator_rejected" in after_rejection.text
    assert "missing:env_medium" not in second_iteration.text and "value:ph:acid" not in second_iteration.text

    rows = written(job, "mapped_output.json")["soil_data"]
    assert [row["env_medium"] for row in rows] == [SOIL] * 3
    assert [row.get("ph") for row in rows] == [6.5, None, 7.1]
    report = written(job, "curation_report.json")
    outcomes = {each["id"]: each["outcome"] for each in report["placeholders"]}
    assert (outcomes["value:ph:acid"], outcomes["slot:env_medium"]) == ("left_placeholder", "resolved")
    assert [name for name, outcome in outcomes.items() if outcome == "pending"] == [
        "assumption:slot:env_medium"
    ]

    assert report["agent"] == agent
    assert (agent["status"], agent["decisions"], job.row().current_iteration) == ("finished", 1, 3)
    assert (agent["input_tokens"], agent["output_tokens"], agent["tool_calls"]) == (7000, 700, 5)
    assert agent["cost_usd"] == pytest.approx(7 * (1000 * 3 + 100 * 15) / 1e6)
    assert [(event["name"], event["input"]) for event in events(job, "tool_use")][2] == (
        "record_decisions",
        {"decisions": [medium(SOIL)]},
    )
    steps = "\n".join(agent_activity(job).steps)
    assert "Left for a person: Not stated." in steps


@pytest.mark.parametrize("provider", ["openai"])
def test_a_model_that_gets_nothing_accepted_is_given_up_on(job, run_with, provider):
    with ScriptedModel("All resolved!", decide(medium("dirt [ENVO:00001998]"))) as model:
        agent = run_with(job, model, provider)
    assert agent["status"] == "stalled"
    assert "no decision accepted in 3 attempts" in agent["message"]
    assert len(events(job, "start")) == 3
    assert "recorded nothing" in model.requests[-1].text
    assert job.row().current_iteration == 1


@both_runners
def test_a_bad_key_is_named_and_never_stored(job, run_with, provider):
    with ScriptedModel(Fail(401, f"The key {KEY} is not valid.")) as model:
        agent = run_with(job, model, provider)
    assert agent["status"] == "bad_key"
    assert (job.row().status, job.row().error) == ("failed", agent["message"])
    assert "refused the key (HTTP 401)" in agent["message"]
    assert len(model.requests) <= 2
    assert len(written(job, "mapped_output.json")["soil_data"]) == 3
    assert not [
        path for path in job.folder.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()
    ]


@both_runners
def test_a_rate_limit_keeps_what_was_accepted(job, run_with, provider):
    with ScriptedModel(decide(medium(SOIL)), Fail(429)) as model:
        agent = run_with(job, model, provider)
    assert (agent["status"], agent["decisions"]) == ("rate_limited", 1)
    assert len(model.requests) == 3
    assert written(job, "mapped_output.json")["soil_data"][0]["env_medium"] == SOIL


def test_a_fault_after_progress_gets_one_fresh_start_and_is_quoted_without_the_key(job, run_with):
    with ScriptedModel(decide(medium(SOIL)), Fail(400, f"No such model for {KEY}.")) as model:
        agent = run_with(job, model, "openai")
    assert (agent["status"], len(events(job, "start"))) == ("provider_error", 2)
    assert "HTTP 400" in agent["message"] and "No such model for [key]" in agent["message"]


@pytest.mark.parametrize(
    ("provider", "prices"), [("anthropic", {}), ("openai", {"input_price": 3, "output_price": 15})]
)
def test_the_budget_stops_the_job_and_holds_when_it_is_resumed(job, run_with, provider, prices):
    dear = Reply([Call("list_placeholders")], input_tokens=100_000)
    with ScriptedModel(decide(medium(SOIL)), dear, dear, dear, dear) as model:
        agent = run_with(job, model, provider, max_cost_usd=0.5, **prices)
        assert (agent["status"], agent["decisions"], len(model.requests)) == ("budget", 1, 3)
        assert agent["cost_usd"] == pytest.approx(0.6075)
        assert "HARMONIZER_MAX_COST_USD" in agent["message"]
        assert run_with(job, model, provider, max_cost_usd=0.5, **prices)["status"] == "budget"
        assert len(model.requests) == 3


def test_a_model_without_a_price_gets_no_invented_cost_and_is_held_to_a_token_budget(job, run_with):
    with ScriptedModel(
        decide(medium(SOIL)), "Done.", Reply([Call("list_placeholders")], "", 5000), Hang()
    ) as model:
        agent = run_with(job, model, "anthropic", model="house-model", max_tokens=4000)
    assert (agent["status"], agent["cost_usd"]) == ("budget", None)
    assert "HARMONIZER_MAX_TOKENS" in agent["message"] and "cost not known" in agent["message"]


def test_the_loop_stops_at_the_iteration_cap(job, run_with):
    job.update(max_iterations=2)
    with ScriptedModel(decide(medium(SOIL))) as model:
        agent = run_with(job, model, "openai")
    assert (agent["status"], len(events(job, "start"))) == ("iteration_cap", 1)
    assert agent["unanswered"] == len(open_now(job)) > 0


@both_runners
def test_cancelling_stops_a_model_that_is_thinking(job, run_with, provider):
    hang = Hang()
    with ScriptedModel(decide(medium(SOIL)), hang) as model:
        threading.Thread(
            target=lambda: hang.reached.wait(PATIENCE) and job.update(status="cancelled")
        ).start()
        agent = run_with(job, model, provider)
    assert (job.row().status, agent["status"], len(model.requests)) == ("cancelled", "cancelled", 2)
    assert written(job, "mapped_output.json")["soil_data"][0]["env_medium"] == SOIL
    assert agent["input_tokens"] == 1000


def descendants(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, listing.read_text().split())
    return [each for child in found for each in (child, *descendants(child))]


def is_alive(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def start_worker(job, model, provider, **more):
    kept = {name: value for name, value in os.environ.items() if name == "PATH" or "HARMONIZER_" in name}
    command = [sys.executable, "-m", "harmonizer.orchestrator", str(job.folder)]
    env = kept | model.environment(provider) | more
    return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux ties a child's life to its parent's.")
@pytest.mark.parametrize("provider", ["anthropic"])  # Its runner has the most children.
def test_a_killed_worker_leaves_no_process_and_its_job_resumes(job, provider):
    hang = Hang()
    refusal = {"placeholder": "value:ph:acid", "refuse": "No number."}
    prices = (
        {} if provider == "anthropic" else {"HARMONIZER_INPUT_PRICE": "3", "HARMONIZER_OUTPUT_PRICE": "15"}
    )
    with ScriptedModel(decide(medium(SOIL), refusal), hang, refuse_the_rest(job)) as model:
        with start_worker(job, model, provider, PRIVATE_NOTE="hush-hush", **prices) as worker:
            try:
                assert hang.reached.wait(PATIENCE)
                assert eventually(lambda: agent_activity(job).tokens == 1100)
                children = descendants(worker.pid)
                seen = {
                    Path(f"/proc/{pid}/cmdline").read_text(): Path(f"/proc/{pid}/environ").read_text()
                    for pid in children
                }
            finally:
                worker.send_signal(signal.SIGKILL)
        assert eventually(lambda: not any(map(is_alive, children)))

        [tools_environment] = [env for line, env in seen.items() if line.endswith("harmonizer_tools\0")]
        assert f"HARMONIZER_JOB_ID={job.id}" in tools_environment and KEY not in tools_environment
        assert not [
            line for line, env in seen.items() if "hush-hush" in env or KEY in line or "sqlite:" in line
        ]
        assert agent_activity(job).cost_usd == pytest.approx(0.0045)

        with start_worker(job, model, provider, **prices) as worker:
            output, errors = worker.communicate(timeout=PATIENCE)
    assert worker.returncode == 0, errors
    assert "made 1 decision" in output and "3,300 tokens" in output
    resumed = model.requests[2].text
    assert "missing:env_broad_scale" in resumed
    assert "missing:env_medium" not in resumed and "value:ph:acid" not in resumed
    assert job.row().status == "completed"
