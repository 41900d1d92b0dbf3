"""The ontology files in a folder: which there are, and what each holds."""

import os
import re
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from harmonizer.errors import HarmonizerError
from harmonizer.ontology import obo, taxdump
from harmonizer.ontology.model import TAXONOMY, Term, prefix_of

DOWNLOADS = {
    "ENVO": "https://purl.obolibrary.org/obo/envo.obo",
    "PO": "https://purl.obolibrary.org/obo/po.obo",
    "UBERON": "https://purl.obolibrary.org/obo/uberon/uberon-basic.obo",
    TAXONOMY: "https://ftp.ncbi.nlm.nih.gov/pub/taxonomy/taxdump.tar.gz",
}
"""Where the current release of each ontology is published."""

SUFFIXES = (".obo", ".obo.gz", ".tar.gz")


@dataclass(frozen=True)
class Release:
    """One ontology's file."""

    prefix: str
    version: str
    path: Path

    def terms(self) -> Iterator[Term]:
        """Its terms, with the fragments of other ontologies that it imports."""
        reader = taxdump if _is_taxdump(self.path) else obo
        has_own_terms = False
        with _reading(self.path):
            for term in reader.read_terms(self.path):
                has_own_terms = has_own_terms or (self.owns(term) and bool(term.label))
                yield term
            if not has_own_terms:
                raise ValueError(f"it has no {self.prefix} terms")

    def owns(self, term: Term) -> bool:
        return prefix_of(term.id).lower() == self.prefix.lower()


class UnreadableRelease(HarmonizerError):
    def __init__(self, source: object, cause: str) -> None:
        super().__init__(
            f"{source} is not a readable OBO file or NCBI taxonomy dump ({cause}). "
            "Replace it with a complete release, or remove it."
        )
        self.cause = cause


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, ValueError, IndexError, OverflowError, tarfile.TarError, zlib.error) as error:
        raise UnreadableRelease(path, str(error).partition("\n")[0].rstrip(":")) from error


def _is_taxdump(path: Path) -> bool:
    return path.name.endswith(".tar.gz")


def describe(path: Path) -> Release:
    """Which ontology a file holds, from its first lines."""
    with _reading(path):
        if _is_taxdump(path):
            return Release(TAXONOMY, taxdump.read_version(path), path)
        header = obo.read_header(path)
        # Seen in the wild: `envo`, `uberon/basic`, `go.obo` and `http://purl.obolibrary.org/obo/po.owl`.
        declared = re.sub(r"^https?://(.*/obo/|.*/)", "", header.get("ontology", ""))
        if named := re.match(r"[A-Za-z][A-Za-z0-9_]*", declared):
            prefix = named[0]
        else:
            prefix = next((prefix_of(term.id) for term in obo.read_terms(path)), "")
        if not prefix:
            raise ValueError("it has no terms")
    version = header.get("data-version", "")
    date = re.search(r"\d{4}-\d\d-\d\d", version)
    return Release(usual_spelling(prefix), date[0] if date else version or "unversioned", path)


def usual_spelling(prefix: str) -> str:
    """
    >>> usual_spelling("envo"), usual_spelling("ncbitaxon"), usual_spelling("FBbt")
    ('ENVO', 'NCBITaxon', 'FBbt')
    """
    known = {name.lower(): name for name in DOWNLOADS}
    return known.get(prefix.lower(), prefix.upper() if prefix.islower() else prefix)


def release_files(ontology_dir: Path) -> list[tuple[int, int, str]]:
    """The modification time, size and path of each release file, oldest first. Takes microseconds."""
    try:
        with os.scandir(ontology_dir) as entries:
            return sorted(
                (entry.stat().st_mtime_ns, entry.stat().st_size, entry.path)
                for entry in entries
                if _is_release_name(entry.name) and entry.is_file()
            )
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise HarmonizerError(
            f"Cannot read the ontology folder {ontology_dir} ({error.strerror}). "
            "Make it readable, or set HARMONIZER_ONTOLOGY_DIR to another."
        ) from error


def _is_release_name(name: str) -> bool:
    if name.startswith(".") or not name.endswith(SUFFIXES):
        return False
    return not name.endswith(".tar.gz") or "tax" in name.lower()


def list_releases(ontology_dir: Path) -> list[Release]:
    """The release in use for each ontology. Of two files for one ontology, the newer file counts."""
    releases = (describe(Path(path)) for _, _, path in release_files(ontology_dir))
    by_prefix = {release.prefix.lower(): release for release in releases}
    return [by_prefix[prefix] for prefix in sorted(by_prefix)]
