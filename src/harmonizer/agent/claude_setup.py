"""Options that confine the Claude Agent SDK's command line to our prompt, skills and tools."""

import json
import os
import shlex
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from claude_agent_sdk import ClaudeAgentOptions

from harmonizer.agent.conversation import START_SECONDS, Conversation
from harmonizer.agent.launcher import launched
from harmonizer.agent.providers import Provider

PLUGIN = "harmonizer"

INHERITED = (
    *("PATH", "LANG", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"),
    *("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"),
)
SET_BY_THE_SDK = ("CLAUDE_CODE_ENTRYPOINT", "CLAUDE_AGENT_SDK_VERSION", "CLAUDE_CODE_SDK_READS_SESSION_STATE")
FOR_THE_SERVER = "TOOL_SERVER_"
"""A prefix for passing the server's variables by environment, since its configuration is visible in `ps`."""


@contextmanager
def claude_options(provider: Provider, conversation: Conversation) -> Iterator[ClaudeAgentOptions]:
    """Yield the SDK's options, and then delete the private folder that they refer to."""
    # Within the job's folder, so that what a killed run leaves is deleted with the job.
    # Under a name of its own, so that a run which ends late does not remove its successor's.
    home = conversation.folder.resolve() / ".claude" / f"session-{uuid.uuid4().hex[:8]}"
    for earlier in home.parent.glob("session*"):
        shutil.rmtree(earlier, ignore_errors=True)
    home.mkdir(parents=True, mode=0o700)
    server, environment = conversation.server, _environment(provider, conversation, home)
    command, *arguments = server.command_line
    try:
        yield ClaudeAgentOptions(
            model=provider.model,
            system_prompt=conversation.system_prompt,
            max_turns=conversation.max_turns,
            thinking=None if provider.sent_temperature is None else {"type": "disabled"},
            cwd=conversation.folder,
            cli_path=_wrapper(home, [*environment, *INHERITED, *SET_BY_THE_SDK]),
            env=environment,
            tools=["Skill"] if conversation.skills else [],
            plugins=[{"type": "local", "path": str(_plugin(home, conversation))}],
            skills=[f"{PLUGIN}:{skill.name}" for skill in conversation.skills],
            # Otherwise a CLAUDE.md in any parent folder is sent, and so is any file that a cell names with @.
            setting_sources=[],
            verbatim_prompts=True,
            strict_mcp_config=True,
            mcp_servers={
                server.name: {
                    "command": command,
                    "args": arguments,
                    "env": {name: f"${{{FOR_THE_SERVER}{name}}}" for name in server.env},
                }
            },
            permission_mode="dontAsk",
            allowed_tools=[f"mcp__{server.name}"],
            include_partial_messages=True,
            extra_args={"no-session-persistence": None},
        )
    finally:
        shutil.rmtree(home, ignore_errors=True)


def _environment(provider: Provider, conversation: Conversation, home: Path) -> dict[str, str]:
    environment = {
        "HOME": str(home),
        "CLAUDE_CONFIG_DIR": str(home),
        "ANTHROPIC_BASE_URL": provider.base_url,
        "ANTHROPIC_AUTH_TOKEN" if provider.name == "cborg" else "ANTHROPIC_API_KEY": provider.key,
        "CLAUDE_CODE_MAX_RETRIES": str(provider.retries),
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
        "DISABLE_TELEMETRY": "1",
        "DISABLE_AUTOUPDATER": "1",
        "ENABLE_TOOL_SEARCH": "false",
        "MCP_TIMEOUT": str(START_SECONDS * 1000),
    }
    if provider.sent_temperature is not None:
        # The API takes no temperature while the model thinks.
        environment["CLAUDE_CODE_EXTRA_BODY"] = json.dumps({"temperature": provider.temperature})
        environment["CLAUDE_CODE_DISABLE_THINKING"] = "1"
    if provider.max_output_tokens:
        environment["CLAUDE_CODE_MAX_OUTPUT_TOKENS"] = str(provider.max_output_tokens)
    if not provider.betas:
        environment["CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS"] = "1"
    return environment | {FOR_THE_SERVER + name: value for name, value in conversation.server.env.items()}


def _wrapper(home: Path, keep: list[str]) -> Path:
    bundled = str(files("claude_agent_sdk") / "_bundled" / "claude")
    command = launched([bundled if os.access(bundled, os.X_OK) else "claude"], keep)
    wrapper = home / "claude"
    wrapper.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    wrapper.chmod(0o700)
    return wrapper


def _plugin(home: Path, conversation: Conversation) -> Path:
    plugin = home / "plugin"
    (plugin / ".claude-plugin").mkdir(parents=True)
    (plugin / ".claude-plugin" / "plugin.json").write_text(json.dumps({"name": PLUGIN}))
    for skill in conversation.skills:
        shutil.copytree(skill.folder, plugin / "skills" / skill.name)
    return plugin
