# Slots that most environments share. The keys are explained in docs/matching.md.

samp_name:
  is: sample name, sample id, sample code, unique sample id, sample name id
  likely: >-
    sample, sample label, sample alias, sample key, unique id, unique name, full id, feature id, sample unique name, field id, field sample id,
    lab id, client sample id, customer sample id, submitted sample id, biosample name, sample designation, sample tag,
    source name, activity id, sample ref, sample reference, dna sample id, probe id, probe name, probe number
  maybe: >-
    id, name, code, label, sample number, sample title, library name, anonymized name, material sample id, event id,
    occurrence id, dna id, dna code, seq id
  with: unique, full, new, short, long, longitude, your, x, user
  not: parent, type, group, taxon, host, subject, site, plot, station

source_mat_id:
  is: source material id, igsn, igsn id, sample igsn, international geo sample number, material sample id
  likely: sample uuid, sample guid, sample persistent id, sample pid
  maybe: biosample, biosample accession, biosample id, sample accession, voucher, voucher id, catalog number, archive id, uuid, guid
  values: any

sample_link:
  is: sample linkage, linked sample, related sample
  maybe: parent igsn, parent sample, parent sample id, derived from, source sample

analysis_type:
  is: analysis type, analysis data type, omics type
  maybe: data type, omics, analysis, analyses
  not: soil, water

collection_date:
  is: collection date, sample date, event date, field date, date sample collection
  likely: >-
    date, collection day, sample day, collection start date, start date, survey date, visit date,
    observation date, capture date, activity start date, cruise date, cast date, coring date, core date, trap date,
    swab date, trip date, date time start, isolation date, collection time, sample time, time, day, when, collection,
    data collection, data, collection month, month, timepoint, time point, month year, collection period, start,
    retrieved, recovered date, necropsy date, sacrifice date, euthanized date, dissection date, biopsy date, catch date
  maybe: end date, collection end date, deployment date, retrieval date, recovery date, filter date, set date
  with: >-
    utc, gmt, local, iso, iso8601, 8601, year, month, day, mm, dd, yy, mmm, ymd, mdy, dmy, yyyymmdd, ddmmyyyy, mmddyyyy,
    yymmdd, ddmmyy, mmddyy, hh, ss, hhmm, format, formatted, full, calendar, time, pst, pdt, cst, mst, edt, cet, event,
    t, z, stool, fecal, faecal, feces
  values: date
  unnamed: maybe
  combine: year month day, year month, year day_of_year, year
collection_date/year:
  is: collection year, sample year, event year
  likely: year, survey year, collection date year, yy
  values: year
collection_date/month:
  is: collection month, sample month
  likely: month, collection date month, mm
  with: name, number
  values: month
collection_date/day:
  minor: yes
  is: collection day, sample day, day month
  likely: day, collection date day, dd
  values: day

collection_date/day_of_year:
  minor: yes
  is: doy, day year, julian day, ordinal day, yday
  likely: julian, julian date, jday
  values: number
  range: 1, 366

collection_time:
  is: collection time, sample time, event time, time day
  likely: time, start time, cast time, activity start time, hour
  with: utc, gmt, hh, mm, ss, hhmm, hhmmss, 24h, 24, z, zulu
  not: local
  near: local time
  values: time
  time_of: collection_date

lat_lon:
  is: latitude longitude, geographic location latitude longitude, coordinate, gps coordinate, geographic coordinate
  likely: gps, gps location, gps position, position, geolocation, location, gps point, point, geometry, wkt
  with: &coordinates >-
    decimal, dec, dd, dms, ddm, gps, wgs84, wgs, 84, nad83, epsg, 4326, geographic, location, coordinate, site, station,
    plot, position, point, centroid, center, centre, core, event, cast, ship, nmea, x, y, lake, north, east, west,
    south, nitrogen, sulfur, e, w, stream, well, farm, tree
  values: coordinates
  unnamed: likely
  combine: latitude longitude, easting northing zone, easting northing
  extras: latitude_minutes longitude_minutes, latitude_seconds longitude_seconds, latitude_hemisphere longitude_hemisphere
  prefer: parts
lat_lon/latitude:
  is: latitude
  likely: >-
    start latitude, gps y, gps north, gps nitrogen, point y, decimal y, wgs84 y, coordinate north, coordinate nitrogen
  maybe: y, y coordinate, north, northing
  with: *coordinates
  not: minute, second, minimum, maximum, hemisphere, absolute
  values: angle
lat_lon/longitude:
  is: longitude
  likely: >-
    start longitude, gps x, gps east, gps west, gps e, gps w, point x, decimal x, wgs84 x, coordinate east,
    coordinate e, coordinate w
  maybe: x, x coordinate, east, west, easting
  with: *coordinates
  not: minute, second, minimum, maximum, hemisphere, absolute
  values: angle
