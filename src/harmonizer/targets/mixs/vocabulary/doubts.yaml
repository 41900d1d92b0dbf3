# What casts doubt on values that are valid. The keys are explained in docs/checks.md.

ranges:
  - slots: WaterInterface.temp SedimentInterface.temp
    each: -5, 45
    what: outside hot springs and vents, its temperature
    unless: &hot >-
      hot, thermal, geothermal, hydrothermal, vent, geyser, fumarole, volcanic, volcano, compost, fire, borehole,
      thermophilic, heated, heater, boiler, permafrost, brine, ice, deep subsurface
  - {slots: SoilInterface.temp, each: "-50, 65", what: the temperature of soil, unless: *hot}
  - {slots: AirInterface.temp HostAssociatedInterface.temp PlantAssociatedInterface.temp, each: "-70, 55", what: its temperature, unless: *hot}
  - {slots: WastewaterSludgeInterface.temp, each: "-2, 75", what: the temperature of waste water}
  - slots: SoilInterface.ph SedimentInterface.ph WaterInterface.ph WastewaterSludgeInterface.ph
    each: 2.5, 11
    what: a natural pH
    unless: >-
      acid, acidic, mine, drainage, tailings, hot, geothermal, hydrothermal, volcanic, soda, alkaline, hyperalkaline,
      serpentinite, serpentinizing, serpentinization, ophiolite, lime, cement, slag
  - slots: SoilInterface.depth
    most: -1, 6
    what: a depth in soil that is not in centimetres
    unless: &deep deep, borehole, drill, drilling, drilled, permafrost, vadose, subsurface, regolith, saprolite, aquifer
  - {slots: SoilInterface.depth, each: "-1, 9", what: a depth in soil that is not in centimetres, unless: *deep}
  - {slots: SoilInterface.tot_carb SedimentInterface.tot_carb, in: "%", each: "0, 62", what: "even in peat, carbon"}
  - slots: SoilInterface.tot_nitro_content SedimentInterface.tot_nitro_content
    in: "%"
    each: 0, 5
    what: even in peat, nitrogen
    unless: guano, ornithogenic, manure, penguin
  - {slots: SoilInterface.tot_phosp, in: "%", most: "0.002, 2", what: "the total phosphorus of soil, unlike a soil test's,"}
  - {slots: SoilInterface.carb_nitro_ratio SedimentInterface.carb_nitro_ratio, most: "2, 200", what: that ratio}
  - {slots: WaterInterface.diss_oxygen, in: mg/L, most: "0, 30", what: "oxygen in water, unlike its saturation in percent,"}
  - {slots: WaterInterface.diss_oxygen, in: umol/L, most: "0, 1000", what: oxygen in water}
  - {slots: WaterInterface.diss_oxygen, in: umol/kg, most: "0, 1000", what: oxygen in water}
  - {slots: WaterInterface.conduc, in: mS/cm, most: "0, 260", what: "even in brine, conductivity"}
  - {slots: WaterInterface.salinity, in: "%", most: "0, 5", what: the salinity of water up to that of the sea,
     unless: "brine, hypersaline, saline, salt, saltern, soda, sabkha, salar, lagoon, evaporite, produced, dead"}

parts:
  - {slots: org_carb tot_org_carb microbial_biomass_c, of: tot_carb}
  - {slots: part_org_carb diss_org_carb, of: tot_org_carb, times: 2}
  # Organic matter is about half carbon, and pure limestone has 12%.
  - {slots: tot_carb, of_header: "organic matter, loi", in: "%", times: 1, plus: 12}
  - {slots: org_carb tot_org_carb, of_header: "organic matter, loi", in: "%", times: 1.2, plus: 1}
  - slots: nitrate_nitrogen ammonium_nitrogen org_nitro diss_org_nitro diss_inorg_nitro tot_diss_nitro tot_inorg_nitro
    of: tot_nitro tot_nitro_content
  - {slots: diss_org_nitro diss_inorg_nitro, of: tot_diss_nitro}
  # An ion weighs more than its element, so only moles compare.
  - {slots: nitrate nitrite ammonium, of: tot_nitro tot_diss_nitro, in: umol/L}
  - {slots: phosphate, of: tot_phosp, in: umol/L}
  - {slots: soluble_react_phosp diss_inorg_phosp, of: tot_phosp}
  - {slots: diss_iron, of: tot_iron}
  - {slots: WaterInterface.depth, of: tot_depth_water_col, times: 1.1, plus: 2}
  - {slots: size_frac_low, of: size_frac_up, times: 1, plus: 0}
  - {slots: host_dry_mass, of: host_wet_mass host_tot_mass, times: 1, plus: 0}

sums:
  - {slots: soil_text_measure, headers: "sand, silt, clay"}

elevations:
  - {slots: elev, bare_up_to: 3000}

order:
  - slots: collection_date
    before: >-
      shipped, shipping, shipment, sent, received, receipt, recd, rcvd, arrival, arrived, extraction, extracted,
      analysis date, analyzed, analysed, sequencing date, sequenced, run date, processing date, submitted,
      submission date, frozen date, freeze date
    after: birth, dob, born, planted, planting date, sown, sowing date, hatched, hatch date
