"""From a header to what its words mean: `AvgTOC_pct` is mean, total, organic and carbon, in percent."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import yaml

from harmonizer.values import parse_unit, split_header

Words = frozenset[str]

_CHUNK = re.compile(r"[^\W_]+|[(\[{)\]}]")
_PIECE = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_DOTTED = re.compile(r"\b(?:[A-Z]\.)+[A-Z]\b")
_PER_ACRE = re.compile(r"(?i)(?<![a-z])lbs?(?![a-z]).*[/_. ](a|ac|acre)\b")
_SIGNS = str.maketrans(
    {"µ": "u", "μ": "u", "δ": "d", "ß": "ss", "%": " percent ", "°": " deg ", "º": " deg "}
)
_SHORTHANDS = {
    re.compile(r"(?<![^\W_])T(?:ª|[°º](?! ?[CF]\b))"): "Temp ",
    re.compile(r"(?i)(?<![^\W_])cl[-_. ]a(?![^\W_])"): "chla",
    re.compile(r"^G2(?=[a-z]{2})"): "",
    re.compile(r"^p_h(?![^\W_])"): "ph",
}
"""Spellings that do not survive being cut into words. `p_h` is R's janitor's pH; `G2` is GLODAP's."""
_LONGEST_HEADER = 200
_SUBDIVISIONS = {"m": "minute", "'": "minute", "s": "second", '"': "second"}
_COORDINATE_PART = re.compile(
    r"(lat(?:itude?)?|long?(?:itude?)?|lng)[ _.]?(d|deg(?:rees?)?|g|°|m|min(?:utes?)?|'|s|sec(?:onds?)?|\")",
    re.IGNORECASE,
)
_ENGLISH = frozenset(
    ["sample", "depth", "water", "soil", "name", "year", "time", "location", "country", "number", "treatment",
     "oxygen", "nitrogen", "salinity", "conductivity", "collection", "dissolved", "elevation"]
)  # fmt: skip
"""Common words of headers that none of the other languages shares."""


@dataclass(frozen=True)
class Wording:
    """What a header says."""

    name: str
    """The header without its unit."""
    written: dict[str, str]
    """Each meaning, with the word as it was written."""
    asides: Words = frozenset()
    """The meanings that stood in brackets."""
    unit: str | None = None
    unit_words: Words = frozenset()
    """The words of a unit that could not be read."""
    is_rate: bool = False
    """Whether an unreadable unit is per time or per area."""
    misspelt: bool = False

    @cached_property
    def words(self) -> Words:
        return frozenset(self.written)


