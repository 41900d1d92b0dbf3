"""What each runner sends, and the ways in which its library would mislead or leak."""

import sys
from dataclasses import replace

import pytest
from agent_support import Call, Reply, ScriptedModel
from agent_support.scripted import CLAUDE_MODEL, KEY
from loopback_support import serving

from harmonizer.agent.conversation import Conversation, ToolServer
from harmonizer.agent.probe import probe
from harmonizer.agent.providers import Provider, load_provider_settings
from harmonizer.agent.runner import converse
from harmonizer.agent.skills import install_skills, skills_for
from harmonizer.agent.trace import Trace, read_events
from harmonizer.errors import HarmonizerError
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


@pytest.mark.parametrize(
    ("claude", "is_sent"), [(CLAUDE_MODEL, True), ("claude-opus-4-8", False), (None, False)]
)
def test_a_temperature_goes_only_to_a_model_that_takes_one_and_stops_its_thinking(
    talk, tmp_path, claude, is_sent
):
    with ScriptedModel() as model:
        provider = Provider("anthropic", model.url, claude, KEY, temperature=0.25)
        converse(
            provider,
            Conversation("Be brief.", "Hello.", LAB, talk.folder),
            trace := Trace(tmp_path / "own.jsonl"),
        )
    body = model.requests[0].body
    assert ("temperature" in body) == is_sent == ("takes none" not in provider.describe())
    assert (body.get("thinking", {"type": "disabled"})["type"] == "disabled") == is_sent
    first = next(each for each in read_events(tmp_path / "own.jsonl") if each["type"] == "usage")
    assert first["cost_usd"] > 0 and trace.usage.cost_usd > 0


def test_cborg_gets_its_output_cap_and_fewer_betas_unless_they_are_set(talk, tmp_path):
    sent = []
    for changes in ({}, {"max_output_tokens": 20_000, "model_betas": True}):
        with ScriptedModel() as model:
            settings = load_provider_settings(
                provider="cborg", CBORG_API_KEY=KEY, base_url=model.url, **changes
            )
            converse(
                settings.chosen(),
                Conversation("Be brief.", "Hello.", LAB, talk.folder),
                Trace(tmp_path / "own.jsonl"),
            )
        sent.append(
            (
                model.requests[0].body["max_tokens"],
                model.requests[0].headers.get("anthropic-beta", "").count(","),
            )
        )
    assert [tokens for tokens, _ in sent] == [8192, 20_000] and sent[0][1] < sent[1][1]


def test_a_prompt_that_the_server_cut_ends_the_conversation_before_any_call(talk):
    with ScriptedModel(Reply([Call("ping")], input_tokens=4096)) as model:
        ending = talk(model, "ollama", prompt="word " * 8000)
    assert (
        ending.stop == "provider_error" and "OLLAMA_CONTEXT_LENGTH" in ending.message and not talk.results()
    )


@pytest.mark.parametrize(
    ("name", "model", "said"),
    [
        ("ollama", "small", "holds 4,096 tokens"),
        ("ollama", "idle", "context was not checked"),
        ("huggingface", "org/model:plain", "cannot call tools"),
        ("huggingface", "org/model:able", "key was not checked"),
    ],
)
def test_the_probe_says_what_it_could_and_could_not_check(name, model, said):
    hosts = [{"provider": "plain", "supports_tools": False}, {"provider": "able", "supports_tools": True}]
    listed = {
        "data": [{"id": "small:latest"}, {"id": "idle:latest"}, {"id": "org/model", "providers": hosts}]
    }
    loaded = {"models": [{"name": "small:latest", "context_length": 4096}]}
    with serving(lambda request, _: (200, loaded if request.path == "/api/ps" else listed)) as url:
        try:
            message = probe(Provider(name, f"{url}/v1", model))
        except HarmonizerError as error:
            message = str(error)
    assert said in message
