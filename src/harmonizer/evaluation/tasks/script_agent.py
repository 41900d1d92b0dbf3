"""A model that prepares data by writing scripts: in tool calls, or as code blocks in its answers."""

import os
import re
import sys
from dataclasses import replace
from pathlib import Path

from harmonizer.agent.conversation import FINISHED, Conversation, Ending, ToolServer
from harmonizer.agent.providers import Provider
from harmonizer.agent.runner import converse
from harmonizer.agent.trace import Trace, read_events
from harmonizer.evaluation.tasks.base import Contestant
from harmonizer.evaluation.tasks.scripts import INPUTS, RESULT, Bench

CODE_BLOCK = re.compile(r"^ *```(?:py|python3?|r|\{r\})? *\n(.*?)^ *```", re.DOTALL | re.MULTILINE | re.I)
SYSTEM_PROMPT = "You prepare research data for analysis. Follow the task exactly, and check your result."
LANGUAGES = {"python": "Python, with pandas", "r": "R; only its base packages are sure to be there"}
HOW_TO_RUN = {
    "tool_calling": "Run scripts with the tool run_script. When the result is right, stop with one sentence.",
    "code": "To run a script, answer with it in one fenced code block; you will be shown what it prints. "
    "When the result is right, answer with one sentence and no code.",
}


def ask_model(provider: Provider, contestant: Contestant, prompt: str, bench: Bench, path: Path) -> Ending:
    rules = (
        f"Write {LANGUAGES[bench.language]}. Each script starts afresh in the working directory. The "
        f"inputs are in {INPUTS}/ and the result belongs in {RESULT}. Reaching for the network, or for "
        f"any path outside the working directory, fails the task. {HOW_TO_RUN[contestant.agent_type]}"
    )
    command = [sys.executable, "-P", "-m", "harmonizer.evaluation.tasks.script_server"]
    if contestant.agent_type == "tool_calling":
        command += map(str, (bench.workspace, bench.scripts, bench.language, bench.seconds))
    inherited = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "TMPDIR") if name in os.environ}
    # Use a folder outside the workspace, so that no script can touch the runner's files.
    folder = bench.workspace.with_name("session")
    folder.mkdir()
    conversation = Conversation(
        system_prompt=f"{contestant.system_prompt or SYSTEM_PROMPT}\n\n{rules}",
        prompt=prompt,
        server=ToolServer("bench", command, inherited),
        folder=folder,
        max_turns=contestant.max_steps,
        budget=contestant.budget,
    )
    trace = Trace(path, [provider.key])
    if contestant.agent_type == "tool_calling":
        return converse(provider, conversation, trace)
    return _run_code_blocks(provider, conversation, trace, bench)


def _run_code_blocks(provider: Provider, conversation: Conversation, trace: Trace, bench: Bench) -> Ending:
    """Run the code blocks in a model's answers. Each step is a new conversation, given the earlier ones."""
    for step in map(str, range(conversation.max_turns)):
        ending = converse(provider, conversation, trace)
        code = "\n".join(CODE_BLOCK.findall(_last_answer(trace.path)))
        if not code:
            return ending
        trace.write("tool_use", id=step, name="run_script", input={"code": code})
        printed = bench.run(code)
        trace.write("tool_result", id=step, name="run_script", is_error=False, content=printed)
        history = f"\n\nYou ran:\n```{bench.language}\n{code}```\nIt printed:\n{printed}"
        conversation = replace(conversation, prompt=conversation.prompt + history)
    return FINISHED


def _last_answer(path: Path) -> str:
    answer = ""
    for event in read_events(path):
        if event["type"] in ("start", "tool_use"):
            answer = ""
        elif event["type"] == "text":
            answer += f"{event['text']}\n"
    return answer
