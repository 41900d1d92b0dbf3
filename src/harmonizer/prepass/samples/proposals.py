"""The whole pre-pass for sample sheets."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import numpy as np

from harmonizer.errors import HarmonizerError
from harmonizer.prepass.documents.proposals import Facts, fieldwork_in
from harmonizer.prepass.documents.sentences import sentences_of
from harmonizer.prepass.documents.units import with_stated_unit
from harmonizer.prepass.matching.interfaces import choose_interface
from harmonizer.prepass.matching.profile import profile_table
from harmonizer.prepass.matching.vocabulary import vocabulary_of
from harmonizer.prepass.planning import in_zone
from harmonizer.prepass.samples.controls import find_controls, propose_controls
from harmonizer.prepass.samples.drafting import decided, in_force, is_key, is_settled
from harmonizer.prepass.samples.environments import Environments
from harmonizer.prepass.samples.layout import Layout
from harmonizer.prepass.samples.mappings import OutputMatcher
from harmonizer.prepass.samples.names import SITE, facts_in_names
from harmonizer.prepass.samples.suggestions import study_prose, suggest_missing
from harmonizer.prepass.samples.tabs import propose_tabs, tab_interfaces
from harmonizer.recipe import subjects
from harmonizer.recipe.decided_rows import MEASURED
from harmonizer.recipe.decisions import Decision, Refusal
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.output import Mask
from harmonizer.recipe.outputs import Allotment, allot, groups_of, kept_rows
from harmonizer.recipe.prepass import JobInputs, Prepass
from harmonizer.recipe.reshape import Shaped
from harmonizer.recipe.steps import Allotting, AnyStep, Divide, Join, Map, Rework, Split, UseInterface
from harmonizer.recipe.steps.samples import ENVIRONMENTS
from harmonizer.recipe.target import Target
from harmonizer.tables import Table


class SamplesPrepass(Prepass):
    has_samples = True

    def propose(
        self, target: Target, given: JobInputs, settled: Sequence[AnyStep], replaying: bool
    ) -> list[Decision]:
        return _Draft(target, given, settled, replaying).decisions()


class _Draft:
    """From the tables to the rows, from the rows to the outputs, and from the columns to the slots."""

    def __init__(self, target: Target, given: JobInputs, settled: Sequence[AnyStep], replaying: bool) -> None:
        self.target, self.given, self.settled, self.replaying = target, given, settled, replaying
        self.layout = Layout(given.inputs.tables, settled)
        self.drafted = self.layout.propose(replaying)
        self.environments = Environments(target, given.context)
        self.fieldwork = fieldwork_in(given.inputs.papers)
        self.sentences = sentences_of(given.inputs.papers)
        self.is_for_samples = vocabulary_of(target).is_written
        """Whether rows are known to be samples. Those of a bare schema may be anything."""

    def decisions(self) -> list[Decision]:
        splits = self._split_names()
        self._divide_by_names()
        shaped = self._shaped()
        controls = self._controls(shaped.table)
        self.drafted += filter(None, [propose_controls(shaped, controls, self.settled)])
        kept = kept_rows(shaped.table, self._steps())
        samples = _rows(shaped.table, kept if kept.any() else ~controls)
        self._choose_interfaces(shaped, kept, samples)
        matcher = OutputMatcher(samples, self._unfiltered(shaped, controls), self.target, self.given.context)
        matcher.match_samples(allotment := self._allotted(shaped))
        if tabs := self._new_tabs(samples, matcher, allotment):
            self.drafted += tabs
            allotment = self._allotted(shaped)
        matcher.match_tabs(allotment)
        mappings = [
            self._finished(each, allotment, splits, _by_group(shaped)) for each in matcher.decisions()
        ]
        mappings = list(_as_suggestions(mappings)) if self.replaying else mappings
        # A part of the names that fills no slot was not worth taking.
        idle = [name for name in splits if name not in {*matcher.used, SITE} and not self._is_read(name)]
        idle_steps, idle_columns = {splits[name] for name in idle}, set(map(subjects.column, idle))
        facts = self._facts(shaped.table)
        return [
            *(each for each in self.drafted if each.action not in idle_steps),
            *(each for each in mappings if idle_columns.isdisjoint(each.action.claims())),
            *(facts.applied(allotment, mappings) if facts and not self.replaying else ()),
            *self._suggestions(allotment, facts),
        ]

    def _new_tabs(self, samples: Table, matcher: OutputMatcher, allotment: Allotment) -> list[Decision]:
        """Tabs for the columns that no sample's slot took, unless the job's own interface is such a tab."""
        tabs = tab_interfaces(self.target)
        if self.replaying or any(each.interface in tabs for each in allotment.samples.values()):
            return []
        proposed = propose_tabs(samples, matcher.used, self.target, self.given.context)
        return [each for each in proposed if not is_settled(each.action, self.settled)]

    def _steps(self) -> list[AnyStep]:
        return in_force(self.drafted, self.settled)

    def _shaped(self, lenient: bool = False) -> Shaped:
        return self.layout.shaper.shape(self.given.inputs.tables, self._steps(), lenient)

    def _allotted(self, shaped: Shaped) -> Allotment:
        steps = self._steps()
        return allot(
            shaped,
            next(step.interface for step in steps if isinstance(step, UseInterface)),
            steps,
            self.target,
        )

    def _controls(self, table: Table) -> Mask:
        if not self.is_for_samples:
            return np.zeros(table.row_count, bool)
        return find_controls(table, self.environments.kind_of)

    def _is_read(self, column: str) -> bool:
        """Whether a settled step needs a column."""
        return any(
            column in step.reads() for step in self.settled if isinstance(step, Rework | Join | Allotting)
        )

    def _split_names(self) -> dict[str, Split]:
        if self.replaying or not self.is_for_samples:
            return {}
        table = self._shaped(lenient=True).table
        found = facts_in_names(
            table, "\n".join((self.given.context, *table.preamble, *self.given.inputs.documents.values()))
        )
        splits = {step.into: step for step in found if not is_settled(step, self.settled)}
        self.drafted += [
            decided(step, f"No column gives it, and {step.column!r} does.") for step in splits.values()
        ]
        return splits

    def _divide_by_names(self) -> None:
        """Give a word for the kind of sample in the names a column, unless something plainer divides them."""
        if self.replaying or not self.is_for_samples:
            return
        shaped, finder = self._shaped(lenient=True), self.environments
        everyone = np.ones(shaped.table.row_count, bool)
        step = finder.in_names(shaped.table, everyone)
        if not step or step.into in shaped.table.by_name:
            return
        if self._is_read(step.into) or (self._may_divide() and not finder.propose(shaped, everyone, "")):
            self.drafted.append(decided(step, f"{step.column!r} names several kinds of sample."))

    def _may_divide(self) -> bool:
        """An interface that is stated on its own is for all samples."""
        claims = {subject for step in self.settled for subject in step.claims()}
        return ENVIRONMENTS not in claims and (self.replaying or subjects.INTERFACE not in claims)

    def _choose_interfaces(self, shaped: Shaped, kept: Mask, samples: Table) -> None:
        default = next((step.interface for step in self.settled if isinstance(step, UseInterface)), None)
        chosen = None
        if default is None:
            profiles = profile_table(samples, vocabulary_of(self.target), self.given.context)
            chosen = choose_interface(samples, profiles, self.target, self.given.context, self.fieldwork)
            default = chosen.candidates[0].value
        found = (
            self._may_divide() and self.is_for_samples and self.environments.propose(shaped, kept, default)
        )
        if found and chosen is None:  # A recipe's result stands, but not unasked.
            assumption = "The recipe makes them all one kind of sample, but they seem to be several."
            groups = tuple((text, default) for text, _ in found[0].groups)
            found = found[0].model_copy(update={"groups": groups, "assumption": assumption}), found[1]
        self.drafted += [decided(*found)] if found else []
        division = next((step for step in self._steps() if isinstance(step, Divide)), None)
        if chosen and division:
            chosen = decided(
                UseInterface(interface=_commonest(division, shaped, kept) or default),
                "Most samples are of this kind.",
            )
        self.drafted += [chosen] if chosen else []

    def _unfiltered(self, shaped: Shaped, controls: Mask) -> Table:
        """The samples before any were left out, so that leaving some out never moves their names."""
        steps = [step for step in self._steps() if step.op not in ("filter", "distinct")]
        if len(steps) < len(self._steps()):
            with suppress(HarmonizerError):  # A later step may need the rows to be left out.
                table = self.layout.shaper.shape(self.given.inputs.tables, steps).table
                return _rows(table, ~self._controls(table))
        return _rows(shaped.table, ~controls)

    def _finished(
        self, decision: Decision, allotment: Allotment, splits: dict[str, Split], by_group: Mapping[str, str]
    ) -> Decision:
        """Give a mapping the job's time zone, and the doubts about where its columns come from."""
        if not isinstance(step := decision.action, Map):
            return decision
        engines = (each for key, each in allotment.engines.items() if step.output in (None, key))
        engine = next(each for each in engines if step.slot in each.interface.slots)
        step = in_zone(step, self.given.timezone, engine.table, engine.interface, self.target)
        step = with_stated_unit(step, engine, self.sentences) if self.sentences else step
        doubts = (
            f"{each.into!r} is taken from {each.column!r}, as {each.part!r} from {each.example!r}."
            for name in step.columns
            if (each := splits.get(name))
        )
        assumption = " ".join(
            filter(None, (*doubts, _doubt_of_kinds(step, engine, allotment, by_group), step.assumption))
        )
        return decision.model_copy(update={"action": step.model_copy(update={"assumption": assumption})})

    def _facts(self, table: Table) -> Facts | None:
        papers = self.given.inputs.papers
        return Facts(papers, table, self.target) if papers else None

    def _suggestions(self, allotment: Allotment, facts: Facts | None) -> Iterator[Decision]:
        for key, engine in allotment.engines.items():
            yield from suggest_missing(
                engine.interface,
                study_prose(self.given, engine.table),
                key if len(allotment.engines) > 1 else None,
                facts.offered(engine) if facts else {},
            )