lat_lon/latitude_minutes:
  minor: yes
  likely: latitude minute, latitude minimum
  values: number
  range: 0, 60
lat_lon/longitude_minutes:
  minor: yes
  likely: longitude minute, longitude minimum
  values: number
  range: 0, 60
lat_lon/latitude_seconds:
  minor: yes
  likely: latitude second, latitude sec
  values: number
  range: 0, 60
lat_lon/longitude_seconds:
  minor: yes
  likely: longitude second, longitude sec
  values: number
  range: 0, 60
lat_lon/latitude_hemisphere:
  minor: yes
  likely: latitude hemisphere, latitude hem, latitude direction, latitude ref, latitude ns, ns, n s, north south
  values: typical
  looks: '^[NS]$'
lat_lon/longitude_hemisphere:
  minor: yes
  likely: longitude hemisphere, longitude hem, longitude direction, longitude ref, longitude ew, ew, e w, east west
  values: typical
  looks: '^[EW]$'
lat_lon/easting:
  is: easting, utm easting, utm e, utm x, utm east
  with: *coordinates
  values: number
  range: 100000, 900000
lat_lon/northing:
  is: northing, utm northing, utm nitrogen, utm y, utm north
  not: x
  with: *coordinates
  values: number
  range: 0, 10000000
lat_lon/zone:
  minor: yes
  is: utm zone
  likely: zone
  values: typical
  looks: '^(?i:zone )?\d\d? ?[A-Za-z]?$'

geo_loc_name:
  is: >-
    geographic location name, geographic location, geographic location country sea region,
    geographic origin, geographic name, higher geography
  maybe: name, origin, geography, location, site, locality, place, site name, location name, country, area, address
  values: words
  names_countries: yes
  unnamed: maybe
  combine: country region place, country place, region place, country region, place, country, region
  any_rival: yes
geo_loc_name/country:
  is: country, country name, country origin, geographic location name country, geographic location country sea
  likely: country code, ocean, sea, ocean sea, ocean region, ocean basin, ocean name
  with: iso, site, location
  values: words
geo_loc_name/region:
  is: state, province, state province, prefecture, state name, canton, oblast, bundesland, estado, geographic region
  likely: region, territory, county, district, department, departamento, island, archipelago, region name
  with: site, location, us, name, geographic, administrative
  values: proper names
  looks: '^[A-Z]{2}$'
geo_loc_name/place:
  is: locality, city, town, village, municipality, place name, geographic location region locality, specific location
  likely: >-
    location, site, site name, location name, place, lake, lake name, river, river name, stream name, water body,
    waterbody, lagoon, reservoir name, bay, estuary, reef, reef name, forest name, park, glacier,
    cave, spring name, watershed, catchment, study site, study area, site location, station name, field site, beach,
    locale, wwtp name
  maybe: name, origin, area, source, station, system, sample site, population, farm, farm name, field name
  with: full, longitude, name, geographic, nearest, site
  looks: >-
    ^(?:Lake|Lac|Lago|Laguna|Rio|Mount|Cape|Gulf of) [A-Z]|[A-Z]\w+ (?:Lake|River|Creek|Reservoir|Bay|Sea|Island|Desert|Forest|Park|Reef|Glacier|Valley|Estuary|Lagoon|Basin|Mountain|Harbou?r|Fjord|Sound|Spring|Marsh|Cave)(?:e?s)?\b
  values: proper names

elev:
  is: elevation, height above sea level, elevation above sea level, geographic location elevation
  likely: altitude, masl, asl, amsl, minimum elevation, dem, geographic location altitude, altitude above sea level
  maybe: maximum elevation
  with: site, plot, station, gps, ground, surface, land, asl, amsl, msl, above, sea, dem, srtm, navd88, lake, geographic, location
  values: number

alt:
  is: altitude, geographic location altitude, height above ground, altitude above ground, flight altitude, inlet height
  likely: collection height, sampler height, sample height
  with: agl, above
  values: number

depth:
  is: >-
    sample depth, collection depth, depth, depth interval, depth range, depth increment, geographic location depth,
    depth below surface, depth below seafloor, depth below ground
  likely: >-
    core depth, layer depth, section depth, depth layer, depth section, nominal depth,
    target depth, niskin depth, slice depth, depsm, depfm, mbsf, cmbsf
  maybe: >-
    depth classification, depth category, horizon depth, increment, interval, layer, section, z, 
    minimum depth, maximum depth, start depth, end depth, slice, horizon
  with: >-
    below, surface, bgs, bsf, bls, blf, core, profile, salt, top, bottom, upper, lower, mid, middle, midpoint,
    intake, inlet, pump, fluid, int
  not: >-
    secchi, mixed, mixing, snow, thaw, table, active, rooting, root, litter, euphotic, photic, thermocline, bedrock,
    chlorophyll, frost, ice, peat, penetration, total, well, screen, groundwater, oxycline, disk, disc, pycnocline
  values: interval
  range: -6000, 11000
  looks: '^[\d.]+ ?(-|–|to|_) ?[\d.]+ ?(cm|mm|m)$|^\d?[05] ?(-|–|to) ?\d{0,2}[05]$'
  unnamed: likely
  combine: top bottom
  prefer: parts
  if_in: z
  in: m, cm
