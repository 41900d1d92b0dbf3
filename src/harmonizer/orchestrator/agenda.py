"""Choose the open questions for the agent, and format them for its prompt."""

import json
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from harmonizer.ledger.state import State
from harmonizer.questions import open_placeholders
from harmonizer.questions.base import Placeholder
from harmonizer.recipe.forms import SlotValue

Json = dict[str, Any]

LONGEST_ID = 160
CANDIDATES = 3
COLUMNS = 40
DETAILS = 4
ALLOWED = 24


def agenda(state: State) -> list[Placeholder]:
    """The open questions, except those that were refused or left for a person."""
    return [
        each
        for each in open_placeholders(state)
        if each.outcome != "left_placeholder" and not each.for_curator
    ]


def handle(placeholder: Placeholder) -> str:
    """A question's id, shortened if it holds a long cell."""
    if len(placeholder.id) <= LONGEST_ID:
        return placeholder.id
    return f"{placeholder.id[:80]}#{zlib.crc32(placeholder.id.encode()):08x}"


def brief(placeholder: Placeholder, state: State) -> Json:
    """Describe a question for the model, in a bounded size."""
    last_try = placeholder.outcome == "validator_rejected"
    unnamed = [name for name in placeholder.columns if repr(name) not in placeholder.question]
    fields = {
        "id": handle(placeholder),
        "question": clipped(placeholder.question, 400),
        "rejected" if last_try else "why": clipped(placeholder.reason, 300),
        "blocking": placeholder.blocking,
        "takes": clipped("; or ".join(form.hint for form in placeholder.forms), 160),
        **_allowed(placeholder, state),
        "null": placeholder.no_value and ("confirms" if placeholder.confirms else "leaves out"),
        "rows": placeholder.rows if placeholder.first_rows else None,
        "columns": [clipped(name, 100) for name in unnamed[:COLUMNS]],
        "more_columns": len(unnamed[COLUMNS:]),
        "samples": [
            clipped(text, 60) for text in placeholder.samples if repr(text) not in placeholder.question
        ],
        "candidates": [clipped(each.value, 120) for each in placeholder.candidates[:CANDIDATES]],
        "details": [clipped(each, 120) for each in placeholder.details[:DETAILS]],
    }
    assumed = {"assumed": clipped(placeholder.value or "", 200)} if placeholder.takes_value else {}
    return {name: value for name, value in fields.items() if value} | assumed


def _allowed(placeholder: Placeholder, state: State) -> Json:
    """What the slot takes, if the answer is one of its values."""
    if not placeholder.slot or not any(isinstance(form, SlotValue) for form in placeholder.forms):
        return {}
    interface = state.engine_with(placeholder.slot, placeholder.output).interface
    slot = interface.slot(placeholder.slot)
    rule = state.target.rule(interface, slot)
    return {
        "allowed": slot.enum[:ALLOWED],
        "more_allowed": len(slot.enum[ALLOWED:]),
        "unit": rule.unit or "|".join(slot.storage_units),
        "form": "Country: region, place" if rule.kind == "place" else "",
    }


def clipped(text: str, length: int) -> str:
    """
    >>> clipped("temperate grassland", 10)
    'temperate…'
    """
    return text if len(text) <= length else f"{text[: length - 1]}…"


def compact(value: object) -> str:
    """JSON on one line, so that no cell can pose as a line of the prompt."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def fitting(items: Iterable[Json], characters: int) -> Sequence[Json]:
    """The first items that fit, and at least one."""
    taken: list[Json] = []
    for item in items:
        characters -= len(compact(item))
        if taken and characters < 0:
            break
        taken.append(item)
    return taken
