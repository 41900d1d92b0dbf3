id: urn:harmonizer:soil-temperature
name: soil_temperature
title: Harmonized soil temperature
description: Direct, dated observations of soil temperature, one row per time, site, depth and replicate.
version: 1.0.0
license: MIT
prefixes:
  linkml: https://w3id.org/linkml/
  soil: "urn:harmonizer:soil-temperature:"
default_prefix: soil
default_range: string
imports:
  - linkml:types

classes:
  SoilTemperatureTable:
    description: The rows of one harmonized table.
    tree_root: true
    attributes:
      readings:
        description: The rows.
        range: SoilTemperatureReading
        multivalued: true
        inlined_as_list: true

  SoilTemperatureReading:
    title: Soil temperature reading
    description: What was measured at one time, site and depth.
    attributes:
      datetime_UTC:
        title: time in UTC
        description: When the reading was taken. A bare date stands for local midnight.
        range: datetime
        required: true
        pattern: '^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$'
        examples: [{value: "2021-06-01T07:00:00Z"}]
      site_id:
        title: site
        description: The site, spelled as in the table of locations.
        required: true
      depth_m:
        title: depth
        description: Metres below the surface; the middle of a range. Empty if unknown.
        range: float
        minimum_value: 0
        maximum_value: 100
        unit: {ucum_code: m}
      replicate:
        description: Tells apart the sensors or samples that share a time, site and depth.
        range: float
      is_timeseries:
        title: time series
        description: True for a sensor that logs, false for a campaign.
        range: boolean
      interval_min:
        title: interval
        description: The median minutes between the readings of this series. Empty for a campaign.
        range: float
        minimum_value: 0
        maximum_value: 1000000
        unit: {ucum_code: min}
      soil_temperature_C:
        title: soil temperature
        description: Degrees Celsius.
        range: float
        minimum_value: -70
        maximum_value: 90
        unit: {ucum_code: Cel}
