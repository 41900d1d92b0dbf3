name: soil-moisture
extends: series
schema: schema/soil_moisture.yaml
code:
  variables: harmonizer.targets.soil_moisture.water:SoilWater
series:
  subject: soil water
  time: datetime_UTC
  site: site_id
  depth: depth_m
  replicate: replicate
  is_series: is_timeseries
  interval: interval_min
  variables:
    volumetric:
      slot: volumetric_water_content_m3_m3
      long_name: volumetric_water_content
      units: [m3/m3, "%"]
      usual: [-.inf, 1]
    gravimetric:
      slot: gravimetric_water_content_gH2O_gs
      long_name: gravimetric_water_content
      units: [g/g, "%", g/kg]
      usual: [-.inf, 5]
    potential:
      slot: water_potential_kPa
      long_name: soil_water_potential
      units: [kPa, MPa, hPa, bar, -kPa, Pa, cm H2O]
