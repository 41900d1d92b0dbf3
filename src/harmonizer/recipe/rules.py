"""Rules about a slot that a schema cannot express."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from harmonizer.ontology import Branch
from harmonizer.schema import Slot

Kind = Literal[
    "identifier",  # The row's key, verbatim.
    "text",  # Verbatim, if it fits the slot's pattern.
    "factors",  # Text that takes any number of columns, each under its header: `Treatment: warmed`.
    "enum",
    "boolean",
    "number",  # A bare number, in `unit` if there is one.
    "quantity",  # Text of a number and its unit: `65 umol/L`.
    "interval",  # Text of a bare number or range in `unit`: `0 - 0.1`.
    "measurements",  # Named quantities from any number of columns: `lead;5 mg/kg|zinc;9 mg/kg`.
    "duration",  # ISO 8601: `P6M`.
    "date",
    "datetime",
    "instant",  # A moment in UTC: `2021-06-01T07:00:00Z`.
    "time",
    "coordinates",  # `50.586825 6.408977`
    "place",  # `USA: Maryland, Bethesda`
    "term",  # `soil [ENVO:00001998]`, from `branch`.
]
"""Which converter reads a slot's values."""

Role = Literal["time", "site", "depth", "replicate", "reading"]
"""The part that a slot plays in a series of readings."""

Bounds = tuple[float, float]


@dataclass(frozen=True, eq=False)
class SlotRule:
    kind: Kind = "text"
    role: Role | None = None
    branch: Branch | None = None
    unit: str = ""
    """The UCUM unit of `plausible` and `usual`: the slot's own, if it has just one."""
    plausible: Bounds | None = None
    """Values outside this range are withheld."""
    usual: Bounds | None = None
    """The range of a column's median within which bare numbers are taken to be in `unit`, by convention."""
    other_units: tuple[str, ...] = ()
    """Units that people also use, to offer when a column names none."""
    mentions: tuple[str, ...] = ()
    """Words by which prose about units may refer to the slot, such as `nutrients`."""
    bases: Mapping[str, str] = field(default_factory=dict)
    """What a number may be expressed as (`N`, `gravimetric`), with a pattern that finds it in a header."""
    molar_masses: Mapping[str, float] = field(default_factory=dict)
    """Grams per mole by basis. They allow mg/L to become umol/L."""
    charges: Mapping[str, int] = field(default_factory=dict)
    """Equivalents per mole by basis."""
    expressed_as: str = ""
    """The basis of numbers that state none, in the slot or its source. A sole molar mass implies it."""
    relative: bool = False
    """Whether a percentage is of saturation, and so converts into no ratio of masses."""
    may_be_water: bool = True
    """Whether the samples may be dilute water, so that it is worth asking if mg/kg can stand for mg/L."""
    refused: str = ""
    """Why the archive cannot store values that the schema allows. They are kept in the companion file."""
    refused_if: str = ""
    """A pattern that limits `refused` to the values that it finds."""
    exclusive: tuple[tuple[str, ...], ...] = ()
    """Groups of enum members, of each of which a list may hold only one."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """Other names that certainly mean an enum member or an analyte."""
    rewrites: Mapping[str, str] = field(default_factory=dict)
    """Patterns and replacements that mend text which does not fit the slot's pattern."""
    trust_ids: bool = False
    """Whether to write, with a warning, a term's id that no installed ontology can check."""
    past: bool = False
    """Whether a date in the future is impossible."""
    may_be_cut_short: bool = False
    """Whether a timestamp may be only a day, a month or a year."""
    utc: bool = False
    """Whether a time of day is meant to be in UTC."""
    date_slot: str = ""
    """The slot with the date of a time of day."""
    by_environment: bool = False
    """Whether one value seldom fits several kinds of sample, so that each kind is asked on its own."""
    of_site: bool = False
    """Whether the samples of a site share the value, as a rule. Such slots make up the table of sites."""
    is_elevation: bool = False
    """Whether it is the height of the terrain, which can be looked up from coordinates."""
    blocks: bool = False
    """Whether a withheld value blocks the job, though the slot is optional."""
    any_detail: bool = False
    """Whether a place may be just a country, or lack its region. The country must then be a known one."""
    describes: bool = False
    """Whether free text describes the sample, so that a marker of a control, such as `NEG`, is no value."""
    codes: tuple[str, ...] = ()
    """The abbreviations of one or two letters that such a text may be. Empty if any may."""

    @property
    def substance(self) -> str:
        """The basis of numbers that state none. Blank if that is not certain."""
        return self.expressed_as or (next(iter(self.molar_masses)) if len(self.molar_masses) == 1 else "")


def default_rule(slot: Slot) -> SlotRule:
    """The rule that follows from the schema alone.

    >>> default_rule(Slot("nitrate", storage_units=("mg/L", "umol/L"))).kind
    'quantity'
    """
    only_unit = slot.storage_units[0] if len(slot.storage_units) == 1 else ""
    return SlotRule(_kind(slot), unit=slot.unit or only_unit)


def _kind(slot: Slot) -> Kind:
    if slot.enum:
        return "enum"
    if slot.type in ("integer", "float"):
        return "number"
    if slot.type != "string":
        return slot.type
    if slot.identifier:
        return "identifier"
    if slot.unit:
        return "interval"
    return "quantity" if slot.storage_units else "text"
