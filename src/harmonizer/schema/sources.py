"""Read a schema file and its imports from local files. Nothing is downloaded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from harmonizer.errors import UnreadableInput
from harmonizer.schema.model import Definition

LINKML_PREFIXES = ("linkml:", "https://w3id.org/linkml/")
LINKML_MODULES = ("types", "units", "annotations", "extensions", "mappings")
BARE_BOOLEAN = re.compile(r"[\s{,](yes|no|on|off) *:", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    name: str
    """The path from the main schema's folder."""
    text: str
    imports: tuple[str, ...]
    """The names of the sources that this one imports."""


def read_sources(path: Path) -> list[Source]:
    """Return the schema, followed by everything that it imports."""
    sources: dict[str, Source] = {}
    waiting = [path.name]
    while waiting:
        name = waiting.pop(0)
        if name not in sources:
            sources[name] = _read(name, path.parent)
            waiting.extend(sources[name].imports)
    return list(sources.values())


def _read(name: str, folder: Path) -> Source:
    try:
        text = (folder / name).read_text(encoding="utf-8-sig")
        document = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except OSError as error:
        raise UnreadableInput(f"Cannot read the schema {name}: {error.strerror}.") from error
    except (ValueError, yaml.YAMLError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())
        raise UnreadableInput(f"The schema {name} is not YAML in UTF-8: {cause}") from error
    if not isinstance(document, dict) or not {"id", "name"} <= document.keys():
        raise UnreadableInput(f"{name} is not a LinkML schema, which starts with an id and a name.")
    _check_enums(document, text, name)
    imports = document.get("imports") or []
    imports = [str(each) for each in (imports if isinstance(imports, list) else [imports])]
    built_in = {prefix + module for prefix in LINKML_PREFIXES for module in LINKML_MODULES}
    return Source(name, text, tuple(_locate(each, name, folder) for each in imports if each not in built_in))


def _check_enums(document: Definition, text: str, name: str) -> None:
    """Refuse enum values that YAML read as booleans.

    A bare yes becomes true, so linkml would allow only "True" where the author meant "yes".
    """
    enums = document.get("enums")
    for enum, definition in enums.items() if isinstance(enums, dict) else ():
        members = definition.get("permissible_values") if isinstance(definition, dict) else None
        has_boolean = isinstance(members, dict | list) and any(isinstance(each, bool) for each in members)
        if has_boolean and (bare := BARE_BOOLEAN.search(text)):
            raise UnreadableInput(
                f"In {name}, the enum {enum} has a value that YAML reads as true or false. "
                f'Put it in quotes, as "{bare[1]}".'
            )


def _locate(imported: str, importer: str, folder: Path) -> str:
    if ":" in imported:
        raise UnreadableInput(
            f"{importer} imports {imported}, but imports are never downloaded. "
            "Put that file beside the schema and import it by its name."
        )
    folder = folder.resolve()
    path = ((folder / importer).parent / f"{imported.removesuffix('.yaml')}.yaml").resolve()
    if not path.is_relative_to(folder):
        raise UnreadableInput(
            f"{importer} imports {imported}, which is outside the schema's folder. Move it beside the schema."
        )
    if not path.is_file():
        raise UnreadableInput(f"{importer} imports {imported}, but there is no {path.name} beside it.")
    return path.relative_to(folder).as_posix()


def place_of(fault: str, sources: Sequence[Source]) -> str:
    """A sentence with the line of a fault: that of the word it quotes, after the slot that it names."""
    fault = fault.partition(" Did you mean")[0]
    quoted = re.findall(r"""['"]([^'"]+)['"]|(?:No such slot|names) (\w+)""", fault)
    words = [*re.findall(r"(?:The slot|\w of) (\w+)", fault)[:1], *map("".join, quoted[:1])]
    for source in sources if not re.search(r"line \d", fault) else ():
        line, lines = None, source.text.splitlines()
        for word in map(re.compile, (rf"(?<!\w){re.escape(each)}(?!\w)" for each in words)):
            found = [at for at, text in enumerate(lines) if word.search(text) and "description:" not in text]
            line = next((at for at in found if at >= (line or 0)), found[0] if found else line)
        if line is not None:
            return f" See line {line + 1} of {source.name}."
    return ""
