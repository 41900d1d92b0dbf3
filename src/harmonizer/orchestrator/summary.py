"""What the report says about the agent."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from harmonizer.agent.providers import Provider
from harmonizer.agent.trace import Trace
from harmonizer.ledger.state import State
from harmonizer.orchestrator.activity import TRACE_FILE
from harmonizer.orchestrator.agenda import agenda
from harmonizer.orchestrator.loop import Result
from harmonizer.wording import counted


def summarize(result: Result, state: State, provider: Provider, folder: Path) -> dict[str, Any]:
    """The report's `agent` section, with totals over all runs of the job."""
    usage = Trace(folder / TRACE_FILE).usage
    ops = [decision.action.op for _, decision in state.standing.items() if decision.author == "agent"]
    refused, unanswered = ops.count("refuse"), len(agenda(state))
    work = (
        f"made {counted(len(ops) - refused, 'decision')} and left {counted(refused, 'question')} for a person"
    )
    if result.status != "finished":
        message = f"The agent stopped with {counted(unanswered, 'question')} unanswered. {result.reason}"
        message += f" So far it has {work} ({usage.describe()})." if usage.tokens else ""
    else:
        message = (
            f"The agent {work} ({usage.describe()})." if usage.tokens else "The agent had nothing to do."
        )
    return {
        "status": result.status,
        "message": message,
        "provider": provider.name,
        "model": provider.model,
        "decisions": len(ops) - refused,
        "refusals": refused,
        "unanswered": unanswered,
        **asdict(usage),
        "cost_usd": usage.cost_usd and round(usage.cost_usd, 6),
        "seconds": round(usage.seconds, 1),
    }
