"""Generated from soil_moisture.yaml by `just gen`. Change that file, not this one."""

from datetime import datetime
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator


class SoilMoistureReading(BaseModel):
    """What was measured at one time, site and depth. It holds at least one of the three variables."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    datetime_UTC: str = Field(
        pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$",
        description="When the reading was taken. A bare date stands for local midnight.",
    )
    site_id: str = Field(
        description="The site, spelled as in the table of locations.",
    )
    depth_m: float | None = Field(
        default=None,
        ge=0,
        le=100,
        description="Metres below the surface; the middle of a range. Empty if unknown.",
    )
    replicate: float | None = Field(
        default=None,
        description="Tells apart the sensors or samples that share a time, site and depth.",
    )
    is_timeseries: bool | None = Field(
        default=None,
        description="True for a sensor that logs, false for a campaign.",
    )
    interval_min: float | None = Field(
        default=None,
        ge=0,
        le=1000000,
        description="The median minutes between the readings of this series. Empty for a campaign.",
    )
    volumetric_water_content_m3_m3: float | None = Field(
        default=None,
        ge=0,
        le=1,
        description="Cubic metres of water per cubic metre of soil.",
    )
    gravimetric_water_content_gH2O_gs: float | None = Field(
        default=None,
        ge=0,
        le=10,
        description="Grams of water per gram of dry soil.",
    )
    water_potential_kPa: float | None = Field(
        default=None,
        ge=-1000000,
        le=0,
        description="Soil water potential in kilopascals. Zero is saturation.",
    )

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        datetime.fromisoformat(self.datetime_UTC)
        readings = (
            self.volumetric_water_content_m3_m3,
            self.gravimetric_water_content_gH2O_gs,
            self.water_potential_kPa,
        )
        if all(reading is None for reading in readings):
            raise ValueError("a row needs at least one reading")
        return self


class SoilMoistureTable(BaseModel):
    model_config = ConfigDict(extra="forbid")

    readings: list[SoilMoistureReading] = []
