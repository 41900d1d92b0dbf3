"""Reading NCBI's taxonomy dump, `taxdump.tar.gz`, as a stream: it holds millions of names."""

import io
import tarfile
from array import array
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path, PurePosixPath

from harmonizer.ontology.model import TAXONOMY, Term

_EXACT = frozenset({"synonym", "equivalent name", "genbank synonym", "common name", "genbank common name"})
_RELATED = frozenset({"acronym", "genbank acronym", "blast name", "includes"})


def read_version(path: Path) -> str:
    """The day on which the dump was made: it states no other version."""
    with tarfile.open(path) as archive:
        first = archive.next()
    return datetime.fromtimestamp(first.mtime, UTC).date().isoformat() if first else ""


def read_terms(path: Path) -> Iterator[Term]:
    """Yield every taxon, then each merged id as an obsolete term that names its replacement."""
    with tarfile.open(path) as archive:
        parent_of = _parents(archive)
        for taxon, rows in groupby(_rows(archive, "names.dmp"), key=itemgetter(0)):
            names = [(row[1], row[3]) for row in rows]
            parent = parent_of[int(taxon)] if int(taxon) < len(parent_of) else 0
            yield Term(
                id=f"{TAXONOMY}:{taxon}",
                label=next((name for name, kind in names if kind == "scientific name"), ""),
                synonyms=tuple(name for name, kind in names if kind in _EXACT),
                related=tuple(name for name, kind in names if kind in _RELATED),
                parents=(f"{TAXONOMY}:{parent}",) if parent else (),
            )
        for old, new in _rows(archive, "merged.dmp"):
            yield Term(f"{TAXONOMY}:{old}", "", obsolete=True, replaced_by=f"{TAXONOMY}:{new}")


def _parents(archive: tarfile.TarFile) -> "array[int]":
    """Each taxon's parent, in an array by taxon number. That takes a twentieth of a dict's memory."""
    parent_of = array("I")
    for row in _rows(archive, "nodes.dmp", columns=2):
        taxon = int(row[0])
        if taxon >= len(parent_of):
            parent_of.extend([0] * (taxon + 100_000 - len(parent_of)))
        parent_of[taxon] = int(row[1])
    return parent_of


def _rows(archive: tarfile.TarFile, name: str, columns: int = -1) -> Iterator[list[str]]:
    member = next((member for member in archive if PurePosixPath(member.name).name == name), None)
    if member and (content := archive.extractfile(member)):
        for line in io.TextIOWrapper(content, encoding="utf-8", errors="replace"):
            if line := line.rstrip("\n").removesuffix("\t|"):
                yield line.split("\t|\t", columns)