def load_yaml(path: Path) -> dict[str, Any]:
    """Load a YAML file with every scalar as text, so that `no` and `n` stay words."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return dict(yaml.load(path.read_text(encoding="utf-8"), loader))


def listed(text: str) -> list[str]:
    return [item for item in map(str.strip, text.split(",")) if item]


def fold(text: str) -> str:
    """
    >>> fold("Depth, metres")
    'depthmetres'
    """
    return "".join(filter(str.isalnum, text)).casefold()


def stem(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "sui" else word


def plain_words(text: str) -> list[str]:
    """
    >>> plain_words("Soils, Québec")
    ['soil', 'quebec']
    """
    return [stem(word) for word in re.findall(r"[^\W_]+", _without_accents(text).lower())]


def _without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))


def _without_unit(header: str) -> tuple[str, str | None]:
    """
    >>> _without_unit("Temperature (air, °C)")
    ('Temperature (air)', 'Cel')
    """
    name, unit = split_header(header)
    dropped = [text for text in _BRACKETED.findall(header) if text not in name and not parse_unit(text)]
    parts = [part.strip() for text in dropped if re.search("[,;]", text) for part in re.split("[,;]", text)]
    asides = [f"({part})" for part in parts if not parse_unit(part)]
    return " ".join((name, *asides)), unit


@cache
def _data() -> dict[str, Any]:
    """Load the lexicon, with those words of each language that hold on any sheet."""
    data = load_yaml(Path(__file__).with_name("lexicon.yaml"))
    for language in _languages().values():
        for meaning, spellings in language["words"].items():
            data["spellings"][meaning] = f"{data['spellings'].get(meaning, '')}, {spellings}"
    return data


@cache
def _languages() -> dict[str, Any]:
    return load_yaml(Path(__file__).with_name("languages.yaml"))


@cache
def _own_words(language: str) -> Words:
    return frozenset(stem(word) for each in _languages()[language]["words"].values() for word in listed(each))


def with_parts_spelled(headers: Sequence[str]) -> list[str]:
    """Spell out the parts of a coordinate, where a column of its degrees shows what they are.

    >>> with_parts_spelled(["Lat_d", "Lat_m", "lngdeg", "lngsec", "Depth_m"])
    ['Lat degree', 'Lat minute', 'lng degree', 'lng second', 'Depth_m']
    """
    parts = [_COORDINATE_PART.fullmatch(header) for header in headers]
    named = [each and (each[1], _SUBDIVISIONS.get(each[2][0].lower(), "degree")) for each in parts]
    whole = {each[0] for each in named if each and each[1] == "degree"}
    whole &= {each[0] for each in named if each and each[1] != "degree"}
    return [
        " ".join(each) if each and each[0] in whole else header
        for header, each in zip(headers, named, strict=True)
    ]


def language_of(headers: Sequence[str]) -> str:
    """Return the language that a sheet's headers are in. Blank for English, or if they do not show it.

    >>> language_of(["Muestra", "Fecha", "OD", "SST"]), language_of(["Sample", "Date", "Fecha", "SST"])
    ('Spanish', '')
    """
    said = [set(plain_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", each[:_LONGEST_HEADER]))) for each in headers]

    def headers_with(known: Words) -> int:
        # German runs its words together.
        long = tuple(word for word in known if len(word) > 5)
        return sum(
            any(word in known or (len(word) > 9 and word.endswith(long)) for word in each) for each in said
        )

    counts = {language: headers_with(_own_words(language)) for language in _languages()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= max(2, headers_with(_ENGLISH) + 1) else ""


class Lexicon:
    """The words of `lexicon.yaml`, and every word of a phrase that it has been shown."""

    def __init__(self) -> None:
        data = _data()
        self._meanings: dict[str, tuple[str, ...]] = dict.fromkeys(listed(data["filler"]), ())
        for meaning, spellings in data["spellings"].items():
            words = tuple(map(stem, meaning.split()))
            self._meanings |= {word: (word,) for word in words} | dict.fromkeys(listed(spellings), words)
        self._symbols: dict[str, str] = data["symbols"]
        self._short = frozenset(listed(data["short"]))
        units = data["units"]
        self._units, self._unit_tails, self._denominators, self._rates, self._percent = (
            frozenset(listed(units[key])) for key in ("sure", "following", "denominators", "rates", "percent")
        )
        self._units_after = {word: frozenset(listed(letters)) for word, letters in units["after"].items()}
        self.harmless, self.harmless_for_numbers, self.generic, self.identifying, self.unit_column = (
            self.bag(data[key])
            for key in ("harmless", "harmless_for_numbers", "generic", "identifying", "unit_column")
        )
        self.commonplace = frozenset(plain_words(data["commonplace"]))
        self.vetoes = {subject: self.bags(phrases) for subject, phrases in data["vetoes"].items()}
        self.asides = listed(data["asides"])
        self.bag(data["others"])

    def in_language(self, language: str) -> "Lexicon":
        """Return a lexicon in which a language's own abbreviations outrank the English ones."""
        if not language:
            return self
        own, stated = copy(self), _languages()[language]
        own._meanings = self._meanings | dict.fromkeys(listed(stated["filler"]), ())
        for meaning, spellings in stated["only"].items():
            own._meanings |= dict.fromkeys(listed(spellings), tuple(self.meanings(meaning)))
        own._units = self._units.difference(*map(listed, stated["only"].values()))
        return own

    def bag(self, phrase: str) -> Words:
        """The meanings of a phrase from the vocabulary or the schema. New words are added to the lexicon."""
        found: list[str] = []
        for word in re.findall(r"[^\W_]+", phrase.lower()):
            meanings = self._meanings.get(word)
            if meanings is None:
                meanings = self._meanings.setdefault(stem(word), (stem(word),))
            found += meanings
        return frozenset(found)

    def bags(self, phrases: str) -> list[Words]:
        return [self.bag(phrase) for phrase in listed(phrases)]

    def meanings(self, text: str) -> list[str]:
        """The meanings of prose, in order."""
        return [meaning for word in plain_words(text) for meaning in self._meanings.get(word, (word,))]

    def read(self, header: str) -> Wording:
        """
        >>> list(Lexicon().read("AvgTOC_pct").written)
        ['mean', 'total', 'organic', 'carbon']
        """
        header = header[:_LONGEST_HEADER]
        for shorthand, word in _SHORTHANDS.items():
            header = shorthand.sub(word, header)
        name, unit = _without_unit(header)
        words, bracketed = self._tokens(name)
        units = self._unit_positions(words)
        if (
            len(words) > 1
            and name[0] == words[0] == "n"
            and stem(words[1]) != words[1]
            and not (unit or units)
        ):
            words[0] = "number"  # n_bedrooms
        written: dict[str, str] = {}
        plain: set[str] = set()
        misspelt = False
        for at, word in enumerate(words):
            if at in units:
                continue
            meanings = self._known(word)
            if meanings is None and (meanings := self._nearest(word)):
                misspelt = True
            for meaning in (stem(word),) if meanings is None else meanings:
                written.setdefault(meaning, word)
                if at not in bracketed:
                    plain.add(meaning)
        unit_words = [words[at] for at in sorted(units)]
        return Wording(
            name,
            written,
            asides=frozenset(written.keys() - plain if plain else ()),
            unit=unit or ("%" if self._percent.intersection(unit_words) else None),
            unit_words=frozenset(unit_words),
            is_rate=not self._rates.isdisjoint(unit_words[1:]) or bool(_PER_ACRE.search(header)),
            misspelt=misspelt,
        )

    def _known(self, word: str) -> tuple[str, ...] | None:
        return self._meanings.get(word, self._meanings.get(stem(word)))

    def _is_word(self, word: str) -> bool:
        return word in self._units or word.isdigit() or self._known(word) is not None

    def _tokens(self, name: str) -> tuple[list[str], set[int]]:
        words: list[str] = []
        bracketed: set[int] = set()
        depth = 0
        name = re.sub(r"(?<=\w) ?#", " number ", _without_accents(name.translate(_SIGNS)))
        name = _DOTTED.sub(self._initials, re.sub(r"(?<=[A-Za-z]{2})(?=pH)", " ", name))
        for chunk in _CHUNK.findall(name):
            if chunk in "([{":
                depth += 1
            elif chunk in ")]}":
                depth = max(depth - 1, 0)
            else:
                found = self._cut(chunk)
                bracketed.update(range(len(words), len(words) + len(found)) if depth else ())
                words += found
        return words, bracketed

    def _initials(self, dotted: re.Match[str]) -> str:
        """Join dotted initials if they spell a known word: `D.O.` is DO, but `X.C` is R's `%C`."""
        joined = dotted[0].replace(".", "")
        return joined if self._known(joined.lower()) else dotted[0]

    def _cut(self, chunk: str) -> list[str]:
        """Cut where case or digits change, keep `pH` and `NO3` whole, then cut what is run together."""
        if chunk in self._symbols:
            return [self._symbols[chunk]]
        if self._is_word(chunk.lower()):
            return [chunk.lower()]
        pieces = [piece.lower() for piece in _PIECE.findall(chunk)]
        words, at = [], 0
        while at < len(pieces):
            ends = range(min(len(pieces), at + 6), at + 1, -1)
            end = next((end for end in ends if self._is_word("".join(pieces[at:end]))), at + 1)
            words.append("".join(pieces[at:end]))
            at = end
        if all(map(self._is_word, words)):
            return words
        after_capitals = [part.lower() for part in re.split(r"(?<=[A-Z]{2})(?=[a-z]{3})", chunk)]
        if all(map(self._is_word, after_capitals)):
            return after_capitals
        return self._run_together(chunk.lower()) or [
            part
            for word in words
            for part in (not self._is_word(word) and self._run_together(word)) or [word]
        ]

    def _run_together(self, text: str, parts: int = 4) -> list[str] | None:
        """Split run-together words, as in `soilph`.

        One part must be substantial, so that `salmon` is not read as salinity and month.
        """
        for end in range(min(len(text) - 1, 16), 0, -1):
            head, tail = text[:end], text[end:]
            if not self._is_part(head):
                continue
            rest = [tail] if self._is_part(tail) else parts > 2 and self._run_together(tail, parts - 1)
            if rest and (
                max(map(len, (head, *rest))) > 3 or not text.isalpha() or self._short & {head, tail}
            ):
                return [head, *rest]
        return None

    def _is_part(self, word: str) -> bool:
        return word in self._short or (len(word) > 2 and self._is_word(word) and self._known(word) != ())

    def _unit_positions(self, words: list[str]) -> set[int]:
        found: set[int] = set()
        letters: set[str] = set()
        for at, word in enumerate(words):
            milligrams = word == "mg" and not self._denominators.isdisjoint(words[at + 1 : at + 2])
            continues = at - 1 in found and word in self._unit_tails and at > 1
            if (
                word in letters
                or continues
                or (
                    (at or (len(word) > 1 and self._known(word) is None))
                    and (word in self._units or milligrams)
                )
            ):
                found.add(at)
            for meaning in self._known(word) or ():
                letters |= self._units_after.get(meaning, frozenset())
        return found if len(found) < len(words) else set()

    @cached_property
    def _long_words(self) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
        """The long known words, by first letter. In a short word, one changed letter makes another word."""
        found = defaultdict(list)
        for word, meanings in self._meanings.items():
            if len(word) > 6:
                found[word[0]].append((word, meanings))
        return found

    def _nearest(self, word: str) -> tuple[str, ...] | None:
        """The meanings of the one known word that this misspells or abbreviates, if there is just one."""
        if len(word) < 5 or not word.isalpha():
            return None
        from rapidfuzz.distance import OSA

        near = {
            meanings
            for known, meanings in self._long_words.get(word[0], ())
            if known.startswith(word) or OSA.distance(word, known, score_cutoff=1) <= 1
        }
        return near.pop() if len(near) == 1 else None


def translated(words: str) -> str:
    """Translate lower-case words for place, time or quantity into the lexicon's own words.

    >>> translated("tiefe cm"), translated("profundidad del sitio")
    ('depth cm', 'depth del site')
    """
    return " ".join(_translations().get(word, word) for word in _without_accents(words).split())


@cache
def _translations() -> dict[str, str]:
    spellings, kept = _data()["spellings"], listed(_data()["untranslated"])
    return {
        word: meaning
        for meaning in listed(_data()["translated"])
        for word in listed(spellings[meaning])
        if (len(word) > 3 or not word.isascii()) and word not in kept
    }
