"""Load any LinkML schema from its YAML."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path

from harmonizer.errors import UnreadableInput
from harmonizer.files import write_atomically
from harmonizer.schema.compile import compile_schema
from harmonizer.schema.model import Definition, Schema


def load_linkml(path: Path, cache_dir: Path) -> Schema:
    """Load and compile a schema. Raises `UnreadableInput` if it is broken.

    `Interface.unchecked` lists the constraints that are not enforced.
    """
    return compile_schema(materialized_linkml(path, cache_dir))


def materialized_linkml(path: Path, cache_dir: Path) -> Definition:
    """Return the schema with its imports and inheritance resolved.

    The result is cached, so that later runs need not import linkml.
    """
    from harmonizer.schema.sources import place_of, read_sources

    sources = read_sources(path)
    materializer = Path(__file__).with_name("materialize.py").read_text(encoding="utf-8")
    content = json.dumps([materializer, *((source.text, source.imports) for source in sources)])
    cached = cache_dir / "schemas" / f"{hashlib.sha256(content.encode()).hexdigest()}.json"
    with suppress(OSError, ValueError):
        return dict(json.loads(cached.read_bytes()))

    from harmonizer.schema.materialize import materialize

    try:
        text = json.dumps(materialize(sources))
        _check_patterns(compile_schema(json.loads(text)))
    except UnreadableInput as error:
        raise UnreadableInput(f"{error}{place_of(str(error), sources)}") from error
    with suppress(OSError):  # A read-only cache only costs time.
        write_atomically(cached, text)
    return dict(json.loads(text))


def _check_patterns(schema: Schema) -> None:
    for interface in schema.interfaces.values():
        narrowed = [condition.slot for rule in interface.rules for condition in (*rule.when, *rule.then)]
        for slot in (*interface.slots.values(), *narrowed):
            try:
                re.compile(slot.pattern)
            except re.error as error:
                raise UnreadableInput(
                    f"The pattern of {slot.name} in {schema.name} is not a regular expression: {error}."
                ) from error
