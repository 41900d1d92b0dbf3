id: urn:harmonizer:soil-moisture
name: soil_moisture
title: Harmonized soil moisture
description: Direct, dated observations of soil water, one row per time, site, depth and replicate.
version: 1.0.0
license: MIT
prefixes:
  linkml: https://w3id.org/linkml/
  soil: "urn:harmonizer:soil-moisture:"
default_prefix: soil
default_range: string
imports:
  - linkml:types

classes:
  SoilMoistureTable:
    description: The rows of one harmonized table.
    tree_root: true
    attributes:
      readings:
        description: The rows.
        range: SoilMoistureReading
        multivalued: true
        inlined_as_list: true

  SoilMoistureReading:
    title: Soil moisture reading
    description: What was measured at one time, site and depth. It holds at least one of the three variables.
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
      volumetric_water_content_m3_m3:
        title: volumetric water content
        description: Cubic metres of water per cubic metre of soil.
        range: float
        minimum_value: 0
        maximum_value: 1
        unit: {ucum_code: m3/m3}
      gravimetric_water_content_gH2O_gs:
        title: gravimetric water content
        description: Grams of water per gram of dry soil.
        range: float
        minimum_value: 0
        maximum_value: 10
        unit: {ucum_code: g/g}
      water_potential_kPa:
        title: water potential
        description: Soil water potential in kilopascals. Zero is saturation.
        range: float
        minimum_value: -1000000
        maximum_value: 0
        unit: {ucum_code: kPa}
    any_of:
      - slot_conditions: {volumetric_water_content_m3_m3: {required: true}}
      - slot_conditions: {gravimetric_water_content_gH2O_gs: {required: true}}
      - slot_conditions: {water_potential_kPa: {required: true}}
