# The words of column headers, whatever the schema. See docs/matching.md.
# Every list is one comma-separated text, in lower case and without accents.

# A meaning, and other ways to write it. Plurals and slips of one letter need no entry. The codes are those of
# WOCE, Argo, SeaDataNet, Sea-Bird, the US EPA and the USGS. languages.yaml adds four languages.
spellings:
  # Samples and names
  sample: samp, smpl, spl, sampl, samle, specimen, campione, 样品, 样本
  collection: >-
    collect, collected, collecting, coll, collec, col, sampling, sampled, taken, cored, harvest, harvested,
    campionamento, 采样, 采集, obtained, gathered, caught, captured, trapped, swabbed, excavated, grab, provtagning
  id: identifier, ident, identification, identity, uid, 编号
  name: naam, 名称
  code: codice
  number: no, nr, num, nb, nbr, numero
  type: typ, tipo, kind
  replicate: rep, repl, replication, replica, biorep
  treatment: trt, treat, trtmt, tmt, trmt, 处理
  experimental: experiment, expt, exp
  method: meth, methodology, technique, procedure
  description: desc, descr
  accession: acc, accn
  classification: class, classif, classe
  category: cat, categ
  status: stat
  material: materiel
  environment: env, environmental, envo, enviro, environ
  storage: store, stored, stor
  processing: process, processed, proc
  regimen: regm, regime
  scientific: sci, latin, binomial
  species: spp, sp, spec
  taxon id: taxid, taxonid, txid
  taxon: tax, taxa, taxonomy, taxonomic
  vegetation: veg
  land use: landuse, lu, lulc
  land cover: landcover
  dominant: dom
  current: cur, curr
  previous: prev, prior, former, past, historic, historical
  fertilizer: fertiliser, fert, fertilization, fertilisation, fertilized, fertilised
  color: colour
  animal: >-
    mouse, mice, rat, bird, fish, frog, toad, salamander, turtle, lizard, snake, bat, bee, insect, cow, calf, pig,
    piglet, sheep, goat, horse, dog, chicken, deer, bear, monkey, seal, whale, shark, coral, sponge, oyster, mussel,
    snail, crab, shrimp, tick, mosquito, beetle, spider, rodent, squirrel, amphibian
  individual: indiv, indv
  # Time
  date: 日期, dato, dt, paivamaara, tarih, дата
  date time: datetime, timestamp, dttm
  time: tijd, 时间
  year: yr, yyyy, ano, anno, jaar, 年份
  month: mon, mo, mes, mese, maand, 月份
  day: dia, giorno, dag, dy
  start: begin, beginning, started, starting
  end: finish, stop, ended, ending
  incubation: inc, incub, incubated
  duration: dur
  annual: ann, yearly, anual
  season: seasonal
  # Place
  latitude: lat, latitudine, breedtegraad, lati, 纬度, широта
  longitude: lon, long, lng, longitudine, lengtegraad, longi, 经度, долгота
  latitude longitude: latlon, latlong, latlng, lonlat
  coordinate: coord
  geographic: geo, geog, geographical
  location: loc, 地点
  locality: localita
  site: sito
  station: stn, sta, stnnbr
  country: nation, paese, cntry, 国家
  province: prov, 省份
  elevation: elev, ele, elv, 海拔
  altitude: alt, altitudine
  depth: dep, dpth, profondita, diepte, 深度, глубина, prof, deph, adepzz01
  horizon: hor, horiz, hzn
  bottom: bot, btm, bott
  upper: upr
  lower: lwr
  # Matter
  soil: sol, suolo, bodem, 土壤
  water: acqua, wtr, wat, h2o
  sediment: sed
  porewater: pw, interstitial
  influent: inf, infl, inflow
  effluent: eff, effl, outflow
  # Statistics
  mean: avg, average, ave, av, averaged
  minimum: min, lowest
  maximum: max, highest
  total: tot, ttl
  concentration: conc, concen, concn
  content: cont, contents
  measurement: measure, meas, measured
  relative: rel
  absolute: abs
  saturation: sat, saturated, satn, sato
  count: cnt, counted
  estimated: est, estimate
  corrected: corr, adjusted, adj, calibrated, cal
  # Physics
  temperature: temp, tmp, tmpr, temperatuur, tem, 温度, температура, tv290c
  water temperature: wtemp, tw, twater, sst, wtmp, 水温, ctdtmp, temppr01, p00010, 00010
  soil temperature: tsoil, stemp
  air temperature: tair, atemp, atmp, airt, 气温
  salinity: sal, salin, salinita, psal, sss, sal00, 盐度, ctdsal, psalst01, psalcu01, sal11, p00480, 00480
  conductivity: >-
    cond, conduc, conduct, conductance, ec, ece, spc, spcond, cndc, 电导率, cnd, spcnd, c0s, c0ms, c0us, cndcst01, p00095,
    00095, p90095, specc
  electrical: elec, elect, electric
  pressure: press, pres, prs, prdm, ctdprs, prespr01, prdb
  barometric: baro, atmospheric, atmos
  precipitation: precip, precpt, prcp, prec, pcpn, rainfall, rain
  humidity: hum, humid
  relative humidity: rh, relh
  moisture: moist, moi, 含水量, 含水率, mois
  soil moisture: sm, smc
  gravimetric: grav, gravi
  gravimetric water content: gwc, gmc, gsm, gswc
  volumetric water content: vwc, vmc, vsm
  soil water content: swc
  turbidity: turb, 浊度, tur4, turbwetntu0, p63680, 63680
  fluorescence: fluor, fluo, flor, fluorometer, ctdfluor, flu2
  density: dens
  mass: weight, wt, wgt, masse
  filtered: filt
  volume: vol
  length: len, lgth
  height: ht, hgt
  direction: dir
  speed: spd, velocity, vel
  redox potential: orp, eh
  oxidation: oxidative
  texture: textural
  # Chemistry
  ph: phw, acidity, phph, phxxzzxx, phtsinsitutp, p00400, 00400, p00403
  buffer ph: bph
  organic: org
  inorganic: inorg
  dissolved: diss, dis
  particulate: part, partic
  extractable: extr, ext
  available: avail
  exchangeable: exch, ex
  microbial: micro, microb, mic
  bacterial: bact, bac
  production: prod, productivity
  respiration: resp
  carbon: c, carb
  nitrogen: n, nitro
  phosphorus: p, phosp, phosphorous, phosphor
  potassium: k, potash, p00935
  sulfur: s, sulphur
  calcium: ca, ca2, p00915
  magnesium: mg, mg2, p00925
  sodium: na, p00930
  manganese: mn, mn2
  zinc: zn, zn2
  iron: fe, fe2, fe3, ferrous, ferric
  aluminum: al, aluminium
  copper: cu
  lead: pb
  cadmium: cd
  chromium: cr
  nickel: ni
  mercury: hg
  chloride: cl, p00940
  bromide: br, p71870
  silicate: >-
    si, sio2, sio3, sio4, sioh4, h4sio4, silica, silicon, silicic, dsi, silicat, silcat, sil, slca, slcazzxx, p00955
  nitrate: no3, nitrat, nitra, ntra, ntrazzxx, p00618, p71851
  nitrite: no2, nitrit, nitri, ntri, ntrizzxx, p00613
  nitrate nitrite: nox, no23, no32, ntrz, ntrzzzxx, p00631, no3no2, no2no3
  ammonium: nh4, nh3, nhx, ammonia, amm, ammon, ammoniacal, 氨氮, 铵态氮, amon, amonzzxx, p00608, ammoni
  nitrate nitrogen: 硝态氮
  phosphate: po4, po43, hpo4, phos, phspht, orthophosphate, opo4, po4o, phoszzxx, p00671, p00660
  sulfate: so4, so42, sulphate, p00945
  sulfide: h2s, hs, sulphide, σs2, σh2s, h2sx
  oxygen: o2, oxy, oxyg, ox, ossigeno, sbeox0
  hydrogen: h2
  methane: ch4
  carbon dioxide: co2, dioxide
  alkalinity: alk, alkal, talk, alkali, alkalin, alky, alkyzzxx, p39086, p00410
  chlorophyll: >-
    chl, chla, chlor, chloro, chlorophylla, cphl, tchla, tchl, 叶绿素, chlo, chlora, cphlzzxx, chlt, chlx, p70953, p32211
  phaeopigment: phaeo, pheo, pheopigment, phaeophytin, pheophytin, phaeop, phae, pphytn
  dissolved oxygen: do, odo, doxy, ldo, hdo, 溶解氧, dox, ctdoxy, dox1, dox2, doxyzzxx, sbeox1, p00300, 00300
  dissolved organic carbon: doc, npoc, p00681
  dissolved inorganic carbon: dic, tco2, tcarbn
  dissolved organic nitrogen: don
  dissolved inorganic nitrogen: din
  dissolved inorganic phosphorus: dip
  dissolved organic phosphorus: dop
  total dissolved nitrogen: tdn, dtn
  total dissolved phosphorus: tdp
  total dissolved solids: tds
  total organic carbon: toc, p00680
  total inorganic carbon: tic
  total organic nitrogen: ton
  total inorganic nitrogen: tin
  total kjeldahl nitrogen: tkn, nkj, ntk, nkjel
  total carbon: tc, ctot, ctotal, stc, 全碳, 总碳
  total nitrogen: tn, ntot, nt, stn2, tnb, nges, 全氮, 总氮, ntl, p00600
  total phosphorus: tp, ptot, tphos, pges, 全磷, 总磷, tphs, ptl, p00665
  available phosphorus: ap, 速效磷, 有效磷
  organic carbon: oc, corg, 有机碳
  soil organic carbon: soc
  organic nitrogen: norg
  organic matter: om, humus, 有机质
  soil organic matter: som
  particulate organic carbon: poc
  particulate organic nitrogen: pon
  total particulate carbon: tpc
  particulate nitrogen: pn, tpn
  soluble reactive phosphorus: srp, drp, frp
  microbial biomass carbon: mbc, cmic, smbc
  microbial biomass nitrogen: mbn, nmic, smbn
  carbon nitrogen: cn
  total suspended solids: tss, p00530
  suspended particulate matter: spm
  total suspended matter: tsm
  biochemical oxygen demand: bod, bod5, bod7, cbod, cbod5, dbo, dbo5, bsb, bsb5, bzv
  chemical oxygen demand: cod, tcod, codcr, dqo, dco, csb, czv
  volatile fatty acid: vfa
  volatile organic compound: voc, tvoc
  ratio: quotient
  radiation: rad
  barometric pressure: patm, slp, atmpress
  water depth: wdepth
  operating: op, oper, operation, operational
  lithology: lith, litho
  room: rm

