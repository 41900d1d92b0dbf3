# Measurements of water, porewater and soil. Where two slots claim a phrase, the environment usually has only one.

ph:
  is: ph, ph water
  with: >-
    water, cacl2, cacl, kcl, calcium, chloride, potassium, 1, 2, 5, 25, paste, slurry, total, scale, nbs, unit, di,
    extract, std, standard, w, reaction, top, surface
  not: buffer, smp, sikora, woodruff, classification, group, category, optimum, range
  values: number
  not_in: mV
ph_meth:
  is: ph method, ph protocol, ph instrument, ph measurement method
  values: words
salinity:
  is: salinity, practical salinity, salt content, salt concentration
  likely: psu, salt, salnty, surface salinity, bottom salinity
  with: surface, practical, absolute, total, psu, 00, 11
  values: number
  if_in: s, sp
  in: '{PSU}, [ppth]'
salinity_meth:
  is: salinity method, salinity protocol, salinity instrument
  values: words
conduc:
  is: conductivity, electrical conductivity, specific conductivity, species conductivity
  with: surface, 25, 25c, 20, nlf
  likely: sc
  in: uS
  not: hydraulic, thermal, stomatal
  values: number
bulk_elect_conductivity:
  is: bulk electrical conductivity, bulk conductivity
  likely: conductivity, electrical conductivity, specific conductivity
  with: 1, 2, 5, paste, apparent, 25
  in: uS
  not: hydraulic, thermal, stomatal
alkalinity:
  is: alkalinity, total alkalinity
  likely: anc, acid neutralizing capacity, ta, carbonate alkalinity, gran alkalinity, t alkalinity
  with: caco3
alkalinity_method:
  is: alkalinity method
redox_potential:
  is: redox potential, redox, oxidation reduction potential, oxidation redox potential
  with: she
turbidity:
  is: turbidity
  likely: ntu, fnu
density:
  is: density
  maybe: sigma t, sigma theta, sigmat, sigma, potential density, bulk density, wet density
  not: cell, bulk, particle, population, shoot, stem, optical
pressure:
  is: pressure, hydrostatic pressure
  not: barometric, vapor, vapour, partial, blood, osmotic, carbon, grazing
  with: digiquartz

diss_oxygen:
  is: dissolved oxygen
  likely: oxygen, winkler oxygen, optode oxygen
  near: oxygen saturation, dissolved oxygen saturation
  with: surface, winkler, optode, optical, sbe, 43, bottom
  not_in: '%'
  not: saturation, apparent, utilization, penetration, solubility
  values: number
  if_in: od
  in: mg/L
diss_oxygen_fluid:
  is: dissolved oxygen
  likely: oxygen
  not: saturation
  not_in: '%'
diss_carb_dioxide:
  is: dissolved carbon dioxide, aqueous carbon dioxide, carbon dioxide aq
  likely: carbon dioxide
  maybe: pco2, fco2
  not_in: uatm, [ppm]
diss_hydrogen:
  is: dissolved hydrogen
  likely: hydrogen
  not: sulfide, peroxide
  not_in: '%'
methane:
  is: methane, dissolved methane
  with: aq, headspace

nitrate:
  is: nitrate
  likely: nitrate nitrogen
  maybe: nitrate nitrite, nitrate nitrite nitrogen, total oxidized nitrogen, nitrate plus nitrite
  not: '2'
  with: &solute dissolved, total, filtered, soluble, free, aq, surface, extractable, ic
nitrite:
  is: nitrite
  likely: nitrite nitrogen
  not: '3'
  with: *solute
ammonium:
  is: ammonium
  likely: ammonium nitrogen
  with: *solute
  if_in: tan
  in: mg/L
nitrate_nitrogen:
  is: nitrate nitrogen, nitric nitrogen
  assumed: nitrate
  assumption: The nitrate is given as nitrogen (nitrate-N), as soil laboratories usually report it.
  unless: &as_nitrogen '(g|as)[-_. ]?N(?![A-Za-z])|mol|([mµu]g|\bas) ?N[OH]\d'
  maybe: nitrate nitrite, nitrate nitrite nitrogen
  with: &extracted extractable, extract, available, exchangeable, kcl, k2so4, total, mineral, inorganic
nitrite_nitrogen:
  is: nitrite nitrogen
  assumed: nitrite
  assumption: The nitrite is given as nitrogen (nitrite-N), as soil laboratories usually report it.
  unless: *as_nitrogen
  with: *extracted
ammonium_nitrogen:
  is: ammonium nitrogen
  assumed: ammonium
  assumption: The ammonium is given as nitrogen (ammonium-N), as soil laboratories usually report it.
  unless: *as_nitrogen
  with: *extracted
