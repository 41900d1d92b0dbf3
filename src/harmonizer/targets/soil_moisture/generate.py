"""`python -m harmonizer.targets.soil_moisture.generate [--check]`: the schema as pydantic and JSON Schema."""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from harmonizer.schema import Interface, Slot, load_linkml

SCHEMA, INTERFACE = Path(__file__).parent / "schema" / "soil_moisture.yaml", "SoilMoistureReading"
NOTICE = f"Generated from {SCHEMA.name} by `just gen`. Change that file, not this one."
_TYPES = {"float": ("number", "float"), "boolean": ("boolean", "bool")}
_MODELS = '''\
"""{notice}"""

from datetime import datetime
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator


class {name}(BaseModel):
    """{description}"""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

{fields}

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
{times}
        readings = (
{any_of}
        )
        if all(reading is None for reading in readings):
            raise ValueError("a row needs at least one reading")
        return self


class {container}(BaseModel):
    model_config = ConfigDict(extra="forbid")

    {key}: list[{name}] = []
'''


def generated_files() -> dict[Path, str]:
    with TemporaryDirectory() as cache:
        interface = load_linkml(SCHEMA, Path(cache)).interface(INTERFACE)
    source = yaml.safe_load(SCHEMA.read_text(encoding="utf-8"))
    container = next(name for name, each in source["classes"].items() if each.get("tree_root"))
    any_of = [slot for option in source["classes"][INTERFACE]["any_of"] for slot in option["slot_conditions"]]
    schema = _json_schema(source, interface, any_of)
    return {
        SCHEMA.with_suffix(".schema.json"): json.dumps(schema, indent=2) + "\n",
        SCHEMA.with_name("models.py"): _models(interface, container, any_of),
    }


def _json_schema(source: dict[str, Any], interface: Interface, any_of: list[str]) -> dict[str, Any]:
    row = {
        "description": interface.description,
        "type": "object",
        "additionalProperties": False,
        "properties": {name: _property(slot) for name, slot in interface.slots.items()},
        "required": [name for name, slot in interface.slots.items() if slot.required],
        "anyOf": [{"required": [name], "properties": {name: {"type": "number"}}} for name in any_of],
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": source["id"],
        "$comment": NOTICE,
        "title": source["title"],
        "type": "object",
        "additionalProperties": False,
        "properties": {interface.data_key: {"type": "array", "items": {"$ref": f"#/$defs/{interface.name}"}}},
        "$defs": {interface.name: row},
    }


def _property(slot: Slot) -> dict[str, Any]:
    kind = _TYPES.get(slot.type, ("string",))[0]
    keywords = {
        "description": slot.description,
        "type": kind if slot.required else [kind, "null"],
        "format": "date-time" if slot.type == "datetime" else None,
        "pattern": slot.pattern or None,
        "minimum": slot.minimum,
        "maximum": slot.maximum,
    }
    return {name: value for name, value in keywords.items() if value is not None}


def _models(interface: Interface, container: str, any_of: list[str]) -> str:
    times = [name for name, slot in interface.slots.items() if slot.type == "datetime"]
    return _MODELS.format(
        notice=NOTICE,
        name=interface.name,
        description=interface.description,
        fields="\n".join(map(_field, interface.slots.values())),
        times="\n".join(f"        datetime.fromisoformat(self.{name})" for name in times),
        any_of="\n".join(f"            self.{name}," for name in any_of),
        container=container,
        key=interface.data_key,
    )


def _field(slot: Slot) -> str:
    kind = _TYPES.get(slot.type, ("", "str"))[1] + ("" if slot.required else " | None")
    arguments = [] if slot.required else ["default=None"]
    arguments += [
        f"{name}={bound!r}"
        for name, bound in (("ge", slot.minimum), ("le", slot.maximum))
        if bound is not None
    ]
    arguments += [f'pattern=r"{slot.pattern}"'] if slot.pattern else []
    arguments.append(f"description={json.dumps(slot.description)}")
    return (
        f"    {slot.name}: {kind} = Field(\n" + "".join(f"        {each},\n" for each in arguments) + "    )"
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Write the soil-moisture schema as pydantic and JSON Schema."
    )
    parser.add_argument("--check", action="store_true", help="write nothing; exit with 1 if a file is stale")
    is_check = parser.parse_args().check
    files = generated_files().items()
    stale = {path: text for path, text in files if not path.exists() or path.read_text("utf-8") != text}
    for path, text in stale.items():
        if not is_check:
            path.write_bytes(text.encode())
        print(f"{path.name} is out of date. Run `just gen`." if is_check else f"Wrote {path.name}.")
    return int(is_check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
