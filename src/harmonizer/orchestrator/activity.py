"""Describe a job's trace for the user who is waiting."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harmonizer.agent.trace import Event, Trace, read_events
from harmonizer.wording import printable

TRACE_FILE = Path("provenance", "trace.jsonl")

_CALLS = {
    "Skill": "Reading the skill {skill}",
    "describe_job": "Looking over the sheet",
    "list_placeholders": "Listing the open questions",
    "profile_column": "Looking at the column {column!r}",
    "list_interfaces": "Listing the interfaces",
    "get_slots": "Reading the slots of {interface}",
    "search_slots": "Searching the slots for {query!r}",
    "search_terms": "Searching the ontologies for {query!r}",
    "check_term": "Checking the term {term!r}",
    "validate_value": "Checking {value!r} as {slot}",
    "describe_steps": "Reading about recipe steps",
    "preview_step": "Trying a step",
    "execute_code": "Running code on a copy of the data",
}
_OUTCOMES = {
    "resolved": "Resolved",
    "left_placeholder": "Left for a person",
    "validator_rejected": "Rejected",
}
_LONGEST_STEP = 240


@dataclass(frozen=True)
class Activity:
    steps: tuple[str, ...]
    """The latest, oldest first. They quote the sheet and the model, so show them as plain text."""
    tokens: int
    cost_usd: float | None
    """None where the model's price is not known."""
    seconds: float


def read_activity(folder: Path, latest: int = 12) -> Activity:
    path = folder / TRACE_FILE
    steps = [step for event in read_events(path) for step in _describe_event(event)][-latest:]
    usage = Trace(path).usage
    return Activity(
        tuple(printable(step[:_LONGEST_STEP]) for step in steps), usage.tokens, usage.cost_usd, usage.seconds
    )


def _describe_event(event: Event) -> list[str]:
    match event:
        case {"type": "start", "title": str(title)}:
            return [title]
        case {"type": "tool_use", "name": str(name), "input": arguments} if name in _CALLS:
            try:
                return [_CALLS[name].format_map(arguments).replace("skill harmonizer:", "skill ")]
            except (KeyError, TypeError):
                return []
        case {"type": "tool_result", "content": {"entries": list(entries)}}:
            return [step for entry in entries for step in _decided(entry)]
        case {"type": "tool_result", "content": entry}:
            return _decided(entry)
        case {"type": "retry", "status": status}:
            return [f"The provider answered {status or 'nothing'}; trying again"]
        case {"type": "end", "message": str(message)} if message:
            return [message]
    return []


def _decided(entry: Any) -> list[str]:
    match entry:
        case {"outcome": str(outcome), "reason": str(reason)} if outcome in _OUTCOMES:
            return [f"{_OUTCOMES[outcome]}: {reason}"]
    return []
