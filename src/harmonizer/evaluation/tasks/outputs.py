"""Read a contestant's output. A file that is absent or malformed counts as empty, and scores nothing."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from harmonizer.errors import UnreadableInput
from harmonizer.evaluation.documents import read_document

Shape = TypeVar("Shape", bound=BaseModel)


def read_output(path: Path, shape: type[Shape], notes: list[str]) -> Shape:
    if path.exists():
        try:
            return read_document(path, shape)
        except UnreadableInput as error:
            notes.append(str(error))
    return shape()


def f1(shared: float, wanted: float, written: float) -> float:
    return 2 * shared / (wanted + written) if wanted + written else 1.0
