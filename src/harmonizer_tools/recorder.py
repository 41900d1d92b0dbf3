"""Putting the agent's decisions to the gate."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from harmonizer.errors import HarmonizerError
from harmonizer.ledger.curation import Curation
from harmonizer.ledger.entries import Entry
from harmonizer.ledger.state import State
from harmonizer.ledger.store import Ledger
from harmonizer.orchestrator.agenda import clipped
from harmonizer.questions.proposed import proposer_of
from harmonizer.recipe.decisions import Action, Decision, Evidence
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.steps import Map, Set
from harmonizer.report.sidecars import answer_record
from harmonizer_tools.binding import Binding
from harmonizer_tools.results import LONGEST_REASON


class Citation(BaseModel):
    source: str
    quote_or_paraphrase: str


class LedgerEntry(BaseModel):
    outcome: Literal["resolved", "left_placeholder", "validator_rejected"]
    reason: str
    number: int | None = None
    """None where the request could not be made into a decision, so that the gate never saw it."""
    id: str | None = None
    row_id: str = "*"
    column: str | None = None
    proposed_slot: str | None = None
    value: str | None = None
    source_value: str | None = None
    confidence: float | None = None
    evidence: list[Citation] = []

    @classmethod
    def of(cls, entry: Entry) -> "LedgerEntry":
        record = answer_record(entry)
        reason = clipped(record["reason"], LONGEST_REASON)
        return cls.model_validate(record | {"number": entry.number, "reason": reason})

    @classmethod
    def rejecting(cls, error: HarmonizerError) -> "LedgerEntry":
        return cls(outcome="validator_rejected", reason=clipped(str(error), LONGEST_REASON))


@dataclass
class Recorder:
    binding: Binding

    def record(
        self,
        actions: Sequence[Action],
        evidence: Sequence[Citation] | None,
        confidence: float | None = None,
        offers: Sequence[Candidate] = (),
    ) -> LedgerEntry:
        """The actions of one answer, up to the first that is rejected. Returns the last entry."""
        cited = tuple(Evidence(**each.model_dump()) for each in evidence or ())
        curation, entries, before = self.binding.job.curation, [], self.binding.state()
        for action in actions:
            decision = Decision(
                action=action, author="agent", evidence=cited, confidence=confidence, candidates=tuple(offers)
            )
            entries += curation.decide([decision], self.binding.actor)
            if entries[-1].rejection:
                break
        last = LedgerEntry.of(entries[-1])
        if not entries[-1].rejection:
            done = [LedgerEntry.of(each).reason for each in entries]
            proposed = (
                each.decision.action for each in entries if each.decision and proposer_of(each.decision)
            )
            why = next((getattr(each, "assumption", "").partition(". ")[0] for each in proposed), "")
            done += [f"it is a proposal for a curator ({why})"] * bool(why)
            last.reason = clipped("; ".join([*done, *_displaced(actions[0], before)]), LONGEST_REASON)
        return last

    def trial(self, decision: Decision) -> tuple[Entry, State]:
        """What a decision would lead to, on a copy of the ledger."""
        scratch = self._scratch()
        return scratch.decide([decision])[0], scratch.state()

    def publish(self) -> None:
        """Bring the job's files up to date, unless a run will do so when it ends."""
        job = self.binding.job
        if job.row().status != "running":
            job.write_files()

    def _scratch(self) -> Curation:
        """It shares the tables, which are already read, but its ledger is in memory."""
        curation = self.binding.job.curation
        scratch = copy.copy(curation)
        scratch.ledger = Ledger(curation.ledger.job_id)
        scratch.ledger.entries = curation.ledger.entries
        return scratch


def _displaced(action: Action, before: State) -> list[str]:
    """Unless it is told, a model gives one slot to two columns in turn, for ever."""
    if not isinstance(action, Map | Set):
        return []
    earlier = [
        each.action for each in before.standing.rivals(action).values() if isinstance(each.action, Map)
    ]
    kept = action.columns if isinstance(action, Map) else ()
    return [f"{name!r} loses {step.slot}" for step in earlier for name in step.columns if name not in kept]
