"""The base of all converters: it handles missing values and lists, and validates against the schema."""

import re
from collections.abc import Sequence
from itertools import filterfalse
from typing import Any, ClassVar

import numpy as np

from harmonizer.coded import Numbers, is_none, places_of
from harmonizer.recipe.convert.model import Batch, Converted
from harmonizer.recipe.convert.roles import QUALIFYING, VALUE
from harmonizer.recipe.problems import DECLARED, NO_QUESTION, Problem, as_problem
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.rules import SlotRule
from harmonizer.recipe.target import Target
from harmonizer.schema import Scalar, Slot, Value, check_value, compiled_pattern
from harmonizer.values import is_missing, parse_number
from harmonizer.values.unreadable import Unreadable

SUGGESTIONS = 50
"""Only this many failing values get candidates that are costly to find."""


class Converter:
    """Converts one batch. A subclass defines `read`, and may add `bulk` (fast path) and `review` (checks)."""

    separators: ClassVar[str] = r"[;|]"
    """The pattern that separates the items of a multivalued slot."""

    def __init__(self, batch: Batch, reading: Reading, slot: Slot, rule: SlotRule, target: Target) -> None:
        self.batch, self.reading, self.slot, self.rule, self.target = batch, reading, slot, rule, target
        self.roles = reading.roles or (VALUE,) * len(batch.parts)
        self.values: list[Value | None] | Numbers = [None] * len(batch.parts[0])
        self.problems: dict[int, Problem] = {}
        self.index = 0
        """The index of the combination being read."""
        self.missing_numbers = {
            number for number in map(parse_number, batch.missing_codes) if number is not None
        }
        self._failures = 0

    def bulk(self) -> Sequence[Any] | None:
        """Convert the simple combinations quickly, exactly as `read` would. The others are None."""
        return None

    def read(self, cells: list[str]) -> Scalar:
        """The value of one combination, in which missing-value codes are blank. Raises `Unreadable`."""
        raise NotImplementedError

    def review(self) -> None:
        """Withhold or flag values that are implausible beside the rest of the column."""

    def is_missing(self, text: str) -> bool:
        return is_missing(text)

    def is_declared_missing(self, text: str) -> bool:
        """Whether the text is one of the file's missing-value codes. -9999 also matches -9999.0."""
        is_same_number = bool(self.missing_numbers) and parse_number(text) in self.missing_numbers
        return is_same_number or text in self.batch.missing_codes

    def run(self, in_bulk: bool = True) -> Converted:
        if in_bulk and not self.slot.multivalued and (plain := self.bulk()) is not None:
            self._take(plain)
        for index in np.flatnonzero(is_none(self.values)).tolist():
            if index not in self.problems:
                self._convert(index)
        self._keep_null_words()
        self.review()
        return Converted(self.values, self.problems)

    @property
    def may_suggest(self) -> bool:
        return self._failures < SUGGESTIONS

    def by_role(self, cells: Sequence[str]) -> dict[str, str]:
        return dict(zip(self.roles, cells, strict=False))

    def source(self, index: int) -> str:
        return " ".join(filter(None, (part[index] for part in self.batch.parts)))

    def warn(self, doubt: Unreadable) -> None:
        """Flag the value being read, which is written all the same."""
        self.problems[self.index] = as_problem(doubt, "warning")

    def withhold(self, index: int, reason: Unreadable) -> None:
        self.values[index], self.problems[index] = None, as_problem(reason)

    def _keep_null_words(self) -> None:
        words = {word.casefold(): word for word in self.slot.null_words}
        for index, cells in enumerate(zip(*self.batch.parts, strict=True)) if words else ():
            said = {text.casefold() for text in cells if text}
            if len(said) == 1 and (word := words.get(said.pop())):
                problem = Problem(
                    DECLARED, f"{word!r} stands in place of a value.", severity="info", name=word
                )
                self.values[index], self.problems[index] = None, problem

    def _take(self, plain: Sequence[Any]) -> None:
        self.values = plain if isinstance(plain, Numbers) else list(plain)
        doubtful = [at for part in self.batch.parts for at in places_of(part, self.batch.missing_codes)]
        if self.slot.earliest or self.slot.latest:
            doubtful += [index for index, text in enumerate(plain) if text and check_value(self.slot, text)]
        elif self.slot.pattern and self.slot.type not in ("integer", "float"):
            fits = compiled_pattern(self.slot.pattern).search
            doubtful += places_of(plain, filterfalse(fits, filter(None, plain)))
        for index in doubtful:
            self.values[index] = None
            self.problems.pop(index, None)

    def _convert(self, index: int) -> None:
        written = [part[index] for part in self.batch.parts]
        if not any(written):
            return
        self.index = index
        cells = [
            text if role in QUALIFYING and len(text) == 1 and text.isalpha() else self._present(text)
            for role, text in zip(self.roles, written, strict=True)
        ]
        try:
            if not any(text for role, text in zip(self.roles, cells, strict=True) if role not in QUALIFYING):
                raise Unreadable("missing-value", f"{self.source(index)!r} stands for no value.")
            self.values[index] = self._checked(cells)
        except Unreadable as reason:
            self._failures += reason.code not in NO_QUESTION
            self.withhold(index, reason)

    def _present(self, text: str) -> str:
        return "" if self.is_declared_missing(text) or self.is_missing(text) else text

    def _checked(self, cells: list[str]) -> Value:
        value: Value
        if not self.slot.multivalued:
            value = self.read(cells)
        elif set(self.roles) == {VALUE}:
            items = [item for cell in cells for item in self.items(cell)] or [" ".join(cells)]
            value = tuple(dict.fromkeys(self.read([item]) for item in items))
        else:
            value = (self.read(cells),)
        if violation := check_value(self.slot, value):
            raise Unreadable(violation.code, violation.message, "Correct the value, or withhold it.")
        return value

    def items(self, cell: str) -> list[str]:
        return [item for part in re.split(self.separators, cell) if (item := part.strip())]
