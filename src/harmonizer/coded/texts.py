"""Joining, picking from and searching long lists of texts.

Lists of very many numbers are kept as `Numerals`, which these functions never unpack.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, compress, count

import numpy as np
from numpy.typing import NDArray

from harmonizer.coded.keys import Places, groups
from harmonizer.coded.numerals import Numerals

PACKED = 200_000
"""From this many texts on, those that are mostly distinct numbers are packed."""
_HASHED = 100_000


def is_worth_packing(size: int, sample: Sequence[str] = ()) -> bool:
    """Whether to pack so many numbers, or so many texts of which `sample` has a few hundred."""
    return size >= PACKED and 10 * len(Numerals.of(sample).other_texts()[0]) <= len(sample)


def joined(parts: Sequence[Sequence[str]]) -> Sequence[str]:
    size = sum(map(len, parts))
    if is_worth_packing(size, [text for part in parts for text in part[:: size // 300 + 1]]):
        return Numerals.joined(list(map(Numerals.of, parts)))
    return list(chain.from_iterable(parts))


def picked(texts: Sequence[str], places: NDArray[np.integer]) -> Sequence[str]:
    if isinstance(texts, Numerals) and len(places) >= PACKED // 10:
        return texts.take(places)
    return list(map(texts.__getitem__, places.tolist()))


def places_of(texts: Sequence[str], wanted: Iterable[str]) -> list[int]:
    if not (wanted := set(wanted)):
        return []
    if isinstance(texts, Numerals):
        return texts.places_of(list(wanted))
    return list(compress(count(), map(wanted.__contains__, texts)))


def unusual(texts: Sequence[str]) -> tuple[Sequence[int], Sequence[str]]:
    """The places and texts that a search for anything but plain decimals must look at."""
    return texts.other_texts() if isinstance(texts, Numerals) else (range(len(texts)), texts)


def distinct(texts: Sequence[str]) -> tuple[Sequence[str], Places]:
    """The distinct texts in order of appearance, and each text's place among them."""
    if isinstance(texts, Numerals):
        codes, firsts = groups(texts.keys)
        return picked(texts, firsts) if len(firsts) < len(texts) else texts, codes
    if len(texts) >= _HASHED:  # Sorting their hashes takes a fraction of a hash table's time and memory.
        codes, firsts = groups(np.fromiter(map(hash, texts), np.int64, len(texts)))
        if len(firsts) == len(texts):
            return list(texts), codes
        items = np.fromiter(texts, object, len(texts))
        repeats = np.flatnonzero(firsts[codes] != np.arange(len(codes), dtype=np.int32))
        if (items[repeats] == items[firsts[codes[repeats]]]).all():
            return items[firsts].tolist(), codes
    index: dict[str, int] = {}
    codes = np.array([index.setdefault(text, len(index)) for text in texts], np.int32)
    return list(index), codes
