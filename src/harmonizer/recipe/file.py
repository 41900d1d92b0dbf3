"""`recipe.json`: the steps in force, in a form that replays on another file."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from harmonizer.errors import Rejected, TooLarge, UnreadableInput
from harmonizer.limits import DOCUMENT_BYTES, MB
from harmonizer.recipe.model import Frozen, first_error
from harmonizer.recipe.steps import AnyStep, Rework, Step
from harmonizer.tables import Table

FORMAT_VERSION = 1
_ASKED_AFRESH = {"forms", "topic"}
"""Fields left out of a recipe. Forms name one file's columns, so a replay builds its own."""


class Recipe(Frozen):
    format_version: Literal[1] = 1
    target: str
    schema_version: str = ""
    steps: tuple[Step, ...]
    units: tuple[tuple[str, str], ...] = ()
    """The unit that each header had when the recipe was made. Its scale factors hold only for these."""
    about: str | None = None
    written_by: str | None = None
    dataset: str | None = None
    """The dataset that an exemplar solves. With `doi` and `cluster`, it lets an evaluation hold it out."""
    doi: str | None = None
    cluster: str | None = None

    def check_units(self, tables: Sequence[Table]) -> None:
        before = dict(self.units)
        for header, unit in stated_units(tables, self.steps):
            if header in before and (header, unit) not in self.units:
                raise Rejected(f"{header!r} is now in {unit}, and the recipe is for {before[header]}.")

    def to_json(self) -> str:
        steps = [
            {"op": step.op} | step.model_dump(mode="json", exclude_defaults=True, exclude=_ASKED_AFRESH)
            for step in self.steps
        ]
        heading = self.model_dump(exclude={"steps"} if self.units else {"steps", "units"}, exclude_none=True)
        return json.dumps(heading | {"steps": steps}, indent=2, ensure_ascii=False) + "\n"


def stated_units(tables: Sequence[Table], steps: Sequence[AnyStep]) -> tuple[tuple[str, str], ...]:
    """The units that the files state for the columns that reshaping reads. A `Map` names its own unit."""
    read = {name for step in steps if isinstance(step, Rework) for name in step.reads()}
    columns = (column for table in tables for column in table.columns)
    return tuple(sorted({(each.name, each.unit) for each in columns if each.unit and each.name in read}))


def parse_recipe(content: bytes | str, name: str = "The recipe") -> Recipe:
    advice = "Use the recipe.json of an earlier job."
    if len(content) > DOCUMENT_BYTES:
        raise TooLarge(f"{name} is larger than {DOCUMENT_BYTES // MB} MB. {advice}")
    try:
        document = json.loads(content)
        # Python also reads NaN and half a surrogate pair, which no ledger could store.
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError) as error:
        raise UnreadableInput(f"{name} is not JSON ({error}). {advice}") from error
    version = document.get("format_version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise UnreadableInput(f"{name} has format {version}, from a later release. Upgrade Harmonizer.")
    try:
        return Recipe.model_validate(document)
    except ValidationError as error:
        raise UnreadableInput(f"{name} is not a recipe ({first_error(error)}). {advice}") from error


def load_recipe(path: Path) -> Recipe:
    try:
        return parse_recipe(path.read_bytes(), str(path))
    except OSError as error:
        raise UnreadableInput(f"Cannot read the recipe {path}: {error.strerror}.") from error


def parse_steps(steps: Sequence[str | Mapping[str, Any]]) -> list[AnyStep]:
    """Read steps that are given as in a recipe, each as JSON or as a mapping."""
    if not steps:
        return []
    adapter: TypeAdapter[AnyStep] = TypeAdapter(Step)
    try:
        return [
            adapter.validate_json(each) if isinstance(each, str) else adapter.validate_python(each)
            for each in steps
        ]
    except ValidationError as error:
        raise Rejected(f"That is not a step of a recipe ({first_error(error)}).") from error
