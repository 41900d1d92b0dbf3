"""Questions about source values that will not convert: a setting, a shared fault, or a single value."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args

import numpy as np
from pydantic import Field

from harmonizer.errors import Rejected
from harmonizer.ledger.answers import accepts, change_reading
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.questions import layers, places
from harmonizer.questions.base import SAMPLES, Placeholder, Remedy, first_rows
from harmonizer.questions.faults import SHOWN, Fault, SameFault, ways_to_mend
from harmonizer.recipe import subjects
from harmonizer.recipe.forms import ForEach, FreeText, OneOf, SlotValue, options_of
from harmonizer.recipe.model import Candidate, merged
from harmonizer.recipe.output import Output, OutputColumn
from harmonizer.recipe.reading import NAME_A_ZONE, Reading
from harmonizer.recipe.rules import SlotRule
from harmonizer.recipe.steps import AnyStep, Confirm, Replace
from harmonizer.schema import Slot
from harmonizer.values.zones import parse_zone
from harmonizer.wording import counted, quoted

SETTING_QUESTIONS = {
    "basis": "What are the numbers of {} expressed as?",
    "layers": "Which layers do the single depths of {} stand for?",
    "year": "In which year are the dates of {}?",
    "time_zone": "In which time zone are the times of {}?",
    "zone_names": "Which time zones are meant for the times of {}?",
    "other_day": "In UTC, some times of {} fall on another day. Move their dates too?",
    "thickness": "How thick is each layer of {}?",
    "typed_dates": "Are the typed dates of {} right, or were day and month exchanged?",
    "axis_order": "Are {} as labelled, or swapped?",
    "hemispheres": "In which hemispheres do the coordinates of {} lie?",
    "utm_zone": "Which UTM zone does {} use?",
    "country": "In which country are the places of {}?",
    "region": "In which region are the places of {}?",
}
SETTING_WANTS = {"other_day": "which day?"}
SETTING_NAMES = {"layers": "Single depths mark", "other_day": "If UTC is on another day"}
SETTING_EXAMPLES = {"time_zone": "America/Denver or UTC-5", "year": "2021"}
SETTING_LABELS = {
    **layers.WITHOUT_THICKNESS,
    "move the date": "Move the date with the time",
    "date is in UTC": "Keep the date: it is in UTC already",
    "leave the time out": "Keep the local date, and leave the time out",
    "dmy": "Day first: 31/12/2024",
    "mdy": "Month first: 12/31/2024",
    "ymd": "Year first: 2024/12/31",
    ".": "Decimal point: 1.5",
    ",": "Decimal comma: 1,5",
}
VALUES_PER_SLOT = 50
"""How many unconvertible values get a question each. The rest share one, until those are answered."""
READINGS_PER_SLOT = 3
"""With more unconvertible readings than this, all share one question: nobody mends them one by one."""
FOLD_FROM = {"marker": 2, "unknown-term": 10}
"""How many values with one fault share a question, if not three. A term on its own has a search to help."""
MOST_FOLDED = 500
"""The most values that one answer settles, as each becomes a step. The others are asked about next."""
BESIDE_ASSUMPTIONS = frozenset({"year", "zone_names", "other_day"})
"""The settings whose answer says nothing about what the mapping assumes, and so does not confirm it."""


class Setting(Placeholder):
    kind: str = "setting"
    setting: str
    """The field of the mapping's reading."""

    @property
    def subject(self) -> str:
        return subjects.within(subjects.slot(self.slot or ""), self.output)

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        return self._with_setting(state, value)

    def _with_setting(self, state: State, value: object) -> Sequence[AnyStep]:
        step = change_reading(state, self.slot or "", self.output, **{self.setting: value})
        before = state.column(step.slot, self.output).mapping
        if before and self.setting in BESIDE_ASSUMPTIONS:
            return [step.model_copy(update={"assumption": before.assumption})]
        return [step]


class ZoneNames(Setting):
    wanted: str = "which zones?"

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        form, mapping = self.forms[0], state.column(self.slot or "", self.output).mapping
        assert isinstance(form, ForEach) and mapping is not None
        is_bare = len(form.items) == 1 and "=" not in value and not value.startswith("{")
        given = {form.items[0]: value} if is_bare else form.read(value)
        for zone in given.values() or [""]:
            if not parse_zone(zone):
                raise Rejected(f"{zone!r} is no time zone. {NAME_A_ZONE}")
        return self._with_setting(state, tuple((dict(mapping.reading.zone_names) | given).items()))


class OneValue(Placeholder):
    kind: str = "value"
    no_value: str = "Leave these cells blank"

    def steps(self, state: State, value: str | None) -> Sequence[AnyStep]:
        return [Replace(slot=self.slot or "", output=self.output, source=self.value or "", value=value)]


class ManyValues(Placeholder):
    kind: str = "values"
    wanted: str = "more values"
    no_value: str = "Leave them out"
    confirmation: Confirm = Field(exclude=True)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [self.confirmation]


