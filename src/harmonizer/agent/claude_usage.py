"""Count a Claude conversation's tokens as they stream in, so that the count survives a kill."""

from contextlib import suppress
from typing import Any

from claude_agent_sdk import ResultMessage
from genai_prices import Usage as PricedUsage
from genai_prices import calc_price

from harmonizer.agent.conversation import priced
from harmonizer.agent.providers import Provider
from harmonizer.agent.trace import Trace, Usage


class UsageCounter:
    def __init__(self, provider: Provider, trace: Trace) -> None:
        self._provider, self._trace = provider, trace
        self._model = ""
        self._counts: dict[str, Any] = {}
        self._response, self._total = Usage(), Usage()

    def count(self, event: dict[str, Any]) -> None:
        """Take in an event of the Messages stream, whose counts are those of the response so far."""
        if event["type"] == "message_start":
            self._model, self._counts, self._response = event["message"].get("model", ""), {}, Usage()
        if stated := event.get("message", event).get("usage"):
            self._counts |= {name: count for name, count in stated.items() if count}
            before, self._response = self._response, self._priced()
            self._add(self._response, less=before)

    def settle(self, result: ResultMessage) -> None:
        """Correct the totals to the SDK's, which include the requests that were not streamed."""
        models = [dict(each) for each in (result.model_usage or {}).values()]
        if not models:
            return
        inputs = ("inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
        total = Usage(_sum(models, *inputs), _sum(models, "outputTokens"), self._total.cost_usd)
        if self._provider.prices:
            total.cost_usd = priced(self._provider, total.input_tokens, total.output_tokens)
        elif all(model.get("costBasis") != "unknown" for model in models):
            # For a model that it does not know, the SDK makes a price up.
            total.cost_usd = result.total_cost_usd
        self._add(total, less=self._total)

    def _priced(self) -> Usage:
        read, written, fresh, output = (
            self._counts.get(f"{kind}_tokens", 0)
            for kind in ("cache_read_input", "cache_creation_input", "input", "output")
        )
        usage = Usage(read + written + fresh, output)
        usage.cost_usd = priced(self._provider, usage.input_tokens, output)
        if usage.cost_usd is None:
            counts = PricedUsage(
                input_tokens=usage.input_tokens,
                cache_read_tokens=read,
                cache_write_tokens=written,
                output_tokens=output,
            )
            usage.cost_usd = _list_price(counts, self._model)
        return usage

    def _add(self, usage: Usage, less: Usage) -> None:
        input_tokens = usage.input_tokens - less.input_tokens
        output_tokens = usage.output_tokens - less.output_tokens
        cost = None if usage.cost_usd is None else round(usage.cost_usd - (less.cost_usd or 0), 8)
        if not (input_tokens or output_tokens or cost):
            return
        self._trace.write(
            "usage", model=self._model, input_tokens=input_tokens, output_tokens=output_tokens, cost_usd=cost
        )
        self._total.input_tokens += input_tokens
        self._total.output_tokens += output_tokens
        if cost is not None:
            self._total.cost_usd = (self._total.cost_usd or 0) + cost


def _list_price(counts: PricedUsage, model: str) -> float | None:
    """A model that is newer than the price list is priced as the nearest earlier one of its name.

    >>> million = PricedUsage(input_tokens=1_000_000)
    >>> _list_price(million, "claude-opus-5-9") == _list_price(million, "claude-opus-5") > 0
    True
    """
    while model.count("-") > 1:
        with suppress(LookupError):
            return float(calc_price(counts, model, provider_id="anthropic").total_price)
        model = model.rpartition("-")[0]
    return None


def _sum(models: list[dict[str, Any]], *names: str) -> int:
    return sum(model.get(name, 0) for model in models for name in names)
