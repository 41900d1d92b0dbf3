"""The agent's container, against an engine stand-in and a scripted model."""

import json
import socket

import pytest
from agent_support import Call, Hang, ScriptedModel
from agent_support.scripted import KEY
from agent_support.sheets import CONTEXT, FROM_SHEET, SHEET, SOIL
from nmdc_support import written
from ops.engine import Engine
from ops.support import PATIENCE, python, set_ph, wait_for

from harmonizer.agent.sandbox import sandbox_problem
from harmonizer.job.agent import agent_fault
from harmonizer.job.runner import run_job
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.steps import Set, UseInterface

ANSWER = Call(
    "record_decisions",
    decisions=[{"placeholder": "missing:env_medium", "value": SOIL, "evidence": FROM_SHEET}],
)


@pytest.fixture(autouse=True)
def engine(tmp_path, monkeypatch, own_state):
    if problem := sandbox_problem():
        pytest.skip(problem)
    engine = Engine(hidden=tmp_path)
    monkeypatch.setenv("HARMONIZER_DOCKER_HOST", engine.url)
    monkeypatch.setenv("HARMONIZER_USE_CONTAINER_ISOLATION", "1")
    monkeypatch.setenv("HOME", str(tmp_path))
    yield engine
    engine.close()


@pytest.fixture
def job(make_job):
    job = make_job(SHEET, context=CONTEXT, interface="soil")
    job.set_options(use_agent=True)
    job.update(status="pending")
    return job


@pytest.fixture
def run(job, monkeypatch):
    """Returns what the job says of its agent, and how often the model was asked."""

    def run(*turns, provider="openai"):
        with ScriptedModel(*turns) as model:
            for name, value in model.environment(provider).items():
                monkeypatch.setenv(name, value)
            run_job(job)
        fault = agent_fault(job)
        assert (job.row().status, job.row().error) == ("failed" if fault else "completed", fault)
        return job.row().options.agent, len(model.requests)

    return run


def printing(*reports):
    return "\n".join(["input()", *(f"print({json.dumps(report)!r})" for report in reports)])


def test_the_agent_works_with_only_its_own_folder(engine, job, run):
    engine.left_over = [("earlier", job.id), ("of_another_job", "0123456789ab")]
    job.update(max_iterations=2)
    agent, requests = run(ANSWER, provider="anthropic")
    assert (agent["status"], agent["decisions"], requests) == ("iteration_cap", 1, 2), agent
    assert (agent["input_tokens"], job.row().current_iteration) == (2000, 2)
    assert written(job, "env_medium") == [SOIL] * 3
    assert engine.removed == ["earlier", "container1"]

    (config,) = engine.created
    limits, folder = config["HostConfig"], str(job.folder)
    assert limits["Mounts"] == [{"Target": folder, "Source": folder, "Type": "bind", "ReadOnly": True}]
    assert (limits["Memory"], limits["NanoCpus"], limits["PidsLimit"]) == (4 << 30, 2 * 10**9, 512)
    assert limits["ReadonlyRootfs"] and limits["AutoRemove"] and limits["CapDrop"] == ["ALL"]
    assert config["StdinOnce"]
    assert KEY not in json.dumps(config) and "harmonizer.db" not in json.dumps(config)


def test_the_container_stops_when_its_worker_is_killed(engine, job):
    with ScriptedModel(ANSWER, hang := Hang()) as model:
        worker = python("-m", "harmonizer.orchestrator", job.folder, env=model.environment("openai"))
        try:
            assert hang.reached.wait(PATIENCE)
            wait_for(lambda: written(job, "env_medium") == [SOIL] * 3)
        finally:
            worker.kill()
            worker.wait()
        assert engine.processes[0].wait(PATIENCE) == 0
        assert len(model.requests) == 2


def test_the_host_puts_whatever_comes_back_to_the_gate(engine, job, run):
    def decided(action, author="agent"):
        return {
            "decision": Decision(action=action, author=author, evidence=FROM_SHEET).model_dump(mode="json")
        }

    set_ph(job, "7")
    engine.script = printing(
        decided(Set(slot="env_medium", value="banana [ENVO:99999999]")),
        decided(Set(slot="store_cond", value="frozen"), author="curator"),
        decided(Set(slot="ph", value="3")),
        decided(UseInterface(interface="WaterInterface")),
        {"result": {"status": "finished"}},
    )
    agent, _ = run()
    assert (agent["status"], agent["decisions"]) == ("finished", 0)
    assert [written(job, slot)[0] for slot in ("env_medium", "store_cond", "ph")] == [None, None, 7]


@pytest.mark.parametrize(
    ("script", "variables", "message"),
    [
        ("input(); raise SystemExit('No module named x')", {}, "ended early: No module named x"),
        ("input()", {}, "HARMONIZER_AGENT_MEMORY_MB"),
        (printing({"trace": {"type": "usage", "input_tokens": -5}}), {}, "no report"),
        ("input(); input()", {"AGENT_SECONDS": "0.2"}, "HARMONIZER_AGENT_SECONDS"),
        (None, {"JOB_IMAGE": "unbuilt"}, "There is no image unbuilt"),
        (None, {"DOCKER_HOST": "unix://{home}/absent"}, "does not answer"),
    ],
    ids=["crash", "kill", "nonsense", "hang", "no image", "no engine"],
)
def test_a_fault_is_named_and_the_agent_never_runs_outside(
    engine, run, monkeypatch, script, variables, message
):
    engine.script = script
    for name, value in variables.items():
        monkeypatch.setenv(f"HARMONIZER_{name}", value.format(home=engine.home))
    agent, requests = run()
    assert message in agent["message"]
    assert (requests, len(engine.removed)) == (0, len(engine.created))


@pytest.mark.parametrize("detected", [True, False])
def test_a_worker_in_a_container_names_the_folder_as_the_host_does(
    engine, job, run, tmp_path, monkeypatch, detected
):
    if detected:
        engine.own_container = {
            "Config": {"Hostname": socket.gethostname()},
            "Mounts": [{"Destination": str(tmp_path / "jobs"), "Source": str(tmp_path / "host/jobs")}],
            "NetworkSettings": {"Networks": {"models": {}}},
        }
    else:
        monkeypatch.setenv("HARMONIZER_CONTAINER_APP_DIR", str(tmp_path))
        monkeypatch.setenv("HARMONIZER_HOST_PROJECT_DIR", str(tmp_path / "host"))
        monkeypatch.setenv("HARMONIZER_AGENT_NETWORK", "models")
    engine.script = "input()"
    run()
    limits = engine.created[0]["HostConfig"]
    assert (limits["Mounts"][0]["Source"], limits["NetworkMode"]) == (
        f"{tmp_path}/host/jobs/{job.id}",
        "models",
    )
