"""Exporting any ontology that OAK can open as an OBO file, which the index reads like any other.

OAK takes seconds to import and half a second a search, so it is used once, to install, and never in a job.
"""

import inspect
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import Any

from harmonizer.errors import HarmonizerError
from harmonizer.ontology.model import Term, prefix_of
from harmonizer.ontology.obo import write_terms

# The adapters that read one file and nothing else. Others, such as pronto, follow imports to the network.
_LOCAL_SELECTOR = re.compile(r"(?:simpleobo|obograph):(.+)|sqlite:(.+\.db)")
_PURL = re.compile(r"^(?:https?://purl\.obolibrary\.org/obo/|obo:)(\w+)_(\w+)$")
_LOOSE_SYNONYMS = ("oio:hasRelatedSynonym", "oio:hasBroadSynonym", "oio:hasNarrowSynonym")
_REPLACED_BY = "IAO:0100001"


def export_obo(selector: str, path: Path, *, offline: bool) -> None:
    local = _LOCAL_SELECTOR.fullmatch(selector)
    if offline and not (local and Path(local[1] or local[2]).is_file()):
        raise HarmonizerError(
            f"OAK may need the network for {selector}, and HARMONIZER_OFFLINE is set. "
            "Unset it, or name a local file after simpleobo:, obograph: or sqlite:."
        )
    try:
        from oaklib import get_adapter
    except ImportError as error:
        raise HarmonizerError(
            f"{selector} is not a file. If it is an OAK selector, install OAK first: "
            "`uv sync --extra oak`, or `pip install 'harmonizer[oak]'`."
        ) from error
    try:
        adapter = get_adapter(selector)
        _repair_graph(adapter)
        terms = _terms(adapter)
        names = _optional(adapter.ontologies)
        versions = _optional(lambda: adapter.ontology_versions(names[0])) if names else []
    except Exception as error:  # Each adapter raises the errors of the library behind it.
        raise HarmonizerError(
            f"OAK could not read {selector} ({type(error).__name__}: {str(error)[:200]}). Check the selector."
        ) from error
    if not terms:
        raise HarmonizerError(f"OAK found no terms with ids and labels in {selector}. Check the selector.")
    prefix = _main_prefix(terms, " ".join(map(str, [selector, *names])))
    write_terms(path, prefix, str(versions[0]) if versions else f"imported {date.today()}", terms)


def _repair_graph(adapter: Any) -> None:
    """Fill in nodes' missing metadata and definitions, on which the obograph adapter fails."""
    from oaklib.datamodels.obograph import DefinitionPropertyValue, Meta

    if document := getattr(adapter, "obograph_document", None):
        for graph in document.graphs:
            for node in graph.nodes:
                if node.meta is None:
                    node.meta = Meta()
                if node.meta.definition is None:
                    node.meta.definition = DefinitionPropertyValue(val="")


def _terms(adapter: Any) -> list[Term]:
    entities = list(adapter.entities(filter_obsoletes=False, owl_type="owl:Class"))
    obsolete = _obsolete(adapter)
    parents: dict[str, list[str]] = defaultdict(list)
    for child, _, parent in adapter.relationships(predicates=["rdfs:subClassOf"]):
        parents[child].append(_curie(parent))
    heirs: dict[str, list[str]] = defaultdict(list)
    for old, relation, new in _optional(lambda: adapter.obsoletes_migration_relationships(obsolete)):
        if relation == _REPLACED_BY:
            heirs[old].append(_curie(new))
    terms = []
    for entity in entities:
        if re.fullmatch(r"[A-Za-z]\w*:[^\s/]+", _curie(entity)) and (label := adapter.label(entity)):
            aliases = adapter.entity_alias_map(entity)
            terms.append(
                Term(
                    id=_curie(entity),
                    label=label,
                    definition=str(adapter.definition(entity) or ""),
                    synonyms=tuple(aliases.get("oio:hasExactSynonym", ())),
                    related=tuple(name for scope in _LOOSE_SYNONYMS for name in aliases.get(scope, ())),
                    obsolete=entity in obsolete,
                    replaced_by=heirs[entity][0] if entity in obsolete and len(heirs[entity]) == 1 else None,
                    parents=tuple(parents[entity]),
                )
            )
    return terms


def _obsolete(adapter: Any) -> set[str]:
    """The obsolete ids. Merged ids are left out where possible, since some are still current terms."""
    knows_merged = "include_merged" in inspect.signature(adapter.obsoletes).parameters
    return set(adapter.obsoletes(include_merged=False) if knows_merged else adapter.obsoletes())


def _optional(query: Callable[[], Iterable[Any]]) -> list[Any]:
    """Run a query that the adapter may not support."""
    try:
        return list(query())
    except NotImplementedError:
        return []


def _curie(entity: str) -> str:
    return _PURL.sub(r"\1:\2", entity)


def _main_prefix(terms: list[Term], description: str) -> str:
    """The prefix that the ontology is named for (imports can outnumber its terms), else the commonest."""
    prefixes = [prefix for prefix, _ in Counter(prefix_of(term.id) for term in terms).most_common()]
    named = set(re.findall(r"\w+", description.lower()))
    return next((prefix for prefix in prefixes if prefix.lower() in named), prefixes[0])
