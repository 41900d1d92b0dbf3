"""A conversation through the Claude Agent SDK."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from typing import Any

from claude_agent_sdk import (
    AssistantMessage,
    ClaudeSDKClient,
    ClaudeSDKError,
    Message,
    ResultMessage,
    StreamEvent,
    SystemMessage,
    TextBlock,
    ToolResultBlock,
    ToolUseBlock,
    UserMessage,
)

from harmonizer.agent.claude_setup import claude_options
from harmonizer.agent.claude_usage import UsageCounter
from harmonizer.agent.conversation import (
    FINISHED,
    START_SECONDS,
    Conversation,
    Ending,
    over_budget,
    provider_fault,
    tools_fault,
)
from harmonizer.agent.providers import Provider
from harmonizer.agent.trace import Trace

INTERRUPT_SECONDS = 5
CRASHED = "Connection closed"
"""The text that shows the tools server crashed. The SDK restarts it, and its status stays connected."""


async def run_conversation(provider: Provider, conversation: Conversation, trace: Trace) -> Ending:
    complaints: deque[str] = deque(maxlen=3)
    with claude_options(provider, conversation) as options:
        options.stderr = complaints.append
        if provider.prices is None:
            # The command line stops before its next request, where we can only interrupt it.
            options.max_budget_usd = conversation.budget.cost_usd - (trace.usage.cost_usd or 0)
        try:
            async with ClaudeSDKClient(options) as client:
                ending = await _Session(client, provider, conversation, trace).run()
        except ClaudeSDKError as error:
            return Ending("provider_error", f"The Claude Agent SDK failed: {error} {' '.join(complaints)}")
    return ending


class _Session:
    def __init__(
        self, client: ClaudeSDKClient, provider: Provider, conversation: Conversation, trace: Trace
    ) -> None:
        self.client, self.provider, self.conversation, self.trace = client, provider, conversation, trace
        self.meter = UsageCounter(provider, trace)
        self.unanswered: dict[str, str] = {}
        """The names of the tools that were called and have not returned, by the call's id."""
        self.responding = False
        self.ended = False

    async def run(self) -> Ending:
        if fault := await self._tools_fault():
            return fault
        try:
            await self.client.query(self.conversation.prompt)
            async for message in self.client.receive_response():
                if ending := await self._take(message):
                    return ending
            return Ending("provider_error", "The Claude Agent SDK ended without a result.")
        finally:
            if not self.ended:
                # Closing the client alone would let the model go on, at a cost, for some seconds.
                with suppress(TimeoutError, ClaudeSDKError):
                    await asyncio.wait_for(self.client.interrupt(), INTERRUPT_SECONDS)

    async def _tools_fault(self) -> Ending | None:
        """The ending if the tools server has failed. The SDK goes on without it, and reports success."""
        server = self.conversation.server
        for _ in range(START_SECONDS * 10):
            found = next(iter((await self.client.get_mcp_status())["mcpServers"]), None)
            if found and found["status"] == "connected":
                return None
            if found and found["status"] != "pending":
                return tools_fault(server, found.get("error") or found["status"])
            await asyncio.sleep(0.1)
        return tools_fault(server, f"it did not start within {START_SECONDS} s.")

    async def _take(self, message: Message) -> Ending | None:
        match message:
            case StreamEvent(event=event):
                self.meter.count(event)
                self.responding = event["type"] != "message_stop"
            case AssistantMessage(error=None):
                self._said(message)
            case UserMessage(content=list(blocks)):
                results = [block for block in blocks if isinstance(block, ToolResultBlock)]
                for result in results:
                    self._returned(result)
                errors = [_as_data(result.content) for result in results if result.is_error]
                if CRASHED in errors:
                    return tools_fault(self.conversation.server, "it ended in the middle of a call.")
                if errors and (fault := await self._tools_fault()):
                    return fault
            case SystemMessage(subtype="api_retry", data=data):
                status = data.get("error_status")
                if status in (401, 403):
                    return provider_fault(self.provider, status, "")
                self.trace.write("retry", status=status)
            case ResultMessage():
                return self._result(message)
        # What a response has decided is paid for, so its tools run before the budget stops anything.
        if self.responding or self.unanswered:
            return None
        return over_budget(self.trace.usage, self.conversation.budget)

    def _said(self, message: AssistantMessage) -> None:
        for block in message.content:
            if isinstance(block, TextBlock):
                self.trace.write("text", text=block.text)
            elif isinstance(block, ToolUseBlock):
                name = block.name.removeprefix(f"mcp__{self.conversation.server.name}__")
                self.unanswered[block.id] = name
                self.trace.write("tool_use", id=block.id, name=name, input=block.input)

    def _returned(self, result: ToolResultBlock) -> None:
        self.trace.write(
            "tool_result",
            id=result.tool_use_id,
            name=self.unanswered.pop(result.tool_use_id, ""),
            is_error=bool(result.is_error),
            content=_as_data(result.content),
        )

    def _result(self, result: ResultMessage) -> Ending:
        self.ended = True
        self.meter.settle(result)
        # The subtype says "success" even after an HTTP error.
        if result.is_error and result.terminal_reason not in ("max_turns", "budget_exhausted"):
            detail = result.result or "; ".join(result.errors or ()) or result.subtype
            return provider_fault(self.provider, result.api_error_status, detail)
        return over_budget(self.trace.usage, self.conversation.budget) or FINISHED


def _as_data(content: str | list[dict[str, Any]] | None) -> Any:
    text = content if isinstance(content, str) else "".join(part.get("text", "") for part in content or ())
    try:
        return json.loads(text)
    except ValueError:
        return text