nitro:
  is: nitrogen
  likely: total nitrogen
  not: &not_total_nitrogen mineral, available, fertilizer, leaf, foliar, litter, root, shoot, plant
tot_nitro:
  is: total nitrogen, t nitrogen, total nit
  likely: nitrogen, totnuf
  maybe: total kjeldahl nitrogen, kjeldahl nitrogen
  with: unfiltered, surface
tot_nitro_content:
  is: total nitrogen, t nitrogen, total nit, total nitrogen content, nitrogen content
  likely: nitrogen, total kjeldahl nitrogen, kjeldahl nitrogen
  with: elemental, leco, combustion, dumas
  not: *not_total_nitrogen
tot_nitro_cont_meth:
  is: total nitrogen method, total nitrogen content method, nitrogen method
  values: words
org_nitro:
  is: organic nitrogen, total organic nitrogen
org_nitro_method:
  is: organic nitrogen method, total organic nitrogen method
  values: words
diss_org_nitro:
  is: dissolved organic nitrogen
  maybe: organic nitrogen
diss_inorg_nitro:
  is: dissolved inorganic nitrogen, total dissolved inorganic nitrogen
  maybe: inorganic nitrogen
tot_inorg_nitro:
  is: total inorganic nitrogen
  likely: inorganic nitrogen, mineral nitrogen
tot_diss_nitro:
  is: total dissolved nitrogen
  likely: dissolved nitrogen, total soluble nitrogen, dn
part_org_nitro:
  is: particulate organic nitrogen
  likely: particulate nitrogen, total particulate nitrogen

tot_carb:
  is: total carbon, carbon content
  likely: carbon
  with: elemental, leco, combustion, dumas
  not: &not_total_carbon active, labile, black, permanganate, oxidizable, leaf, foliar, litter, root, shoot, plant, source, 3, 4
tot_org_carb:
  is: total organic carbon, soil organic carbon
  likely: organic carbon
  with: walkley, black, loi, elemental
  not: dissolved, extractable, soluble, particulate, labile, mineral
tot_org_c_meth:
  is: total organic carbon method, organic carbon method
  values: words
org_carb:
  is: organic carbon
  likely: total organic carbon
  not: dissolved, extractable, soluble, particulate, labile, mineral
org_matter:
  is: organic matter, organic mat, total organic matter
  likely: loi, loss ignition, organic content, ash free dry mass, afdm, tom
  with: loi, loss, ignition, 550, 500, 450, 360
  not: dissolved, particulate
diss_org_carb:
  is: dissolved organic carbon, non purgeable organic carbon
  with: filtered, surface
diss_inorg_carb:
  is: dissolved inorganic carbon, total dissolved inorganic carbon
  maybe: total inorganic carbon, inorganic carbon, total carbon dioxide
part_org_carb:
  is: particulate organic carbon
  maybe: particulate carbon
tot_part_carb:
  is: total particulate carbon, particulate carbon
  maybe: pc
carb_nitro_ratio:
  is: carbon nitrogen ratio, carbon nitrogen, carbon to nitrogen, carbon to nitrogen ratio, c2n
  with: total, organic, molar, mass, atomic
  not: microbial, biomass, phosphorus, leaf, litter, root, foliar, dissolved

phosphate:
  is: phosphate, ortho phosphate, inorganic phosphate, reactive phosphate, soluble reactive phosphate
  likely: phosphate phosphorus, ortho phosphorus, ortho phosphate phosphorus, soluble reactive phosphorus
  maybe: >-
    available phosphorus, olsen phosphorus, bray phosphorus, mehlich phosphorus, extractable phosphorus,
    resin phosphorus, colwell phosphorus, inorganic phosphorus, phosphorus, p2o5, dissolved inorganic phosphorus
  with: dissolved, filtered, soluble, free, surface, extractable, available, ic, o
tot_phosp:
  is: total phosphorus, t phosphorus
  likely: phosphorus, total phosphate, totpuf
  near: available phosphorus, olsen phosphorus, bray phosphorus, mehlich phosphorus, extractable phosphorus
  with: unfiltered, surface
  not: available, olsen, bray, mehlich, m3, extractable, resin, colwell, microbial, leaf, foliar, particulate, dissolved, organic
tot_phosphate:
  is: total phosphate
  likely: total phosphorus
soluble_react_phosp:
  is: soluble reactive phosphorus, dissolved reactive phosphorus, reactive phosphorus, filterable reactive phosphorus
diss_inorg_phosp:
  is: dissolved inorganic phosphorus, dissolved inorganic phosphate
  maybe: total dissolved phosphorus, dissolved phosphorus, inorganic phosphorus

silicate:
  is: silicate, silicate acid, reactive silicate, silicate oh 4
  with: *solute
  not: biogenic, particulate, lithogenic, calcite, aragonite
  likely: drsi, drsif
