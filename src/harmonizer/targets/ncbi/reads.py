"""Pairing files of reads with samples, by the files' names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from harmonizer.errors import Rejected
from harmonizer.targets.ncbi.schema import READ_FILE

_SUFFIX = re.compile(r"(?i)\.(f(ast)?q|bam|sff)(\.(gz|bz2))?$")
_MATE = re.compile(r"(?i)[_.-]R?([12])(_\d{3})?$")
_MACHINE = re.compile(r"(_S\d+)?(_L\d{3})?$")
_INDEX = re.compile(r"_I[12](_\d{3})?$")


@dataclass
class Pairing:
    libraries: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """By sample, the files of each of its libraries."""
    paired: set[str] = field(default_factory=set)
    """The files that hold reverse reads."""
    loose: dict[str, str] = field(default_factory=dict)
    """The files whose name only starts with their sample's."""
    unmatched: list[str] = field(default_factory=list)
    spare: dict[str, str] = field(default_factory=dict)
    """The files whose sample has its own in a column."""


def names_in_listing(text: str) -> tuple[str, ...]:
    """The read files in what `ls`, `dir`, `find` or `md5sum` prints.

    >>> names_in_listing("-rw-r--r-- 1 u g 12 May 1 raw/A_R1.fastq.gz\\nnotes.txt B_1.fq")
    ('A_R1.fastq.gz', 'B_1.fq')
    """
    paths = dict.fromkeys(word.strip("*") for word in re.split(r"[\s,;'\"]+", text))
    names = [name for path in paths if re.match(READ_FILE, name := re.split(r"[/\\]", path)[-1])]
    if text.strip() and not names:
        raise Rejected("The listing names no FASTQ, BAM or SFF file.")
    if (
        twice := next((name for name in names if names.count(name) > 1), None)
        if len(set(names)) < len(names)
        else None
    ):
        raise Rejected(f"{twice} is in several folders, and SRA needs each name once. List one folder.")
    return tuple(names)


def pair(files: Iterable[str], samples: Sequence[str]) -> Pairing:
    """
    >>> pair(["A-1_S3_L001_R1_001.fastq.gz", "A_10_1.fq"], ["A_1", "A_10"]).libraries
    {'A_1': {'A-1': ['A-1_S3_L001_R1_001.fastq.gz']}, 'A_10': {'A_10': ['A_10_1.fq']}}
    """
    # A sequencer changes the separators in a name. Names that differ only in those take no file by it.
    spelled: dict[str, str | None] = {}
    for name in samples:
        spelled[_key(name)] = None if _key(name) in spelled else name
    exact, found = set(samples), Pairing()

    def sample_named(text: str) -> str | None:
        return text if text in exact else spelled.get(_key(text))

    for file in sorted(files):
        whole = _SUFFIX.sub("", file)
        mate = None if sample_named(whole) else _MATE.search(whole)
        stem = whole[: mate.start()] if mate else whole
        stem = next(filter(sample_named, (stem, re.sub(r"_L\d{3}$", "", stem))), _MACHINE.sub("", stem))
        starts = (stem[: each.start()] for each in reversed(list(re.finditer(r"[_.-]", stem))))
        sample = sample_named(stem) or next(filter(None, map(sample_named, starts)), None)
        if sample is None or _INDEX.search(whole):
            found.unmatched.append(file)
            continue
        found.libraries.setdefault(sample, {}).setdefault(stem, []).append(file)
        found.paired |= {file} if mate and mate[1] == "2" else set()
        found.loose |= {} if sample_named(stem) else {file: sample}
    return found


def _key(name: str) -> str:
    return re.sub(r"[\s_.-]+", "_", name.casefold())
