"""Matching the columns for each output, and stating once what holds for all."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from harmonizer.prepass.matching import propose_mappings
from harmonizer.prepass.matching.match import best_candidates
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Refusal
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.outputs import Allotment
from harmonizer.recipe.steps import Map
from harmonizer.recipe.target import Target
from harmonizer.tables import Table

OF_ANY_SAMPLE = ("date", "datetime", "time", "coordinates", "place", "term")
"""Kinds of slot whose column is better told from all samples than from the few of one environment."""

Mappings = dict[str, tuple[Map, Decision]]
"""By slot."""


class OutputMatcher:
    def __init__(self, table: Table, unfiltered: Table, target: Target, context: str) -> None:
        """`table` has the samples of all outputs, and `unfiltered` also those that were left out."""
        self.table, self.unfiltered, self.target, self.context = table, unfiltered, target, context
        self.mappings: dict[str, Mappings] = {}
        self.engines: dict[str, Engine] = {}
        self.tabs, self.linked = set[str](), frozenset[str]()
        self.refusals: dict[str, list[Decision]] = defaultdict(list)

    @property
    def used(self) -> set[str]:
        return {name for each in self.mappings.values() for step, _ in each.values() for name in step.columns}

    def match_samples(self, allotment: Allotment) -> None:
        main = next(iter(allotment.samples.values()))
        whole = propose_mappings(self.table, self.target, self.context, main.interface.name, self.unfiltered)
        for key, engine in allotment.samples.items():
            if len(allotment.samples) == 1:
                self._add(key, engine, whole)
            else:
                self._add(
                    key,
                    engine,
                    propose_mappings(engine.table, self.target, self.context, engine.interface.name),
                )
                self._prefer(_mappings(whole), key)

    def match_tabs(self, allotment: Allotment) -> None:
        used, self.tabs, self.linked = self.used, set(allotment.tabs), allotment.linked
        for key, engine in allotment.tabs.items():
            columns = tuple(each for each in engine.table.columns if each.name not in used)
            rest = replace(engine.table, columns=columns, moved=engine.table.origins)
            found = propose_mappings(rest, self.target, self.context, engine.interface.name)
            self._add(key, engine, [each for each in found if _first_slot(each) not in allotment.linked])

    def decisions(self) -> list[Decision]:
        """The mappings for all outputs, then those for one, then the questions about the other columns."""
        general: dict[Map, Decision] = {}
        own = []
        for key, mappings in self.mappings.items():
            for step, decision in mappings.values():
                if self._holds_for_all(step):
                    general.setdefault(step, decision)
                else:
                    own.append(
                        decision.model_copy(update={"action": step.model_copy(update={"output": key})})
                    )
        return [*general.values(), *own, *self._questions()]

    def _add(self, key: str, engine: Engine, decisions: Sequence[Decision]) -> None:
        self.engines[key], self.mappings[key] = engine, _mappings(decisions)
        for each in decisions:
            if isinstance(each.action, Refusal):
                self.refusals[each.action.subject].append(each)

    def _prefer(self, whole: Mappings, key: str) -> None:
        """Take over what all samples show better, such as their names and the order of their dates."""
        engine, own = self.engines[key], self.mappings[key]
        for slot, (step, decision) in whole.items():
            if slot not in engine.interface.slots or not _has_values(step, engine):
                continue
            rule, rivals = self.target.rule(engine.interface, engine.interface.slots[slot]), _using(own, step)
            if engine.interface.slots[slot].identifier:
                for name in () if step.shared else rivals:
                    del own[name]
            elif slot in own:
                if own[slot][0].columns != step.columns or rule.by_environment:
                    continue
            elif rule.kind not in OF_ANY_SAMPLE or rivals:
                continue
            own[slot] = step, decision

    def _holds_for_all(self, step: Map) -> bool:
        for key, own in self.mappings.items():
            if step.slot in own:
                if own[step.slot][0] != step:
                    return False
            elif (
                step.slot in self.engines[key].interface.slots
                and not (key in self.tabs and step.slot in self.linked)
                and _has_values(step, self.engines[key])
            ):
                return False
            if not step.shared and any(
                name != step.slot and not own[name][0].shared for name in _using(own, step)
            ):
                return False
        return True

    def _questions(self) -> Iterator[Decision]:
        used = self.used
        for column in (each for each in self.table.columns if each.name not in used):
            subject = subjects.column(column.name)
            found = sorted(
                self.refusals[subject],
                key=lambda each: (
                    not each.candidates,
                    -(each.confidence or 0),
                    "no values" in each.action.describe(),
                ),
            )
            if len(found) == 1:
                yield found[0]
            elif found:
                ranked = sorted(
                    (one for each in found for one in each.candidates), key=lambda one: -(one.confidence or 0)
                )
                yield found[0].model_copy(update={"candidates": best_candidates(ranked)})
            else:
                yield Decision(action=Refusal(subject=subject, reason="No slot fits it."), author="prepass")


def _mappings(decisions: Sequence[Decision]) -> Mappings:
    return {each.action.slot: (each.action, each) for each in decisions if isinstance(each.action, Map)}


def _using(mappings: Mapping[str, tuple[Map, Decision]], step: Map) -> list[str]:
    """The slots that are filled from any of a mapping's columns."""
    return [slot for slot, (each, _) in mappings.items() if set(each.columns) & set(step.columns)]


def _has_values(step: Map, engine: Engine) -> bool:
    return any(any(engine.table.column(name).values) for name in step.columns)


def _first_slot(decision: Decision) -> str | None:
    if isinstance(decision.action, Map):
        return decision.action.slot
    return decision.candidates[0].value if decision.candidates else None
