"""The loop: one fresh conversation after another, for as long as the ledger advances."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from harmonizer.agent.conversation import Conversation, Stop, ToolServer
from harmonizer.agent.providers import Budget, Provider
from harmonizer.agent.runner import converse
from harmonizer.agent.skills import skills_for
from harmonizer.agent.trace import Trace
from harmonizer.ledger.curation import Curation
from harmonizer.ledger.state import State
from harmonizer.orchestrator.activity import TRACE_FILE
from harmonizer.orchestrator.agenda import agenda
from harmonizer.orchestrator.prompts import SYSTEM_PROMPT, iteration_prompt
from harmonizer.recipe.decisions import Action
from harmonizer.wording import counted

Status = Stop | Literal["iteration_cap", "stalled"]

ATTEMPTS = 3
"""How often to try an iteration in which nothing is accepted before giving up."""


@dataclass(frozen=True)
class Result:
    status: Status
    reason: str = ""


@dataclass(frozen=True)
class Loop:
    curation: Curation
    folder: Path
    """Holds the skills and the trace."""
    provider: Provider
    server: ToolServer
    budget: Budget = field(default_factory=Budget)
    system_prompt: str = SYSTEM_PROMPT
    is_cancelled: Callable[[], bool] = lambda: False
    on_start: Callable[[str], None] = lambda _title: None
    on_advance: Callable[[int], None] = lambda _iteration: None

    def run(self, done: int, cap: int) -> Result:
        """Continue after `done` iterations, from the ledger and the trace."""
        trace = Trace(self.folder / TRACE_FILE, [self.provider.key])
        failures = 0
        while questions := agenda(state := self.curation.state()):
            if done >= cap:
                return Result("iteration_cap", f"It reached the cap of {counted(cap, 'iteration')}.")
            title = f"Asking the agent {counted(len(questions), 'question')}, iteration {done + 1} of {cap}"
            title += f", attempt {failures + 1}" if failures else ""
            self.on_start(title)
            conversation = Conversation(
                system_prompt=self.system_prompt,
                prompt=iteration_prompt(state, questions, self.curation.context, retry=bool(failures)),
                server=self.server,
                folder=self.folder,
                skills=skills_for((*state.target.archives, state.target.name)[0], self.folder),
                budget=self.budget,
                is_cancelled=self.is_cancelled,
            )
            ending = converse(self.provider, conversation, trace, title)
            after = self.curation.state()
            if _accepted(after) - _accepted(state):
                done, failures = done + 1, 0
                self.on_advance(done)
            else:
                failures += 1
            # A conversation that outgrew a small model's context may go on in a fresh one.
            may_go_on = ending.stop == "finished" or (ending.stop == "provider_error" and not failures)
            if ending.stop == "cancelled" or (agenda(after) and not may_go_on):
                return Result(ending.stop, ending.message)
            if failures == ATTEMPTS and agenda(after):
                reason = f"The model got no decision accepted in {ATTEMPTS} attempts in a row."
                return Result("stalled", f"{reason} {ending.message}".strip())
        return Result("finished")


def _accepted(state: State) -> set[Action]:
    """The accepted actions. A set, so that a repeated one does not count as progress."""
    decisions = (entry.decision for entry in state.entries if not entry.rejection)
    return {decision.action for decision in decisions if decision and decision.author == "agent"}
