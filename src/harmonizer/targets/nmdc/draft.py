"""What is sent to the portal as a draft, and how that fits the schema that the portal runs."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from harmonizer.errors import Rejected
from harmonizer.recipe.output import Output
from harmonizer.schema import Interface, Schema, check_value
from harmonizer.wording import listed

ENVIRONMENTS = {
    "AirInterface": "air",
    "BiofilmInterface": "microbial mat_biofilm",
    "BuiltEnvInterface": "built environment",
    "HcrCoresInterface": "hydrocarbon resources-cores",
    "HcrFluidsSwabsInterface": "hydrocarbon resources-fluids_swabs",
    "HostAssociatedInterface": "host-associated",
    "IsolateInterface": "isolate",
    "MiscEnvsInterface": "miscellaneous natural or artificial environment",
    "PlantAssociatedInterface": "plant-associated",
    "SedimentInterface": "sediment",
    "SoilInterface": "soil",
    "WaterInterface": "water",
}
"""The portal's key for each kind of sample."""
TABS = {
    "JgiMgInterface": ("jgi_mg", "mg-jgi", "JGI"),
    "JgiMgLrInterface": ("jgi_mg_lr", "mg-lr-jgi", "JGI"),
    "JgiMtInterface": ("jgi_mt", "mt-jgi", "JGI"),
    "EmslInterface": ("emsl", "mp-emsl", "EMSL"),
    "DnaSequencingNonInterleavedDataInterface": ("data_mg", "mg", ""),
    "DnaSequencingInterleavedDataInterface": ("data_mg_interleaved", "mg", ""),
    "RnaSequencingNonInterleavedDataInterface": ("data_mt", "mt", ""),
    "RnaSequencingInterleavedDataInterface": ("data_mt_interleaved", "mt", ""),
}
"""Each tab's key, and the kind of data and the facility from which the portal's pages derive it."""
_SHIPPING = (
    "shippingConditions sample description experimentalGoals randomization permitNumber "
    "biosafetyLevel comments"
)
_SHIPPER = "name email phone line1 line2 city state postalCode country"


def study_form(name: str, pi_name: str, pi_email: str, description: str, notes: str) -> dict[str, Any]:
    """Every field is given: without some, the portal stores a record that breaks its owner's list."""
    stated = {
        "studyName": name,
        "piName": pi_name,
        "piEmail": pi_email,
        "description": description,
        "notes": notes,
    }
    texts = dict.fromkeys(("piOrcid", "GOLDStudyId", "NCBIBioProjectId"), "")
    return stated | texts | {"linkOutWebpage": [], "contributors": [], "alternativeNames": []}


def sample_set(name: str, outputs: Mapping[str, Output]) -> dict[str, Any]:
    interfaces = [each.interface.name for each in outputs.values()]
    if unknown := [
        each.interface.label for each in outputs.values() if each.interface.name not in ENVIRONMENTS | TABS
    ]:
        raise Rejected(
            f"No template of the portal is known for {listed(unknown)}. Choose another kind, or ask NMDC."
        )
    environments = [ENVIRONMENTS[each] for each in interfaces if each in ENVIRONMENTS]
    tabs = [TABS[each] for each in interfaces if each in TABS]
    if not environments:
        raise Rejected(
            "The portal removes rows that have no environment. Give the samples one, and add this as a tab."
        )
    return {
        "name": name,
        "templates": [*environments, *(key for key, _, _ in tabs)],
        "sample_environment_form": {"packageName": environments},
        "multi_omics_form": {"JGIStudyId": "", "studyNumber": "", "omicsProcessingTypes": []} | _omics(tabs),
        "sender_shipping_info_form": dict.fromkeys(_SHIPPING.split(), "")
        | {"shipper": dict.fromkeys(_SHIPPER.split(), "")},
        "sample_data": {"data": {key: _rows(each) for key, each in outputs.items()}, "validation": None},
    }


def _omics(tabs: list[tuple[str, str, str]]) -> dict[str, Any]:
    facilities = list(dict.fromkeys(facility for _, _, facility in tabs if facility))
    if facilities and any(not facility for _, _, facility in tabs):
        raise Rejected(
            "The portal shows a facility's tab or one of finished sequences, never both. Take one away."
        )
    form: dict[str, Any] = {
        "dataGenerated": not facilities,
        "doe": bool(facilities),
        "facilities": facilities,
    }
    for key, kind, _ in () if facilities else tabs:
        form |= {f"{kind}Compatible": True, f"{kind}Interleaved": key.endswith("interleaved")}
    return form | {"omicsProcessingTypes": list(dict.fromkeys(kind for _, kind, _ in tabs))} if tabs else {}


def _rows(output: Output) -> list[dict[str, Any]]:
    rows = (output.row(row).items() for row in np.flatnonzero(output.complete).tolist())
    return [{slot: list(value) if isinstance(value, tuple) else value for slot, value in row} for row in rows]


def differences(outputs: Mapping[str, Output], deployed: Schema) -> Iterator[str]:
    """What the portal's own schema would lose, refuse or miss of these rows."""
    by_key = {each.data_key: each for each in deployed.interfaces.values()}
    for key, output in outputs.items():
        if theirs := by_key.get(key):
            yield from _differences(output, theirs)
        else:
            yield f"The portal has no table {key}, so it would not show {output.interface.label}."


def _differences(output: Output, theirs: Interface) -> Iterator[str]:
    label = output.interface.label
    for name, column in output.columns.items():
        values = [value for at, value in enumerate(column.values) if value is not None and column.counts[at]]
        if values and name not in theirs.slots:
            yield f"The portal's {label} has no {name}, so it would lose those values."
        elif fault := next(filter(None, (check_value(theirs.slots[name], each) for each in values)), None):
            yield f"The portal's {label} would mark {name}: {fault.message}"
    for name in (name for name, slot in theirs.slots.items() if slot.required):
        if name not in output.columns or not output.columns[name].written.all():
            yield f"The portal's {label} also requires {name}."
