# Air, buildings, wastewater, oil and gas, and the laboratories' own templates.
# The many slots for doors, walls and windows are found by their titles.

humidity:
  is: humidity, relative humidity, relative moisture
  with: air, absolute
barometric_press:
  is: barometric pressure, air pressure, pressure, barometer, station pressure
  not: vapor, vapour
  if_in: p, bp, barometric
  in: hPa, mbar, kPa, mm[Hg]
wind_speed:
  is: wind speed, windspeed
  likely: ws, wspd, wind, air speed
wind_direction:
  is: wind direction, wind bearing
  likely: wd, wdir
  values: any
solar_irradiance:
  is: solar irradiance, solar radiation, irradiance, global radiation, shortwave radiation, insolation
  maybe: radiation, solar
  likely: srad, ghi
carb_dioxide:
  is: carbon dioxide
  with: indoor, air
carb_monoxide:
  is: carbon monoxide
  likely: co
oxygen:
  is: oxygen
air_PM_concen:
  is: particulate matter, air particulate matter concentration
  likely: pm2 5, pm25, pm10, pm1
  maybe: pm, tsp, particle count, particle concentration
  values: any
pollutants:
  is: pollutant, air pollutant
  maybe: ozone, o3, so2, nitrite, nitrogen dioxide, black carbon, aqi
volatile_org_comp:
  is: volatile organic compound, total volatile organic compound
ventilation_rate:
  is: ventilation rate, air exchange rate, air change rate
  maybe: ach, airflow, air flow, air flow rate
ventilation_type:
  is: ventilation type, ventilation, ventilation system, ventilation mode, ventilation method
  maybe: hvac, hvac type, vent
  values: words

air_temp:
  is: air temperature, indoor temperature, room temperature, inside temperature, indoor air temperature
  likely: indoor t, air t, room t
temp_out:
  is: outdoor temperature, outside temperature, outdoor air temperature, temperature out, exterior temperature, external temperature
  likely: outdoor t, outside t, t out
surf_temp:
  is: surface temperature
  likely: surface t
rel_air_humidity:
  is: relative humidity, relative air humidity, relative moisture
  likely: humidity
  with: indoor, inside, room, air
rel_humidity_out:
  is: outdoor relative humidity, outside relative humidity, outdoor humidity, outside humidity, relative humidity out
abs_air_humidity:
  is: absolute humidity
dew_point:
  is: dew point, dewpoint, dew point temperature
surf_material:
  is: surface material
  maybe: material, surface type, surface
indoor_surf:
  is: indoor surface
  maybe: surface, surface type, object, swab location
indoor_space:
  is: indoor space
  maybe: space, space type, room, room type
room_type:
  is: room type, room function, room use, space type
  maybe: room
  values: words
  typical: bathroom, bedroom, kitchen, office, classroom, hallway, restroom, lobby, living, ward, laboratory
samp_room_id:
  is: room id, room number, room name, room code
  likely: room
samp_floor:
  is: floor number, building floor, floor level, storey
  likely: floor
  values: any
  maybe: level
build_occup_type:
  is: building occupancy type, building use, building function, occupancy type
  maybe: building type
built_struc_type:
  is: built structure type, building type, structure type, house type, dwelling type, home type
built_struc_age:
  is: building age, house age, home age, structure age
building_setting:
  is: building setting
  maybe: setting, urban rural, urbanization
occup_samp:
  is: occupancy, number occupant, occupant count, occupant, number people, people count
  likely: people present, people
occup_density_samp:
  is: occupant density, occupancy density, occupant density collection
typ_occup_density:
  is: typical occupant density, type occupant density
max_occup:
  is: maximum occupancy, room capacity
number_resident:
  is: number resident, resident, household size, number inhabitant
number_pets:
  is: number pet, pet count
  maybe: pet
number_plants:
  is: number houseplant, number plant, houseplant
room_vol:
  is: room volume
room_net_area:
  is: room area, room size
room_air_exch_rate:
  is: air exchange rate, air change rate
  likely: ach, air change hour
floor_finish_mat:
  is: flooring, floor material, floor type, floor covering, flooring type
heat_cool_type:
  is: hvac type, heating type, hvac system, cooling type
  likely: heating, heating system
light_type:
  is: light type, lighting type, lighting, light source
inside_lux:
  likely: lux
amount_light:
  is: light intensity, illuminance, light level
freq_clean:
  is: cleaning frequency
last_clean:
  is: last cleaned, last cleaning, last cleaning date
samp_weather:
  is: weather, weather condition
weekday:
  is: weekday, day week
bathroom_count:
  is: number bathroom, bathroom
bedroom_count:
  is: number bedroom, bedroom
room_count:
  is: number room
floor_count:
  is: number floor, number storey
room_window_count:
  is: number window, window count

biochem_oxygen_dem:
  is: biochemical oxygen demand, biological oxygen demand
  with: 5, 7, day, total, carbonaceous
chem_oxygen_dem:
  is: chemical oxygen demand
  maybe: scod, soluble chemical oxygen demand
  with: total
sludge_retent_time:
  is: sludge retention time, solids retention time, srt, sludge age, mean cell residence time, mcrt
  near: hrt, hydraulic retention time
reactor_type:
  is: reactor type, digester type, bioreactor type, reactor configuration, reactor design
  maybe: reactor, digester, processing type, processing configuration, plant type, configuration
  values: words
wastewater_type:
  is: wastewater type, wastewater source, wastewater origin, influent type, waste type
  values: words
sewage_type:
  is: sewage type, sewer type, sewage source
  values: words
