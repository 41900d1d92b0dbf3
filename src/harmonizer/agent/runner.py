"""Run a conversation with any provider's model."""

import asyncio

from harmonizer.agent.conversation import Conversation, Ending, over_budget
from harmonizer.agent.providers import Provider
from harmonizer.agent.trace import Trace

POLL_SECONDS = 0.5
LONGEST_MESSAGE = 500


def converse(provider: Provider, conversation: Conversation, trace: Trace, title: str = "") -> Ending:
    """Run a conversation to its end. Errors are returned as the ending, and no process is left."""
    if spent := over_budget(trace.usage, conversation.budget):
        return spent
    trace.write(
        "start",
        title=title,
        provider=provider.name,
        model=provider.model,
        system_prompt=conversation.system_prompt,
        prompt=conversation.prompt,
    )
    ending = asyncio.run(_until_cancelled(provider, conversation, trace))
    ending = Ending(ending.stop, trace.redact(ending.message)[:LONGEST_MESSAGE])
    trace.write("end", stop=ending.stop, message=ending.message)
    return ending


async def _until_cancelled(provider: Provider, conversation: Conversation, trace: Trace) -> Ending:
    if provider.uses_claude_sdk:
        from harmonizer.agent.claude import run_conversation
    else:
        from harmonizer.agent.open_weight import run_conversation

    task = asyncio.create_task(run_conversation(provider, conversation, trace))
    try:
        while not task.done():
            if conversation.is_cancelled():
                return Ending("cancelled", "The job was cancelled.")
            await asyncio.wait([task], timeout=POLL_SECONDS)
        if error := task.exception():
            # Both libraries raise plain exceptions too, and none of them should cost the job its results.
            return Ending("provider_error", f"The conversation broke off: {type(error).__name__}: {error}")
        return task.result()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
