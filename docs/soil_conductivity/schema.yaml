id: https://example.org/soil-conductivity
name: soil_conductivity
prefixes:
  linkml: https://w3id.org/linkml/
imports:
  - linkml:types
default_range: string

classes:
  ConductivityReading:
    attributes:
      datetime_UTC: {range: datetime, required: true}
      site_id: {required: true}
      depth_m: {range: float, minimum_value: 0, unit: {ucum_code: m}}
      replicate: {range: float}
      conductivity_S_m:
        title: bulk conductivity
        range: float
        minimum_value: 0
        unit: {ucum_code: S/m}
