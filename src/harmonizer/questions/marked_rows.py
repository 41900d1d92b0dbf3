"""Questions about the rows that a workbook hides or strikes through."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pydantic import Field

from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder, Remedy
from harmonizer.recipe import subjects
from harmonizer.recipe.forms import Form, OneOf, options_of
from harmonizer.recipe.steps import AnyStep, Read
from harmonizer.tables import MarkedRows

FATES = OneOf(label="These rows", options=options_of({"keep": "Keep them", "skip": "Leave them out"}))


class KeepOrSkip(Placeholder):
    kind: str = "assumption"
    wanted: str = "choose"
    blocking: bool = True
    forms: tuple[Form, ...] = (FATES,)
    remedies: tuple[Remedy, ...] = ("reread",)
    for_curator: bool = Field(True, exclude=True)
    file: str = Field(exclude=True)
    option: str = Field(exclude=True)
    """The field of the file's `Read` step that the answer sets."""

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        reads = {step.file: step for step in state.steps if isinstance(step, Read)}
        read = reads.get(self.file) or reads.get(None) or Read()
        return [read.model_copy(update={"file": self.file, self.option: FATES.read(value)})]


def find(state: State) -> Iterator[Placeholder]:
    """One question for each file and kind of mark, since a `Read` step holds for all sheets of a file."""
    undecided: dict[tuple[str, str], list[MarkedRows]] = defaultdict(list)
    for table in state.shaped.sources.values():
        for marked in table.marked:
            if marked.fate is None:
                undecided[table.file, marked.option].append(marked)
    for (file, option), found in undecided.items():
        yield KeepOrSkip(
            id=f"{subjects.NOTE}:{option}:{file}",
            file=file,
            option=option,
            question=f"Do the rows that are {found[0].how} in {file} belong to the data?",
            reason=" ".join([*(f"{each.message}." for each in found), "Such rows are kept until you say."]),
            topic=f"rows that are {found[0].how}",
            rows=sum(len(each.lines) for each in found),
        )
