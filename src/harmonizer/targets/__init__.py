"""The targets that data can be harmonized to. Only this package knows a slot by name."""

from harmonizer.errors import NotFound
from harmonizer.recipe.target import Target
from harmonizer.settings import Settings

DEFAULT_TARGET = "nmdc"


def load_target(name: str, settings: Settings) -> Target:
    if name == "nmdc":
        from harmonizer.targets.nmdc.target import nmdc_target

        return nmdc_target(settings)
    raise NotFound(f"There is no target {name!r}. Use nmdc.")