sulfate:
  is: sulfate
  maybe: sulfate sulfur
  with: *solute
sulfide:
  is: sulfide, hydrogen sulfide
  maybe: acid volatile sulfide, avs
  with: *solute
  likely: s ii
tot_sulfur:
  is: total sulfur
  likely: sulfur
chloride:
  is: chloride
  maybe: chlorinity, chlorine
  with: *solute
bromide:
  is: bromide
  with: *solute
sodium:
  is: sodium
  with: &metal dissolved, total, filtered, soluble, aq, extractable, exchangeable, available, dtpa, mehlich, m3, 3, 2, ic, ms
  not: adsorption
potassium:
  is: potassium
  with: *metal
calcium:
  is: calcium
  with: *metal
  not: carbonate, hardness
magnesium:
  is: magnesium
  with: *metal
  not: hardness
manganese:
  is: manganese
  with: *metal
zinc:
  is: zinc
  with: *metal
diss_iron:
  is: dissolved iron, soluble iron, iron ii
  maybe: iron
tot_iron:
  is: total iron
  likely: iron

chlorophyll:
  is: chlorophyll, total chlorophyll
  with: extracted, surface, hplc, fluorometric, acetone
  not_in: rfu
  not: b, carbon, c1, c2, c3, maximum, maxima, depth, divinyl, deep, lt, gt, pico, nano, fraction
fluor:
  is: fluorescence, chlorophyll fluorescence, vivo fluorescence
  likely: fleco afl, wetstar, rfu
  with: relative, wet, labs, eco, afl, fl
  not: cdom, fdom, phycocyanin, phycoerythrin
phaeopigments:
  is: phaeopigment
  values: any
down_par:
  is: downward par, par, photosynthetically active radiation, downwelling par, par irradiance
  not: kd
photon_flux:
  is: photon flux, photon flux density, ppfd, photosynthetic photon flux density
  likely: irradiance, light
light_intensity:
  is: light intensity, illuminance
  likely: light, lux
suspend_part_matter:
  is: suspended particulate matter, total suspended matter, suspended matter, total suspended particulate matter
  likely: total suspended solids, suspended solids, suspended particulate material, suspended sediment, seston, ssc, ss
  not: volatile
suspend_solids:
  is: suspended solids, total suspended solids
  likely: ss, mlss, mixed liquor suspended solids
  maybe: vss, mlvss, volatile suspended solids
  values: any
tot_depth_water_col:
  is: >-
    total depth water column, water column depth, total depth, total water depth, bottom depth, seafloor depth,
    sea floor depth, station depth, site depth, depth to bottom, bathymetry, bathymetric depth, seabed depth,
    water column height, overlying water depth, sounding
  likely: lake depth, maximum depth, maximum lake depth, water height, zmax, pond depth, stream depth, river depth, water depth, ocean depth, echo depth
  maybe: water level
  values: number
tidal_stage:
  is: tidal stage, tide stage, tide, tidal phase, tide phase, tidal state, tide state, tidal cycle
  values: words
water_current:
  is: water current, current speed, water speed, flow speed
  maybe: discharge, flow, flow rate, streamflow
primary_prod:
  is: primary production, net primary production, gross primary production
  likely: npp, gpp
  maybe: pp
  with: rate, 14c
bac_prod:
  is: bacterial production, heterotrophic production, prokaryotic production, heterotrophic bacterial production
  maybe: bp, leucine incorporation, thymidine incorporation
  with: rate
bacteria_carb_prod:
  is: bacterial carbon production, bcp
  with: rate
bac_resp:
  is: bacterial respiration
  maybe: respiration, community respiration, microbial respiration
  with: rate
aminopept_act:
  is: aminopeptidase, aminopeptidase activity, leucine aminopeptidase, leucine aminopeptidase activity
  likely: lap, lap activity
glucosidase_act:
  is: glucosidase, glucosidase activity, beta glucosidase, beta glucosidase activity, b glucosidase
  maybe: bg, bglu
phosplipid_fatt_acid:
  is: plfa, total plfa, phospholipid fatty acid
petroleum_hydrocarb:
  is: petroleum hydrocarbon, total petroleum hydrocarbon, tph
n_alkanes:
  is: alkane, total alkane
mean_frict_vel:
  is: friction speed, shear speed, ustar
biomass:
  is: total biomass
  maybe: phytoplankton biomass, bacterial biomass, algal biomass
atmospheric_data:
  near: weather, wind speed, cloud cover
porosity:
  is: porosity, total porosity
  values: number
particle_class:
  is: particle classification, particle size classification, grain size classification
  maybe: grain size, particle size, sediment texture, texture
sediment_type:
  is: sediment type, sediment classification
