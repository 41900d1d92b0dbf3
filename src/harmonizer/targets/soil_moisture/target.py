"""The soil-moisture target."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic_settings import BaseSettings, SettingsConfigDict

from harmonizer.errors import Rejected
from harmonizer.ontology import TermIndex
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.rules import SlotRule, default_rule
from harmonizer.recipe.series import Assessment, Given, Pairs, Series, Work
from harmonizer.recipe.steps import AnyStep, Choose
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot, load_linkml
from harmonizer.settings import Settings
from harmonizer.targets.soil_moisture import names


class SoilSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HARMONIZER_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    site_registry: Path | None = None
    """A table of a project's sites and their coordinates, for those that a package does not place."""


def soil_moisture_target(settings: Settings) -> Target:
    series = Series(
        time=names.DATETIME,
        site=names.SITE_ID,
        depth=names.DEPTH_M,
        replicate=names.REPLICATE,
        variables=tuple(names.VARIABLES.values()),
        draft=_draft,
        as_choices=_as_choices,
        assess=_assess,
    )
    schema = load_linkml(names.SCHEMA, settings.cache_dir)
    # The one rule that the compiled schema lacks, at least one reading, is `Series.complete_rows`.
    interfaces = {name: replace(each, unchecked=()) for name, each in schema.interfaces.items()}
    return Target(
        name=names.TARGET,
        schema=replace(schema, interfaces=interfaces),
        terms=TermIndex(settings.ontology_dir, settings.cache_dir),
        rule=_rule,
        series=series,
    )


def _rule(_interface: Interface, slot: Slot) -> SlotRule:
    """Readings reach their slots already converted, so only a depth may still name a unit."""
    rule = default_rule(slot)
    kinds = {names.DATETIME: SlotRule("instant"), names.SITE_ID: SlotRule("identifier"), names.DEPTH_M: rule}
    return kinds.get(slot.name) or SlotRule(rule.kind)


def _draft(given: Given, settled: Sequence[AnyStep], replaying: bool) -> list[Decision]:
    from harmonizer.targets.soil_moisture.draft.package import draft_package
    from harmonizer.targets.soil_moisture.locations import check_answer

    for step in settled:
        if isinstance(step, Choose):
            check_answer(step)
    return draft_package(given, settled, replaying)


def _assess(work: Work) -> Assessment:
    from harmonizer.targets.soil_moisture.assessment import SoilAssessment

    return SoilAssessment(work, SoilSettings().site_registry)


def _as_choices(mappings: Pairs, constants: Pairs) -> tuple[list[Choose], Pairs]:
    """A source column reaches a slot through a chain of steps, so `--map` and `--set` answer questions."""
    subjects = {names.DATETIME: "time", names.SITE_ID: "site", names.DEPTH_M: "depth"}
    answers: dict[str, str] = {}
    for column, slot in mappings:
        if slot in subjects:
            answers[subjects[slot]] = " + ".join(filter(None, (answers.get(subjects[slot]), column)))
        elif slot in ("", *names.VARIABLES, *names.VARIABLES.values()):
            answers["columns"] = "; ".join(filter(None, (answers.get("columns"), f"{column}={slot}")))
        else:
            allowed = ", ".join([*subjects, *names.VARIABLES.values()])
            raise Rejected(f"A column cannot be mapped to {slot!r}. Choose one of: {allowed}.")
    for slot, value in constants:
        if slot in subjects:
            answers[subjects[slot]] = (
                f"{value} m" if slot == names.DEPTH_M and value[-1:].isdigit() else value
            )
    choices = [Choose(subject=subject, value=value) for subject, value in answers.items()]
    return choices, [(slot, value) for slot, value in constants if slot not in subjects]
