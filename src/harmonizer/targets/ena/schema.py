"""The slots of a job for ENA, and the checklist that each sample gets."""

from collections.abc import Sequence
from functools import lru_cache, partial

from harmonizer.schema import Schema
from harmonizer.settings import Settings
from harmonizer.targets.insdc.definitions import (
    MISSING_TERMS,
    Definitions,
    Field,
    Package,
    load_definitions,
    names,
)
from harmonizer.targets.insdc.schema import archive_schema

DEFAULT_CHECKLIST = "ERC000011"


def ena_definitions(settings: Settings) -> Definitions:
    return load_definitions("ena", settings)


def checklist_for(definitions: Definitions, interface: str) -> Package:
    return definitions.packages[names()["environments"][interface][1]]


def null_words(name: str, field: Field) -> Sequence[str]:
    """ENA takes `missing` only with a reason. A study always has a name."""
    return () if name == "project name" else MISSING_TERMS[1:] if field.terms is None else field.terms


@lru_cache(maxsize=2)
def ena_schema(definitions: Definitions) -> Schema:
    return archive_schema("ena-checklists", definitions, partial(checklist_for, definitions), null_words)
