# What the schema cannot say about its slots. Each entry gives fields of `SlotRule`
# (harmonizer/recipe/rules.py) to the slots that it names. A later entry overrides an earlier one,
# and `Interface.slot` overrides `slot`, which overrides `Interface.*`. Ranges are in the slot's unit,
# or in the entry's `unit`.

# Where and when

- {slots: lat_lon, kind: coordinates}
- {slots: geo_loc_name, kind: place}
- {slots: elev, is_elevation: true}
- {slots: lat_lon elev geo_loc_name env_broad_scale env_local_scale env_medium, of_site: true}
- {slots: env_broad_scale env_local_scale env_medium depth host_common_name host_taxid, by_environment: true}
- {slots: collection_date rna_collection_date start_date_inc fire flooding, kind: date, past: true}
- {slots: date_last_rain last_clean iw_bt_date_well prod_start_date, kind: datetime, past: true}
- {slots: collection_time start_time_inc, kind: time, utc: true}
- {slots: collection_time, date_slot: collection_date}
- {slots: start_time_inc, date_slot: start_date_inc}
- {slots: samp_store_dur, kind: duration, other_units: [d, wk, mo, a]}

# Lengths

- slots: depth
  plausible: [-100, 12300]
  usual: [0, 0.9]  # Beyond this, a bare depth in soil or sediment is more often in centimetres.
  other_units: [cm, mm, "[in_i]", "[ft_i]"]
  mentions: [depth, interval, increment, layer]
- {slots: WaterInterface.depth, usual: [0, 11000]}
- {slots: HcrCoresInterface.depth HcrFluidsSwabsInterface.depth, usual: null}
- {slots: elev, plausible: [-11000, 8850], usual: [-11000, 5500], other_units: ["[ft_i]"], mentions: [elevation, altitude]}
- {slots: alt, plausible: [-430, 50000], usual: [0, 5500], other_units: ["[ft_i]", km], mentions: [altitude, height]}
- {slots: tot_depth_water_col, plausible: [0, 11000], usual: [0, 11000], other_units: [cm, "[ft_i]"], mentions: [depth]}
- {slots: samp_md owc_tvdss tvdss_of_hcr_press tvdss_of_hcr_temp, plausible: [-3000, 15000], other_units: ["[ft_i]"], mentions: [depth]}
- {slots: size_frac_low size_frac_up, plausible: [0, 100000], usual: [0.01, 2000], other_units: [mm], mentions: [size, pore, filter]}
- {slots: host_height host_length, unit: m, plausible: [0, 130], mentions: [height, length]}
- {slots: wall_height, plausible: [0, 10000], other_units: [m, "[ft_i]"]}
- {slots: height_carper_fiber, plausible: [0, 20], other_units: [mm, "[in_i]"]}
- {slots: annual_precpt, plausible: [0, 27000], usual: [200, 12000], other_units: [cm, "[in_i]"], mentions: [precipitation, rainfall]}
- {slots: season_precpt, plausible: [0, 27000], other_units: [cm, "[in_i]"], mentions: [precipitation, rainfall]}
- slots: ceil_area door_size exp_duct floor_area wall_area water_feat_size
  plausible: [0, .inf]
  other_units: ["[sft_i]"]
  mentions: [area]

# Temperatures. A median above the usual range may be in Fahrenheit.

- slots: >-
    temp air_temp annual_temp season_temp avg_temp temp_out surf_temp dew_point avg_dew_point
    host_body_temp samp_store_temp emsl_store_temp pour_point
  unit: Cel
  other_units: ["[degF]", K]
  mentions: [temperature, temp]
  plausible: [-90, 60]
  usual: [-60, 35]
- {slots: temp, plausible: [-90, 500], usual: [-60, 42]}
- {slots: surf_temp pour_point, plausible: [-90, 150]}
- {slots: host_body_temp, plausible: [-5, 50], usual: [0, 43]}
- {slots: samp_store_temp emsl_store_temp, plausible: [-273.15, 45], usual: [-200, 30]}

# Acidity, ratios and counts

- {slots: ph root_med_ph surf_moisture_ph, unit: "", plausible: [0, 14]}
- {slots: carb_nitro_ratio, unit: "", plausible: [0, 5000]}
- slots: >-
    exp_pipe max_occup number_pets number_plants number_resident occup_samp room_occup
    typ_occup_density room_window_count room_moist_dam_hist replicate_number technical_reps
  unit: ""
  plausible: [0, .inf]

