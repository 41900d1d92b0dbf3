name: soil-conductivity
extends: series
schema: schema.yaml
series:
  subject: soil conductivity
  time: datetime_UTC
  site: site_id
  depth: depth_m
  replicate: replicate
  variables:
    conductivity:
      slot: conductivity_S_m
      units: [dS/m, S/m, uS/cm]
      usual: [0, 2]
