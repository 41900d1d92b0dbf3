"""One conversation between a model and an MCP server, whichever library carries it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from harmonizer.agent.launcher import launched
from harmonizer.agent.providers import Budget, Provider
from harmonizer.agent.skills import Skill
from harmonizer.agent.trace import Usage

Stop = Literal["finished", "cancelled", "budget", "bad_key", "rate_limited", "provider_error", "tools_failed"]

START_SECONDS = 120
"""How long the tools server may take to start."""


@dataclass(frozen=True)
class ToolServer:
    """An MCP server on stdio. It sees `env` and no other variable."""

    name: str
    command: Sequence[str]
    env: Mapping[str, str] = field(default_factory=dict, repr=False)
    log: Path | None = None
    """The file for its standard error."""

    @property
    def command_line(self) -> list[str]:
        return launched(self.command, self.env, self.log)


@dataclass(frozen=True)
class Conversation:
    system_prompt: str
    prompt: str
    server: ToolServer
    folder: Path
    """The working directory, where scratch files go too."""
    skills: Sequence[Skill] = ()
    max_turns: int = 40
    budget: Budget = field(default_factory=Budget)
    """The limit on the trace's totals, which include earlier conversations."""
    is_cancelled: Callable[[], bool] = lambda: False


@dataclass(frozen=True)
class Ending:
    stop: Stop
    message: str = ""


FINISHED = Ending("finished")


def over_budget(usage: Usage, budget: Budget) -> Ending | None:
    if (usage.cost_usd or 0) >= budget.cost_usd:
        limit, setting = f"${budget.cost_usd:g}", "HARMONIZER_MAX_COST_USD"
    elif usage.tokens >= budget.tokens:
        limit, setting = f"{budget.tokens:,} tokens", "HARMONIZER_MAX_TOKENS"
    else:
        return None
    return Ending("budget", f"The job's budget of {limit} is spent. To go on, raise {setting}.")


def provider_fault(provider: Provider, status: int | None, detail: str) -> Ending:
    """
    >>> provider_fault(Provider("cborg", "https://api.cborg.lbl.gov"), 401, "").message
    'api.cborg.lbl.gov refused the key (HTTP 401). Check CBORG_API_KEY.'
    """
    host, detail = provider.host, " ".join(detail.split())
    if status in (401, 403):
        return Ending("bad_key", f"{host} refused the key (HTTP {status}). Check {provider.key_setting}.")
    if status == 429:
        return Ending("rate_limited", f"{host} set a rate limit (HTTP 429). Wait, then resume the job.")
    if status is None:
        return Ending("provider_error", f"There was no usable answer from {host}: {detail}")
    return Ending("provider_error", f"{host} answered HTTP {status}: {detail}")


def tools_fault(server: ToolServer, detail: str) -> Ending:
    said = server.log.read_text(errors="replace").strip() if server.log and server.log.exists() else ""
    cause = said.rpartition("\n")[2] or detail
    return Ending("tools_failed", f"The tools server {server.name!r} is not running: {cause}")


def priced(provider: Provider, input_tokens: int, output_tokens: int) -> float | None:
    """The cost at the prices that the user has set, if any."""
    if provider.prices is None:
        return None
    return (input_tokens * provider.prices[0] + output_tokens * provider.prices[1]) / 1e6
