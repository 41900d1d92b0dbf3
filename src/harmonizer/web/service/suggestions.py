"""Which suggestions are safe to accept all at once."""

from harmonizer.ledger.placeholders import Placeholder
from harmonizer.report.review import Review

CONFIDENT = 0.8
LEAD = 0.15
"""How far the best suggestion must be ahead of the next."""


def confident_answers(review: Review) -> list[tuple[Placeholder, str]]:
    """Never an assumption, something already declined, or a mapping that would displace another."""
    taken = set(review.state.output.columns)
    confident = [each for each in review.placeholders if _is_confident(each)]
    chosen = {}
    # A column of real values is worth more than one constant for the same slot.
    for question in sorted(confident, key=lambda each: (each.kind != "column", -_confidence(each, 0))):
        value = question.candidates[0].value
        if question.kind == "column":
            if value in taken:
                continue
            taken.add(value)
        elif question.kind == "required" and _awaits_column(question, review):
            continue
        chosen[question.id] = value
    return [(each, chosen[each.id]) for each in confident if each.id in chosen]


def _is_confident(question: Placeholder) -> bool:
    best = _confidence(question, 0)
    is_open = question.outcome == "pending" and question.kind in ("column", "value", "required", "setting")
    return is_open and best >= CONFIDENT and best - _confidence(question, 1) >= LEAD


def _confidence(question: Placeholder, rank: int) -> float:
    return (question.candidates[rank].confidence or 0) if rank < len(question.candidates) else 0


def _awaits_column(question: Placeholder, review: Review) -> bool:
    return any(each.kind == "column" and each.slot == question.slot for each in review.placeholders)