def setting_form(setting: str, slot: Slot, rule: SlotRule) -> OneOf | FreeText:
    """The choices for one field of a mapping's reading, as far as they are known.

    >>> setting_form("date_order", Slot("day"), SlotRule()).hint
    'dmy or mdy or ymd'
    """
    field = Reading.model_fields.get(setting)
    label = SETTING_NAMES.get(setting, setting.replace("_", " ").capitalize())
    kinds = [
        each for each in get_args(field and field.annotation) if getattr(each, "__origin__", None) is Literal
    ]
    if fixed := [value for kind in kinds for value in get_args(kind)]:
        return OneOf(label=label, options=options_of({each: SETTING_LABELS.get(each, "") for each in fixed}))
    bases = tuple({**rule.bases, **rule.molar_masses})
    known = {"unit": (rule.unit, *slot.storage_units, *rule.other_units), "basis": bases}
    options = options_of(filter(None, known.get(setting, ())))
    return FreeText(label=label, options=options, example=SETTING_EXAMPLES.get(setting, ""))


def find(state: State, output: Output) -> Iterator[Placeholder]:
    for column in output.columns.values():
        if column.in_question.any():
            yield from _Asker(state, output, column).questions()


def find_folded(state: State, output: Output) -> Iterator[Placeholder]:
    """The questions about single values, which can be answered even where one question stands for many."""
    for column in output.columns.values():
        if column.in_question.any():
            yield from _Asker(state, output, column).folded()


