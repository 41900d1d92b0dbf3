"""The targets that data can be harmonized to. Only this package knows a slot by name."""

from pathlib import Path

from harmonizer.files import write_atomically
from harmonizer.recipe.target import Target
from harmonizer.settings import Settings
from harmonizer.targets.custom import (
    BUILT_IN,
    available_targets,
    custom_target,
    install_schema,
    remove_schema,
    standalone_schema,
)

__all__ = [
    "DEFAULT_TARGET",
    "KEPT_SCHEMA",
    "available_targets",
    "install_schema",
    "keep_target",
    "kept_target",
    "load_target",
    "remove_schema",
    "schema_file",
]

DEFAULT_TARGET = "nmdc"
KEPT_SCHEMA = "schema.linkml.json"
"""A job's own copy of a custom schema."""


def load_target(name: str | Path, settings: Settings) -> Target:
    """A `Path` is a LinkML file. Text is only ever a name, so a web client cannot point at a file."""
    if name == "nmdc":
        from harmonizer.targets.nmdc.target import nmdc_target

        return nmdc_target(settings)
    if name == "soil-moisture":
        from harmonizer.targets.soil_moisture.target import soil_moisture_target

        return soil_moisture_target(settings)
    return custom_target(standalone_schema(name, settings), settings)


def schema_file(target: str | None, recipe: Path | None = None) -> Path | None:
    """The file that a local user means as the target, if any. Never pass it a web client's text.

    With no target, a recipe replays with the schema that its job left beside it.

    >>> schema_file("nmdc"), schema_file("birds.yaml").name
    (None, 'birds.yaml')
    """
    if target:
        is_file = Path(target).suffix.lower() in (".yaml", ".yml", ".json") or "/" in target
        return Path(target) if is_file else None
    kept = recipe.with_name(KEPT_SCHEMA) if recipe else None
    return kept if kept and kept.is_file() else None


def keep_target(name: str | Path, folder: Path, settings: Settings) -> Target:
    """Load a target for a new job, leaving a copy of a custom schema in the job's folder."""
    if name not in BUILT_IN:
        write_atomically(folder / KEPT_SCHEMA, standalone_schema(name, settings))
    return kept_target(str(name), folder, settings)


def kept_target(name: str, folder: Path, settings: Settings) -> Target:
    """The target of the job in `folder`, whatever has since become of its schema's source."""
    if name in BUILT_IN:
        return load_target(name, settings)
    return custom_target((folder / KEPT_SCHEMA).read_text(encoding="utf-8"), settings)
