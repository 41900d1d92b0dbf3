"""Dividing samples of several environments: by a column, by their table, or by a word in their names."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from harmonizer.prepass.headers import cues
from harmonizer.prepass.headers.lexicon import plain_words
from harmonizer.prepass.matching.interfaces import cues_of
from harmonizer.prepass.matching.vocabulary import vocabulary_of
from harmonizer.prepass.samples.drafting import TRIED, is_numeric, is_place, name_column
from harmonizer.recipe.output import Mask
from harmonizer.recipe.outputs import groups_of
from harmonizer.recipe.reshape import Shaped
from harmonizer.recipe.steps import Capture, Divide
from harmonizer.recipe.target import Target
from harmonizer.tables import Column, Table
from harmonizer.wording import listed

WORD = r"[^\W\d_]{3,}"
MOST_GROUPS = 300
KNOWN = 0.5
"""The share of rows whose kind a column must give, if its header says that it holds kinds."""
ALL_KNOWN = 0.9
"""The same for any other column, and for names."""


@dataclass(frozen=True, eq=False)
class Kinds:
    """The interface that each of a column's texts points to, where it points to one."""

    column: Column
    interfaces: Mapping[str, str]
    share: float
    """Of the samples, those that it gives a kind."""
    is_telling: bool

    @property
    def divides(self) -> bool:
        return len(set(self.interfaces.values())) > 1 and self.share >= (
            KNOWN if self.is_telling else ALL_KNOWN
        )


