"""The base class of tasks, with contestants and scores."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from harmonizer.agent.conversation import Ending
from harmonizer.agent.providers import Budget, Provider

Kind = Literal["preparation", "sheet", "soil", "soil-curator", "soil-harmonizer"]
Baseline = Literal["prepass", "reference", "empty"]
AgentType = Literal["tool_calling", "code"]
Language = Literal["python", "r"]


@dataclass(frozen=True)
class Contestant:
    """A model with its settings, or a baseline."""

    baseline: Baseline | None = None
    provider: Provider | None = None
    budget: Budget = field(default_factory=Budget)
    agent_type: AgentType = "tool_calling"
    language: Language = "python"
    max_steps: int = 20
    script_seconds: float = 120
    system_prompt: str | None = None


class Score(BaseModel):
    score: float = 0.0
    """The main score, from 0 to 1."""
    shares: dict[str, tuple[float, float]] = {}
    """A numerator and a denominator for each share, so that it can be pooled over runs."""
    counts: dict[str, int] = {}
    notes: list[str] = []


class Task(ABC):
    kind: Kind
    baselines: tuple[Baseline, ...]
    data_files: tuple[str, ...]
    """The outputs that a rebuild must reproduce."""

    def __init__(self, folder: Path, cluster: str | None = None) -> None:
        self.folder, self.name, self.cluster = folder, folder.name, cluster or folder.name

    @abstractmethod
    def fingerprint(self) -> str:
        """Hash everything that a contestant is given."""

    @abstractmethod
    def attempt(self, contestant: Contestant, workspace: Path, kept: Path) -> Ending:
        """Work in the new folder `workspace`. The output, trace and scripts go to `kept`."""

    @abstractmethod
    def replay(self, kept: Path, workspace: Path, output: Path) -> None:
        """Make the output again from the scripts or recipe of an attempt, with no model."""

    @abstractmethod
    def score(self, output: Path, by_model: bool) -> Score:
        """Score the folder `output`, which need not exist."""