indust_eff_percent:
  is: industrial effluent, industrial wastewater, industrial load, industrial fraction, industrial contribution
  likely: industrial
efficiency_percent:
  is: efficiency
  maybe: removal efficiency, treatment efficiency
pre_treatment:
  is: pretreatment, preliminary treatment
secondary_treatment:
  maybe: biological treatment, treatment processing, treatment technology
tertiary_treatment:
  maybe: disinfection, advanced treatment

api:
  is: api gravity, api, oil gravity
basin:
  is: basin, sedimentary basin
field:
  is: oil field, oilfield, gas field, field name
reservoir:
  is: reservoir
  maybe: formation, formation name
samp_well_name:
  is: well name
  likely: well, well id, borehole, borehole name, well number
win:
  is: well identification number, api number, uwi, unique well id, api well number
hcr:
  is: hydrocarbon resource type, resource type, reservoir type
hc_produced:
  is: hydrocarbon type, hydrocarbon produced
hcr_temp:
  is: reservoir temperature, formation temperature, bottom hole temperature
  likely: res temperature, res t, reservoir t, bht
hcr_pressure:
  is: reservoir pressure, formation pressure
  likely: res pressure, res p, reservoir p, bhp
hcr_geol_age:
  is: geological age, geologic age, reservoir age, formation age, geologic period
hcr_fw_salinity:
  is: formation water salinity
depos_env:
  is: depositional environment, depositional setting
lithology:
  is: lithology, rock type
permeability:
  is: permeability, perm
  likely: kh
water_cut:
  is: water cut, watercut, bsw
prod_rate:
  is: production rate, oil production rate, oil rate
water_prod_rate:
  is: water production rate, water rate
tan:
  is: total acid number, acid number
vfa:
  is: volatile fatty acid, total volatile fatty acid
  maybe: acetate, organic acid
samp_md:
  is: measurement depth, md
samp_tvdss:
  is: tvdss, true vertical depth subsea
  maybe: tvd, true vertical depth
samp_collect_point:
  is: collection point, sample point
samp_loc_corr_rate:
  likely: corrosion, corrosion rate
samp_preserv:
  is: preservative, preservative added
saturates_pc:
  is: saturates
aromatics_pc:
  is: aromatics
resins_pc:
  is: resins
asphaltenes_pc:
  is: asphaltenes
biocide:
  is: biocide, biocide treatment

nuc_acid_concentration:
  is: dna concentration, rna concentration, nucleic acid concentration, qubit concentration
  likely: concentration, qubit
nuc_acid_absorb1:
  is: 260 280, a260 a280, a260 280
  with: absorbance, ratio, dna, rna, od, nanodrop
nuc_acid_absorb2:
  is: 260 230, a260 a230, a260 230
  with: absorbance, ratio, dna, rna, od, nanodrop
jgi_sample_volume:
  is: dna volume, rna volume, volume
jgi_sample_format:
  is: sample format, dna sample format, rna sample format, elution buffer, storage buffer
jgi_sample_name:
  is: dna sample name, rna sample name
jgi_samp_id:
  is: jgi id, dna sample id, rna sample id
jgi_seq_project:
  is: sequencing project id, seq project id
  with: jgi
jgi_seq_project_name:
  is: sequencing project name, seq project name
jgi_project_pi:
  is: project pi, principal investigator, seq project pi
jgi_proposal_id:
  is: proposal id, proposal number
  with: jgi
jgi_sample_contact:
  is: sample contact, project contact, seq project contact
cont_type:
  is: container type, tube plate
container_name:
  is: container id, container label, plate name, plate id, tube label, plate label
cont_well:
  is: well, well position, plate well, well id, plate location, well location
dnase:
  is: dnase treated, dnase
dna_isolate_meth:
  is: dna extraction method, dna extraction kit, extraction method, extraction kit
rna_isolate_meth:
  is: rna extraction method, rna extraction kit, extraction method, extraction kit
replicate_group:
  is: replicate group, sample group, biological replicate
emsl_store_temp:
  is: storage temperature
  with: emsl, shipping
sample_shipped:
  is: shipped amount, amount shipped, quantity shipped
project_id:
  is: project id, emsl project, proposal id, project number
  with: emsl
replicate_number:
  is: replicate, biological replicate
technical_reps:
  is: technical replicate
organism_genus:
  is: genus
organism_species:
  is: species, specific epithet
strain_name:
  is: strain, strain id
isolate_name:
  is: isolate, isolate id
classified_as:
  is: taxon id, ncbi taxon id
gc_content:
  is: gc, gc content
estimated_size:
  is: genome size
insdc_bioproject_identifiers:
  is: bioproject, bioproject accession, bioproject id
insdc_run_identifiers:
  is: run accession, sra run, sra accession
  maybe: run, accession, ena accession
  values: typical
  looks: '^[SED]RR\d{6,}$'
model:
  is: instrument model, sequencer, sequencing instrument, instrument
  likely: platform, sequencing platform
processing_institution:
  is: sequencing center, sequencing facility
read_1_url:
  is: r1, read 1, forward read, fastq 1, r1 url
  with: &reads url, link, fastq, file, ftp, path, download, read
read_2_url:
  is: r2, read 2, reverse read, fastq 2, r2 url
  with: *reads
interleaved_url:
  is: interleaved
  with: *reads
read_1_md5_checksum:
  is: r1 md5, read 1 md5, forward md5, md5 1
  with: &checksums checksum, fastq, file, read
read_2_md5_checksum:
  is: r2 md5, read 2 md5, reverse md5, md5 2
  with: *checksums
interleaved_md5_checksum:
  is: interleaved md5, md5
  with: *checksums