# Percentages. A median below 1 may be a proportion.

- slots: al_sat indust_eff_percent iwf water_cut rel_air_humidity surf_humidity gc_content
  plausible: [0, 100]
  usual: [1.01, 100]
- {slots: humidity, unit: "%", plausible: [0, 100], usual: [30, 100]}
- {slots: rel_humidity_out, kind: quantity, unit: "%", plausible: [0, 100], usual: [1.01, 100]}
- {slots: rel_air_humidity surf_humidity humidity rel_humidity_out, mentions: [humidity, rh]}
- {slots: rel_air_humidity surf_humidity humidity rel_humidity_out abs_air_humidity specific_humidity, relative: true}
- {slots: slope_gradient, plausible: [0, 1000], other_units: [deg], mentions: [slope]}
- {slots: slope_aspect, plausible: [0, 360], usual: [7, 360], mentions: [aspect]}
- {slots: efficiency_percent porosity, kind: quantity, unit: "%", plausible: [0, 100]}

# Other physical quantities

- {slots: redox_potential, plausible: [-1200, 1500], usual: [-800, 1000], other_units: [V], mentions: [redox, eh, orp]}
- {slots: barometric_press, plausible: [1, 1100], usual: [500, 1100], other_units: [kPa, "mm[Hg]", "[in_i'Hg]"], mentions: [pressure]}
- {slots: pressure, plausible: [0, 3000], other_units: [dbar, bar, kPa]}
- {slots: blood_press_diast blood_press_syst, plausible: [0, 400], usual: [40, 220], mentions: [blood pressure]}
- {slots: conduc, plausible: [0, .inf], mentions: [conductivity, conductance, ec]}
- {slots: bulk_elect_conductivity, plausible: [0, 500], other_units: [uS/cm, dS/m, mS/m], mentions: [conductivity, ec]}
- {slots: salinity, plausible: [0, .inf], other_units: ["[ppth]"]}
- {slots: turbidity, plausible: [0, .inf]}
- {slots: wind_speed, unit: m/s, plausible: [0, 120], other_units: ["[kn_i]", "[mi_i]/h"], mentions: [wind]}
- {slots: host_age floor_age, plausible: [0, .inf], other_units: [wk, mo], mentions: [age]}
- {slots: built_struc_age, plausible: [0, 12000], usual: [0, 500], mentions: [age]}
- {slots: sludge_retent_time, plausible: [0, .inf], other_units: [d], mentions: [retention time, srt]}
- {slots: host_tot_mass host_dry_mass host_wet_mass, plausible: [0, .inf], mentions: [mass, weight, biomass]}
- {slots: samp_size, plausible: [0, .inf], mentions: [volume, mass, weight]}
- {slots: estimated_size, usual: [0.1, 20000]}
- {slots: jgi_sample_volume nuc_acid_concentration, usual: [1, 1000]}
- slots: >-
    abs_air_humidity amount_light aminopept_act bac_prod bac_resp bacteria_carb_prod ceil_thermal_mass
    density down_par floor_thermal_mass fluor freq_clean freq_cook glucosidase_act light_intensity
    mean_frict_vel mean_peak_frict_vel occup_density_samp photon_flux primary_prod prod_rate
    room_air_exch_rate solar_irradiance specific_humidity surf_moisture ventilation_rate
    wall_thermal_mass water_prod_rate
  plausible: [0, .inf]

# Chemistry. No unit is a convention here, so a bare number is always asked about.

- slots: >-
    alkalinity alkyl_diethers ammonium ammonium_nitrogen benzene biochem_oxygen_dem bishomohopanol
    bromide calcium carb_dioxide carb_monoxide chem_oxygen_dem chloride chlorophyll diss_carb_dioxide
    diss_hydrogen diss_inorg_carb diss_inorg_nitro diss_inorg_phosp diss_iron diss_org_carb
    diss_org_nitro diss_oxygen diss_oxygen_fluid ethylbenzene hcr_fw_salinity lbc_thirty lbceq
    magnesium manganese methane nitrate nitrate_nitrogen nitrite nitrite_nitrogen nitro org_carb
    org_matter org_nitro oxygen part_org_carb part_org_nitro petroleum_hydrocarb phosphate potassium
    silicate sodium soluble_react_phosp sulfate sulfate_fw sulfide suspend_part_matter tan toluene
    tot_carb tot_diss_nitro tot_inorg_nitro tot_iron tot_nitro tot_nitro_content tot_org_carb
    tot_part_carb tot_phosp tot_phosphate tot_sulfur vfa vfa_fw xylene zinc
  plausible: [0, .inf]
  other_units: [mg/L, umol/L, mg/kg]
  mentions: [chemistry, concentration, solute, analyte]
