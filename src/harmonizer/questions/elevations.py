"""Elevations that are looked up from coordinates, and the question that follows if those change."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from harmonizer.errors import Rejected
from harmonizer.ledger.state import State
from harmonizer.questions import places
from harmonizer.questions.base import Assumption, Placeholder
from harmonizer.questions.offers import SHOWN, groups_by_place
from harmonizer.recipe import subjects
from harmonizer.recipe.decided_rows import rows_holding
from harmonizer.recipe.decisions import MAP, Decision, Evidence
from harmonizer.recipe.steps import AnyStep, Set
from harmonizer.settings import Settings
from harmonizer.values.coordinates import format_point
from harmonizer.values.whereabouts import whereabouts


def lacking_elevation(state: State) -> list[tuple[Set, places.Point]]:
    """For each place on land whose samples have no elevation or have moved, a step for it, and the point."""
    found = [(step, min(points)) for step, points in _moved(state) if len(points) == 1]
    for key, output in state.sample_outputs.items():
        slots = output.interface.slots
        for slot in (
            name for name, each in slots.items() if state.target.rule(output.interface, each).is_elevation
        ):
            _, groups = groups_by_place(
                state, key, output.column(slot).empty, lambda points: len(points) == 1
            )
            step = Set(
                slot=slot, output=key if len(state.row_engines) > 1 else None, value="", only_missing=True
            )
            found += [
                (step.model_copy(update={"where": where}), places.points_at(state, key, rows)[0])
                for where, rows in groups.items()
            ]
    return [(step, point) for step, point in found if not whereabouts(*point).is_at_sea]


def look_up_elevations(state: State, settings: Settings) -> list[Decision]:
    """Ask the elevation service, and return its answers as a curator's decisions, yet to be recorded."""
    from harmonizer.elevation import elevations

    if not (lacking := lacking_elevation(state)):
        raise Rejected("No sample that lacks an elevation has coordinates on land that are not in doubt.")
    points, host = list(dict.fromkeys(point for _, point in lacking)), settings.elevation_url.host
    metres = dict(zip(points, elevations(points, settings), strict=True))
    why = Evidence(source="curator", quote_or_paraphrase=f"Looked up the elevations at {host}.")
    decisions = [
        Decision(
            action=step.model_copy(update={"value": f"{round(height)} m"}),
            author="curator",
            evidence=(why, Evidence(source=MAP, quote_or_paraphrase=_at(point))),
        )
        for step, point in lacking
        if (height := metres[point]) is not None
    ]
    if not decisions:
        raise Rejected(f"{host} has no elevation for these coordinates. Give the elevations yourself.")
    return decisions


class Moved(Assumption):
    """Elevations whose coordinates have changed since they were looked up."""

    stale: tuple[Set, ...] = Field(exclude=True)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return self.stale


def find(state: State) -> Iterator[Placeholder]:
    if steps := [step for step, _ in _moved(state)]:
        label = state.slots[steps[0].slot].label
        yield Moved(
            id=subjects.assumption(steps[0].claims()),
            stale=tuple(steps),
            question=f"Is the looked-up {label} still right?",
            reason="The coordinates have changed since, or are in doubt.",
            details=tuple(each.describe() for each in steps[:SHOWN]),
            topic=label,
            remedies=("look_up", "history"),
            for_curator=True,
        )


def _moved(state: State) -> Iterator[tuple[Set, set[places.Point]]]:
    """The looked-up elevations whose samples are no longer there, each with where those are now."""
    for _, decision in state.standing.items():
        step, said = decision.action, decision.evidence[-1:]
        if isinstance(step, Set) and said and said[0].source == MAP:
            held = ((key, rows_holding(step, *each)) for key, each in state.filled_by(step).items())
            now = [places.points_at(state, key, rows) for key, rows in held if rows.any()]
            if any(list(map(_at, points)) != [said[0].quote_or_paraphrase] for points in now):
                yield step, {each for points in now for each in points} if all(now) else set()


def _at(point: places.Point) -> str:
    return f"The height of the terrain at {format_point(*point)}."
