"""What a column says and holds, judged from a bounded sample of its distinct values."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np

from harmonizer.prepass.headers.lexicon import Wording, Words, plain_words
from harmonizer.prepass.matching.vocabulary import Vocabulary
from harmonizer.tables import Column, Table
from harmonizer.values import is_missing, looks_like_date, parse_unit

SAMPLE = 24
_LONGEST_VALUE = 120
_QUANTITY = re.compile(
    r"[<>≤≥~=]{0,2} ?([-−+]?(?:\d{1,3}(?:,\d{3})+\.\d+|\d*[.,]?\d+)(?:[eE][-+]?\d+)?)\.?"
    r"(?: ?(?:±|\+/-) ?[\d.,]+)? ?(.*)"
)
_DEFINITION = re.compile(
    r"(?:^|[.;,:] | and )(?:[Tt]he )?(?:column )?['\"]?([\w.#-]+)['\"]?"
    r"(?: is| are| means| gives| ?=) (?=([^.;]+))"
)
"""Prose that explains a column: "ET is the ear tag"."""
_BELOW_DETECTION = re.compile(r"(?i)<? ?(b\.?d\.?l?\.?|lo[dq]|m?dl|below .*|trace|not detected)")


@dataclass(frozen=True, eq=False)
class Profile:
    column: Column
    position: int
    wording: Wording
    definition: str = ""
    affixes: Words = frozenset()
    """Words that so many of the table's headers share that they distinguish none of them."""

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def _sampled(self) -> dict[str, int]:
        """An even sample of the distinct values, with their counts. It always includes the commonest."""
        values, counts = self.column.values, self.column.counts
        if not values:
            return {}
        chosen = [*range(0, len(values), -(-len(values) // SAMPLE)), int(counts.argmax())]
        return {values[at]: int(counts[at]) for at in chosen if counts[at]}

    @cached_property
    def texts(self) -> list[str]:
        """Sampled values that are not missing."""
        absent = self.column.missing_codes
        return [text[:_LONGEST_VALUE] for text in self._sampled if not (is_missing(text) or text in absent)]

    @cached_property
    def _quantities(self) -> dict[str, tuple[float, str | None]]:
        found = {}
        for match in filter(None, map(_QUANTITY.fullmatch, self.texts)):
            unit = parse_unit(match[2].lstrip(", ")) if match[2] else None
            if unit or not match[2]:
                digits = match[1].replace("−", "-").replace(",", "" if "." in match[1] else ".")
                found[match[0]] = float(digits), unit
        return found

    @cached_property
    def numbers(self) -> list[float]:
        return [number for number, _ in self._quantities.values()]

    @cached_property
    def numeric(self) -> float:
        """The share of values that are measurements."""
        return self.share(lambda text: text in self._quantities or _BELOW_DETECTION.fullmatch(text))

    @cached_property
    def median(self) -> float | None:
        return median(self.numbers) if self.numbers else None

    @cached_property
    def unit(self) -> str | None:
        in_cells = (unit for _, unit in self._quantities.values() if unit)
        return self.wording.unit or (
            parse_unit(self.column.unit) if self.column.unit else next(in_cells, None)
        )

    @cached_property
    def dates(self) -> float:
        return self.share(looks_like_date)

    @cached_property
    def value_words(self) -> dict[str, list[str]]:
        return {text: plain_words(text) for text in self.texts}

    @cached_property
    def uniqueness(self) -> float:
        """The number of distinct values that are not missing, as a share of the rows."""
        missing = len(self._sampled) - len(self.texts)
        return (int(np.count_nonzero(self.column.counts)) - missing) / max(len(self.column), 1)

    def share(self, test: Callable[[str], object]) -> float:
        """The share of distinct values, or of rows if that is more, that pass a test."""
        passed = list(filter(test, self.texts))
        if len(passed) in (0, len(self.texts)):
            return float(bool(passed))
        by_rows = sum(map(self.rows_with, passed)) / sum(map(self.rows_with, self.texts))
        return max(len(passed) / len(self.texts), by_rows)

    def rows_with(self, text: str) -> int:
        return self._sampled.get(text, 1)

    @cached_property
    def is_whole(self) -> bool:
        """Whether no value has a fraction."""
        return all(map(float.is_integer, self.numbers))

    def within(self, low: float, high: float) -> float:
        return sum(low <= number <= high for number in self.numbers) / max(len(self.texts), 1)

    def repeats(self, other: "Profile") -> bool:
        """Whether the two columns hold the same in every row."""
        ours, theirs = self.column, other.column
        return ours.values == theirs.values and np.array_equal(ours.codes, theirs.codes)


def profile_table(table: Table, vocabulary: Vocabulary, context: str) -> list[Profile]:
    wordings = vocabulary.wordings(table)
    several = (list(each.written) for each in wordings if len(each.written) > 1)
    edges = Counter(word for words in several for word in (words[0], words[-1]))
    common = frozenset(word for word, count in edges.items() if count >= max(4, len(wordings) / 3))
    affixes = common - vocabulary.meaningful
    prose = (context, *table.preamble)
    defined = {name.casefold(): text for line in prose for name, text in _DEFINITION.findall(line)}
    return [
        Profile(column, at, wording, column.definition or defined.get(column.name.casefold(), ""), affixes)
        for at, (column, wording) in enumerate(zip(table.columns, wordings, strict=True))
    ]
