"""Deciding which term a cell certainly means. Whatever is less than certain is refused with a reason."""

from collections.abc import Iterable, Sequence

from harmonizer.ontology.catalogue import Catalogue
from harmonizer.ontology.mentions import parse_mention
from harmonizer.ontology.model import Branch, Match, Resolution, Term, prefix_of
from harmonizer.ontology.names import fold
from harmonizer.ontology.releases import DOWNLOADS

_CANDIDATES = 5


class Resolver:
    """Resolves one text."""

    def __init__(self, catalogue: Catalogue, text: str, branch: Branch, suggest: bool) -> None:
        self._catalogue = catalogue
        self._branch = branch
        self._suggest = suggest
        self._ids, self._label = parse_mention(text, branch.prefixes)

    def resolve(self) -> Resolution:
        if len(self._ids) > 1:
            reason = (
                f"The cell names several terms ({', '.join(self._ids)}) and the slot takes one. Choose one."
            )
            return self._refuse("several_terms", reason, map(self._usable, self._ids))
        return self._by_id(self._ids[0]) if self._ids else self._by_name()

    def _by_id(self, term_id: str) -> Resolution:
        prefix = prefix_of(term_id)
        if prefix not in self._branch.prefixes:
            reason = f"{term_id} is from {prefix}, and the slot takes terms from {self._ontologies()}."
            return self._refuse("wrong_ontology", reason)
        term = self._catalogue.get(term_id)
        if term is None:
            return self._unknown(term_id)
        if term.obsolete:
            return self._obsolete(term)
        if self._label and fold(self._label) not in map(fold, self._catalogue.names_of(term)):
            reason = f"{term.id} is {term.label!r}, not {self._label!r}. Choose the term that was meant."
            by_label = self._catalogue.named(self._label, self._branch)[0]
            return self._refuse("label_mismatch", reason, [*filter(self._fits, by_label), term])
        if self._fits(term):
            return Resolution(term, "exact_id", f"{term.id} is {term.label!r}.")
        candidates = self._candidates([], term.label)
        return Resolution(term, "outside_branch", self._outside(term), candidates, outside_branch=True)

    def _unknown(self, term_id: str) -> Resolution:
        prefix = prefix_of(term_id)
        if release := self._catalogue.release(prefix):
            reason = f"{prefix} {release.version} has no term {term_id}. Correct the id, or choose a term."
            return self._refuse("unknown_id", reason, self._with_zeros_corrected(term_id))
        reason = f"{term_id} cannot be checked: it is not among the built-in terms. {_how_to_install(prefix)}"
        return self._refuse("unverifiable_id", reason, self._with_zeros_corrected(term_id))

    def _with_zeros_corrected(self, term_id: str) -> list[Term | None]:
        prefix, _, number = term_id.partition(":")
        return [self._usable(f"{prefix}:{int(number):0{width}}") for width in (8, 7)]

    def _obsolete(self, term: Term) -> Resolution:
        name = term.label.removeprefix("obsolete ")
        heir = self._catalogue.current(term)
        advice = f"Its replacement is {heir}." if heir else "Choose a current term."
        if not heir and term.replaced_by:
            advice = f"Its replacement, {term.replaced_by}, is not installed. {advice}"
        subject = f"{name} [{term.id}]" if name else term.id
        return self._refuse(
            "obsolete_term", f"{subject} is obsolete. {advice}", [self._usable(term.id)], name
        )

    def _by_name(self) -> Resolution:
        ranks = self._catalogue.named(self._label, self._branch) if fold(self._label) else []
        for position, rank in enumerate(ranks):
            fitting = [term for term in rank if self._fits(term)]
            if len(fitting) > 1:
                reason = f"{self._label!r} names several terms: {', '.join(map(str, fitting))}. Choose one."
                return self._refuse("ambiguous_name", reason, fitting)
            if fitting:
                code, what = (
                    ("exact_synonym", "an exact synonym") if position else ("exact_label", "the label")
                )
                return Resolution(fitting[0], code, f"{self._label!r} is {what} of {fitting[0]}.")
        namesakes = [term for rank in ranks for term in rank]
        if current := [term for term in namesakes if not term.obsolete]:
            return self._refuse("wrong_branch", self._outside(current[0]))
        if namesakes:
            return self._obsolete(namesakes[0])
        reason = f"{self._label!r} is not the label or an exact synonym of a known {self._ontologies()} term."
        missing = [prefix for prefix in self._branch.prefixes if not self._catalogue.release(prefix)]
        hint = f" {_how_to_install(missing[0])}" if missing else ""
        return self._refuse("no_exact_match", f"{reason} Choose a term.{hint}")

    def _outside(self, term: Term) -> str:
        def labels(ids: Sequence[str]) -> str:
            own = (self._catalogue.get(other) for other in ids if prefix_of(other) == prefix_of(term.id))
            return " or ".join(repr(found.label) for found in own if found)

        wanted, unwanted = labels(self._branch.roots), labels(self._branch.excluded)
        reason = f"{term} is not the kind of term that the slot takes"
        if wanted:
            return f"{reason}: a kind of {wanted}."
        return f"{reason}, which excludes kinds of {unwanted}." if unwanted else f"{reason}."

    def _ontologies(self) -> str:
        return " or ".join(self._branch.prefixes)

    def _fits(self, term: Term) -> bool:
        return not term.obsolete and self._catalogue.in_branch(term.id, self._branch)

    def _usable(self, term_id: str) -> Term | None:
        """The current term for an id, if it is of an ontology that the slot takes."""
        found = self._catalogue.get(term_id) if prefix_of(term_id) in self._branch.prefixes else None
        term = found and self._catalogue.current(found)
        return term if term and prefix_of(term.id) in self._branch.prefixes else None

    def _refuse(
        self, code: str, reason: str, first: Iterable[Term | None] = (), name: str = ""
    ) -> Resolution:
        return Resolution(None, code, reason, self._candidates(first, self._label or name))

    def _candidates(self, first: Iterable[Term | None], text: str) -> tuple[Match, ...]:
        """The terms that the cell points to, then the results of a search."""
        if not self._suggest:
            return ()
        matches = {term.id: Match(term, 1.0) for term in first if term}
        for match in self._catalogue.search(text, self._branch, _CANDIDATES):
            if len(matches) < _CANDIDATES:
                matches.setdefault(match.term.id, match)
        return tuple(matches.values())


def _how_to_install(prefix: str) -> str:
    command = f"fetch {prefix.lower()}" if prefix in DOWNLOADS else "add FILE"
    return f"To install all of {prefix}, run `harmonizer ontology {command}`."
