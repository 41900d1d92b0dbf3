"""`recipe.json`: the steps in force, in a form that replays on another file."""

import json
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from harmonizer.errors import TooLarge, UnreadableInput
from harmonizer.limits import DOCUMENT_BYTES, MB
from harmonizer.recipe.model import Frozen, first_error
from harmonizer.recipe.steps import Step

FORMAT_VERSION = 1


class Recipe(Frozen):
    format_version: Literal[1] = 1
    target: str
    schema_version: str = ""
    steps: tuple[Step, ...]
    about: str | None = None
    written_by: str | None = None
    dataset: str | None = None
    """With `doi` and `cluster`: what an exemplar solves, so that an evaluation can hold it out."""
    doi: str | None = None
    cluster: str | None = None

    def to_json(self) -> str:
        steps = [{"op": step.op} | step.model_dump(mode="json", exclude_defaults=True) for step in self.steps]
        heading = self.model_dump(exclude={"steps"}, exclude_none=True)
        return json.dumps(heading | {"steps": steps}, indent=2, ensure_ascii=False) + "\n"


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