class _Asker:
    """Makes the questions about one slot's values."""

    def __init__(self, state: State, output: Output, column: OutputColumn) -> None:
        self.state, self.output, self.column, self.slot = state, output, column, column.slot
        self.rule = state.target.rule(output.interface, column.slot)
        self.key = next(key for key, each in state.outputs.items() if each is output)
        self.engine = state.engines[self.key]
        self.names = quoted((source.name for source in column.sources), " + ")
        self.by_setting = _faults_by_setting(column)
        faults = self.by_setting.pop("", [])
        if len(self.by_setting.get("layers", ())) == 1:  # Its range is quicker given than a rule.
            faults += self.by_setting.pop("layers")
        # Release 0.1 stored "leave them all out" this way.
        if state.standing.on(subjects.choice(subjects.more_values(self.slot.name))):
            faults = []
        limit = READINGS_PER_SLOT if self.rule.role == "reading" else VALUES_PER_SLOT
        limit = 0 if self.rule.role and len(faults) > limit else limit
        self.first, self.rest = faults[:limit], faults[limit:]

    def questions(self) -> Iterator[Placeholder]:
        yield from (self._setting(setting, faults) for setting, faults in self.by_setting.items())
        more = self._more()
        groups = self._groups([*self.first, *(self.rest if more and self.first else ())])
        yield from (self._same_fault(code, faults) for code, faults in groups.items())
        folded = {fault.source for faults in groups.values() for fault in faults}
        yield from (self._one(fault) for fault in self.first if fault.source not in folded)
        if more and any(fault.source not in folded for fault in self.rest):
            yield more

    def folded(self) -> Iterator[Placeholder]:
        of_settings = (fault for faults in self.by_setting.values() for fault in faults[:VALUES_PER_SLOT])
        yield from map(self._one, (*self.first, *of_settings))
        yield from filter(None, [self._more()])

    def _groups(self, faults: list[Fault]) -> dict[str, list[Fault]]:
        """The faults that share a question, by their code. One that was left for a person keeps its own."""
        by_code = defaultdict(list)
        for fault in faults if self.rule.role != "reading" else ():
            standing = self.state.standing.on(subjects.value(self.slot.name, fault.source))
            if not standing or standing.author == "prepass":
                by_code[fault.problem.code].append(fault)
        return {
            code: each[:MOST_FOLDED] for code, each in by_code.items() if len(each) >= FOLD_FROM.get(code, 3)
        }

    def _setting(self, setting: str, faults: list[Fault]) -> Placeholder:
        name = setting.replace("_", " ")
        about = self._about(faults, subjects.setting(self.slot.name, setting))
        about["question"] = SETTING_QUESTIONS.get(setting, f"Which {name} does {{}} use?").format(self.names)
        if setting in layers.SETTINGS:
            about |= layers.ways_to_layer(faults, self.column, self.engine)
            about["reason"] = faults[0].problem.message
            return layers.Layers(**about, sources=tuple(fault.source for fault in faults[:MOST_FOLDED]))
        if setting == "zone_names":
            names = dict.fromkeys(fault.problem.name for fault in faults)
            form = ForEach(label="Give the zone for each", items=tuple(names), example="UTC+8", noun="name")
            return ZoneNames(**about, setting=setting, forms=(form,))
        wanted = SETTING_WANTS.get(setting, f"which {name}?")
        rows = self.column.rows_with(index for fault in faults for index in fault.indices)
        on_map = places.settings_at(places.points_at(self.state, self.key, rows), setting)
        about["candidates"] = merged(about["candidates"], on_map)
        return Setting(
            **about, setting=setting, wanted=wanted, forms=(setting_form(setting, self.slot, self.rule),)
        )

    def _same_fault(self, code: str, faults: list[Fault]) -> SameFault:
        offers = {fault.source: self._candidates(fault) for fault in faults}
        values = counted(len(faults), "value")
        return SameFault(
            **self._about(faults, subjects.same_fault(self.slot.name, code))
            | ways_to_mend(faults, self.slot, offers)
            | {"samples": tuple(fault.shown for fault in faults[:SHOWN])},
            question=f"{values} of {self.names} have the same fault. What should they be?",
            wanted=values,
            sources=tuple(offers),
        )

    def _one(self, fault: Fault) -> OneValue:
        about = self._about([fault], subjects.value(self.slot.name, fault.source), ("remap", "show_rows"))
        return OneValue(
            **about | {"candidates": self._candidates(fault)},
            question=f"What should {fault.shown!r} be as {self.slot.label}?",
            wanted=repr(fault.shown),
            value=fault.source,
            forms=(SlotValue(),),
            group="" if about["blocking"] else f"withheld from {self.slot.name}",
        )

    def _more(self) -> ManyValues | None:
        if not self.rest:
            return None
        subject, label = subjects.more_values(self.slot.name), self.slot.label
        # The confirmation is tied to these values, so that it does not pass for others that fail later.
        digest = subjects.digest(sorted(fault.problem.message for fault in self.rest))
        values = counted(len(self.rest), "more value" if self.first else "distinct value")
        confirmation = Confirm(
            subject=f"{subject}:{digest}", about=f"Leave out {values} that cannot be a {label}"
        )
        if self.state.standing.on(confirmation.subject):
            return None
        return ManyValues(
            **self._about(self.rest, subject) | {"candidates": ()},
            question=f"{values} of {self.names} will not convert. Is {label} the right slot?"
            if self.first
            else f"{values} cannot be a {label}. Leave their readings out?",
            confirmation=confirmation,
        )

    def _candidates(self, fault: Fault) -> tuple[Candidate, ...]:
        """The precedents and likely values for a source text, without those that the gate would refuse."""
        proposal = self.state.proposal(subjects.value(self.slot.name, fault.source))
        likely = () if fault.problem.setting else fault.problem.candidates
        offers = merged(proposal.candidates if proposal else (), likely)
        return tuple(
            each
            for each in offers
            if accepts(self.state, Replace(slot=self.slot.name, source=fault.source, value=each.value))
        )

    def _about(
        self,
        faults: Sequence[Fault],
        subject: str,
        remedies: tuple[Remedy, ...] = ("remap", "drop_columns", "show_rows"),
    ) -> dict[str, Any]:
        """The fields that all types share."""
        column, problem, proposal = self.column, faults[0].problem, self.state.proposal(subject)
        rows = column.rows_with(index for fault in faults for index in fault.indices)
        # Columns that reshaping made are changed through the pre-pass's choices.
        is_from_source = self.output in self.state.row_outputs.values() and not self.rule.role
        return {
            "id": subject,
            "reason": f"{problem.message} {problem.fix}".strip(),
            "topic": self.slot.label,
            "blocking": self.slot.required
            or self.rule.blocks
            or problem.code == "class-rule"
            or self.state.target.strict,
            "remedies": remedies if is_from_source else ("show_rows",),
            "columns": tuple(source.name for source in column.sources),
            "slot": self.slot.name,
            "rows": int(rows.sum()),
            "first_rows": first_rows(rows),
            "samples": tuple(fault.shown for fault in faults[:SAMPLES]),
            "candidates": merged(proposal.candidates if proposal else (), problem.candidates),
        }


@remembered
def _faults(column: OutputColumn) -> list[Fault]:
    """The source texts with errors, commonest first."""
    found: dict[tuple[str, str, str], Fault] = {}
    indices, rows = np.unique(column.codes, return_index=True)
    first_row, counts = dict(zip(indices.tolist(), rows.tolist(), strict=True)), column.counts.tolist()
    errors = (at for at, problem in column.problems.items() if problem.severity == "error" and counts[at])
    for index in sorted(errors, key=lambda index: (-counts[index], index)):
        row, problem = first_row[index], column.problems[index]
        source = column.source_text(row)
        key = source, problem.setting, problem.message
        found.setdefault(key, Fault(source, column.shown_text(row), problem, [])).indices.append(index)
    return list(found.values())


def _faults_by_setting(column: OutputColumn) -> dict[str, list[Fault]]:
    found = defaultdict(list)
    for fault in _faults(column):
        found[fault.problem.setting].append(fault)
    return found
