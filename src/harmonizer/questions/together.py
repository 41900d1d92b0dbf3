"""Which questions can be answered together."""

from collections import Counter
from collections.abc import Sequence

from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder
from harmonizer.questions.columns import WhichSlot
from harmonizer.questions.gaps import Required

CONFIDENT = 0.6
"""The least confidence of a confident suggestion. The pre-pass has already applied far higher ones."""
LEAD = 0.1
"""How far the best suggestion must be ahead of the next."""


def confident_answers(questions: Sequence[Placeholder], state: State) -> list[tuple[Placeholder, str]]:
    """The questions that have a confident suggestion, each with that answer.

    It leaves out assumptions, declined questions, and slots that something else also claims.
    """
    claims = Counter(each.slot for each in questions if isinstance(each, WhichSlot))

    def is_contested(question: Placeholder) -> bool:
        if isinstance(question, WhichSlot):
            is_taken = claims[question.slot] > 1 or any(
                question.slot in each.columns for each in state.row_outputs.values()
            )
            return is_taken or question.slot != question.candidates[0].value
        # A column of real values is worth more than one constant.
        return isinstance(question, Required) and claims[question.slot] > 0

    return [
        (each, each.candidates[0].value)
        for each in questions
        if _is_confident(each) and not is_contested(each)
    ]


def alike(questions: Sequence[Placeholder], question: Placeholder) -> list[Placeholder]:
    """The other questions of a group: a slot's withheld values, or one assumption on several columns."""
    others = (
        each
        for each in questions
        if question.group and each.group == question.group and each.id != question.id
    )
    return [each for each in others if each.outcome == "pending" or not each.confirms]


def columns_for(questions: Sequence[Placeholder], slot: str) -> list[str]:
    """The unmapped columns that may belong in a slot, best first."""
    found = [
        (candidate.confidence or 0, question.columns[0])
        for question in questions
        if isinstance(question, WhichSlot)
        for candidate in (*question.candidates, *question.part_of)
        if candidate.value == slot
    ]
    return [column for _, column in sorted(found, key=lambda pair: -pair[0])]


def _is_confident(question: Placeholder) -> bool:
    best = _confidence(question, 0)
    is_open = question.outcome == "pending" and not question.confirms
    return is_open and best >= CONFIDENT and best - _confidence(question, 1) >= LEAD


def _confidence(question: Placeholder, rank: int) -> float:
    return (question.candidates[rank].confidence or 0) if rank < len(question.candidates) else 0
