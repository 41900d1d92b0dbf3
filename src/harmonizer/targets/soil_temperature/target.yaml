name: soil-temperature
extends: series
schema: schema.yaml
series:
  subject: soil temperature
  time: datetime_UTC
  site: site_id
  depth: depth_m
  replicate: replicate
  is_series: is_timeseries
  interval: interval_min
  variables:
    temperature:
      slot: soil_temperature_C
      units: [°C, °F, K]
      usual: [-40, 40]
