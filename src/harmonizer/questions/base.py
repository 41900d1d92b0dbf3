"""The base of all questions. Pages, the terminal, REST and MCP show its fields, whatever the type."""

from collections.abc import Mapping, Sequence
from typing import Literal, Self

import numpy as np
from pydantic import Field

from harmonizer.errors import Rejected
from harmonizer.ledger.state import State
from harmonizer.recipe.decisions import Evidence
from harmonizer.recipe.forms import Form, label_among
from harmonizer.recipe.model import Candidate, Frozen
from harmonizer.recipe.output import Mask
from harmonizer.recipe.steps import AnyStep
from harmonizer.tables import Column

Outcome = Literal["pending", "resolved", "left_placeholder", "validator_rejected"]
Remedy = Literal[
    "remap",
    "map_columns",
    "drop_columns",
    "fill_by_group",
    "show_rows",
    "reread",
    "use_table",
    "history",
    "tables",
    "samples",
    "sites",
    "documents",
    "proposals",
    "reject",
    "look_up",
]
"""A way to settle a question other than by an answer."""
SAMPLES = 5
FIRST_ROWS = 10


class Placeholder(Frozen):
    """An open question. Each type of question is a subclass that says how an answer becomes steps."""

    id: str
    kind: str
    question: str
    reason: str = ""
    topic: str = ""
    """What it is about, in a word or two."""
    wanted: str = ""
    """What is asked of the curator, in a word or two."""
    outcome: Outcome = "pending"
    blocking: bool = False
    """Whether the job cannot be submitted while this is open."""
    forms: tuple[Form, ...] = ()
    """The forms that an answer with a value can take."""
    no_value: str = ""
    """What an answer with no value does, as a button would say it. Blank if that is no answer."""
    confirms: bool = False
    """Whether an answer with no value accepts what is applied, rather than leaving something out."""
    remedies: tuple[Remedy, ...] = ()
    columns: tuple[str, ...] = ()
    slot: str | None = None
    output: str | None = None
    """The output that it is about, if that is just one of several that have the slot."""
    outputs: tuple[str, ...] = ()
    """The outputs that it is about, if there are several."""
    value: str | None = None
    """The source text that the question is about, or the answer that a choice now has."""
    takes_value: bool = False
    """Whether it is a choice, which can be given another answer even once it is resolved."""
    rows: int = 0
    """How many rows the answer affects."""
    first_rows: tuple[int, ...] = ()
    """The first few of those rows, counted from 0, if it is about particular rows."""
    samples: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    """Further sentences, where the question is about several things."""
    candidates: tuple[Candidate, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    group: str = Field("", exclude=True)
    """Questions with the same group can be answered together, with no value."""
    for_curator: bool = Field(False, exclude=True)
    """Whether the agent may not answer it."""

    @property
    def subject(self) -> str:
        """The subject that an answer's steps claim. It is used to find rejected answers."""
        return self.id

    def label_of(self, value: str) -> str:
        """An answer as people read it."""
        return label_among(self.forms, value)

    def steps(self, state: State, value: str | None) -> Sequence[AnyStep]:
        """The steps that an answer amounts to."""
        if value is None and self.no_value:
            return self.without_value(state)
        if value is not None and self.forms:
            return self.with_value(state, value)
        if self.confirms:
            raise Rejected(
                "An assumption is confirmed with no value. If it is wrong, change the step itself."
            )
        raise Rejected(f"That does not answer the question. {self.question} {self.reason}")

    def merged(self, by_output: Mapping[str, "Placeholder"], state: State) -> Self:
        """One question for this one, and those like it in the other outputs."""
        alike = by_output.values()
        both = {"rows": sum(each.rows for each in alike), "blocking": any(each.blocking for each in alike)}
        return self.model_copy(update=both | {"outputs": tuple(by_output)})

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        raise NotImplementedError

    def without_value(self, state: State) -> Sequence[AnyStep]:
        raise NotImplementedError


class Assumption(Placeholder):
    kind: str = "assumption"
    wanted: str = "confirm"
    blocking: bool = True
    no_value: str = "Yes, that is right"
    confirms: bool = True


def sample_values(column: Column, limit: int = SAMPLES) -> tuple[str, ...]:
    return tuple(filter(None, column.values[: limit + 1]))[:limit]


def first_rows(rows: Mask) -> tuple[int, ...]:
    return tuple(np.flatnonzero(rows)[:FIRST_ROWS].tolist())


def topic_in(topic: str, output: str | None, state: State) -> str:
    """A topic, with the kind of sample that it is about if it is about just one."""
    return (
        f"{topic} ({state.row_engines[output].interface.label})"
        if output in state.row_engines and output
        else topic
    )
