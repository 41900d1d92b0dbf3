"""A conversation with a model behind an OpenAI-compatible URL, through pydantic-ai."""

import os
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from fastmcp.client.transports import StdioTransport
from openai import AsyncOpenAI
from pydantic_ai import Agent, ModelRetry, RunContext, Tool, UsageLimits
from pydantic_ai.exceptions import (
    ModelAPIError,
    ModelHTTPError,
    UnexpectedModelBehavior,
    UsageLimitExceeded,
)
from pydantic_ai.mcp import CallToolFunc, MCPToolset
from pydantic_ai.messages import (
    ModelRequest,
    ModelResponse,
    RetryPromptPart,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
)
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai.settings import ModelSettings

from harmonizer.agent.context_size import ContextWatch, too_small
from harmonizer.agent.conversation import (
    FINISHED,
    START_SECONDS,
    Conversation,
    Ending,
    over_budget,
    priced,
    provider_fault,
    tools_fault,
)
from harmonizer.agent.providers import Provider
from harmonizer.agent.skills import Skill
from harmonizer.agent.trace import Trace

MALFORMED_CALLS = 5
"""How many times in a row a model may get a call wrong before its conversation ends."""


class _ToolsGone(Exception):
    pass


async def run_conversation(provider: Provider, conversation: Conversation, trace: Trace) -> Ending:
    async with AsyncExitStack() as stack:
        # With no key given, the client would send OPENAI_API_KEY to whatever server this is.
        client = AsyncOpenAI(
            base_url=provider.base_url, api_key=provider.key or "none", max_retries=provider.retries
        )
        await stack.enter_async_context(client)
        try:
            tools = await stack.enter_async_context(_toolset(conversation))
        except Exception as error:  # The MCP client has no one class for a server that will not start.
            return tools_fault(conversation.server, str(error))
        agent = Agent(
            OpenAIChatModel(provider.model or "", provider=OpenAIProvider(openai_client=client)),
            instructions=conversation.system_prompt + _skill_index(conversation.skills),
            tools=[_skill_tool(conversation.skills)] if conversation.skills else [],
            toolsets=[tools],
            retries=MALFORMED_CALLS,
            model_settings=_settings(provider),
        )
        try:
            return await _follow(agent, provider, conversation, trace)
        except _ToolsGone as error:
            return tools_fault(conversation.server, str(error))
        except ModelHTTPError as error:
            return provider_fault(provider, error.status_code, str(error.body))
        except ModelAPIError as error:
            return provider_fault(provider, None, error.message)
        except UnexpectedModelBehavior as error:
            return Ending("finished", f"The model's answer could not be used: {error.message.rstrip('.')}.")
        except UsageLimitExceeded:
            return FINISHED


def _settings(provider: Provider) -> ModelSettings:
    settings = ModelSettings()
    if provider.temperature is not None:
        settings["temperature"] = provider.temperature
    if provider.max_output_tokens:
        settings["max_tokens"] = provider.max_output_tokens
    return settings


async def _follow(agent: Agent[Any], provider: Provider, conversation: Conversation, trace: Trace) -> Ending:
    limits = UsageLimits(request_limit=conversation.max_turns)
    context = ContextWatch(conversation.system_prompt + conversation.prompt)
    async with agent.iter(conversation.prompt, usage_limits=limits) as run:
        async for node in run:
            if Agent.is_call_tools_node(node):
                _trace_response(node.model_response, provider, trace)
                if context.was_cut(tokens := node.model_response.usage.input_tokens):
                    return Ending(
                        "provider_error", too_small(provider, f"read only {tokens:,} tokens of its prompt")
                    )
            elif Agent.is_model_request_node(node):
                _trace_results(node.request, trace)
                context.add(
                    part.model_response_str()
                    for part in node.request.parts
                    if isinstance(part, ToolReturnPart)
                )
                if spent := over_budget(trace.usage, conversation.budget):
                    return spent
    return FINISHED


def _toolset(conversation: Conversation) -> MCPToolset[Any]:
    command, *arguments = conversation.server.command_line
    transport = StdioTransport(
        command,
        arguments,
        env=dict(conversation.server.env),
        cwd=str(conversation.folder),
        keep_alive=False,
        log_file=Path(os.devnull),
    )

    async def call(_context: RunContext[Any], call_tool: CallToolFunc, name: str, arguments: Any) -> Any:
        try:
            return await call_tool(name, arguments)
        except Exception:
            # A tool's error goes back to the model, and so would a dead server's.
            try:
                await toolset.client.list_tools()
            except Exception as error:
                raise _ToolsGone(str(error) or "it closed the connection.") from error
            raise

    toolset: MCPToolset[Any] = MCPToolset(transport, init_timeout=START_SECONDS, process_tool_call=call)
    return toolset


def _skill_index(skills: Sequence[Skill]) -> str:
    lines = "".join(f"\n- {skill.name}: {skill.description}" for skill in skills)
    return f"\n\nSkills, to read with the Skill tool:{lines}" if skills else ""


def _skill_tool(skills: Sequence[Skill]) -> Tool[Any]:
    by_name = {skill.name: skill for skill in skills}

    def read(skill: str) -> str:
        if skill not in by_name:
            raise ModelRetry(f"There is no such skill. Choose one of: {', '.join(by_name)}.")
        return by_name[skill].instructions

    return Tool(read, name="Skill", description="Read a skill's instructions.")


def _trace_response(response: ModelResponse, provider: Provider, trace: Trace) -> None:
    tokens = {"input_tokens": response.usage.input_tokens, "output_tokens": response.usage.output_tokens}
    trace.write("usage", model=provider.model, **tokens, cost_usd=priced(provider, **tokens))
    for part in response.parts:
        if isinstance(part, TextPart):
            trace.write("text", text=part.content)
        elif isinstance(part, ToolCallPart):
            trace.write("tool_use", id=part.tool_call_id, name=part.tool_name, input=part.args_as_dict())


def _trace_results(request: ModelRequest, trace: Trace) -> None:
    for part in request.parts:
        if isinstance(part, ToolReturnPart | RetryPromptPart) and part.tool_name:
            trace.write(
                "tool_result",
                id=part.tool_call_id,
                name=part.tool_name,
                is_error=isinstance(part, RetryPromptPart) or part.outcome != "success",
                content=part.content,
            )