class Environments:
    def __init__(self, target: Target, context: str = "") -> None:
        self.vocabulary = vocabulary_of(target)
        self.cues = cues_of(self.vocabulary, target.schema)
        self.known = {name for name, each in self.vocabulary.environments.items() if each.own}
        found = self.cues.find(plain_words(context[:5000]))
        self.mentioned = {
            cue.text: cue.interface
            for cue in found
            if cue.interface in self.known and cue.text in self.vocabulary.environments[cue.interface].names
        }

    def kind_of(self, text: str, by_hints: bool = False) -> str | None:
        """The interface of what a text names as the sample. With `by_hints`, `lake` will do for water."""
        found = [cue for cue in self.cues.find(plain_words(cues.words(text))) if cue.interface in self.known]
        named = [cue for cue in found if cue.is_name] or [cue for cue in found if by_hints]
        kinds = list(dict.fromkeys(cue.interface for cue in named))
        if not kinds and len(text := text.strip().lower()) >= 3:  # `SED`, in a study that speaks of sediment.
            return next((kind for name, kind in self.mentioned.items() if name.startswith(text)), None)
        return kinds[0] if kinds and (named[0].is_name or len(kinds) == 1) else None

    def propose(self, shaped: Shaped, kept: Mask, default: str) -> tuple[Divide, str] | None:
        """A division with its evidence, if a column or the tables name several kinds of sample."""
        table = shaped.table
        found = [each for column in table.columns if (each := self._in_column(column, table, kept))]
        found.sort(key=lambda each: (each.is_telling, each.share, -len(each.column.values)), reverse=True)
        by_table = self._of_tables(shaped)
        best = next((each for each in found if each.divides), None)
        if best is None and len(set(by_table.values())) < 2:
            return None
        groups = groups_of(shaped, best.column.name if best else None)
        interfaces, unknown = {}, []
        for code in np.unique(groups.codes[kept]).tolist():
            text = groups.values[code]
            kind = (best.interfaces.get(text) if best else None) or by_table.get(text)
            kind = kind or _by_other_columns(found, kept & (groups.codes == code))
            unknown += [] if kind else [text]
            kind = None if kind and self._is_absorbed(text, kind, default) else kind
            interfaces[text] = kind or default
        if default and len(set(interfaces.values())) < 2:
            return None
        doubt = f" Nothing says what {listed(unknown)} is." if unknown else ""
        step = Divide(
            column=best.column.name if best else None,
            groups=tuple(interfaces.items()),
            assumption=f"Each kind of sample has its own slots, and its own tab.{doubt}",
        )
        return step, f"{repr(best.column.name) if best else 'The name of each table'} says what was sampled."

    def _is_absorbed(self, text: str, kind: str, default: str) -> bool:
        """Whether a kind is the study's own: `treated water` at a treatment plant, but not `river water`."""
        known = self.vocabulary.environments
        is_elsewhere = not set(plain_words(text)).isdisjoint(known[kind].hints) and len(text.split()) < 3
        return default in known and known[default].absorbs == kind and not is_elsewhere

    def in_names(self, table: Table, kept: Mask) -> Capture | None:
        """A step that takes from each sample's name the word for its kind, if the names have several."""
        if not (column := name_column(table)):
            return None
        names = [column.values[code] for code in np.unique(column.codes[kept]).tolist()]
        tried = cues.words(" ".join(names[:: len(names) // TRIED + 1]))
        if not any(map(self.kind_of, set(re.findall(WORD, tried)))):
            return None
        words = set(
            re.findall(WORD, cues.words(" ".join(set(re.sub(r"[\d_]+", " ", "\n".join(names)).split()))))
        )
        kinds = {word: kind for word in sorted(words)[:5000] if (kind := self.kind_of(word))}
        pattern = f"(?i)({'|'.join(sorted(kinds, key=len, reverse=True))})"
        if len(set(kinds.values())) < 2 or len(pattern) > 200:
            return None
        return Capture(column=column.name, pattern=pattern, into=f"Kind in {column.name}")

    def _in_column(self, column: Column, table: Table, kept: Mask) -> Kinds | None:
        if len(column.values) > MOST_GROUPS or is_numeric(column):
            return None
        words = self.vocabulary.wordings(table)[table.columns.index(column)].words
        is_plain, is_dividing = (
            any(header <= words and len(words - header) < 2 for header in headers)
            for headers in (self.vocabulary.telling_headers, self.vocabulary.dividing_headers)
        )
        is_telling = (is_plain or is_dividing) and not cues.says(column.name, "not_the_sample")
        is_other = is_place(column) or cues.rank(column.name, "treatment_columns") is not None
        if not is_telling and (is_other or cues.says(column.name, "not_the_sample")):
            return None
        counts = np.bincount(column.codes[kept], minlength=len(column.values)).tolist()
        texts = {text: count for text, count in zip(column.values, counts, strict=True) if text and count}
        if not is_telling and any(len(text.split()) > 3 or any(map(str.isdigit, text)) for text in texts):
            return None
        kinds = {text: kind for text in texts if (kind := self.kind_of(text))}
        if kinds and is_plain and is_telling:
            kinds = {text: kind for text in texts if (kind := self.kind_of(text, by_hints=True))}
        share = sum(texts[text] for text in kinds) / max(sum(texts.values()), 1)
        return Kinds(column, kinds, share, is_telling) if kinds else None

    def _of_tables(self, shaped: Shaped) -> dict[str, str]:
        tables = {name: shaped.sources[name] for name in shaped.stacked}
        return {
            name: kind
            for name, table in tables.items()
            for text in (PurePosixPath(table.file).stem, table.sheet)
            if len(tables) > 1
            and (kind := self.kind_of(text) or self.kind_of(text, by_hints=len(text.split()) == 1))
        }


def _by_other_columns(found: list[Kinds], rows: Mask) -> str | None:
    """The kind that the telling columns give most of these rows."""
    for kinds in (each for each in found if each.is_telling):
        codes, counts = np.unique(kinds.column.codes[rows], return_counts=True)
        votes: Counter[str | None] = Counter()
        for code, count in zip(codes.tolist(), counts.tolist(), strict=True):
            votes[kinds.interfaces.get(kinds.column.values[code])] += count
        if kind := votes.most_common(1)[0][0]:
            return kind
    return None
