"""The generated models, with the checks that LinkML's generator leaves out."""

from datetime import datetime
from typing import Self

from pydantic import BaseModel, ConfigDict, model_validator

from harmonizer.targets.soil_moisture.schema import generated


class SoilMoistureReading(generated.SoilMoistureReading):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        datetime.fromisoformat(self.datetime_UTC)
        contents = (self.volumetric_water_content_m3_m3, self.gravimetric_water_content_gH2O_gs)
        if contents == (None, None) and self.water_potential_kPa is None:
            raise ValueError("a row needs at least one reading")
        return self


class SoilMoistureTable(BaseModel):
    model_config = ConfigDict(extra="forbid")

    readings: list[SoilMoistureReading] = []