depth/top:
  is: top depth, upper depth, minimum depth, start depth, depth from, hzdept, depth 1
  likely: >-
    top, upper, horizon top, layer top, from, upper boundary, upper limit, upper bound, shallow depth, top interval,
    b depth, beg depth
  with: &intervals horizon, layer, core, section, interval, increment, boundary, limit, bound, range, slice
  values: number
depth/bottom:
  is: bottom depth, lower depth, maximum depth, end depth, depth to, base depth, hzdepb, depth 2
  likely: >-
    bottom, lower, horizon bottom, layer bottom, to, lower boundary, lower limit, lower bound, deep depth, e depth
  with: *intervals
  values: number

env_broad_scale:
  is: >-
    environment broad scale, broad scale environment context, environment biome, biome, broad scale, envo biome,
    broad environment context
  maybe: ecosystem, ecosystem type, ecoregion, habitat, environment, biome type, ecozone, environment type
  with: term, label, id, name, 1, 0, type
  values: words
  looks: 'biome\b'
  unnamed: maybe
env_local_scale:
  is: environment local scale, local environment context, environment feature, local scale, physiographic feature
  likely: feature
  maybe: habitat, habitat type, microhabitat, landform, site type, environment, landscape, feature type, water body type
  with: term, label, id, name
  values: words
env_medium:
  is: environment medium, environment material, environment matter
  likely: sample material, material, sample medium, sample matrix
  maybe: >-
    sample type, type, medium, media, matrix, isolation source, source, sample source, substrate, substrate type,
    compartment, material type, environment, habitat, sample content, sample category, environment type, source type
  with: term, label, id, name
  values: words
  typical: >-
    soil, sediment, water, seawater, freshwater, groundwater, porewater, rhizosphere, feces, faeces, stool, sludge,
    wastewater, sewage, air, dust, biofilm, mat, peat, litter, sand, mud, snow, ice, permafrost, rock, compost, brine,
    aerosol, topsoil, subsoil, biocrust, root, leaf, influent, effluent, manure

ecosystem:
  is: gold ecosystem
  values: members
ecosystem_category:
  is: gold ecosystem category
  values: members
ecosystem_type:
  is: gold ecosystem type
  values: members
ecosystem_subtype:
  is: gold ecosystem subtype
  values: members
specific_ecosystem:
  is: gold specific ecosystem
  values: members

experimental_factor_other:
  likely: treatment, experimental treatment, treatment group, treatment name, treatment type, experimental group, experimental condition
  maybe: treatment code, treatment id, manipulation, factor
  values: any
other_treatment:
  is: other treatment, additional treatment
  near: treatment
experimental_factor:
  is: experimental variable
  near: treatment, factor
perturbation:
  is: perturbation type
  maybe: disturbance, disturbance type, stressor, stress, exposure, exposure type
chem_administration:
  is: chemical administration, chemical added, chemical addition, compound administered
  maybe: drug, antibiotic, chemical, compound, amendment, medication

temp:
  is: temperature, sample temperature
  likely: t, t090c, t090, t190c, surface temperature, ground temperature, environment temperature, site temperature, bottom temperature
  maybe: potential temperature, theta, potemp, minimum temperature, maximum temperature
  near: air temperature, annual temperature, incubation temperature
  with: its90, its, 90, to, depth, w, process, tank, mesocosm, microcosm
  not: storage, annual, incubation, growth, body, dew, freezer, oven, transport, melting, annealing, month, monthly, quarter, season, room
  values: number
  if_in: wt, st, ts
  in: Cel, [degF]

samp_store_temp:
  is: storage temperature, freezer temperature, preservation temperature
  maybe: storage, storage condition, preservation
  values: interval
  looks: '^-(20|70|80) ?°? ?C?$'
samp_store_dur:
  is: storage duration, storage time, storage length, storage period, time storage, day storage
samp_store_loc:
  is: storage location, freezer location, physical sample location, storage site, storage place
  likely: freezer, freezer name, freezer id, freezer number
  not: temperature, date, box, rack, shelf, position
  maybe: freezer box, repository, archive location
