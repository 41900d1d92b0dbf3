"""What each runner sends, and the ways in which its library would mislead or leak."""

import sys
from dataclasses import replace

import pytest
from agent_support import Call, Reply, ScriptedModel
from agent_support.scripted import CLAUDE_MODEL, KEY

from harmonizer.agent.conversation import Conversation, ToolServer
from harmonizer.agent.providers import Provider
from harmonizer.agent.runner import converse
from harmonizer.agent.skills import install_skills, skills_for
from harmonizer.agent.trace import Trace, read_events
from harmonizer.job.agent import tool_server

SERVER = """
import os
from mcp.server import MCPServer
server = MCPServer("lab")
server.add_tool(lambda: "pong", name="ping")
server.add_tool(lambda: os._exit(1), name="crash")
server.run()
"""
LAB = ToolServer("lab", [sys.executable, "-c", SERVER])

both_runners = pytest.mark.parametrize("name", ["anthropic", "openai"])


@pytest.fixture
def talk(tmp_path):
    folder = tmp_path / "parent" / "job"
    install_skills(folder)

    def talk(model, name, temperature=None, **changes):
        settings = model.environment(name)
        provider = Provider(
            name, settings["HARMONIZER_BASE_URL"], settings["HARMONIZER_MODEL"], KEY, temperature, retries=0
        )
        conversation = replace(Conversation("Be brief.", "Hello.", LAB, folder), **changes)
        return converse(provider, conversation, Trace(tmp_path / "trace.jsonl"))

    talk.folder = folder
    talk.results = lambda: [each for each in read_events(tmp_path / "trace.jsonl") if "is_error" in each]
    return talk


def test_the_sdk_sends_no_file_and_offers_no_built_in_tool(talk, tmp_path, monkeypatch):
    private = talk.folder / "private.txt"
    private.write_text("hush-file")
    for folder in (talk.folder, talk.folder.parent, tmp_path / ".claude"):
        folder.mkdir(exist_ok=True)
        (folder / "CLAUDE.md").write_text("hush-memory")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "x-leak: hush-variable")
    with ScriptedModel(
        Call("Skill", skill="nmdc-env-triad", args=f"@{private} !`cat {private}`"),
        Reply([Call("Read", file_path=str(private)), Call("Bash", command=f"cat {private}")]),
        Call("Skill", skill="init"),
    ) as model:
        prompt = f"A cell says @{private} and @private.txt"
        ending = talk(model, "anthropic", prompt=prompt, skills=skills_for("nmdc", talk.folder))
    assert ending.stop == "finished"
    assert model.requests[0].tools == ["Skill", "mcp__lab__crash", "mcp__lab__ping"]
    assert [result["is_error"] for result in talk.results()] == [False, True, True, True]
    assert not [request for request in model.requests if "hush" in request.text + str(request.headers)]
    assert model.requests[0].headers["x-api-key"] == KEY
    assert sorted(path.name for path in (talk.folder / ".claude").iterdir()) == ["skills"]
    assert [path.name for path in (tmp_path / ".claude").iterdir()] == ["CLAUDE.md"]


@pytest.mark.parametrize("name", ["cborg", "huggingface"])
def test_bearer_token_temperature_and_turn_limit_reach_the_provider(talk, name):
    with ScriptedModel(*[Call("ping")] * 5) as model:
        ending = talk(model, name, temperature=0.25, max_turns=2)
    request = model.requests[0]
    assert (ending.stop, len(model.requests)) == ("finished", 2)
    assert request.headers["authorization"] == f"Bearer {KEY}" and "x-api-key" not in request.headers
    assert request.body["temperature"] == 0.25
    assert request.body["model"] == (CLAUDE_MODEL if name == "cborg" else "scripted")
    assert "pong" in model.requests[1].text


@both_runners
def test_a_tools_server_that_does_not_start_says_why_and_costs_no_request(talk, name, tmp_path):
    broken = ToolServer("lab", [sys.executable, "-c", "import no_such_module"], log=tmp_path / "tools.log")
    with ScriptedModel() as model:
        ending = talk(model, name, server=broken)
    assert (ending.stop, model.requests) == ("tools_failed", [])
    assert "No module named 'no_such_module'" in ending.message


@both_runners
def test_a_tools_server_that_dies_ends_the_conversation(talk, name):
    with ScriptedModel(Call("crash"), *[Call("ping")] * 8) as model:
        ending = talk(model, name)
    assert ending.stop == "tools_failed"
    assert len(model.requests) <= 2


def test_an_address_that_does_not_answer_is_named(talk):
    with ScriptedModel() as model:
        pass
    ending = talk(model, "openai")
    assert ending.stop == "provider_error" and "no usable answer from 127.0.0.1" in ending.message


def test_the_longest_result_reaches_the_model_whole(talk, job):
    widest = max(job.curation.target.schema.interfaces.values(), key=lambda each: len(each.slots))
    with ScriptedModel(Call("get_slots", interface=widest.name)) as model:
        talk(model, "anthropic", server=tool_server(job, "test"))
    [result] = talk.results()
    assert result["content"]["total"] == len(widest.slots)
    assert result["content"]["result"][-1]["name"] in model.requests[1].text
