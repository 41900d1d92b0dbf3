"""A target's folder: `target.yaml`, and the schema, rules, vocabulary and words beside it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import Field, ValidationError

from harmonizer.errors import UnreadableInput
from harmonizer.prepass.headers.lexicon import load_yaml
from harmonizer.prepass.series.declaration import Series
from harmonizer.recipe.model import Frozen, first_error
from harmonizer.recipe.target import DeclaredExport, Delivery

DECLARATION_FILE = "target.yaml"
NAME = re.compile(r"\w[\w.-]{0,63}", re.ASCII)
SHIPPED = Path(__file__).parent


class Declaration(Frozen):
    """The keys of `target.yaml`. Whatever is left out comes from the declaration that it extends."""

    name: str = ""
    """The target's name. Blank for a declaration that exists only to be extended."""
    extends: str | None = None
    linkml: str | dict[str, Any] | None = Field(None, alias="schema")
    """A LinkML file in the folder or, in a job's own copy, its content."""
    code: dict[str, str] = Field(default_factory=dict)
    """Hooks, as `module:name`, for what data cannot express. Only shipped targets have any."""
    series: Series | None = None
    outputs: dict[str, str] = Field(default_factory=dict)
    """The LinkML file of each output that follows from the main one."""
    exports: dict[str, DeclaredExport | None] = Field(default_factory=dict)
    """The files to write, by name. Null removes an inherited one."""
    delivery: Delivery | None = None
    archives: tuple[str, ...] | None = None
    own_slots: tuple[str, ...] | None = None
    row_name: str | None = None
    strict: bool | None = None
    rules: tuple[dict[str, Any], ...] = ()
    """From `rules.yaml`."""
    words: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """From `words.yaml`."""
    vocabulary: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """From the files under `vocabulary/`. A shipped target's are read only when they are needed."""


def parse_declaration(document: object, name: str) -> Declaration:
    try:
        return Declaration.model_validate(document)
    except ValidationError as error:
        raise UnreadableInput(f"{name} does not declare a target. {first_error(error)}.") from error


def read_declaration(folder: Path) -> Declaration:
    """Read a folder's declaration with its rules and words. Its schema and vocabulary are read later."""
    document = _read(folder / DECLARATION_FILE)
    if isinstance(document, dict):
        beside = {key: folder / f"{key}.yaml" for key in ("rules", "words")}
        document |= {
            key: content for key, path in beside.items() if path.exists() and (content := _read(path))
        }
    return parse_declaration(document, f"{folder.name}/{DECLARATION_FILE}")


def read_vocabulary(folder: Path) -> Mapping[str, dict[str, Any]]:
    root = folder / "vocabulary"
    return {
        path.relative_to(root).as_posix(): _read(path, as_text=True) for path in sorted(root.rglob("*.yaml"))
    }


@cache
def shipped() -> dict[str, Path]:
    """The registry: each folder of this package that has a declaration, by the name that others extend."""
    return {
        path.parent.name.replace("_", "-"): path.parent
        for path in sorted(SHIPPED.glob(f"*/{DECLARATION_FILE}"))
    }


def _read(path: Path, as_text: bool = False) -> Any:
    try:
        return (
            load_yaml(path)
            if as_text
            else yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        )
    except OSError as error:
        raise UnreadableInput(f"Cannot read {path.parent.name}/{path.name}: {error.strerror}.") from error
    except (ValueError, TypeError, yaml.YAMLError) as error:
        raise UnreadableInput(
            f"{path.parent.name}/{path.name} is not YAML: {' '.join(str(error).split())}"
        ) from error