# Symbols that only their case tells from another word.
symbols: {As: arsenic, Co: cobalt, Se: selenium}

# Short words that may be run together with another: soilph, totaln.
short: ctd, id, ph, n, c, p, ec, om, tn, tp, cm, mm

# Words that join others and say nothing.
filler: of, the, a, an, at, in, on, for, and, or, by, as, with, was, is, de, del, du, la, le, da, des, der, di, en, el

# Words that leave the meaning of any header as it is.
harmless: >-
  sample, collection, mean, median, measurement, value, val, result, reading, observed, obs, recorded, reported,
  field, initial, situ, insitu, lab, laboratory, final, corrected, data, info, metadata, actual, estimated, approx,
  approximate, numeric, verbatim, original, orig, raw, current, used, clean, cleaned, standardized, required,
  optional, mixs, mimarks, mims, ncbi, ena, gold, nmdc, attribute, characteristics, parameter, specify

# The same, beside a measured quantity.
harmless_for_numbers: >-
  concentration, content, level, amount, ion, probe, sensor, sonde, ysi, ctd, meter, bottle, btl, discrete, dry,
  bulk, analysis, chemistry, chem, nutrient, nut, wq, dw, basis, anion, cation, icp, oes, aes,
  operating

# Words that so many quantities share that an unknown word beside one probably changes what it is.
generic: >-
  depth, date, time, year, month, day, name, id, code, label, number, type, location, site, sample, collection,
  mass, length, height, age, volume, size, temperature, pressure, density, biomass, count, top, bottom, upper, lower,
  minimum, maximum, start, end, host, water, total, carbon, nitrogen, phosphorus, mean, slope, aspect, gravity, from,
  to, speed, direction, area, level, oxygen, fraction, x, y, z, t

