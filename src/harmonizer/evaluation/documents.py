"""Read and fingerprint the files of an evaluation."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from harmonizer.errors import UnreadableInput

T = TypeVar("T")

OUTPUT, TRACE = "output", "trace.jsonl"
"""The names of the output folder and the trace, in a workspace and in the folder of a run."""


def read_document(path: Path, shape: type[T]) -> T:
    try:
        text = path.read_text("utf-8-sig")
        content = json.loads(text) if path.suffix == ".json" else yaml.safe_load(text)
    except OSError as error:
        raise UnreadableInput(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, yaml.YAMLError) as error:
        raise UnreadableInput(f"Cannot parse {path}: {' '.join(str(error).split())}") from error
    return validated(content, shape, str(path))


def validated(content: Any, shape: type[T], source: str) -> T:
    try:
        return TypeAdapter(shape).validate_python(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the content"
        raise UnreadableInput(f"In {source}, {place} is not valid: {first['msg']}.") from error


def files_under(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted(each for each in path.rglob("*") if each.is_file())


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def fingerprint(paths: Iterable[Path], *texts: object) -> str:
    """Hash the names and contents of the files under `paths`, and the texts."""
    files = [(file.name, checksum(file)) for path in paths for file in files_under(path)]
    return hashlib.sha256(repr((files, texts)).encode()).hexdigest()[:12]
