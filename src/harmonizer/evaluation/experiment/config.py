"""`experiment.yml`, and the contestants that it names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from harmonizer.agent.providers import NoModel, ProviderName, load_provider_settings
from harmonizer.evaluation.documents import read_document, validated
from harmonizer.evaluation.tasks.base import AgentType, Contestant, Language

SoilMode = Literal["both", "curator", "harmonizer"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", protected_namespaces=())


class ModelSection(Section):
    """The model to ask. What is left out comes from the settings, and API keys always do."""

    provider: ProviderName | None = None
    model_id: str | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    label: str | None = None


class AgentSection(Section):
    type: AgentType = Contestant.agent_type
    language: Language = Contestant.language
    max_steps: int = Field(Contestant.max_steps, ge=1)
    script_seconds: float = Field(Contestant.script_seconds, gt=0)
    system_prompt: Path | None = None
    skills: Path | None = None


class RunsSection(Section):
    suites: list[Path] = []
    """Folders of tasks or cases. By default, the experiment's own."""
    tasks: list[int | str] | int | str | None = None
    runs: int = Field(1, ge=1)
    baselines: bool = True
    use_overrides: bool = False
    use_lite_requirements: bool = False
    persist_context: bool = False
    folds: Path | None = None
    soil_mode: SoilMode = "both"
    bundles: Path | None = None


class Experiment(Section):
    model: ModelSection = ModelSection()
    agent: AgentSection = AgentSection()
    experiment: RunsSection = RunsSection()

    def contestant(self) -> Contestant:
        """Return the model as a contestant. Raises `NoModel` if neither experiment nor settings name one."""
        model, agent = self.model, self.agent
        stated = {"provider": model.provider, "model": model.model_id, "temperature": model.temperature}
        settings = load_provider_settings(**{name: each for name, each in stated.items() if each is not None})
        return Contestant(
            provider=settings.chosen(),
            budget=settings.budget,
            agent_type=agent.type,
            language=agent.language,
            max_steps=agent.max_steps,
            script_seconds=agent.script_seconds,
            system_prompt=agent.system_prompt.read_text("utf-8") if agent.system_prompt else None,
        )

    def contestant_or_reason(self) -> Contestant | str:
        """Return the contestant, or why there is none. Raises if a model that was named is unavailable."""
        try:
            return self.contestant()
        except NoModel as error:
            if self.model.provider or self.model.model_id:
                raise
            return str(error)


def load_experiment(path: Path | None, overrides: Mapping[str, Mapping[str, Any]]) -> Experiment:
    """Load an experiment. Its paths are relative to its file.

    `overrides` are by section, and None changes nothing.
    """
    sections = (read_document(path, Experiment) if path else Experiment()).model_dump()
    folder = path.parent if path else Path()
    suites = sections["experiment"]["suites"] or ([Path()] if path else [])
    sections["experiment"]["suites"] = [folder / each for each in suites]
    for name, section in sections.items():
        section |= {key: folder / value for key, value in section.items() if isinstance(value, Path)}
        section |= {key: value for key, value in overrides.get(name, {}).items() if value not in (None, [])}
    return validated(sections, Experiment, "the flags")