# Words that name the column of unique names.
identifying: id, name, code, label, key, alias, sample, library

# Words that, added to another header, name the column that holds its unit.
unit_column: unit, uom, unidad, unite, einheit

units:
  # Each starts a unit wherever it follows the name.
  sure: >-
    ppm, ppb, ppt, ppmv, ppbv, percent, percentage, pct, perc, pcnt, prc, psu, pss, pss78, ntu, fnu, ftu, rfu, mv, mm,
    cm, km, um, nm, m, metre, meter, meters, metres, centimeter, centimetre, millimeter, ft, feet, inch, inches, masl,
    mamsl, msnm, mbsl, mbgl, mbgs, mbtoc, mbsf, cmbsf, ug, ng, kg, g, gram, grams, milligram, microgram, kilogram, oz, lb, lbs, mol, mmol,
    umol, nmol, cmol, cmolc, micromol, micromolar, millimolar, nanomolar, meq, ueq, ml, ul, l, liter, litre, mgl,
    ugl, ngl, mgkg, ugg, gkg, mgg, mgm3, umoll, umolkg, mmoll, mmolm3, us, ms, ds, uscm, mscm, dsm, umhos, mmhos,
    deg, degree, degrees, grados, graus, degres, degc, degf, celsius, celcius, centigrade, fahrenheit, kelvin, cel, atm, bar, dbar, db, mbar,
    hpa, kpa, mpa, psi, mmhg, lux, lx, kmh, mph, knots, kts, m2, m3, cm2, cm3, per, permil, su, gdw, gsoil, uatm
  # Each continues a unit.
  following: >-
    mg, c, n, p, s, k, f, o2, h2o, co2, caco3, no3, nh4, po4, so4, si, h, hr, hour, d, day, yr, year, y, sec, min, ha, w,
    v, ww, dw, dwt, dm, wt, weight, mass, vol, dry, wet, fresh, soil, sediment, sed, water, of, e, cc, 1, 2,
    3, 100, 100g, dm3
  # After these words, the letters are units: Temp_C.
  after:
    temperature: c, f, k, oc, dc
    age: d, day, days, wk, week, weeks, month, months, mo, yr, yrs, year, years, y, h
    mass: mg
    conductivity: c
    latitude: n, s, d, north, south, dd, dms, ddm
    longitude: e, w, d, east, west, dd, dms, ddm
  percent: percent, percentage, pct, perc, pcnt, prc
  # Denominators that make a rate or a stock of a quantity.
  rates: h, hr, hour, d, day, sec, yr, year, ha, m2
  # What "mg" must be followed by to be milligrams and not magnesium.
  denominators: l, m, kg, g, ml, m3, m2, per, dm3, 100g, 100, c, n, p, o2, caco3

