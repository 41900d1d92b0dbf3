"""Problems as data."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from harmonizer.recipe.model import Candidate
from harmonizer.values.unreadable import Unreadable

Severity = Literal["error", "warning", "info"]
NOT_STORABLE = "not-storable"
"""The code of a sound value that the archive has no way to store."""
DECLARED = "declared-missing"
"""The code of a cell that holds one of its slot's null words, which is the problem's `name`."""
NO_QUESTION = frozenset({"missing-value", "detection-limit", NOT_STORABLE})


@dataclass(frozen=True, slots=True)
class Problem:
    """What is the matter with one distinct source value."""

    code: str
    """Stable, such as `impossible-date`. `wrong-type` means not this kind of value at all."""
    message: str
    fix: str = ""
    severity: Severity = "error"
    """An error is withheld and asked about; a warning is written; info is withheld with no question."""
    candidates: tuple[Candidate, ...] = ()
    """Likely values for the cell or, with `setting`, for that setting."""
    setting: str = ""
    """The field of `Reading` that would settle all such values at once, such as `date_order`."""
    name: str = ""
    """The name that is not understood, where the setting explains names one by one."""


@dataclass(frozen=True)
class Remark:
    """What an archive would make of an output. An error blocks the job, with a question about `rows`."""

    problem: Problem
    output: str
    slot: str | None = None
    rows: tuple[int, ...] = ()


def as_problem(reason: Unreadable, severity: Severity = "error") -> Problem:
    candidates = tuple(Candidate(value=value, reason=why) for value, why in reason.likely.items())
    if severity == "error" and reason.code in NO_QUESTION:
        severity = "info"
    return Problem(reason.code, reason.message, reason.fix, severity, candidates, reason.setting)


class Unread(str):
    """A cell that a reshaping step could not read. Later steps pass it on, and no slot takes it.

    People see `written` and `problem`. As a string it is the cell's name in question ids and replacements,
    which `label` keeps apart from the same text where that was read.
    """

    written: str
    problem: Problem

    def __new__(cls, written: str, label: str, reason: Unreadable) -> "Unread":
        cell = super().__new__(cls, f"{written} ({label})")
        # Changing a mapping's reading cannot fix this cell, so it is asked about as a value.
        on_its_own = Unreadable(reason.code, reason.message, "Give the value in full.")
        cell.written, cell.problem = written, as_problem(on_its_own if reason.setting else reason)
        return cell


def as_written(text: str) -> str:
    return text.written if isinstance(text, Unread) else text


def first_unread(texts: Iterable[str]) -> Unread | None:
    return next((text for text in texts if isinstance(text, Unread)), None)
