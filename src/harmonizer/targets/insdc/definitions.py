"""The facts that are needed of an archive: its fields, which are mandatory, their units and their values."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, ValidationError

from harmonizer.errors import UnreadableInput
from harmonizer.prepass.headers.lexicon import load_yaml
from harmonizer.recipe.model import Frozen, first_error
from harmonizer.settings import Settings

PLAIN_TERMS = ("missing", "not applicable", "not collected", "not provided", "restricted access")
REASONS = (
    *("control sample", "sample group", "synthetic construct", "lab stock", "third party data"),
    *("data agreement established pre-2023", "endangered species", "human-identifiable"),
)
MISSING_TERMS = (*PLAIN_TERMS, *(f"missing: {each}" for each in REASONS))
"""INSDC's terms for a mandatory value that is not given."""
CONTROL_TERM = "missing: control sample"


class Field(Frozen):
    choices: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    pattern: str = ""
    terms: tuple[str, ...] | None = None
    """The missing-value terms that it takes, if those are not the archive's usual ones."""


class Package(Frozen):
    """An NCBI package or an ENA checklist."""

    name: str
    mandatory: tuple[str, ...]
    optional: tuple[str, ...]
    either: tuple[tuple[str, ...], ...] = ()
    """Groups of fields, of each of which one is needed."""
    fields: dict[str, Field] = {}
    """Those that it defines otherwise than the archive's other packages."""


class Definitions(Frozen):
    model_config = ConfigDict(frozen=True, extra="forbid")

    packages: dict[str, Package] = {}
    """By name, without a version."""
    fields: dict[str, Field] = {}
    reserved: tuple[str, ...] = ()
    """The folded names that the archive would read as one of its own fields."""
    countries: tuple[str, ...] = ()
    lists: dict[str, tuple[str, ...]] = {}
    """The values of SRA's columns."""
    instruments: dict[str, tuple[str, ...]] = {}
    """By platform."""

    def __hash__(self) -> int:
        return id(self)

    def field(self, name: str, package: Package) -> Field:
        return package.fields.get(name) or self.fields.get(name) or Field()


def installed_file(archive: str, settings: Settings) -> Path:
    """It is among the jobs, which all workers share."""
    return settings.jobs_root / ".archives" / f"{archive}.json"


def load_definitions(archive: str, settings: Settings) -> Definitions:
    """Those that an admin has installed, or else those that are shipped."""
    path = installed_file(archive, settings)
    path = path if path.exists() else Path(__file__).parent.parent / archive / "definitions.json"
    return _read(path.resolve(), path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _read(path: Path, _changed: int) -> Definitions:
    try:
        return Definitions.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise UnreadableInput(
            f"{path} is damaged ({first_error(error)}). Delete it, or make it anew."
        ) from error


@cache
def names() -> Mapping[str, Any]:
    found: Mapping[str, Any] = load_yaml(Path(__file__).with_name("names.yaml"))
    return found
