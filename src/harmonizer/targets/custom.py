"""Any LinkML schema as a target, and the schemas that an admin has installed."""

import json
import re
from pathlib import Path

from harmonizer.errors import NotFound, UnreadableInput
from harmonizer.files import write_atomically
from harmonizer.ontology import TermIndex
from harmonizer.recipe.target import Target
from harmonizer.schema import compile_schema, materialized_linkml
from harmonizer.settings import Settings
from harmonizer.values import parse_unit

BUILT_IN = ("nmdc", "soil-moisture")
NAME = re.compile(r"\w[\w.-]{0,63}", re.ASCII)


def standalone_schema(target: str | Path, settings: Settings) -> str:
    """The JSON of a schema file or an installed schema, with its imports and inheritance worked in."""
    if isinstance(target, str):
        return _installed(target, settings).read_text(encoding="utf-8")
    schema = materialized_linkml(target, settings.cache_dir)
    if not NAME.fullmatch(schema["name"]) or schema["name"] in BUILT_IN:
        raise UnreadableInput(
            f"A schema cannot be named {schema['name']!r}. Give it a name of its own, "
            "of up to 64 letters, digits, dots, - and _."
        )
    return json.dumps(schema, indent=1, ensure_ascii=False) + "\n"


def custom_target(standalone: str, settings: Settings) -> Target:
    source = json.loads(standalone)
    slots = [slot for each in source["classes"].values() for slot in each.get("attributes", {}).values()]
    for definition in (*slots, *source["types"].values()):
        _add_ucum_code(definition.get("unit", {}))
    schema = compile_schema(source)
    return Target(schema.name, schema, TermIndex(settings.ontology_dir, settings.cache_dir))


def _add_ucum_code(unit: dict[str, str]) -> None:
    """Units are converted by their UCUM code, and a schema may give just `°C` or `kilogram`."""
    codes = (parse_unit(unit[key]) for key in ("symbol", "abbreviation", "descriptive_name") if key in unit)
    if code := next(filter(None, codes), None):
        unit.setdefault("ucum_code", code)


def available_targets(settings: Settings) -> list[str]:
    return [*BUILT_IN, *sorted(path.stem for path in _folder(settings).glob("*.json"))]


def install_schema(path: Path, settings: Settings) -> str:
    """Make a schema a target under its own name, in place of any earlier version. Returns the name."""
    standalone = standalone_schema(path, settings)
    name = custom_target(standalone, settings).name
    write_atomically(_folder(settings) / f"{name}.json", standalone)
    return name


def remove_schema(name: str, settings: Settings) -> None:
    """Jobs that use it keep their own copy."""
    if name in BUILT_IN:
        raise NotFound(f"{name} is built in. Only an installed schema can be removed.")
    _installed(name, settings).unlink()


def _installed(name: str, settings: Settings) -> Path:
    known = available_targets(settings)
    if name not in known:
        raise NotFound(f"There is no target {name!r}. Use one of: {', '.join(known)}.")
    return _folder(settings) / f"{name}.json"


def _folder(settings: Settings) -> Path:
    """Among the jobs, which every worker shares. No job's id starts with a dot."""
    return settings.jobs_root / ".schemas"