def _rows(table: Table, rows: Mask) -> Table:
    return table if rows.all() else table.take(np.flatnonzero(rows).astype(np.int32))


def _by_group(shaped: Shaped) -> dict[str, str]:
    """The joined columns that are about a site, a day or a depth and not one sample, each with its table."""
    return {
        name: each.step.table
        for each in shaped.chains.get(None, ())
        if isinstance(each.step, Join) and each.step.on and not is_key(each.before.column(each.step.on))
        for name in each.after.by_name.keys() - each.before.by_name.keys()
    }


def _doubt_of_kinds(step: Map, engine: Engine, allotment: Allotment, by_group: Mapping[str, str]) -> str:
    """A lake's temperature is joined to the sediment under it as well, but is not the sediment's."""
    rule, column = engine.target.rule(engine.interface, engine.interface.slots[step.slot]), step.columns[0]
    if column not in by_group or rule.of_site or rule.kind not in MEASURED:
        return ""
    kinds = [
        each.interface.label for each in allotment.samples.values() if any(each.table.column(column).values)
    ]
    told = f"{by_group[column]} gives {column!r} to {' and '.join(kinds)} samples alike."
    return f"{told} If it was measured for only one kind, limit the join or the mapping to that." * (
        len(kinds) > 1
    )


def _commonest(step: Divide, shaped: Shaped, kept: Mask) -> str | None:
    groups, sizes = groups_of(shaped, step.column), Counter[str]()
    for text, interface in step.groups:
        sizes[interface] += int(np.count_nonzero(kept & groups.rows_with([text])))
    return max(sizes, key=sizes.__getitem__, default=None)


def _as_suggestions(decisions: Sequence[Decision]) -> Iterator[Decision]:
    for decision in decisions:
        step = decision.action
        if not isinstance(step, Map):
            yield decision
        elif not step.shared:
            candidates = decision.candidates or (Candidate(value=step.slot, confidence=decision.confidence),)
            for column in step.columns:
                question = Refusal(
                    subject=subjects.column(column), reason="The recipe does not map this column."
                )
                yield decision.model_copy(update={"action": question, "candidates": candidates})
