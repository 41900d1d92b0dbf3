"""What several tools take and return."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated

from pydantic import BaseModel, Field

from harmonizer.orchestrator.agenda import Json, fitting

PAGE_CHARACTERS = 10_000
LONGEST_REASON = 800

Offset = Annotated[int, Field(ge=0)]
Given = str | int | float | bool | tuple[str, ...]
"""A value as a caller may write it."""


class Page(BaseModel):
    result: list[Json]
    total: int
    next_offset: int | None
    """None on the last page."""


def page(items: Iterable[Json], total: int, offset: int, characters: int = PAGE_CHARACTERS) -> Page:
    """The Claude Agent SDK turns a result that is too long into a pointer to a file, which is no use."""
    shown = fitting(islice(items, offset, None), characters)
    end = offset + len(shown)
    return Page(result=list(shown), total=total, next_offset=end if end < total else None)


def present(**fields: object) -> Json:
    """The fields that say something."""
    return {name: value for name, value in fields.items() if value not in (None, "", [], (), {})}
