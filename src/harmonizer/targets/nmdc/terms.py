"""The ontology terms that NMDC knows out of the box, and which terms each slot takes."""

import csv
import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from harmonizer.ontology import Branch, Term, TermIndex
from harmonizer.settings import Settings

BIOME = "ENVO:00000428"
MATERIAL = "ENVO:00010483"
BODY_SUBSTANCE = "UBERON:0000463"
_PROCESS = "BFO:0000003"
_QUALITY = "BFO:0000020"
_PLANT_ANATOMY = "PO:0025131"
# ENVO files these two as ecosystems, but they are also what is sampled, and GOLD gives them as the medium.
_MAT_AND_BIOFILM = ("ENVO:01000008", "ENVO:00002034")

TRIAD = {
    "env_broad_scale": Branch(("ENVO",), roots=(BIOME,)),
    "env_local_scale": Branch(
        ("ENVO", "PO", "UBERON"), roots=(_PLANT_ANATOMY,), excluded=(BIOME, MATERIAL, _PROCESS, _QUALITY)
    ),
    "env_medium": Branch(("ENVO", "PO", "UBERON"), roots=(MATERIAL, _PLANT_ANATOMY, *_MAT_AND_BIOFILM)),
}
"""The triad's branches before an interface narrows their prefixes and adds its value sets."""

_OTHER_SLOTS = {
    "classified_as": Branch(("NCBITaxon",)),
    "host_taxid": Branch(("NCBITaxon",)),
    "host_body_site": Branch(("UBERON", "FMA")),
    "host_body_product": Branch(("UBERON", "FMA"), roots=(BODY_SUBSTANCE,)),
    "plant_struc": Branch(("PO",), roots=(_PLANT_ANATOMY,)),
    "plant_growth_med": Branch(("ENVO", "PECO"), roots=(MATERIAL,)),
}
_LABEL_AND_ID = re.compile(r"(.+) \[(\w+:\d+)\]")
_DATA = Path(__file__).parent / "data"


def term_index(settings: Settings) -> TermIndex:
    """The index for these settings, shared by the whole process."""
    return _index(settings.ontology_dir.absolute(), settings.cache_dir.absolute())


@cache
def _index(ontology_dir: Path, cache_dir: Path) -> TermIndex:
    return TermIndex(ontology_dir, cache_dir, builtin_terms)


@cache
def branch_for(interface: str, slot: str) -> Branch | None:
    """Where a slot's terms may come from, or None if it takes none.

    >>> branch_for("HostAssociatedInterface", "env_medium").prefixes
    ('ENVO', 'UBERON')
    >>> branch_for("SoilInterface", "depth") is None
    True
    """
    if slot not in _attributes(interface):
        return None
    if slot not in TRIAD:
        return _OTHER_SLOTS.get(slot)
    general = TRIAD[slot]
    pattern = _attributes(interface)[slot]["pattern"]
    prefixes = tuple(prefix for prefix in general.prefixes if f"{prefix}:" in pattern)
    # The schema's pattern has the last word, even over its own value set.
    preferred = frozenset(id_ for id_ in _value_set(interface, slot) if id_.partition(":")[0] in prefixes)
    return Branch(prefixes, general.roots, general.excluded, preferred)


@cache
def builtin_terms() -> tuple[Term, ...]:
    """The schema's value sets, and the tables of common terms and taxa."""
    terms: dict[str, Term] = {}
    for interface in _schema()["classes"]:
        for slot in TRIAD:
            for term_id, label in _value_set(interface, slot).items():
                known = terms[term_id].parents if term_id in terms else ()
                parents = tuple(dict.fromkeys(known + _implied_parents(term_id, slot)))
                terms[term_id] = Term(term_id, label, parents=parents)
    for table in ("terms.tsv", "taxa.tsv"):
        terms.update((term.id, term) for term in _read_table(table))
    return tuple(terms.values())


def _implied_parents(term_id: str, slot: str) -> tuple[str, ...]:
    """A value set gives no hierarchy, but its slot tells which branch its members are on."""
    if term_id.startswith("PO:"):
        return (_PLANT_ANATOMY,)
    return {"env_broad_scale": (BIOME,), "env_medium": (MATERIAL,)}.get(slot, ())


def _read_table(name: str) -> Iterator[Term]:
    def split(cell: str | None) -> tuple[str, ...]:
        return tuple(cell.split("|")) if cell else ()

    lines = (_DATA / name).read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"):
        yield Term(
            row["id"],
            row["label"],
            synonyms=split(row["synonyms"]),
            related=split(row["related"]),
            parents=split(row.get("under")),
        )


def _value_set(interface: str, slot: str) -> dict[str, str]:
    """The labels that an interface recommends for a slot, by id."""
    options = _attributes(interface).get(slot, {}).get("any_of", [])
    enums = (_schema()["enums"].get(option["range"], {}) for option in options)
    values = (value for enum in enums for value in enum.get("permissible_values", {}))
    return {found[2]: found[1] for value in values if (found := _LABEL_AND_ID.fullmatch(value))}


def _attributes(interface: str) -> dict[str, Any]:
    attributes: dict[str, Any] = _schema()["classes"].get(interface, {}).get("attributes", {})
    return attributes


@cache
def _schema() -> Any:
    """The materialized JSON loads a hundred times faster than the YAML does through LinkML."""
    path = files("nmdc_submission_schema") / "project" / "json" / "nmdc_submission_schema.json"
    return json.loads(path.read_bytes())
