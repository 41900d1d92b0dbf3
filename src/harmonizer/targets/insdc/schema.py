"""An archive's schema: NMDC's kinds of sample and their slots, with that archive's requirements."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

from harmonizer.errors import UnreadableInput
from harmonizer.ontology import Branch
from harmonizer.schema import Interface, Schema, Slot
from harmonizer.targets.insdc.definitions import Definitions, Field, Package, names
from harmonizer.targets.mixs import terms
from harmonizer.targets.nmdc.schema import nmdc_schema
from harmonizer.values.gazetteer import fold_name

SHARED_SLOTS = (
    Slot(
        "organism",
        "organism",
        "The kind of metagenome, by NCBI's taxonomy. Without one, it follows from the environment.",
        pattern=r"(^| )metagenome \[NCBITaxon:\d+\]$",
        examples=("soil metagenome [NCBITaxon:410658]",),
    ),
    Slot("sample_title", "sample title", "A short phrase that tells the sample from others."),
    Slot(
        "sample_description", "sample description", "Anything else that a reader should know of the sample."
    ),
    Slot("project_name", "project name", "The name of the study that the samples belong to."),
    Slot("isolation_source", "isolation source", "What the sample was taken from, in a few words."),
    Slot(
        "bioproject_accession",
        "BioProject accession",
        "The study's number, if it has one.",
        pattern=r"^PRJ[NED][A-Z]\d+$",
        examples=("PRJNA123456",),
    ),
    Slot(
        "biosample_accession",
        "BioSample accession",
        "The sample's number, if it is registered.",
        pattern=r"^SAM[NED][A-Z]?\d+$",
        examples=("SAMN12345678",),
    ),
)
HOST = Slot(
    "host_taxid",
    "host",
    "The scientific name of the plant or animal that was sampled.",
    aliases=("host scientific name",),
    examples=("Zea mays",),
)


def branch_for(interface: str, slot: str) -> Branch | None:
    """A host is any name here, so that it needs no installed taxonomy."""
    own = {"organism": Branch(("NCBITaxon",)), "host_taxid": None}
    return own[slot] if slot in own else terms.branch_for(interface, slot)


def archive_schema(
    name: str,
    definitions: Definitions,
    package_of: Callable[[str], Package],
    null_words: Callable[[str, Field], Sequence[str]],
    more: Iterable[Slot] = (),
) -> Schema:
    """`package_of` gives an interface's package, and `null_words` the terms that a mandatory field takes."""
    interfaces, more = {}, tuple(more)
    for key in names()["environments"]:
        base, package = nmdc_schema().interfaces[key], package_of(key)
        slots = {each: _relaxed(slot) for each, slot in base.slots.items()} | {
            each.name: each for each in SHARED_SLOTS
        }
        for field in package.mandatory:
            slot = slots.get(known := slot_of(field) or "") or _elsewhere(known, field, name)
            stated = definitions.field(field, package)
            slots[known] = _mandatory(slot, stated, null_words(field, stated))
        interfaces[key] = replace(
            base, slots=slots | {each.name: each for each in more}, container_slot=base.data_key
        )
    version = ", ".join(
        sorted(
            {each.name.removeprefix(stem).lstrip(".") for stem, each in definitions.packages.items()} - {""}
        )
    )
    return Schema(name, version, interfaces, nmdc_schema().prefixes)


def with_required(interface: Interface, *slots: str) -> Interface:
    return replace(
        interface,
        slots=interface.slots | {each: replace(interface.slots[each], required=True) for each in slots},
    )


def slot_of(field: str) -> str | None:
    """The slot that fills a field of either archive."""
    return _slots_by_name().get(fold_name(field))


def choice_for(value: str, choices: Sequence[str]) -> str | None:
    """The archive's spelling of a value, if it has one."""
    spellings = {fold_name(value), fold_name(names()["spellings"].get(value, value))}
    return next((each for each in choices if fold_name(each) in spellings), None)


def _relaxed(slot: Slot) -> Slot:
    """Without what only NMDC demands: a place in three parts, and a range for a depth in soil."""
    if slot.name == HOST.name:
        return HOST
    patterns = {
        "geo_loc_name": "",
        "depth": nmdc_schema().interfaces["WaterInterface"].slots["depth"].pattern,
    }
    return replace(slot, required=slot.identifier, pattern=patterns.get(slot.name, slot.pattern))


def _mandatory(slot: Slot, field: Field, null_words: Sequence[str]) -> Slot:
    if field.choices:
        ours = tuple(each for each in slot.enum if choice_for(each, field.choices))
        slot = replace(slot, enum=ours or field.choices, pattern="", most=1 if slot.multivalued else None)
    return replace(slot, required=True, null_words=tuple(null_words))


def _elsewhere(slot: str, field: str, archive: str) -> Slot:
    for interface in nmdc_schema().interfaces_with(slot):
        return _relaxed(interface.slots[slot])
    raise UnreadableInput(
        f"The definitions of {archive} demand {field!r}, for which there is no slot. Upgrade Harmonizer."
    )


@cache
def _slots_by_name() -> dict[str, str]:
    interfaces = map(nmdc_schema().interfaces.__getitem__, names()["environments"])
    slots = {name: slot for each in interfaces for name, slot in each.slots.items()} | {
        each.name: each for each in SHARED_SLOTS
    }
    # Later ones count: an alias, then a title, then a name, then what names.yaml says.
    spellings = [
        *((text, name) for name, slot in slots.items() for text in slot.aliases),
        *((slot.label, name) for name, slot in slots.items()),
        *((name, name) for name in slots),
        *((text, name) for name, texts in names()["fields"].items() for text in texts),
    ]
    return {fold_name(text): name for text, name in spellings}
