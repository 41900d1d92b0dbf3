"""Refuse text that a database cannot store."""

import os
import re
from collections.abc import Iterator, Mapping

from pydantic import BaseModel

from harmonizer.errors import HarmonizerError

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
"""Postgres stores no NUL, and neither database a lone surrogate, which is how Python keeps a stray byte."""


def check_texts(fields: Mapping[str, object]) -> None:
    """Raise if a field, or any text within it, cannot be stored.

    >>> check_texts({"context": "Soil\\0"})
    Traceback (most recent call last):
    harmonizer.errors.HarmonizerError: The context has a NUL character at position 5. Remove it.
    """
    for name, text in _texts("", fields):
        if match := _UNSTORABLE.search(text):
            what = "a NUL character" if match[0] == "\0" else "a character that is not valid UTF-8"
            field = name.replace("_", " ")
            raise HarmonizerError(f"The {field} has {what} at position {match.end()}. Remove it.")


def storable_name(name: str) -> str:
    """A file's name, with the replacement character for each byte that is not UTF-8."""
    return os.fsencode(name).decode(errors="replace") if _UNSTORABLE.search(name) else name


def _texts(name: str, value: object) -> Iterator[tuple[str, str]]:
    """Each text within a value, with the name of the innermost field that holds it."""
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, BaseModel) or (isinstance(value, Mapping) and not name):
        for field, each in dict(value).items():
            yield from _texts(field, each)
    elif isinstance(value, Mapping | list | tuple):
        for each in value.items() if isinstance(value, Mapping) else value:
            yield from _texts(name, each)
