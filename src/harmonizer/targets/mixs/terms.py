"""The ontology terms that are known out of the box, and which terms each slot takes.

MIxS lists no terms, so the value sets, and the names of the environments, are those of NMDC's schema.
"""

import csv
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from harmonizer.ontology import Branch, Term, TermIndex
from harmonizer.schema import Slot
from harmonizer.settings import Settings
from harmonizer.targets.nmdc.schema import nmdc_schema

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
    if slot not in _slots(interface):
        return None
    if slot not in TRIAD:
        return _OTHER_SLOTS.get(slot)
    general = TRIAD[slot]
    pattern = _slots(interface)[slot].pattern
    prefixes = tuple(prefix for prefix in general.prefixes if f"{prefix}:" in pattern)
    # Drop recommended terms whose prefix the schema's own pattern forbids.
    preferred = frozenset(id_ for id_ in _value_set(interface, slot) if id_.partition(":")[0] in prefixes)
    return Branch(prefixes, general.roots, general.excluded, preferred)


@cache
def builtin_terms() -> tuple[Term, ...]:
    """The schema's value sets, and the tables of common terms and taxa."""
    terms: dict[str, Term] = {}
    for interface in nmdc_schema().interfaces:
        for slot in TRIAD:
            for term_id, label in _value_set(interface, slot).items():
                known = terms[term_id].parents if term_id in terms else ()
                parents = tuple(dict.fromkeys(known + _implied_parents(term_id, slot)))
                terms[term_id] = Term(term_id, label, parents=parents)
    for table in ("terms.tsv", "taxa.tsv"):
        terms.update((term.id, term) for term in _read_table(table))
    return tuple(terms.values())


def _implied_parents(term_id: str, slot: str) -> tuple[str, ...]:
    """The parents that a term's slot implies, since a value set gives no hierarchy."""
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
    found = _slots(interface).get(slot)
    matches = map(_LABEL_AND_ID.fullmatch, found.suggested if found else ())
    return {match[2]: match[1] for match in matches if match}


def _slots(interface: str) -> dict[str, Slot]:
    found = nmdc_schema().interfaces.get(interface)
    return found.slots if found else {}
