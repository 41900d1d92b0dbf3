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
    "name_or_path",
    "remove_schema",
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


def name_or_path(text: str) -> str | Path:
    """For the command line, whose user may name any file.

    >>> name_or_path("nmdc"), name_or_path("birds.yaml") == Path("birds.yaml")
    ('nmdc', True)
    """
    return Path(text) if Path(text).suffix.lower() in (".yaml", ".yml", ".json") or "/" in text else text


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
