# Where a plain header may mean something else than its slot. The keys are explained in docs/matching.md.

qualifiers:
  - interfaces: SoilInterface SedimentInterface
    slots: tot_phosp
    beside: >-
      buffer ph, lime, cec, cation exchange, base saturation, mehlich, bray, olsen, smp, sikora, exchangeable,
      extractable, potassium
    context: soil test, soil testing, mehlich, bray, olsen, fertility
    unless: total
    means: a soil test's available phosphorus
  - interfaces: SoilInterface SedimentInterface
    slots: >-
      tot_carb tot_nitro_content tot_nitro nitro carb_nitro_ratio tot_phosp water_content
    beside: ldmc, sla, lma, leaf area, leaf dry matter, spad, leaf thickness, stomatal, srl
    unless: soil, sediment
    means: of the leaves or roots that other columns describe
  - interfaces: SoilInterface SedimentInterface
    slots: >-
      ph temp salinity conduc bulk_elect_conductivity diss_oxygen redox_potential nitrate nitrite ammonium phosphate
      sulfate chloride nitrate_nitrogen ammonium_nitrogen diss_org_carb chlorophyll turbidity alkalinity tot_nitro
      tot_phosp
    header: surface water, sw, water column, flood water, stream water, river water, lake water, irrigation water
    means: of the water nearby, and not of the sample
  - interfaces: PlantAssociatedInterface SoilInterface HostAssociatedInterface
    slots: &where lat_lon elev alt geo_loc_name annual_temp annual_precpt
    context: common garden, provenance trial, reciprocal transplant, seed source, seed origin, grown from seed
    beside: provenance, seed source, seed origin, seed zone, ecotype
    unless: garden, collection, sample, field
    values: 7
    means: where the plants came from, and not where they were sampled
  - interfaces: PlantAssociatedInterface SoilInterface HostAssociatedInterface
    slots: *where
    header: provenance, seed, home, native, birth, parent, maternal, donor, latitude origin, longitude origin, elevation origin
    means: where the host came from, and not where it was sampled
  - interfaces: WaterInterface SoilInterface SedimentInterface WastewaterSludgeInterface
    slots: temp pressure
    among: precipitation, rain, wind, humidity, radiation, cloud, dew, snow, sunshine, gust, barometric
    unless: water, soil, sediment, sample, sea
    exact_too: true
    means: of the air, like the weather beside it
  - interfaces: WaterInterface
    slots: depth
    beside: expocode
    unless: sample, bottle, ctd, niskin
    exact_too: true
    means: the depth of the sea floor, as in WOCE's files
  - interfaces: AirInterface
    slots: alt
    looks: '(?i)(?<![a-z])(m ?)?(a\.?m?\.?s\.?l|msl|sea.level|s\.?n\.?m)'
    exact_too: true
    means: above the sea, and not above the ground
  - interfaces: WastewaterSludgeInterface
    context: sludge, mixed liquor, biofilm, granule, digestate, biosolid
    header: influent, effluent
    means: of what enters or leaves the plant, and not of the sample
  - {interfaces: WastewaterSludgeInterface, context: effluent, header: influent, means: of what enters the plant}
  - {interfaces: WastewaterSludgeInterface, context: "influent, sewage", header: effluent, means: of what leaves the plant}
