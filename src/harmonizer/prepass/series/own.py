"""What a curator says about single columns of readings. It outranks the answers about whole tables."""

from collections.abc import Sequence
from typing import Literal, get_args

from harmonizer.errors import Rejected
from harmonizer.prepass.series.choices import TOPICS, Choices
from harmonizer.prepass.series.variables import Channel
from harmonizer.recipe.steps import Choose
from harmonizer.tables import Table

Property = Literal["variable", "unit", "site", "depth", "zone"]
PROPERTIES: tuple[Property, ...] = get_args(Property)


def own_choice(kind: Property, table: str, name: str, value: str) -> Choose:
    return Choose(
        subject=f"own-{kind}:{table}:{name}", value=value, topic=f"{TOPICS[kind]} ({table}, {name})"
    )


def own_answer(choices: Choices, kind: Property, table: Table, name: str) -> str | None:
    return choices.answers.get(f"own-{kind}:{table.name}:{name}")


def own_answers(
    choices: Choices, kind: Property, table: Table, channels: Sequence[Channel]
) -> dict[Channel, str]:
    return {each: text for each in channels if (text := own_answer(choices, kind, table, each.name))}


def with_own(
    found: dict[Channel, str] | None, own: dict[Channel, str], kind: Property, table: Table
) -> dict[Channel, str] | None:
    """`found` is None where the rows give the property."""
    if found is None and own:
        raise Rejected(
            f"The rows of {table.name} give the {TOPICS[kind]}. Change it for all its columns, or none."
        )
    return found and found | own
