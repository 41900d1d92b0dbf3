"""Queries over the built-in terms and one fixed set of releases."""

import threading
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from harmonizer.ontology.model import Branch, Match, Term, prefix_of
from harmonizer.ontology.names import fold, similarity, words
from harmonizer.ontology.releases import Release
from harmonizer.ontology.store import Kind, Name, Store

_NAMES_TO_RANK = 300
_WORDS_TO_SEARCH = 16
_LEAST_SCORE = 0.2
_KIND_WEIGHT = {Kind.LABEL: 1.0, Kind.SYNONYM: 0.96, Kind.RELATED: 0.8}
_INEXACT = 0.95
_NOT_PREFERRED = 0.9
_THROUGH_OBSOLETE = 0.9


class Catalogue:
    """Looks terms up in the releases first, and then among the built-in terms."""

    def __init__(
        self, releases: Iterable[Release], cache_dir: Path, builtin: Callable[[], Iterable[Term]]
    ) -> None:
        self._releases = {release.prefix.lower(): release for release in releases}
        self._cache_dir = cache_dir
        self._load_builtin = builtin
        self._stores: dict[str, Store] = {}
        # One lock for each store, so that indexing the taxonomy does not hold up a query of ENVO.
        self._locks = {key: threading.Lock() for key in ["", *self._releases]}
        self.get = lru_cache(maxsize=50_000)(self._get)
        self._lineage = lru_cache(maxsize=50_000)(self._find_lineage)

    def release(self, prefix: str) -> Release | None:
        return self._releases.get(prefix.lower())

    def versions(self) -> dict[str, str]:
        return {release.prefix: release.version for release in self._releases.values()}

    def _store(self, prefix: str = "") -> Store:
        """The store of a prefix's release, or else that of the built-in terms."""
        release = self.release(prefix)
        key = prefix.lower() if release else ""
        with self._locks[key]:
            if key not in self._stores:
                self._stores[key] = (
                    Store.of(release, self._cache_dir) if release else Store.temporary(self._load_builtin())
                )
            return self._stores[key]

    def _stores_for(self, branch: Branch | None) -> list[Store]:
        prefixes = branch.prefixes if branch else self._releases
        return list(dict.fromkeys([self._store(), *map(self._store, prefixes)]))

    def _get(self, term_id: str) -> Term | None:
        return self._store(prefix_of(term_id)).get(term_id) or self._store().get(term_id)

    def _find_lineage(self, term_id: str) -> frozenset[str]:
        """A term and its ancestors, by the term's own ontology."""
        store = self._store(prefix_of(term_id))
        term = self.get(term_id)
        lineage = {term_id}
        unvisited = list(term.parents) if term else []
        while unvisited:
            if (ancestor := unvisited.pop()) not in lineage:
                lineage.add(ancestor)
                if found := store.get(ancestor):
                    unvisited += found.parents
        return frozenset(lineage)

    def in_branch(self, term_id: str, branch: Branch) -> bool:
        if term_id in branch.preferred:
            return True
        prefix = prefix_of(term_id)
        if prefix not in branch.prefixes or self.get(term_id) is None:
            return False
        roots = [root for root in branch.roots if prefix_of(root) == prefix]
        # A release without is_a lines cannot tell its branches apart, so it is allowed whole.
        if not (roots or branch.excluded) or not self._store(prefix).has_hierarchy:
            return True
        lineage = self._lineage(term_id)
        return lineage.isdisjoint(branch.excluded) and (not roots or not lineage.isdisjoint(roots))

    def current(self, term: Term) -> Term | None:
        """The term itself, or the one that has replaced it, perhaps in several steps."""
        seen = set()
        found: Term | None = term
        while found and found.obsolete and found.id not in seen:
            seen.add(found.id)
            found = self.get(found.replaced_by) if found.replaced_by else None
        return None if found is None or found.obsolete else found

    def named(self, text: str, branch: Branch) -> list[list[Term]]:
        """Terms of the branch's ontologies with exactly this name, in ranks from the surest.

        The ranks: labels, built-in synonyms (chosen for being unambiguous), the releases' exact synonyms.
        The last is joined by terms that go loosely by the same name: ENVO's `gas` is an exact synonym
        of gasoline, but a name of other terms too.
        """
        labels: dict[str, Term] = {}
        chosen: dict[str, Term] = {}
        exact: dict[str, Term] = {}
        loose: dict[str, Term] = {}
        for position, store in enumerate(self._stores_for(branch)):
            for term_id, kind, _ in store.named(text):
                if prefix_of(term_id) in branch.prefixes and (term := self.get(term_id)):
                    (labels, exact if position else chosen, loose)[kind][term_id] = term
        if any(not term.obsolete and self.in_branch(term.id, branch) for term in exact.values()):
            exact |= loose
        return [list(rank.values()) for rank in (labels, chosen, exact)]

    def labelled(self, texts: Iterable[str], prefixes: tuple[str, ...]) -> list[tuple[str, Term]]:
        by_folded = {fold(text): text for text in texts}
        found = {row for store in self._stores_for(Branch(prefixes)) for row in store.labelled(by_folded)}
        return [
            (by_folded[folded], term)
            for folded, term_id in sorted(found)
            if prefix_of(term_id) in prefixes and (term := self.get(term_id)) and not term.obsolete
        ]

    def names_of(self, term: Term) -> list[str]:
        """The label and exact synonyms, with the built-in ones: the schema may use an older label."""
        versions = [term, self._store().get(term.id)]
        return [name for known in versions if known for name in (known.label, *known.synonyms)]

    def search(self, text: str, branch: Branch | None, limit: int) -> list[Match]:
        query = list(dict.fromkeys(words(text)))[:_WORDS_TO_SEARCH]
        scores: dict[str, float] = {}
        for store in self._stores_for(branch):
            scored = [(name, 1.0) for name in store.named(text)] if fold(text) else []
            scored += (
                (name, _INEXACT * similarity(query, name.words.split()))
                for name in store.similar(query, max(limit, _NAMES_TO_RANK))
            )
            for name, score in scored:
                if branch is None or prefix_of(name.term_id) in branch.prefixes:
                    scores[name.term_id] = max(scores.get(name.term_id, 0), _weigh(name, score, branch))
        return self._best(scores, branch, limit)

    def _best(self, scores: dict[str, float], branch: Branch | None, limit: int) -> list[Match]:
        """The best current terms in the branch. An obsolete term's score passes to its replacement."""
        best: dict[str, Match] = {}
        for term_id, score in sorted(scores.items(), key=lambda item: (-item[1], item[0])):
            # Twice the limit, because a replacement's score drops and may be overtaken.
            if score < _LEAST_SCORE or len(best) >= 2 * limit:
                break
            found = self.get(term_id)
            term = found and self.current(found)
            if term and term.id not in best and (branch is None or self.in_branch(term.id, branch)):
                best[term.id] = Match(term, round(score * (1 if term is found else _THROUGH_OBSOLETE), 3))
        return sorted(best.values(), key=lambda match: (-match.score, len(match.term.label)))[:limit]


def _weigh(name: Name, score: float, branch: Branch | None) -> float:
    if score < 1 and branch and branch.preferred and name.term_id not in branch.preferred:
        score *= _NOT_PREFERRED
    return score * _KIND_WEIGHT[Kind(name.kind)]
