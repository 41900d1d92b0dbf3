"""Which questions can be answered together."""

from collections import Counter

from harmonizer.ledger.placeholders import Placeholder
from harmonizer.report.review import Review

CONFIDENT = 0.6
"""What scores much higher, the pre-pass has already applied."""
LEAD = 0.1
"""How far the best suggestion must be ahead of the next."""


def confident_answers(review: Review) -> list[tuple[Placeholder, str]]:
    """Never an assumption, something already declined, or an answer for a slot that has another claim."""
    claims = Counter(each.slot for each in review.placeholders if each.kind == "column")

    def is_contested(question: Placeholder) -> bool:
        if question.kind == "column":
            return claims[question.slot] > 1 or question.slot in review.state.output.columns
        # A column of real values is worth more than one constant.
        return question.kind == "required" and claims[question.slot] > 0

    chosen = (each for each in review.placeholders if _is_confident(each) and not is_contested(each))
    return [(each, each.candidates[0].value) for each in chosen]


def alike(review: Review, question: Placeholder) -> list[Placeholder]:
    """The slot's other withheld values, or the assumptions that say the same of another column."""
    if question.kind == "value":
        same = (each for each in review.placeholders if (each.kind, each.slot) == ("value", question.slot))
        return [each for each in same if each.id != question.id and not each.blocking]

    def claim(each: Placeholder) -> str | None:
        is_about_column = each.kind == "assumption" and each.outcome == "pending" and len(each.columns) == 1
        return each.reason.replace(repr(each.columns[0]), "") if is_about_column else None

    wanted = claim(question)
    return [
        each for each in review.placeholders if wanted and each.id != question.id and claim(each) == wanted
    ]


def columns_for(review: Review, slot: str) -> list[str]:
    """The unmapped columns that may belong in a slot, best first."""
    found = [
        (candidate.confidence or 0, question.columns[0])
        for question in review.placeholders
        if question.kind == "column"
        for candidate in question.candidates
        if candidate.value == slot
    ]
    return [column for _, column in sorted(found, key=lambda pair: -pair[0])]


def _is_confident(question: Placeholder) -> bool:
    best = _confidence(question, 0)
    is_open = question.outcome == "pending" and question.kind in ("column", "value", "required", "setting")
    return is_open and best >= CONFIDENT and best - _confidence(question, 1) >= LEAD


def _confidence(question: Placeholder, rank: int) -> float:
    return (question.candidates[rank].confidence or 0) if rank < len(question.candidates) else 0
