"""What a model did and what it cost: one JSON object a line, written as it happens."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

Event = dict[str, Any]

SHORTEST_SECRET = 8
"""Shorter keys are not redacted: stand-ins such as `none` would blank out ordinary words."""


@dataclass
class Usage:
    input_tokens: int = 0
    """Including those read from or written to a cache."""
    output_tokens: int = 0
    cost_usd: float | None = None
    """None while no price is known."""
    tool_calls: int = 0
    seconds: float = 0.0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def describe(self) -> str:
        """
        >>> Usage(12000, 500, 0.0731, seconds=41.2).describe()
        '12,500 tokens, $0.07, 41 s'
        """
        cost = "cost not known" if self.cost_usd is None else f"${self.cost_usd:.2f}"
        return f"{self.tokens:,} tokens, {cost}, {self.seconds:.0f} s"


class Trace:
    """An append-only file of events. Its totals include earlier runs, even killed ones."""

    def __init__(self, path: Path, secrets: Iterable[str] = ()) -> None:
        self.path, self.usage = path, Usage()
        self._secrets = [secret for secret in secrets if len(secret) >= SHORTEST_SECRET]
        self._last_time: datetime | None = None
        for event in read_events(path):
            self._count(event)

    def write(self, kind: str, **fields: Any) -> None:
        event = {"type": kind, **fields, "time": datetime.now(UTC).isoformat(timespec="milliseconds")}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("a+b") as file:
            if file.tell():
                # A killed writer may have left half a line.
                file.seek(-1, os.SEEK_END)
                file.write(b"" if file.read() == b"\n" else b"\n")
            file.write(self.redact(json.dumps(event, default=str)).encode() + b"\n")
        self._count(event)

    def redact(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(json.dumps(secret)[1:-1], "[key]").replace(secret, "[key]")
        return text

    def _count(self, event: Event) -> None:
        usage, time = self.usage, datetime.fromisoformat(event["time"])
        if self._last_time and event["type"] != "start":
            usage.seconds += (time - self._last_time).total_seconds()
        self._last_time = time
        usage.tool_calls += event["type"] == "tool_use"
        if event["type"] == "usage":
            usage.input_tokens += event["input_tokens"]
            usage.output_tokens += event["output_tokens"]
            if event["cost_usd"] is not None:
                usage.cost_usd = (usage.cost_usd or 0) + event["cost_usd"]


def read_events(path: Path) -> Iterator[Event]:
    """Read a trace, skipping any incomplete line."""
    with suppress(FileNotFoundError), path.open("rb") as lines:
        for line in lines:
            with suppress(ValueError):
                yield json.loads(line)
