"""A job's records in a curator's words."""

from collections.abc import Mapping
from typing import Any

from harmonizer.ledger.placeholders import Placeholder
from harmonizer.recipe import subjects
from harmonizer.schema import Interface
from harmonizer.web.pages.widgets import div, shortened
from harmonizer.web.service.workbench import CHOSE
from harmonizer.wording import counted

AUTHORS = {"prepass": "Pre-pass", "agent": "Agent", "recipe": "Recipe", "curator": "Curator"}
INTERFACE_QUESTION = subjects.assumption([subjects.INTERFACE])


def topic(question: Placeholder, interface: Interface) -> str:
    """What a question is about, in a word or two."""
    if question.id == INTERFACE_QUESTION:
        return "kind of sample"
    if question.id.startswith(f"{subjects.NOTE}:"):
        return "how the file was read"
    if question.kind == "unmatched":
        return f"{counted(len(question.columns), 'column')} with no slot"
    if question.kind != "column" and question.slot in interface.slots:
        return interface.slots[question.slot].label
    return shortened(" + ".join(question.columns) or question.value or question.question, 60)


def ask(question: Placeholder) -> str:
    """What is wanted of the curator, in a word or two."""
    if question.kind == "setting":
        return f"which {setting_of(question).replace('_', ' ')}?"
    asks = {
        "assumption": "confirm",
        "duplicates": "not unique",
        "required": "missing",
        "value": shortened(repr(question.value), 30),
        "values": "more values",
        "column": "which slot?",
        "table": "unused table",
    }
    return asks.get(question.kind, "")


def setting_of(question: Placeholder) -> str:
    return question.id.rpartition(":")[2]


def author(record: Mapping[str, Any]) -> str:
    role, name = AUTHORS.get(record["author"], record["author"]), record.get("actor")
    return f"{name} ({role.lower()})" if name else str(role)


def draw_evidence(record: Mapping[str, Any]) -> None:
    """Less what only repeats the step."""
    for item in record.get("evidence", ()):
        if not item["quote_or_paraphrase"].startswith(CHOSE):
            div("quiet", shortened(f"{item['source'].capitalize()}: {item['quote_or_paraphrase']}"))