# What a header is about, if it has one of these beyond the words that match a slot.
vetoes:
  the spread or quality of a measurement: >-
    sd, std, stdev, stddev, stdv, dev, deviation, se, sem, stderr, sterr, error, err, uncertainty, unc, variance, var,
    cv, rsd, ci, iqr, precision, accuracy, flag, flg, qc, qa, qaqc, qf, quality, qual, qualifier, detection, lod, loq,
    mdl, bdl, dl, limit, resolution, confidence, valid, check, outlier, remark, comment, note, footnote, rpd, pval, nobs
  a value derived from a measurement: >-
    log, log10, log2, ln, sqrt, scaled, zscore, z score, normalized, normalised, norm, centered, transformed, rounded,
    rank, bin, binned, quartile, quantile, percentile, anomaly, anom, residual, resid, diff, difference, change,
    delta, lag, cumulative, cum, sum, index, score, pc1, pc2, pca, nmds, axis, predicted, pred, ratio, seasonality,
    trend, deficit, excess, squared, integrated, int, tsi, star, climatology, woa
  a rate or a stock: >-
    flux, rate, uptake, efflux, emission, mineralization, mineralisation, nitrification, denitrification, fixation,
    deposition, load, loading, stock, pool, removal, consumption, release, turnover, reduction, oxidation, activity,
    leaching, leached, resin, net, loss, export, sorption, adsorbed, yield, input, applied, added, addition, application, dose, demand, use efficiency, retention, capacity
  an isotope: d13c, 13c, c13, d15n, 15n, n15, d18o, 18o, d2h, 14c, c14, d14c, d34s, isotope, isotopic, atom
  a method or an instrument: method, protocol, instrument, kit, device, equipment, analyst, operator, technician, software
  a unit: unit, uom
  another step than sampling: >-
    extraction, extracted, analysis date, analyzed, analysed, assay, processing, received, receipt, shipped, shipping,
    shipment, submitted, submission, release, released, published, publication, create, created, creation, update,
    updated, modified, entered, entry, upload, load date, prep, prepared, preparation, birth, dob, death, planting,
    planted, sowing, sown, expiry, expiration, thaw, calibration, lab date, lab temperature, incubation, weighed,
    identified, digestion, report date, reported date, ground date, recd, rcvd
  sequencing: >-
    read, reads, primer, barcode, linker, adapter, sequence, sequencing, sequenced, seq, pcr, amplicon, run, lane,
    flowcell, plate, platform, library, lib, dna, rna, cdna, qubit, nanodrop, otu, asv, gene, contig, assembly,
    genome, coverage, fastq, file, filename, bases, bytes, spot, bioproject, datastore, insert, target, 16s, 18s,
    its, nucleic, illumina, mapped, rarefaction
  diversity or abundance: shannon, simpson, chao, chao1, richness, evenness, diversity, pielou, faith, abundance
  the study, not the sample: project, study, author, contact, investigator, pi, email, institution, center, centre, funding, doi, citation, license, version, consent, dataset

