"""A user's own schema or folder as one JSON text, which a job keeps and an admin installs."""

import json
import re
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from harmonizer.errors import UnreadableInput, did_you_mean
from harmonizer.prepass.headers.cues import as_words
from harmonizer.recipe.model import first_error
from harmonizer.recipe.rules import SlotRule
from harmonizer.recipe.target import Target
from harmonizer.report.exports import WRITERS
from harmonizer.schema import materialized_linkml
from harmonizer.schema.model import Definition
from harmonizer.settings import Settings
from harmonizer.targets.building import build_target
from harmonizer.targets.declaration import (
    DECLARATION_FILE,
    NAME,
    Declaration,
    parse_declaration,
    read_declaration,
    read_vocabulary,
)

KEPT_SCHEMA, KEPT_TARGET = KEPT_FILES = ("schema.linkml.json", "target.json")
"""A job's own copy of a bare schema, and of a declared target."""
_EXPORT_NAME = re.compile(r"\w[\w.-]{0,80}\.\w+", re.ASCII)


def portable_text(path: Path, settings: Settings) -> str:
    """Pack a schema and its imports and inheritance, or a target's whole folder, into one JSON text."""
    if path.name == KEPT_TARGET and path.is_file():
        return path.read_text(encoding="utf-8")
    if path.is_dir() or path.name == DECLARATION_FILE:
        folder = (path if path.is_dir() else path.parent).resolve()
        declaration = read_declaration(folder)
        document = declaration.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        document |= {"extends": declaration.extends or "samples", "vocabulary": read_vocabulary(folder)}
        if isinstance(declaration.linkml, str):
            if not (file := (folder / declaration.linkml).resolve()).is_relative_to(folder):
                raise UnreadableInput(
                    f"The schema {declaration.linkml} is outside the target's folder. Move it there."
                )
            document["schema"] = materialized_linkml(file, settings.cache_dir)
    else:
        document = materialized_linkml(path, settings.cache_dir)
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def kept_name(text: str) -> str:
    return KEPT_TARGET if "extends" in json.loads(text) else KEPT_SCHEMA


def portable_target(text: str, settings: Settings) -> Target:
    try:
        document = json.loads(text)
        if "extends" not in document:
            document = {"name": document["name"], "extends": _standard_of(document), "schema": document}
    except (ValueError, LookupError, TypeError) as error:
        raise UnreadableInput(f"The target's copy is damaged ({error}). Use its folder or schema.") from error
    declaration = parse_declaration(document, "The target's copy")
    _check_is_data(declaration)
    target = build_target((declaration, None), settings)
    known = {
        name
        for each in target.schema.interfaces.values()
        for slot in each.slots
        for name in (slot, f"{each.name}.{slot}", f"{each.name}.*")
    }
    for name in (name for entry in declaration.rules for name in entry["slots"].split() if name not in known):
        raise UnreadableInput(f"rules.yaml names {name!r}, which is no slot.{did_you_mean(name, known)}")
    return target


def _standard_of(schema: Definition) -> str:
    """A schema with slots of MIxS gets the vocabulary and the checks of that standard."""
    slots = (slot for each in schema["classes"].values() for slot in each.get("attributes", {}).values())
    return "mixs" if any(each.get("slot_uri", "").startswith("MIXS:") for each in slots) else "samples"


def _check_is_data(declaration: Declaration) -> None:
    """Validate a user's declaration: it may run no code, and write only inside its job's folder."""
    if not NAME.fullmatch(declaration.name):
        raise UnreadableInput(
            f"A target cannot be named {declaration.name!r}. Give it a name of its own, "
            "of up to 64 letters, digits, dots, - and _."
        )
    if declaration.code or declaration.outputs:
        raise UnreadableInput("Only a shipped target has `code` or `outputs`. Extend that target instead.")
    for name, export in declaration.exports.items():
        if not _EXPORT_NAME.fullmatch(name) or name in KEPT_FILES:
            raise UnreadableInput(
                f"An export cannot be named {name!r}. Give it a plain file name, such as rows.csv."
            )
        if export and export.writer not in WRITERS:
            raise UnreadableInput(
                f"There is no writer {export.writer!r}. Choose one of: {', '.join(WRITERS)}."
            )
    for entry, patterns in declaration.words.items():
        try:
            as_words(patterns)
        except re.error as error:
            raise UnreadableInput(
                f"In words.yaml, {entry} has a pattern that is no regular expression: {error}."
            ) from error
    for rule in declaration.rules:
        fields = {name: value for name, value in rule.items() if name != "slots"}
        if not isinstance(rule.get("slots"), str):
            raise UnreadableInput("Each entry of rules.yaml needs `slots`: their names, separated by spaces.")
        for name in fields.keys() - (known := SlotRule.__dataclass_fields__.keys()):
            raise UnreadableInput(f"rules.yaml has no key {name!r}.{did_you_mean(name, known)}")
        try:
            TypeAdapter(SlotRule).validate_python(fields)
        except ValidationError as error:
            raise UnreadableInput(f"In rules.yaml, for {rule['slots']}: {first_error(error)}.") from error
