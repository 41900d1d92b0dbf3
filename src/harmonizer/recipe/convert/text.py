"""Names, free text, enum members and booleans."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from harmonizer.ontology import Branch
from harmonizer.recipe.convert.base import Converter
from harmonizer.schema import Scalar, check_value
from harmonizer.values.markers import is_marker
from harmonizer.values.missing import is_plainly_missing
from harmonizer.values.unreadable import Unreadable

_BARE = re.compile(r"[<>~]? ?-?[\d.,]+( ?(-|–|to) ?[\d.,]+)?")
_TERM = re.compile(r"[^\[\]|;]+ \[([A-Za-z]+):\d+\]")
_YES = "yes y true t 1 1.0 sí si sim s oui ja j verdadero verdadeiro vrai wahr"
_NO = "no n false f 0 0.0 não nao non nein falso faux falsch"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


class Identifier(Converter):
    """Keeps a name verbatim, joining several columns with `_`. `NA` is a name unless several rows have it."""

    def bulk(self) -> Sequence[Any] | None:
        parts = self.batch.parts
        texts = (
            parts[0]
            if len(parts) == 1
            else ["_".join(filter(None, cells)) for cells in zip(*parts, strict=True)]
        )
        names: list[str | None] = [text or None for text in texts]
        for index in (self.batch.counts > 1).nonzero()[0].tolist():
            if any(is_plainly_missing(part[index]) for part in parts):
                names[index] = None
        return names

    def is_declared_missing(self, text: str) -> bool:
        return text in self.batch.missing_codes

    def is_missing(self, text: str) -> bool:
        return bool(self.batch.counts[self.index] > 1 and is_plainly_missing(text))

    def read(self, cells: list[str]) -> Scalar:
        return "_".join(filter(None, cells))


class Text(Converter):
    def bulk(self) -> Sequence[Any] | None:
        if len(self.batch.parts) > 1 or self.missing_numbers or self.reading.unit:
            return None
        return [
            None if not text or text[-1] == "]" or is_plainly_missing(text) else text
            for text in self.batch.parts[0]
        ]

    def is_missing(self, text: str) -> bool:
        if self.slot.pattern and check_value(self.slot, text):
            return super().is_missing(text)
        return bool(is_plainly_missing(text))

    def read(self, cells: list[str]) -> Scalar:
        text = "; ".join(dict.fromkeys(filter(None, cells)))
        if self.reading.unit and _BARE.fullmatch(text):
            return f"{text} {self.reading.unit}"
        if self.rule.rewrites and check_value(self.slot, text):
            for pattern, replacement in self.rule.rewrites.items():
                if match := re.fullmatch(pattern, text):
                    return match.expand(replacement)
        if (term := _TERM.fullmatch(text)) and self.target.terms.covers(term[1]):
            found = self.target.terms.resolve(text, Branch((term[1],)), suggest=self.may_suggest)
            if found.term is None:
                likely = {str(match.term): "" for match in found.candidates}
                raise Unreadable("unknown-term", found.reason, likely=likely)
        return text

    def review(self) -> None:
        """Withhold the markers of controls that stand among real values."""
        if not self.rule.describes:
            return
        texts = {index: self.source(index) for index, value in enumerate(self.values) if value is not None}
        doubts = {index: doubt for index, text in texts.items() if (doubt := self._doubt(text))}
        for index, doubt in doubts.items() if len(doubts) < len(texts) else ():
            likely = {texts[index]: "As written."}
            self.withhold(index, Unreadable("marker", doubt, "Leave it blank, or keep it.", likely))

    def _doubt(self, text: str) -> str | None:
        if is_marker(text):
            return f"{text!r} looks like the marker of a control, not a value of {self.slot.label}."
        if self.rule.codes and len(text) <= 2 and text.isascii() and text.isalpha():
            return (
                None
                if text.upper() in self.rule.codes
                else f"{text!r} is not a usual code for {self.slot.label}."
            )
        return None


class Factors(Text):
    def bulk(self) -> Sequence[Any] | None:
        plain = super().bulk()
        if plain is None or not any(self.reading.names):
            return plain
        return [text and f"{self.reading.names[0]}: {text}" for text in plain]

    def read(self, cells: list[str]) -> Scalar:
        if not any(self.reading.names):
            return super().read(cells)
        named = zip(self.reading.names, cells, strict=False)
        return "; ".join(f"{name}: {text}" if name else text for name, text in named if text)


class Enum(Converter):
    separators = r"[;|,+&/]|\band\b"

    @cached_property
    def members(self) -> dict[str, set[str]]:
        """The members for each folded spelling. A member's own outranks a plural, which outranks an alias."""
        own = [(member, member) for member in self.slot.enum]
        numbers = [
            (name[:-1] if name.endswith("s") else f"{name}s", name)
            for name in self.slot.enum
            if len(name) > 4
        ]
        aliases = [*self.slot.value_aliases, *self.rule.spellings.items()]
        if {"yes", "no"} <= set(self.slot.enum):
            aliases += [(text, "yes" if truth else "no") for text, truth in _TRUTHS.items()]
        found: dict[str, set[str]] = {}
        for rank in (aliases, numbers, own):
            ranked: dict[str, set[str]] = {}
            for spelling, member in rank:
                if member in self.slot.enum and _fold(spelling):
                    ranked.setdefault(_fold(spelling), set()).add(member)
            found |= ranked
        return found

    def is_missing(self, text: str) -> bool:
        return super().is_missing(text) and _fold(text) not in self.members

    def items(self, cell: str) -> list[str]:
        parts = [part for each in re.split(r"[;|]", cell.strip("[]")) if (part := each.strip())]
        split = super().items
        return [item for part in parts for item in ([part] if _fold(part) in self.members else split(part))]

    def read(self, cells: list[str]) -> Scalar:
        text = cells[0]
        if text in self.slot.enum:
            return text
        members = self.members.get(_fold(text), set())
        if len(members) == 1:
            return next(iter(members))
        listed = ", ".join(self.slot.enum[:12]) + (", ..." if len(self.slot.enum) > 12 else "")
        likely = dict.fromkeys(sorted(members) or self._nearest(text), "A similar spelling.")
        raise Unreadable("not-allowed", f"{text!r} is not one of: {listed}.", "Choose one of them.", likely)

    def _nearest(self, text: str) -> list[str]:
        if not self.may_suggest:
            return []
        from rapidfuzz import fuzz, process, utils

        spellings = {name: name for name in self.slot.enum} | {
            name: member
            for name, member in self.rule.spellings.items()
            if len(name) > 3 and member in self.slot.enum
        }
        near = process.extract(
            text,
            list(spellings),
            scorer=fuzz.WRatio,
            processor=utils.default_process,
            score_cutoff=70,
            limit=5,
        )
        other = ["other"] if "other" in self.slot.enum else []
        return [*(spellings[name] for name, _, _ in near), *other]


class Boolean(Converter):
    def read(self, cells: list[str]) -> Scalar:
        if (truth := _TRUTHS.get(cells[0].lower())) is None:
            raise Unreadable("wrong-type", f"{cells[0]!r} is neither true nor false.", "Give yes or no.")
        return truth


def _fold(text: str) -> str:
    """Remove case, spaces and punctuation, except the signs and points that tell `A+` from `A-`."""
    return "".join(re.findall(r"[^\W_]|[+<>%]|(?<=\d)[.-](?=\d)|-$|^-(?=\d)", text.casefold()))