store_cond:
  is: storage condition, storage conductivity, storage state
  maybe: storage, storage method, preservation, preservation method, preservative, sample condition, storage type

samp_size:
  is: >-
    sample size, sample amount, sample mass, sample volume, amount size sample collection, sample quantity,
    sample size value, volume filtered, filtration volume, filter volume
  likely: sample amount received, sample volume received, amount received, volume received, collection volume, collection mass, collection amount, water volume, air volume, volume water filtered, filtered
  maybe: volume, core mass, soil mass, sediment mass, wet mass, fresh mass, amount, quantity
  with: total, filtered, mass, volume
  values: interval
samp_collec_device:
  is: >-
    collection device, sample device, collection equipment, collection instrument, collection tool, collection gear,
    sampler type, collection device method, coring device, collection apparatus
  likely: corer, corer type, gear, gear type, auger type, swab type, coring tool, coring equipment
  maybe: device, equipment, tool, sampler
  typical: >-
    corer, core, auger, probe, trowel, shovel, spade, spatula, bottle, niskin, rosette, dorn, ruttner, kemmerer, bucket,
    bailer, pump, syringe, grab, ekman, ponar, veen, multicorer, net, trap, swab, filter, impinger, impactor, cyclone,
    coriolis, sampler
  values: words
samp_collec_method:
  is: collection method, sample method, collection protocol, collection strategy, collection method description
  likely: capture method, collection type, coring method
  maybe: method, protocol
  values: words
samp_mat_process:
  is: sample material processing, sample processing, material processing, processing method, sample processing method
  likely: sample preparation, sample preparation method, sample prep, sample pretreatment
  maybe: processing, preparation, sample treatment, pretreatment, filtration
  values: words
size_frac:
  is: size fraction, size fraction selected, filter size fraction, size fractionation
  likely: filter size, pore size, filter pore size, filter fraction, size range
  maybe: fraction, mesh size, filter, size classification
  values: any
size_frac_low:
  is: >-
    size fraction lower, size fraction low, size fraction minimum, lower size fraction threshold, filter minimum, lower filter size,
    filter size, pore size, filter pore size
  likely: lower size, minimum pore size
size_frac_up:
  is: size fraction upper, size fraction up, size fraction maximum, upper size fraction threshold, filter maximum, upper filter size
  likely: prefilter size, prefilter pore size, prefilter, upper size, maximum pore size
filter_method:
  is: filter method, filtration method, filtering method
  likely: filter type, filter material, filter membrane
  values: words
sieving:
  is: sieving, sieve size, sieve, sieved, sieve mesh, composite design sieving
  maybe: mesh size
oxy_stat_samp:
  is: oxygenation status, oxygen status, oxygenation, oxygen condition, oxic status
  likely: relative to oxygen, relationship to oxygen, oxygen relationship
  maybe: redox condition, redox status, redox state, redox zone, oxygen regimen, aeration, oxygen, condition
  values: words
  typical: oxic, anoxic, aerobic, anaerobic, aerobe, anaerobe
organism_count:
  is: organism count, cell count, cell abundance, cell density, cell concentration, cell number
  likely: bacterial abundance, bacterial count, bacteria count, prokaryotic abundance, prokaryote count, microbial abundance, bacteria abundance
  maybe: cell, cfu, colony count, dapi count, gene copies, copy number, qpcr, bacteria, prochlorococcus, synechococcus, picoeukaryote
biotic_relationship:
  is: biotic relationship, observed biotic relationship
  maybe: lifestyle, symbiosis, relationship
isotope_exposure:
  is: isotope exposure, isotope addition, isotope label, isotope treatment, isotopic label, labeled substrate, sip label
  maybe: isotope, tracer
start_date_inc:
  is: incubation start date, incubation date, incubation start
  values: date
start_time_inc:
  is: incubation start time
  with: gmt, utc
  values: time

# Experiments
air_temp_regm:
  is: air temperature regimen, temperature regimen
  maybe: temperature treatment, warming treatment, warming, incubation temperature, growth temperature, chamber temperature
biotic_regm:
  is: biotic regimen, biotic treatment
  maybe: inoculum, inoculation, inoculant, inoculated, inoculation treatment, microbial treatment
climate_environment:
  is: climate treatment, climate regimen
  near: climate, climate zone, koppen
gaseous_environment:
  is: gas treatment, gas regimen, carbon dioxide treatment
  maybe: headspace, headspace gas, atmosphere
humidity_regm:
  is: humidity treatment
light_regm:
  is: light treatment, light cycle, light condition
  maybe: shading, shade treatment
  likely: photoperiod
watering_regm:
  is: watering, watering treatment, irrigation regimen, water regimen, watering schedule, irrigation treatment
  maybe: irrigation, irrigated, water treatment, drought, drought treatment, moisture treatment
