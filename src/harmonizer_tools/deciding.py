"""Tools that decide. A decision that fails is a result, `validator_rejected`, and not an error."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from harmonizer.errors import HarmonizerError, NotFound, Rejected, did_you_mean
from harmonizer.ledger import gate
from harmonizer.ledger.state import State
from harmonizer.orchestrator.agenda import Json, agenda, clipped, handle
from harmonizer.questions import answerable
from harmonizer.questions.base import Placeholder
from harmonizer.recipe.decisions import Action, Decision, Evidence, Refusal
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.output import as_text
from harmonizer.recipe.steps import SlotStep, UseInterface
from harmonizer_tools.binding import Binding
from harmonizer_tools.by_column import WHOLE_COLUMN, mapping_actions, refusal_actions
from harmonizer_tools.preview import Preview, preview
from harmonizer_tools.recorder import Citation, LedgerEntry, Recorder
from harmonizer_tools.results import Given, present
from harmonizer_tools.steps import parse_step

Confidence = Annotated[float, Field(ge=0, le=1)] | None

BATCH = 50


class Answer(BaseModel):
    # A misspelt "value" must not pass for null, which confirms or drops.
    model_config = ConfigDict(extra="forbid")

    placeholder: str | None = None
    value: Given | None = None
    refuse: str | None = None
    step: Json | None = None
    evidence: list[Citation] = []
    confidence: Confidence = None


class Batch(BaseModel):
    entries: list[Json]
    still_open: int


@dataclass
class DecisionTools:
    binding: Binding

    def record_decisions(self, decisions: Annotated[list[Answer], Field(max_length=BATCH)]) -> Batch:
        """Record many decisions, in order. Each is a placeholder's id with a `value` (null confirms it or
        leaves it out), or its id with `refuse` (the reason; add a `value` to suggest it), or a recipe `step`.
        All but refusals need evidence.
        """
        entries, asked = [], answerable(self.binding.state())
        for each in decisions:
            is_offer = each.refuse is not None and each.value is not None
            offers = [Candidate(value=as_text(each.value), reason="The agent's guess.")] * is_offer
            entry = self._record(partial(self._meant, each, asked), each.evidence, each.confidence, offers)
            subject = clipped(each.placeholder or entry.id or "", 200)
            entries.append(present(id=subject, outcome=entry.outcome, reason=entry.reason))
        Recorder(self.binding).publish()
        return Batch(entries=entries, still_open=len(agenda(self.binding.state())))

    def record_mapping(
        self,
        column: str,
        slot: str,
        value: Given | None,
        evidence: list[Citation] | None = None,
        row: str | int = WHOLE_COLUMN,
        confidence: Confidence = None,
    ) -> LedgerEntry:
        """Map a column to a slot, with value "". Or also say what to write: for a column with one text, for
        the cells that say TEXT (row "=TEXT"), or for one row (its number, from 0).
        """
        text = as_text(value).strip()
        entry = self._record_one(
            lambda state: mapping_actions(state, column, slot, text, str(row), self._context),
            evidence,
            confidence,
        )
        asked = {"column": column, "proposed_slot": slot, "value": text or None, "row_id": str(row)}
        return entry.model_copy(update=asked)

    def leave_placeholder(
        self, column: str, reason: str, slot: str | None = None, row: str | int = WHOLE_COLUMN
    ) -> LedgerEntry:
        """Leave a column's open questions, or the placeholder with that id, for a person. A column with no
        open question loses its mapping.
        """
        entry = self._record_one(lambda state: refusal_actions(state, column, reason, slot, str(row)), None)
        return entry.model_copy(update={"column": column, "proposed_slot": slot, "row_id": str(row)})

    def record_step(self, step: Json, evidence: list[Citation], confidence: Confidence = None) -> LedgerEntry:
        """Record any recipe step (see describe_steps), such as {"op":"map","slot":…,"columns":[…]}."""
        return self._record_one(lambda state: [parse_step(step, state)], evidence, confidence)

    def set_interface(self, interface: str, evidence: list[Citation]) -> LedgerEntry:
        """Use another interface. The columns are matched again, so do this before other decisions."""
        schema = self.binding.target.schema
        return self._record_one(
            lambda _: [UseInterface(interface=schema.interface(interface).name)], evidence
        )

    def preview_step(self, step: Json) -> Preview:
        """What a recipe step would write, withhold and leave open. Records nothing."""
        before = self.binding.state()
        # Evidence is judged when the step is recorded; the file's name will do for a trial.
        evidence = Evidence(source="sheet", quote_or_paraphrase=f'"{before.table.name}"')
        try:
            action = parse_step(step, before)
            entry, after = Recorder(self.binding).trial(
                Decision(action=action, author="agent", evidence=(evidence,))
            )
            if entry.rejection:
                raise Rejected(entry.rejection)
        except HarmonizerError as error:
            return Preview(valid=False, reason=LedgerEntry.rejecting(error).reason)
        return preview(action, before, after)

    @property
    def _context(self) -> str:
        return self.binding.job.curation.context

    def _record_one(
        self,
        meant: Callable[[State], Sequence[Action]],
        evidence: list[Citation] | None,
        confidence: float | None = None,
    ) -> LedgerEntry:
        entry = self._record(meant, evidence, confidence)
        Recorder(self.binding).publish()
        return entry

    def _record(
        self,
        meant: Callable[[State], Sequence[Action]],
        evidence: list[Citation] | None,
        confidence: float | None,
        offers: Sequence[Candidate] = (),
    ) -> LedgerEntry:
        state = self.binding.state()
        try:
            return Recorder(self.binding).record(meant(state), evidence, confidence, offers)
        except HarmonizerError as error:
            return LedgerEntry.rejecting(error)

    def _meant(self, given: Answer, asked: Mapping[str, Placeholder], state: State) -> Sequence[Action]:
        has_value = given.value is not None
        if given.step is not None and (has_value or given.refuse is not None):
            raise Rejected("Give a step on its own, with no value or refusal.")
        if given.step is not None:
            return [parse_step(given.step, state)]
        placeholder = _find(given.placeholder or "", state)
        if any(each.author == "curator" for each in state.standing.holding(placeholder.id)):
            raise Rejected("A curator has left this open, and outranks the agent.")
        if given.refuse is not None:
            for step in placeholder.steps(state, as_text(given.value)) if has_value else ():
                if isinstance(step, SlotStep):
                    gate.check_on_data(Decision(action=step, author="curator"), state, state.standing)
            return [Refusal(subject=placeholder.id, reason=given.refuse)]
        before = asked.get(placeholder.id, placeholder)
        if (
            not has_value
            and (before.question, before.columns) != (placeholder.question, placeholder.columns)
            and placeholder.confirms
        ):
            raise Rejected(
                f"An earlier decision has changed this question. It is now: {placeholder.question}"
            )
        if not (placeholder.forms or placeholder.no_value):
            raise Rejected(
                "This takes no value. Give a step that removes its cause, such as a map, or refuse."
            )
        if "value" not in given.model_fields_set:
            raise Rejected("Give a value (null to confirm or leave out), or a reason to refuse.")
        return placeholder.steps(state, as_text(given.value) if has_value else None)


def _find(name: str, state: State) -> Placeholder:
    questions = answerable(state).values()
    for each in questions:
        if name in (each.id, handle(each)):
            return each
    hint = did_you_mean(name, map(handle, questions)) or " See list_placeholders."
    raise NotFound(f"No placeholder {name!r} is open.{hint}")