# The vetoes of columns that only accompany another.
asides: the spread or quality of a measurement, a method or an instrument, a unit

# Words that describe a spot without naming a place.
commonplace: >-
  upstream, downstream, upper, lower, middle, mid, top, bottom, surface, deep, shallow, north, south, east, west,
  northern, southern, eastern, western, inside, outside, inner, outer, left, right, center, centre, edge, interior,
  control, reference, treatment, blank, field, lab, laboratory, greenhouse, inlet, outlet, inflow, outflow, influent,
  effluent, high, low, near, far, upland, lowland, ridge, slope, valley, forest, grassland, meadow, pasture, wetland,
  marsh, lake, river, stream, pond, bank, bed, channel, offshore, inshore, nearshore, coastal, urban, rural, indoor,
  outdoor, site, plot, station, soil, water, sediment, root, leaf, rhizosphere, bulk, gut, skin, wild, captive, natural,
  upslope, downslope, midslope, hilltop, summit, shore, littoral, pelagic, canopy, understory, row, interrow, midstream,
  riparian, floodplain, hummock, hollow, intertidal, subtidal, open, under, between, distal, proximal, burned,
  unburned, restored, disturbed, negative, positive, dry, wet, old, young, before, after, front, back, none, other,
  main, mouth, healthy, degraded, pristine, moist, intact, managed, unmanaged, grazed, ungrazed, invaded, native,
  polluted, contaminated, clean, impacted, undisturbed, ambient, warmed, drought, conventional, organic, mineral

# Words known only so that they are not taken for slips of others.
others: >-
  sulfite, sulphite, chlorine, bromine, bromate, chlorate, fluoride, fluorine, carbonate, bicarbonate, nitric, nitrous,
  n2o, n2, hco3, co3, caco3, p2o5, k2o, cacl2, kcl, phosphite, phosphatase, sulfatase, ethane, methanol, acetate,
  sampler, weather, weighed, salt, silt, county, counter, cation, ration, alkaline, saline, plane, planet, boron,
  cobalt, attitude, aptitude, latitudinal, longitudinal, dating, lighting, stager, carton, oxide, manganate, genus,
  genes, strand, stream, string, spring, fiber, filler, filter, depot, hydrate, organ, organism, positive,
  condition, control, contrast, country, relation, rotation, notation, isolation, insolation, insulation, region,
  legion, temporal, template, tempo, season, reason, portion, section, selection, vacation, station, staton


# The meanings whose spellings also count for the patterns of cues.yaml. Those of three letters or fewer, and
# the untranslated ones, mean too many things where no values are there to check them against.
translated: date, time, year, month, day, latitude, longitude, location, site, station, elevation, depth, temperature, moisture
untranslated: prof, long, temp, moist, mois