- slots: >-
    ammonium ammonium_nitrogen nitrate nitrate_nitrogen nitrite nitrite_nitrogen phosphate silicate
    soluble_react_phosp diss_inorg_phosp diss_inorg_nitro diss_org_nitro tot_diss_nitro tot_phosp
    tot_inorg_nitro potassium
  mentions: [nutrient]
- {slots: calcium magnesium potassium sodium, mentions: [ion, cation, element]}
- {slots: bromide chloride sulfate nitrate nitrite, mentions: [ion, anion]}
- {slots: diss_iron tot_iron manganese zinc heavy_metals, mentions: [metal, element]}
- {slots: ammonium ammonium_nitrogen, mentions: [ammonium, ammonia, nh4, nh3]}
- {slots: nitrate nitrate_nitrogen, mentions: [nitrate, no3]}
- {slots: nitrite nitrite_nitrogen, mentions: [nitrite, no2]}
- {slots: phosphate soluble_react_phosp diss_inorg_phosp, mentions: [phosphate, po4, srp]}
- {slots: silicate, mentions: [silica, si, sio2]}
- {slots: sulfate, mentions: [sulphate, so4]}
- {slots: sulfide, mentions: [sulphide, h2s]}
- {slots: diss_oxygen diss_oxygen_fluid, mentions: [oxygen, o2]}
- {slots: chlorophyll phaeopigments, mentions: [pigment, chl]}
- {slots: methane, mentions: [ch4]}
- {slots: carb_dioxide diss_carb_dioxide, mentions: [carbon dioxide, co2]}
- {slots: tot_carb tot_org_carb org_carb diss_org_carb diss_inorg_carb part_org_carb tot_part_carb, mentions: [carbon]}
- {slots: nitro tot_nitro tot_nitro_content org_nitro diss_org_nitro part_org_nitro tot_diss_nitro, mentions: [nitrogen]}
- {slots: tot_phosp, mentions: [phosphorus]}
- {slots: biochem_oxygen_dem chem_oxygen_dem, usual: [1, 50000], mentions: [oxygen demand]}
- {slots: org_matter tot_org_carb org_nitro, other_units: [mg/L, umol/L, mg/kg, "%"]}
- slots: SoilInterface.* SedimentInterface.* HcrCoresInterface.* PlantAssociatedInterface.* AirInterface.*
  may_be_water: false

# Substances. A mass of an ion and a mass of its element differ severalfold. `mg N/L` and `as N` are
# recognised for each molar mass, and `bases` adds names such as `NO3-N`. A molar mass is that of as much
# as holds one mole of the slot's substance: half a mole of P2O5.

