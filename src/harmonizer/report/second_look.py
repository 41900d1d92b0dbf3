"""What deserves a reviewer's second look, most doubtful first. Open questions are listed apart."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from harmonizer.recipe import subjects
from harmonizer.recipe.steps import Confirm
from harmonizer.report.changes import Change, changes_of
from harmonizer.report.plain import author_in_words, plain
from harmonizer.report.plot import doubts_of, has_readings
from harmonizer.report.review import Review
from harmonizer.report.spreads import spreads_of
from harmonizer.wording import counted

SURE = 0.9
NO_LOSS = ("missing-value", "withheld")
"""The source has no value there, or the decision to withhold it is told as a change."""
LOST_ROWS = ("flagged", "span", "span-moved", "filtered", "repeats-dropped", "incomplete-rows")
ORIGINS = {
    "agent": (0.8, "from the agent"),
    "recipe": (0.65, "carried over from a recipe"),
    "map": (0.4, "from the map"),
    "document": (0.4, "from a document"),
}


@dataclass(frozen=True)
class Look:
    doubt: float
    """From 0 to 1. It only orders the list."""
    text: str


def second_looks(review: Review) -> list[str]:
    found = [*_doubts(review), *_changed(review), *_mappings(review), *_odd(review), *_absent(review)]
    return list(dict.fromkeys(each.text for each in sorted(found, key=lambda each: -each.doubt)))


def _doubts(review: Review) -> Iterator[Look]:
    for number, decision in review.state.standing.items():
        step = decision.action
        if isinstance(step, Confirm) and step.subject.startswith((subjects.DOUBT, subjects.LAPSED)):
            who = author_in_words(decision.author, review.state.entries[number - 1].actor)
            yield Look(0.95, f"{who} overruled a check. {plain(step.describe())}.")
    by_slot = defaultdict(list)
    for each in review.findings:
        if each.severity != "info" and each.value is not None and not each.withheld:
            by_slot[each.slot].append(each)
    for slot, own in by_slot.items():
        more = f" So with {counted(len(own) - 1, 'other value')}." * bool(own[1:])
        yield Look(0.85, f"{slot} is written with a doubt. {plain(own[0].message)}{more}")


def _changed(review: Review) -> Iterator[Look]:
    alike: dict[tuple[str, str, bool], list[Change]] = defaultdict(list)
    for each in changes_of(review.state):
        alike[each.column.slot.label, each.origin, each.overwrites].append(each)
    for (slot, origin, overwrites), own in alike.items():
        if overwrites or origin in ORIGINS:
            first, count = own[0], sum(len(each.rows) for each in own)
            doubt, how = ORIGINS.get(
                origin, (0, f"changed by {author_in_words(first.decision.author, first.actor)}")
            )
            [cell] = first.cells(1)
            old, new = (
                f"{cell['old']!r} became " * bool(cell["old"]),
                repr(cell["new"]) if cell["new"] else "blank",
            )
            where = f"{'such as ' * (count > 1)}{cell['sample'] or f'row {first.rows[0] + 1}'}"
            yield Look(
                max(doubt, 0.75 * overwrites),
                f"{slot}: {counted(count, 'value')} {how} ({where}: {old}{new}).",
            )


def _mappings(review: Review) -> Iterator[Look]:
    for each in review.columns:
        if each.fate == "mapped" and (each.author == "agent" or (each.confidence or 1) < SURE):
            sure = f", {each.confidence:.0%} sure" if each.confidence else ""
            text = f"{author_in_words(each.author or '')} took {each.header!r} for {each.slot}{sure}."
            yield Look(1.3 - (each.confidence or 0.5) if (each.confidence or 0) > 0.4 else 0.9, text)


def _odd(review: Review) -> Iterator[Look]:
    for each in spreads_of(review.state):
        if each.outliers:
            named = ", ".join(f"{name} ({value:g})" for name, value in each.named)
            yield Look(
                0.55,
                f"{each.title}: {counted(each.outliers, 'value lies', 'values lie')} far from the rest: "
                f"{named}.",
            )
    if has_readings(review.state) and (
        stretches := [each.what.lower() for *_, each in doubts_of(review.state)]
    ):
        count = counted(len(stretches), "doubtful stretch", "doubtful stretches")
        yield Look(0.85, f"The readings have {count}, still written: {', '.join(dict.fromkeys(stretches))}.")


def _absent(review: Review) -> Iterator[Look]:
    for output in review.state.outputs.values():
        for column in output.columns.values():
            lost = [
                at
                for at, each in column.problems.items()
                if each.code not in NO_LOSS and column.is_withheld(at)
            ]
            if lost and (count := int(column.counts[lost].sum())):
                why = column.problems[max(lost, key=column.counts.__getitem__)].message
                share = count / (count + int(column.written.sum()))
                of = "All" if share == 1 and count > 1 else f"{count:,} of {round(count / share):,}"
                yield Look(0.45 + 0.4 * share, f"{column.slot.label}: {of} values are withheld. {plain(why)}")
    yield from (Look(0.5, plain(each.message)) for each in review.findings if each.code in LOST_ROWS)
    if count := review.summary.left_out:
        yield Look(0.35, f"{counted(count, 'sample is', 'samples are')} left out.")
