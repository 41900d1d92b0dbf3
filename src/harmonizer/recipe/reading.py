"""How the cells of a mapped column are to be read."""

from typing import Literal

from pydantic import Field, field_validator

from harmonizer.recipe.model import Frozen
from harmonizer.values.zones import AMBIGUOUS, LOCAL, parse_zone

NAME_A_ZONE = "Give a name such as America/Denver, or an offset such as UTC-5."


class Reading(Frozen):
    """How to read a mapping's columns. Values that need a field that is None are withheld and asked about."""

    roles: tuple[str, ...] = ()
    """The part that each column plays, such as `latitude` and `longitude`. Empty for whole values."""
    names: tuple[str, ...] = ()
    """What each column measures, for a slot that lists named values."""
    unit: str | None = None
    """The unit of cells that name none."""
    column_units: tuple[str | None, ...] = ()
    """A unit for each column, where they differ."""
    basis: str | None = None
    """What the numbers are expressed as, or how they were measured: `P`, `gravimetric`, `qPCR`."""
    decimal_mark: Literal[".", ","] | None = None
    layers: Literal["top", "middle", "bottom", "stacked", "point"] | None = None
    """What single depths mark, where the slot needs a range. `stacked` layers run from the depth above."""
    thickness: float | None = Field(None, gt=0)
    """The thickness of each layer, in `unit`, where a column gives only its top, middle or bottom."""
    thickness_unit: str | None = None
    """The unit of `thickness`, if it is not that of the depths."""
    year: int | None = Field(None, ge=1000, le=2999)
    """The year of dates that name none."""
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    date_epoch: Literal["1900", "1904"] | None = None
    """The spreadsheet date system of dates that are written as day numbers."""
    typed_dates: Literal["right", "exchanged"] | None = None
    """Whether a spreadsheet exchanged day and month in the cells that it recognised as dates."""
    time_zone: str | None = None
    """The zone of times whose row names none: `America/Denver`, `UTC-5`, or `local` if it is not known."""
    zone_column: str | None = None
    """The column that names each row's time zone."""
    zone_names: tuple[tuple[str, str], ...] = ()
    """Pairs of a zone's name in the sheet, such as `CST`, and the zone that it means."""
    other_day: Literal["move the date", "date is in UTC", "leave the time out"] | None = None
    """What to do where a local time falls on another day in UTC."""
    axis_order: Literal["as labelled", "swapped"] | None = None
    hemispheres: Literal["NE", "NW", "SE", "SW"] | None = None
    """The hemispheres of coordinates that have no minus sign and no letter."""
    packed: Literal["degrees and minutes", "degrees, minutes and seconds"] | None = None
    """What is run together in coordinates such as 4530.25 or 453015."""
    utm_zone: str | None = None
    """A zone's number and hemisphere, such as `13N`."""
    country: str | None = None
    """Completes place names, and tells which signs coordinates should have."""
    region: str | None = None

    @field_validator("time_zone")
    @classmethod
    def _is_zone(cls, text: str | None) -> str | None:
        if text and text not in (LOCAL, *AMBIGUOUS) and not parse_zone(text):
            raise ValueError(f"{text!r} is no time zone. {NAME_A_ZONE.rstrip('.')}")
        return text

    def describe(self) -> str:
        """
        >>> Reading(roles=("top", "bottom"), unit="cm", decimal_mark=",").describe()
        'as top + bottom, in cm, with decimal commas'
        """
        units = self.unit or " + ".join(unit or "?" for unit in self.column_units)
        orders = {"dmy": "day first", "mdy": "month first", "ymd": "year first", None: ""}
        phrases = (
            ("as {}", " + ".join(self.roles)),
            ("in {}", units),
            ("expressed as {}", self.basis),
            ("with {}", self.decimal_mark == "," and "decimal commas"),
            ("single depths as {}", self.layers),
            (
                "in layers {} thick",
                self.thickness and f"{self.thickness:g} {self.thickness_unit or ''}".strip(),
            ),
            ("in the year {}", self.year),
            ("dates {}", orders[self.date_order]),
            ("day numbers from {}", self.date_epoch),
            ("typed dates {}", self.typed_dates),
            ("in the time zone of {!r}", self.zone_column),
            ("times in {}", self.time_zone),
            ("with {}", ", ".join(f"{name} as {zone}" for name, zone in self.zone_names)),
            ("past midnight, {}", self.other_day),
            ("latitude and longitude {}", self.axis_order),
            ("unsigned coordinates {}", self.hemispheres),
            ("{} run together", self.packed),
            ("in UTM zone {}", self.utm_zone),
            ("within {}", ", ".join(filter(None, (self.region, self.country)))),
        )
        return ", ".join(phrase.format(value) for phrase, value in phrases if value)