- slots: nitrate nitrite ammonium nitrate_nitrogen nitrite_nitrogen ammonium_nitrogen
  bases:
    "N": >-
      (?x) (?i:(NO[23x]|NH[34x]|nitr[ai]t[eo]?s?|amm?[oô]ni(a|um|o))[-+_.,\ (]*(as[_.\ ])?
      (N(?![a-z]|/A|\ ?=)|N(?=[mμu]g|ppm)|nitrogen|stickstoff))
      | (?i:(?<![a-z])(N|nitrogen)[-_.,\ (]*(NO[23x]|NH[34x]|nitr[aií]|amm?[oô]ni))
      | (?i:(nitr[oó]g[eê]ni?o|azot[eo])\ (de\ )?(nitr|nítr|amm?oni)|(ammoniacal|nitric)[-_.\ ]N|\bas\ nitrogen)
- {slots: nitrate nitrate_nitrogen, molar_masses: {"N": 14.007, NO3: 62.004}, charges: {"N": 1, NO3: 1}, expressed_as: NO3}
- {slots: nitrite nitrite_nitrogen, molar_masses: {"N": 14.007, NO2: 46.005}, charges: {"N": 1, NO2: 1}, expressed_as: NO2}
- slots: ammonium ammonium_nitrogen
  molar_masses: {"N": 14.007, NH4: 18.039, NH3: 17.031}
  charges: {"N": 1, NH4: 1}
  expressed_as: NH4
- {slots: nitrate_nitrogen nitrite_nitrogen ammonium_nitrogen, expressed_as: "N"}
- slots: >-
    nitro org_nitro tot_nitro tot_nitro_content tot_inorg_nitro tot_diss_nitro diss_inorg_nitro
    diss_org_nitro part_org_nitro
  molar_masses: {"N": 14.007}
- slots: sulfate sulfate_fw sulfide
  bases: {S: '(?i)(SO4|H2S|sul(f|ph)(ate?|ide?))[-_. (]+(S(?![a-z])|sul(f|ph)ur)|(?<![a-z])S[-_. ]SO4|SO4S(?![a-z])|\bas sul(f|ph)ur'}
- {slots: sulfate sulfate_fw, molar_masses: {S: 32.06, SO4: 96.06}, charges: {S: 2, SO4: 2}, expressed_as: SO4}
- {slots: sulfide, molar_masses: {S: 32.06, H2S: 34.08}}
- {slots: tot_sulfur, molar_masses: {S: 32.06, SO4: 96.06}, expressed_as: S}
- slots: phosphate tot_phosphate
  bases: {P: '(?i:(PO4|phosphate?)[-_. (]*P(?![a-z])|(?<![a-z])P[-_. ]PO4|phosphorus)|SRP|DRP|(?<![A-Za-z])TP(?![A-Za-z])'}
  molar_masses: {P: 30.974, PO4: 94.971}
- slots: tot_phosp soluble_react_phosp diss_inorg_phosp
  bases: {P2O5: '(?i)P2O5'}
  molar_masses: {P: 30.974, PO4: 94.971, P2O5: 70.972}
  expressed_as: P
- slots: silicate
  bases: {Si: '(?i)(SiO[234]|silicate?)[-_. (]*Si(?![a-z])|(?<![a-z])Si[-_. ]SiO[234]'}
  molar_masses: {Si: 28.085, SiO2: 60.084}
- slots: tot_carb org_carb tot_org_carb diss_org_carb diss_inorg_carb part_org_carb tot_part_carb
  molar_masses: {C: 12.011}
- {slots: carb_dioxide diss_carb_dioxide methane, bases: {C: '(?i)(CO2|CH4)[-_. ]C(?![a-z])'}}
- {slots: carb_dioxide diss_carb_dioxide, molar_masses: {C: 12.011, CO2: 44.009}, expressed_as: CO2}
- {slots: methane, molar_masses: {C: 12.011, CH4: 16.043}, expressed_as: CH4}
# Moles of alkalinity are those of the acid that it neutralises.
- slots: alkalinity
  bases: {CaCO3: '(?i)CaCO3'}
  molar_masses: {CaCO3: 100.087, HCO3: 61.017}
  charges: {H: 1, CaCO3: 2, HCO3: 1}
  expressed_as: H
- slots: calcium
  bases: {CaO: 'CaO(?![a-z])'}
  molar_masses: {Ca: 40.078, CaO: 56.077, CaCO3: 100.087}
  charges: {Ca: 2}
  expressed_as: Ca
- slots: magnesium
  bases: {MgO: 'MgO(?![a-z])'}
  molar_masses: {Mg: 24.305, MgO: 40.304, CaCO3: 100.087}
  charges: {Mg: 2}
  expressed_as: Mg
- {slots: potassium, bases: {K2O: '(?i)K2O'}, molar_masses: {K: 39.098, K2O: 47.098}, charges: {K: 1}, expressed_as: K}
- {slots: sodium, molar_masses: {Na: 22.990}, charges: {Na: 1}}
- {slots: chloride, molar_masses: {Cl: 35.45}, charges: {Cl: 1}}
- {slots: bromide, molar_masses: {Br: 79.904}, charges: {Br: 1}}
- {slots: diss_iron tot_iron, molar_masses: {Fe: 55.845}}
- {slots: manganese, molar_masses: {Mn: 54.938}}
- {slots: zinc, molar_masses: {Zn: 65.38}}
- {slots: diss_hydrogen, molar_masses: {H2: 2.016}}
- {slots: carb_monoxide, molar_masses: {CO: 28.010}}
- {slots: oxygen diss_oxygen diss_oxygen_fluid biochem_oxygen_dem chem_oxygen_dem, molar_masses: {O2: 31.998}}
- {slots: benzene, molar_masses: {C6H6: 78.114}}
- {slots: toluene, molar_masses: {C7H8: 92.141}}
- {slots: ethylbenzene xylene, molar_masses: {C8H10: 106.168}}

# Quantities for which the schema lists no units

- slots: water_content
  kind: quantity
  plausible: [0, .inf]
  other_units: ["%", g/g, m3/m3]
  mentions: [moisture, water content]
  bases:
    gravimetric: '(?i)grav|gwc|gsm'
    volumetric: '(?i)volum|vwc|vsm|v/v'
    water holding capacity: '(?i)whc|holding'
    water filled pore space: '(?i)wfps|filled'
- slots: microbial_biomass microbial_biomass_c microbial_biomass_n phosplipid_fatt_acid
  kind: quantity
  plausible: [0, .inf]
  other_units: [ug/g, mg/kg, nmol/g]
  mentions: [biomass]
- {slots: sample_shipped, kind: quantity, plausible: [0, .inf], other_units: [g, mL, uL]}
- {slots: room_door_dist samp_tvdss, kind: quantity, other_units: [m, "[ft_i]"]}
- {slots: room_net_area, kind: quantity, plausible: [0, .inf], other_units: [m2, "[sft_i]"]}
- {slots: room_vol, kind: quantity, plausible: [0, .inf], other_units: [m3, "[ft_i]3"]}
- {slots: inside_lux, kind: quantity, plausible: [0, .inf], other_units: [lx, kW/m2]}
- {slots: api, kind: quantity, unit: deg, plausible: [0, 100], usual: [5, 70]}
- {slots: hcr_temp, kind: quantity, other_units: [Cel, "[degF]"]}
- {slots: hcr_pressure, kind: quantity, other_units: [atm, kPa, "[psi]"]}
- {slots: samp_loc_corr_rate, kind: quantity, other_units: [mm/a]}

# Lists of named values

- slots: >-
    heavy_metals air_PM_concen aromatics_pc asphaltenes_pc resins_pc saturates_pc atmospheric_data
    biomass non_microb_biomass diether_lipids n_alkanes phaeopigments pollutants volatile_org_comp
    gaseous_substances inorg_particles org_particles soluble_inorg_mat soluble_org_mat suspend_solids
    emulsions particle_class root_med_carbon root_med_macronutr root_med_micronutr root_med_regl
    root_med_suppl
  kind: measurements
  other_units: [mg/L, mg/kg, ug/m3, "%"]
- slots: heavy_metals
  plausible: [0, .inf]
  spellings: {
    Ag: silver, Al: aluminum, As: arsenic, Ba: barium, Cd: cadmium, Co: cobalt, Cr: chromium,
    Cu: copper, Fe: iron, Hg: mercury, Mn: manganese, Mo: molybdenum, Ni: nickel, Pb: lead,
    Sb: antimony, Se: selenium, Sn: tin, Tl: thallium, U: uranium, V: vanadium, Zn: zinc}
- slots: organism_count
  kind: measurements
  unit: ""
  plausible: [0, .inf]
  other_units: ["{cells}/mL", "{cells}/g", "{copies}/g"]
  mentions: [count, cell, abundance]
  bases: {qPCR: '(?i)qpcr|copies', ATP: 'ATP', MPN: 'MPN', other: '(?i)cytometr|microscop|dapi|cfu'}
- {slots: experimental_factor_other other_treatment additional_info soil_text_measure, kind: factors}

# Identifiers and references that only lack their prefix

- slots: >-
    al_sat_meth cur_vegetation_meth genetic_mod heavy_metals_meth horizon_meth link_addit_analys
    link_climate_info local_class_meth prev_land_use_meth salinity_meth tot_nitro_cont_meth
    tot_org_c_meth
  rewrites:
    '(?i)(?:doi:? *|(?:dx\.)?doi\.org/)?(10\.\d{2,9}/\S+)': 'doi:\1'
    '(?i)pmid:? *(\d+)': 'PMID:\1'
    '(www\.\S+)': 'https://\1'
- {slots: insdc_bioproject_identifiers, rewrites: {'(PRJ\w+)': 'bioproject:\1'}}
- {slots: insdc_run_identifiers, rewrites: {'([EDS]RR\d+)': 'insdc.run:\1'}}
- {slots: cont_well, rewrites: {'([A-H])0(\d)': '\1\2'}}

# The taxonomy is too large to expect installed, and PECO is not offered.
- {slots: host_taxid classified_as plant_growth_med, trust_ids: true}

# Text in which `NEG` or `Mock` marks a control. Names, treatments and results are not among it.

- slots: >-
    basin built_struc_type cur_land_use cur_vegetation crop_rotation door_type_wood ecosystem ecosystem_category
    ecosystem_subtype ecosystem_type specific_ecosystem floor_finish_mat host_body_habitat host_color
    host_common_name host_family_relation host_genus host_life_stage host_sex host_shape host_species
    host_strain host_subspecf_genlin host_substrate local_class organism_genus organism_species plant_product
    reservoir room_architec_elem room_type samp_collec_device samp_collec_method samp_room_id
    samp_well_name sample_isolated_from sewage_type soil_type ventilation_type wastewater_type wind_direction
  describes: true
- {slots: host_sex, codes: [M, F, H, U, W, MF, XX, XY]}

# Enum spellings. Case, punctuation and plurals need no entry.

- slots: analysis_type
  spellings: {
    metagenome: metagenomics, metagenomic: metagenomics, metaG: metagenomics,
    shotgun metagenomics: metagenomics, shotgun metagenome: metagenomics,
    long read metagenomics: metagenomics_long_read,
    metatranscriptome: metatranscriptomics, metaT: metatranscriptomics,
    metaproteome: metaproteomics, metaP: metaproteomics, metabolome: metabolomics, lipidome: lipidomics,
    NOM: natural organic matter, amplicon: amplicon sequencing assay,
    amplicon sequencing: amplicon sequencing assay, metabarcoding: amplicon sequencing assay,
    16S: amplicon sequencing assay, 18S: amplicon sequencing assay, ITS: amplicon sequencing assay,
    16S rRNA: amplicon sequencing assay, 16S amplicon: amplicon sequencing assay}
- slots: growth_facil
  spellings: {
    in situ: field, field site: field, field plot: field, common garden: experimental_garden,
    laboratory incubation: lab_incubation, climate chamber: growth_chamber, OTC: open_top_chamber}
- slots: store_cond
  spellings: {
    freeze dried: lyophilized, lyophilised: lyophilized, flash frozen: frozen, snap frozen: frozen,
    freezer: frozen, deep frozen: frozen}
- slots: oxy_stat_samp
  spellings: {oxic: aerobic, oxygenated: aerobic, aerobe: aerobic, anoxic: anaerobic, anaerobe: anaerobic}
- slots: soil_horizon
  spellings: {
    O: O horizon, Oi: O horizon, Oe: O horizon, Oa: O horizon, organic: O horizon, organic horizon: O horizon,
    organic layer: O horizon, A: A horizon, Ap: A horizon, Ah: A horizon, E: E horizon, B: B horizon,
    Bt: B horizon, Bw: B horizon, Bs: B horizon, Bh: B horizon, Bg: B horizon, Bk: B horizon,
    C: C horizon, R: R layer, bedrock: R layer}
- slots: drainage_class
  spellings: {
    excessively: excessively drained, well drained: well, moderately well drained: moderately well,
    somewhat poorly drained: somewhat poorly, poorly drained: poorly, very poorly drained: very poorly}
- slots: tillage
  spellings: {
    moldboard: mouldboard, moldboard plow: mouldboard, mouldboard plough: mouldboard, chisel plow: chisel,
    chisel plough: chisel, disc plow: disc plough, disk plow: disc plough, strip till: strip tillage,
    ridge tillage: ridge till, zone tillage: zonal tillage}
- {slots: fao_class, spellings: {Nitisols: Nitosols}}
- slots: biotic_relationship
  spellings: {commensal: commensalism, mutualist: mutualism, parasite: parasitism, parasitic: parasitism, symbiont: symbiotic}
- {slots: tidal_stage, spellings: {ebb: ebb tide, falling: ebb tide, flood: flood tide, rising: flood tide, high: high tide, low: low tide}}
- {slots: season, spellings: {fall: autumn}}
- {slots: season_use, spellings: {autumn: Fall}}
- {slots: samp_weather, spellings: {clear: clear sky, overcast: cloudy, fog: foggy, rainy: rain, snowy: snow, sun: sunny}}
- {slots: handidness, spellings: {left: left handedness, right: right handedness, ambidextrous: ambidexterity}}
- {slots: weekday, spellings: {Mon: Monday, Tue: Tuesday, Wed: Wednesday, Thu: Thursday, Fri: Friday, Sat: Saturday, Sun: Sunday}}
- slots: door_loc ext_wall_orient ext_window_orient heat_deliv_loc wall_loc window_loc
  spellings: {"N": north, NE: northeast, E: east, SE: southeast, S: south, SW: southwest, W: west, NW: northwest}
