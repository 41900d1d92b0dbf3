# Soil and the land that it lies under.

water_content:
  is: water content, moisture, moisture content, gravimetric water content, gravimetric moisture, gravimetric water, soil water
  likely: volumetric water content, volumetric moisture, wc, mc, soil humidity, volume water content, theta v, theta g
  maybe: water holding capacity, whc, wfps, water filled pore space, water, humidity
  with: gravimetric, volumetric, fraction, mass, tdr, fresh, wet
  not: potential, regimen, classification, treatment, table, relative
  values: number
  if_in: water, theta
  in: '%, g/g, m3/m3'
water_cont_soil_meth:
  is: water content method, moisture method, water content soil method, gravimetric water content method
  values: words
soil_horizon:
  is: soil horizon, horizon, genetic horizon, master horizon, horizon designation, horizon name, horizon type
  maybe: soil layer, layer, layer type
  values: words
  typical: organic, mineral, o, a, b, c, e, m, oa, oe, oi, ah, ap, bt, bw
horizon_meth:
  is: horizon method
  values: words
soil_type:
  is: soil type
  likely: soil group
  maybe: soil, soil classification, soil order, soil name, soil description, soil taxon
  values: words
soil_type_meth:
  is: soil type method
fao_class:
  is: fao classification, fao soil classification, fao, wrb, wrb classification, wrb soil group, fao soil type, fao soil unit, reference soil group
  maybe: soil classification, soil type, soil group
  values: words
local_class:
  is: local classification, local soil classification, soil series, usda classification, usda soil taxon, soil taxon, soil order, great group, soil suborder, soil subgroup
  likely: soil classification, series, soil map unit, soil family
  with: usda, nrcs, name, ssurgo
  values: words
local_class_meth:
  is: local classification method
soil_text_measure:
  is: soil texture, texture, texture classification, soil texture measurement, sand silt clay
  likely: sand, silt, clay, silt clay
  with: usda, name, type, fraction, total
  values: any
soil_texture_meth:
  is: texture method, particle size method
  values: words
drainage_class:
  is: drainage classification, drainage, natural drainage
profile_position:
  is: profile position, slope position, hillslope position, landscape position, topographic position, catena position, toposequence position
  maybe: topography, position, landform
slope_aspect:
  is: slope aspect, aspect, slope direction, slope orientation, slope azimuth
  maybe: exposition, exposure, orientation, azimuth
  with: site, plot, terrain
slope_gradient:
  is: slope gradient, slope, slope angle, slope steepness, inclination, slope inclination
  with: site, plot, terrain
annual_precpt:
  is: mean annual precipitation, annual precipitation, map, bio12, bio 12, precipitation year
  likely: annual season precipitation
  maybe: precipitation
  in: mm/a
  with: total, site, worldclim, prism, 30, year, normal, sum, historic, longitude, term
  if_in: precipitation
annual_temp:
  is: mean annual temperature, annual temperature, mat, maat, bio1, bio 1, bio01, annual air temperature
  likely: annual season temperature
  with: site, worldclim, prism, 30, year, normal, longitude, term
season_precpt:
  is: season precipitation, growing season precipitation
  maybe: summer precipitation, winter precipitation, spring precipitation, monthly precipitation, precipitation
  with: total
season_temp:
  is: season temperature, growing season temperature, season air temperature
  maybe: summer temperature, winter temperature, spring temperature, monthly temperature
cur_land_use:
  is: current land use, land use, land use type, land use classification, land use category, uso soil
  likely: land cover, land cover type, land cover classification, nlcd classification, land management, land type
  maybe: management, cover type, use
  values: words
cur_vegetation:
  is: >-
    current vegetation, vegetation, vegetation type, vegetation classification, dominant vegetation, plant community,
    vegetation community, vegetation description, dominant plant, dominant plant species, dominant species
  likely: crop, crop type, current crop, forest type, dominant tree, dominant tree species, vegetation cover, plant cover, stand type, crop species, vegetation zone, tree species
  maybe: plant species, plant, plant type, cover crop, host plant, cover, tree, species
  values: words
cur_vegetation_meth:
  is: vegetation method, vegetation survey method
previous_land_use:
  is: previous land use, land use history, land history
  maybe: previous crop, site history
  values: words
prev_land_use_meth:
  is: previous land use method
crop_rotation:
  is: crop rotation, rotation, rotation type, crop sequence
  maybe: cropping system, cropping history, crop history
  values: words
tillage:
  is: tillage, tillage type, tillage practice, tillage system, tillage method, tillage treatment, tillage regimen, till
  maybe: plowing, ploughing, cultivation
agrochem_addition:
  is: agrochemical addition, agrochemical
  maybe: fertilizer, fertilizer type, fertilizer treatment, fertilizer application, fertilizer rate, pesticide, herbicide, fungicide, amendment, nitrogen addition, nitrogen rate, liming
fire:
  is: fire date, burn date, last fire, fire year, burn year, last burn, last fire date, last fire year
  maybe: burned, burn, fire history
flooding:
  is: flood date, flooding date, last flood
  maybe: flood, flooded, flood history
extreme_event:
  is: extreme event, extreme event date
  maybe: disturbance history, disturbance date
heavy_metals:
  is: heavy metal
  likely: arsenic, lead, cadmium, mercury, chromium, nickel
  near: copper
  with: total, extractable, available, dtpa
  values: number
heavy_metals_meth:
  is: heavy metal method, metal method
al_sat:
  is: aluminum saturation
al_sat_meth:
  is: aluminum saturation method
microbial_biomass:
  is: microbial biomass, total microbial biomass
  maybe: plfa, total plfa, biomass, bacterial biomass, sir biomass
microbial_biomass_c:
  is: microbial biomass carbon, microbial carbon, biomass carbon, mb carbon
microbial_biomass_n:
  is: microbial biomass nitrogen, microbial nitrogen, biomass nitrogen, mb nitrogen
micro_biomass_meth:
  is: microbial biomass method
micro_biomass_c_meth:
  is: microbial biomass carbon method, microbial carbon method
micro_biomass_n_meth:
  is: microbial biomass nitrogen method, microbial nitrogen method
non_microb_biomass:
  maybe: root biomass, plant biomass, aboveground biomass, litter biomass, earthworm biomass
lbc_thirty:
  is: lbc, lbc 30, lime buffer capacity, lime buffer capacity 30
lbceq:
  is: lbc eq, lbc equilibrium, equilibrium lime buffer capacity
infiltrations:
  is: infiltration, infiltration time
  maybe: infiltration 1, infiltration 2, infiltration rate
link_climate_info:
  is: climate link, climate url, climate information
link_class_info:
  is: classification link, classification url
link_addit_analys:
  is: additional analysis link, link additional analysis
growth_facil:
  is: growth facility, growing facility, growth location, growth environment, growth setting
  maybe: facility, experimental setting, setting, experimental type, growth condition, growing condition, study type
  typical: greenhouse, glasshouse, chamber, field, garden
