"""A job's records in a curator's words."""

from collections.abc import Mapping
from typing import Any

from harmonizer.ledger.answers import CHOSE
from harmonizer.web.pages.widgets import div, shortened

AUTHORS = {"prepass": "Pre-pass", "agent": "Agent", "recipe": "Recipe", "curator": "Curator"}


def author(record: Mapping[str, Any]) -> str:
    role, name = AUTHORS.get(record["author"], record["author"]), record.get("actor")
    return f"{name} ({role.lower()})" if name else str(role)


def draw_evidence(record: Mapping[str, Any]) -> None:
    """Draw a record's evidence, without the items that only repeat the step."""
    for item in record.get("evidence", ()):
        if not item["quote_or_paraphrase"].startswith(CHOSE):
            div("quiet", shortened(f"{item['source'].capitalize()}: {item['quote_or_paraphrase']}"))
