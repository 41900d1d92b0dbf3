"""The slots, and the working columns that drafted steps make on the way to them."""

from pathlib import Path

TARGET = "soil-moisture"
SCHEMA = Path(__file__).parent / "schema" / "soil_moisture.yaml"
INTERFACE = "SoilMoistureReading"

DATETIME, SITE_ID, DEPTH_M, REPLICATE = "datetime_UTC", "site_id", "depth_m", "replicate"
IS_TIMESERIES, INTERVAL_MIN = "is_timeseries", "interval_min"
VOLUMETRIC = "volumetric_water_content_m3_m3"
GRAVIMETRIC = "gravimetric_water_content_gH2O_gs"
POTENTIAL = "water_potential_kPa"
VARIABLES = {"volumetric": VOLUMETRIC, "gravimetric": GRAVIMETRIC, "potential": POTENTIAL}
"""The slot of each variable, by the short name that questions and drafted steps use."""

# The brackets keep these apart from any header of a source.
TIME, SITE, DEPTH, SENSOR, NUMBER = "[time]", "[site]", "[depth]", "[sensor]", "[replicate]"
HEADER, NAME, VARIABLE, UNIT = "[header]", "[name]", "[variable]", "[unit]"
VALUE, READING, INTERVAL, IS_SERIES = "[value]", "[reading]", "[interval]", "[is series]"
