"""The term index."""

import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from harmonizer.ontology.catalogue import Catalogue
from harmonizer.ontology.mentions import parse_mention
from harmonizer.ontology.model import Branch, Match, Resolution, Term
from harmonizer.ontology.releases import list_releases, release_files
from harmonizer.ontology.resolver import Resolver


class TermIndex:
    """The built-in terms and every release in `ontology_dir`, which may be missing or read-only.

    Nothing is read until a query needs it, and a release that is installed later is used at once.
    Safe to share between threads.

    >>> index = TermIndex(Path("missing"), Path("unused"), lambda: [Term("ENVO:00002149", "sea water")])
    >>> print(index.resolve("Seawater", Branch(("ENVO",))).term)
    sea water [ENVO:00002149]
    >>> index.resolve("lake water [ENVO:00002149]", Branch(("ENVO",))).code
    'label_mismatch'
    """

    def __init__(
        self, ontology_dir: Path, cache_dir: Path, builtin: Callable[[], Iterable[Term]] = tuple
    ) -> None:
        self._ontology_dir = ontology_dir
        self._cache_dir = cache_dir
        self._builtin = builtin
        self._lock = threading.Lock()
        self._files: list[tuple[int, int, str]] = []
        self._latest = Catalogue([], cache_dir, builtin)

    def _catalogue(self) -> Catalogue:
        with self._lock:
            if (files := release_files(self._ontology_dir)) != self._files:
                self._latest = Catalogue(list_releases(self._ontology_dir), self._cache_dir, self._builtin)
                self._files = files
            return self._latest

    def get(self, term_id: str) -> Term | None:
        return self._catalogue().get(term_id)

    def covers(self, prefix: str) -> bool:
        """Whether a release is installed, so that an unknown id is wrong and not just unverifiable."""
        return self._catalogue().release(prefix) is not None

    def in_branch(self, term_id: str, branch: Branch) -> bool:
        return self._catalogue().in_branch(term_id, branch)

    def search(self, text: str, branch: Branch | None = None, limit: int = 10) -> list[Match]:
        """Current terms whose names are like `text`, or whose id it gives, best first."""
        catalogue = self._catalogue()
        ids, label = parse_mention(text, branch.prefixes if branch else tuple(catalogue.versions()))
        matches: dict[str, Match] = {}
        for found in filter(None, map(catalogue.get, ids)):
            term = catalogue.current(found)
            if term and (branch is None or catalogue.in_branch(term.id, branch)):
                matches[term.id] = Match(term, 1.0)
        for match in catalogue.search(label, branch, limit):
            matches.setdefault(match.term.id, match)
        return list(matches.values())[:limit]

    def labelled(self, texts: Iterable[str], prefixes: tuple[str, ...]) -> list[tuple[str, Term]]:
        """Those of many texts that are the label of a current term, each with its term."""
        return self._catalogue().labelled(texts, prefixes)

    def resolve(self, text: str, branch: Branch, *, suggest: bool = True) -> Resolution:
        """The term that a cell certainly means. `suggest=False` skips the search for candidates."""
        return Resolver(self._catalogue(), text, branch, suggest).resolve()

    def versions(self) -> dict[str, str]:
        """The version of each installed release, by prefix."""
        return self._catalogue().versions()
