"""Classify cells by their text, to find a table's layout. No cell is converted here."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

Row = Sequence[str]

WORDS = {
    name: frozenset(word.strip() for word in words.split("|"))
    for name, words in tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8")).items()
}
FIELD_WORDS = WORDS["fields"] | WORDS["identifiers"]
ERROR = re.compile(r"#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|#+)")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_QUANTITY = re.compile(
    r"[<>≤≥~]? ?[-+−–]?[.,]?\d[\d.,:/ -]*(e[-+]?\d+)?( ?%| ?[ap]m|t[\d:.+-]+z?)?"
    rf"|\d\d?[ ./-]{_MONTH}([ ./-][\d :]+)?|{_MONTH}[ .-]+\d[\d, :]*",
    re.IGNORECASE,
)
_PREFIX = re.compile(r"^(nano|micro|milli|centi|deci|hecto|kilo|[pnuμmcdhk])")
_INVISIBLE = str.maketrans({"\ufeff": None, "\u200b": None, "\xa0": " ", "\u202f": " ", "\u2009": " "})


def normalize(text: str) -> str:
    """Remove invisible differences: decomposed accents, and no-break, thin and zero-width spaces."""
    if text.isascii():
        return text
    for code, plain in _INVISIBLE.items():
        text = text.replace(chr(code), plain or "")
    return unicodedata.normalize("NFC", text)


def is_missing(text: str) -> bool:
    lower = text.lower()
    return (
        not text or lower in WORDS["missing"] or lower.startswith("missing:") or bool(ERROR.fullmatch(text))
    )


def is_quantity(text: str) -> bool:
    """Whether the text is a number, a date or a time.

    >>> [is_quantity(text) for text in ("<0,5", "3 May 2021", "16S")]
    [True, True, False]
    """
    return bool(_QUANTITY.fullmatch(text))


def is_unit(text: str) -> bool:
    """
    >>> [is_unit(text) for text in ("(mg N/kg)", "µS cm⁻¹", "yyyy-mm-dd", "Depth (m)", "M1")]
    [True, True, True, False, False]
    """
    plain = unicodedata.normalize("NFKC", text.replace("º", "°")).lower()
    parts = [part for part in re.findall(r"[%‰]|°?[^\W\d_]+|°", plain) if part not in WORDS["unit_fillers"]]
    known = [
        part in WORDS["units"] or not WORDS["prefixed_units"].isdisjoint((part, _PREFIX.sub("", part)))
        for part in parts
    ]
    if (
        not known
        or re.fullmatch(r"[a-z]+[-_ ]?([014-9]|\d\d+)", plain)
        or FIELD_WORDS & {parts[0]} - {"ph", "year"}
    ):
        return False
    if known[0]:
        return sum(known) >= len(known) / 2 and not re.match(r"[a-z]_", plain)
    # "N mg/kg" is a unit, but "tot_N_ppm" and "N (mg/kg)" are names.
    return sum(known) > len(known) / 2 and not re.search(r".[_.(\[]", plain)


@lru_cache(maxsize=4096)
def phrase(text: str) -> str:
    """
    >>> phrase("*Collection_Date (UTC)")
    'collection date utc'
    """
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def words(text: str) -> set[str]:
    """
    >>> sorted(words("soilTemp_C"))
    ['c', 'soil', 'soiltemp', 'temp']
    """
    return {*phrase(text).split(), *phrase(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text)).split()}


def count_field_names(texts: Iterable[str]) -> int:
    """Count the texts that read like headers of a sample table."""
    return sum(len(text) < 60 and not FIELD_WORDS.isdisjoint(words(text)) for text in texts)


def shape(text: str) -> str:
    """Reduce a text to its pattern of letters and digits, which the names of one series share.

    >>> shape("WL_007") == shape("HC_12")
    True
    """
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", text))


def filled(row: Row) -> list[str]:
    return [text for text in row if text]


def first(row: Row) -> str:
    return next((text for text in row if text), "")


def is_comment(row: Row) -> bool:
    start = first(row)
    if start == "#" and all(row) and len(row) > 2:
        return False  # The header of a column that counts the rows, as in HOBO exports.
    return (
        start.startswith(("#", "//", "/*")) and not re.match(r"# ?\d+\w?$", start) and not ERROR.match(start)
    )


class Profile:
    """A summary of each column over some rows of data, to compare other rows with."""

    def __init__(self, rows: Sequence[Row], width: int) -> None:
        self.is_empty = not rows
        self.seen = [Counter(row[at] for row in rows) for at in range(width)]
        self.numeric: set[int] = set()
        for at, seen in enumerate(self.seen):
            for text in [text for text in seen if is_missing(text)]:
                del seen[text]
            # The later rows decide, since the earlier ones may still belong to the header.
            later = [row[at] for row in rows[len(rows) // 3 :] if row[at] in seen]
            if later and sum(map(is_quantity, later)) >= 0.6 * len(later):
                self.numeric.add(at)

    def count_fitting(self, row: Row) -> int:
        """Count the row's numbers in numeric columns, and its texts that their column already holds."""
        return sum(
            is_quantity(text) if at in self.numeric else text in self.seen[at] for at, text in enumerate(row)
        )

    def labels(self, row: Row) -> list[str]:
        """Return the row's words that stand in numeric columns."""
        texts = (row[at] for at in sorted(self.numeric))
        return [text for text in texts if not is_missing(text) and not is_quantity(text)]

    def resembles(self, at: int, text: str) -> bool:
        """Whether the text could be one more of the column's values."""
        if at in self.numeric:
            return is_quantity(text)
        pattern = shape(text)
        return text in self.seen[at] or ("9" in pattern and pattern in map(shape, self.seen[at]))
