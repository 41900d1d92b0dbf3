"""What a user's own schema implies about its text slots: their patterns are tried on typical values."""

from typing import Any

from harmonizer.ontology import Branch
from harmonizer.schema import Slot, check_value
from harmonizer.values import parse_unit

_UNITS = ("m", "cm", "g", "kg", "L", "mL", "s", "d", "Cel", "%", "mg/L")
_ONTOLOGIES = ("ENVO", "UBERON", "PO", "NCBITaxon")


def inferred_rule(slot: Slot) -> dict[str, Any]:
    r"""Fields of `SlotRule`.

    >>> inferred_rule(Slot("depth", pattern=r"^[\d.]+ \w+$", preferred_unit="meter"))
    {'kind': 'quantity', 'unit': 'm'}
    >>> inferred_rule(Slot("plot", pattern=r"^\d"))
    {}
    """
    if slot.type != "string" or slot.enum or slot.identifier or slot.unit or slot.storage_units:
        return {}

    def takes(text: str) -> bool:
        return not check_value(slot, (text,) if slot.multivalued else text)

    if takes("some text") or takes("Text"):
        return {}
    if any(takes(f"12.5 {each}") for each in (*_UNITS, slot.preferred_unit) if each):
        is_number = slot.preferred_unit or takes("-1.5e-3 m") or not takes("12.5")
        return {"kind": "quantity", "unit": parse_unit(slot.preferred_unit) or ""} if is_number else {}
    if takes("50.5 -6.25") and not takes("50.5"):
        return {"kind": "coordinates"}
    if takes("USA: Maryland, Bethesda") and not takes("Maryland, Bethesda"):
        return {"kind": "place", "any_detail": takes("USA: Maryland")}
    if not takes("soil [1]") and (
        known := [each for each in _ONTOLOGIES if takes(f"soil [{each}:00001998]")]
    ):
        return {"kind": "term", "branch": Branch(tuple(known)), "trust_ids": True}
    return {}
