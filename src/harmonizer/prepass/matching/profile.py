"""What a column says and holds, judged from a bounded sample of its distinct values."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

import numpy as np

from harmonizer.prepass.headers.lexicon import Wording, Words, plain_words
from harmonizer.prepass.matching.vocabulary import Vocabulary
from harmonizer.tables import Column, Table
from harmonizer.values import is_missing, looks_like_date, parse_number, parse_unit

SAMPLE = 24
COUNT = "nobs"
"""The lexicon's word for a count of readings."""
_AVERAGES = frozenset({"mean", "median"})
_COUNTS = frozenset({"n", "count", "cnt", "num", "number", "obs", "reps", "readings", "samples"})
_MOST_SORTED = 5000
_LONGEST_VALUE = 120
_QUANTITY = re.compile(
    r"[<>≤≥~=]{0,2} ?([-−+]?(?:\d{1,3}(?:,\d{3})+\.\d+|\d{1,3}(?:[. ]\d{3})+,\d+"
    r"|\d{1,3}(?: \d{3})+(?:\.\d+)?|\d*[.,]?\d+)(?:[eE][-+]?\d+)?)\.?"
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
    unfiltered: Column | None = None
    """The column as it was before any rows were left out."""
    affixes: Words = frozenset()
    """Words that so many of the table's headers share that they distinguish none of them."""
    is_joined: bool = False

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def _sampled(self) -> dict[str, int]:
        """Pick evenly spread distinct values with their counts, and always the commonest.

        They are sorted first, so that the order of the rows does not matter.
        """
        values, counts = self.column.values, self.column.counts
        indices = sorted(range(0, len(values), len(values) // _MOST_SORTED + 1), key=values.__getitem__)
        filled = [at for at in indices if values[at] and counts[at]]
        if not filled:
            return {}
        chosen = [*filled[:: -(-len(filled) // SAMPLE)], max(filled, key=counts.tolist().__getitem__)]
        return {values[at]: int(counts[at]) for at in chosen}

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
                number = parse_number(match[1], self.column.decimal_mark) or parse_number(match[1])
                found[match[0]] = number or parse_number(match[1], ",") or 0.0, unit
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
    def _apart(self) -> tuple[int, int]:
        """Count the distinct values that are not missing, and the rows, before any were filtered out."""
        column = self.unfiltered or self.column
        repeated = np.flatnonzero(column.counts > 1)
        shared = (
            column.values[at] for at in repeated[np.argsort(-column.counts[repeated])[:SAMPLE]].tolist()
        )
        missing = {"", *column.missing_codes, *filter(is_missing, shared)}.intersection(column.values)
        return int(np.count_nonzero(column.counts)) - len(missing), len(column)

    @property
    def uniqueness(self) -> float:
        """The share of rows that a value of this column tells from all the rows before."""
        return self._apart[0] / max(self._apart[1], 1)

    @property
    def is_distinct(self) -> bool:
        """Whether the values tell the rows apart, but for a blank cell or a repeated row here and there."""
        distinct, rows = self._apart
        return rows - distinct <= max(rows // 50, rows > 4)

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


def profile_table(
    table: Table, vocabulary: Vocabulary, context: str, unfiltered: Table | None = None
) -> list[Profile]:
    wordings = _with_counts_marked(vocabulary.wordings(table), table)
    several = (list(each.written) for each in wordings if len(each.written) > 1)
    edges = Counter(word for words in several for word in (words[0], words[-1]))
    common = frozenset(word for word, count in edges.items() if count >= max(4, len(wordings) / 3))
    affixes = common - vocabulary.meaningful
    prose = (context, *table.preamble)
    defined = {name.casefold(): text for line in prose for name, text in _DEFINITION.findall(line)}
    return [
        Profile(
            column,
            at,
            wording,
            column.definition or defined.get(column.name.casefold(), ""),
            unfiltered.by_name.get(column.name) if unfiltered else None,
            affixes,
            column.name in table.joined,
        )
        for at, (column, wording) in enumerate(zip(table.columns, wordings, strict=True))
    ]


def _with_counts_marked(wordings: list[Wording], table: Table) -> list[Wording]:
    """Read the `n` of `NO3_n` as a count of readings, where `NO3_mean` stands beside it."""
    averaged = {each.words - _AVERAGES for each in wordings if each.words & _AVERAGES}
    marked = []
    for wording, column in zip(wordings, table.columns, strict=True):
        counts = {meaning for meaning, word in wording.written.items() if word in _COUNTS}
        is_count = counts and wording.words - counts in averaged and not wording.unit
        if is_count and all(
            text.removesuffix(".0").isdigit() or is_missing(text) for text in column.values[:50]
        ):
            written = {
                COUNT if meaning in counts else meaning: word for meaning, word in wording.written.items()
            }
            wording = replace(wording, written=written)
        marked.append(wording)
    return marked
