# How to tell the environments apart. The keys are explained in docs/matching.md.

# Matter that a header may name. Beside a quantity, another matter than the sample's makes it another quantity.
media: >-
  soil, water, seawater, sediment, porewater, air, barometric, leaf, foliar, root, shoot, litter, plant, tree, stem,
  groundwater, sludge, biofilm, snow, ice, canopy, tissue, blood, serum, plasma, gut, rumen, fecal, feed, outdoor,
  outside, effluent, leachate, precipitation, grain, body

# Headers whose values say what was sampled.
telling_headers: >-
  environment package, package, biosample model, environment medium, environment material, environment matter,
  sample type, material, isolation source, organism, scientific name, medium, matrix, empo, checklist, ecosystem type, type

# Words after which an environment is where the sample was, and not what it is.
setting: >-
  grown, raised, reared, kept, incubated, deployed, planted, living, downstream, upstream, draining, near, receiving,
  surrounding, adjacent, overlying, underlying, amended, irrigated, fed, exposed, affected, impacted, influenced, under,
  beneath

interfaces:
  SoilInterface:
    own: soil, topsoil, ground, rhizosphere, peat
    tolerated: sediment
    solid: yes
    prior: 1
    names: >-
      soil, topsoil, subsoil, peat, permafrost, biocrust, soil crust, rhizosphere soil, bulk soil, suelo, boden, solos,
      rhizosphere, mineral soil, forest floor, active layer, soil core, paddy soil
    hints: >-
      horizon, grassland, cropland, prairie, tillage, pasture, tundra, peatland, land use, litter, bog, fen,
      agricultural, forest, meadow, savanna, shrubland, desert, loam, edaphic, plot, terrestrial, chronosequence, cec,
      farm, arable, paddy, orchard, vineyard, steppe, dryland, woodland, plantation, fertilization, fertilizer, wildfire,
      elevation gradient, clay, ectomycorrhizal, glacier forefield
  WaterInterface:
    prior: 0.8
    own: water, seawater, groundwater, lake, river, stream, sea, ocean, pond, spring, well, aquatic, marine
    names: >-
      water, seawater, sea water, freshwater, groundwater, water column, surface water, lake water, river water,
      stream water, drinking water, bacterioplankton, plankton, picoplankton, phytoplankton, planktonic, brine, meltwater,
      marine metagenome, aquatic metagenome, epilimnion, hypolimnion, niskin, ctd, pelagic, mesopelagic, epipelagic,
      agua, wasser, eau
    hints: >-
      lake, river, stream, ocean, sea, marine, cruise, estuary, pond, aquifer, reservoir, lagoon, fjord, bay, coastal,
      secchi, cast, bloom, aquatic, spring, creek, gyre, oceanographic, sterivex, filtered, upwelling, station, limnology
  SedimentInterface:
    solid: yes
    own: sediment, porewater, pore, mud, core, soil
    tolerated: water, overlying, bottom, seawater
    names: sediment, mud, sediment core, subseafloor, seabed, mudflat, streambed, riverbed, sedimento, cmbsf, mbsf, tidal flat, lakebed, beach sand
    hints: porewater, pore water, benthic, seafloor, sea floor, core, beach, subsurface, hyporheic, seep, marsh, mangrove, grain size, intertidal, sand, multicorer, grab
  PlantAssociatedInterface:
    own: plant, host, tree
    tolerated: air, water, seawater, soil, leaf
    names: >-
      plant associated, phyllosphere, endophyte, endophytic, endosphere, leaf, leaves, foliar, root, rhizoplane, seed,
      flower, floral, nectar, nodule, plant metagenome, needle, fruit, bark, plant microbiome, plant tissue, stem, shoot,
      epiphytic, berry, berries
    hints: >-
      plant, rhizosphere, cultivar, seagrass, seedling, tree, maize, wheat, rice, soybean, arabidopsis, sorghum, barley,
      tomato, grapevine, switchgrass, poplar, populus, moss, sphagnum, mycorrhizal, crop, grass, kelp, seaweed, greenhouse,
      oak, pine, spruce, beech, willow, eucalyptus, apple, citrus, potato, cotton, canola, clover, alfalfa, legume, lettuce,
      coffee, banana, sugarcane, miscanthus, orchid, fern, agave, cactus, eelgrass, zostera, spartina, duckweed, lichen,
      macroalga, macroalgae, shrub, common garden, ecotype
  HostAssociatedInterface:
    prior: 0.3
    unlikely: alt
    own: host, animal
    tolerated: water, seawater, air
    names: >-
      host associated, gut, feces, faeces, fecal, faecal, stool, skin, rumen, cecum, cecal, caecal, intestine, intestinal,
      oral, saliva, cloacal, cloaca, gill, vaginal, nasal, mucus, mucosa, hindgut, midgut, human associated, colon,
      gastrointestinal, scat, dropping, digesta, holobiont, animal associated, milk, coral, sponge, body site
    hints: >-
      mouse, mice, rat, human, patient, participant, infant, animal, fish, bird, insect, bee, frog, amphibian, salamander,
      cattle, cow, pig, chicken, dog, bat, primate, oyster, mussel, mosquito, larva, larvae, tick, ant, termite, beetle,
      lizard, turtle, mammal, sheep, horse, shrimp, snail, worm, host, diet, sex, swab, captive, wild, zebrafish,
      drosophila, salmon, anemone, tadpole, symbiont, subject,
      whale, dolphin, seal, shark, trout, stickleback, toad, newt, snake, baboon, macaque, lemur, gorilla, chimpanzee, monkey,
      bear, deer, goat, cat, rabbit, squirrel, vole, rodent, panda, bison, penguin, gull, sparrow, finch, duck, nestling,
      bumblebee, honeybee, wasp, fly, flies, moth, butterfly, caterpillar, aphid, cockroach, spider, nematode, earthworm,
      daphnia, copepod, crab, lobster, clam, squid, urchin, jellyfish, ascidian, children, volunteer, cohort, livestock
  AirInterface:
    own: air, barometric, outdoor, outside, aerosol
    names: air, aerosol, bioaerosol, airborne, air sample, air metagenome, aerobiome, air filter, cloud water, pm2 5, pm10
    hints: atmosphere, atmospheric, wind, dust, impactor, impinger, hvac, particulate matter, spore trap
  BiofilmInterface:
    unlikely: alt
    own: biofilm, mat, water, seawater, stream, river, lake
    names: biofilm, microbial mat, periphyton, epilithic, epilithon, stromatolite, microbialite, plastisphere, biofouling, mat biofilm, cyanobacterial mat
    hints: mats, coupon, slime, streamer, tile
  BuiltEnvInterface:
    prior: -0.5
    unlikely: alt
    own: indoor, room, inside
    names: >-
      built environment, indoor, indoor surface, house dust, household dust, surface swab, building, restroom, dormitory,
      cleanroom, space station, classroom, office, indoor metagenome, home, doorknob, keyboard
    hints: room, floor, hospital, house, household, kitchen, bathroom, dust, occupant, subway, wall, door, carpet, sink, surfaces, apartment
  WastewaterSludgeInterface:
    absorbs: WaterInterface
    own: wastewater, sludge, influent, effluent, sewage, water, reactor, digester, liquor
    names: >-
      wastewater, waste water, sludge, activated sludge, sewage, wwtp, wastewater treatment plant, sewage treatment plant,
      treatment plant, anaerobic digester, digester, digestate, mixed liquor, sewer, influent, anaerobic digestion,
      water resource recovery
    hints: effluent, bioreactor, reactor, biogas, anammox, aeration, mlss, cod, bod, hrt, srt, biosolid
  HcrCoresInterface:
    prior: -2
    own: rock, core, formation
    names: hydrocarbon resources cores, reservoir core, shale core, oil sand, coal core, reservoir rock, source rock
    hints: kerogen, shale, hydrocarbon, petroleum, coalbed
  HcrFluidsSwabsInterface:
    absorbs: WaterInterface
    prior: -2
    own: water, fluid, oil, produced, brine
    names: >-
      hydrocarbon resources fluids, produced water, produced fluid, production water, injection water, formation water,
      oil reservoir, oil field, oilfield, oil well, gas well, flowback, petroleum reservoir, hydraulically fractured
    hints: crude oil, hydrocarbon, petroleum, shale, wellhead, pipeline, souring, fracturing, separator
  MiscEnvsInterface:
    prior: -0.5
    unlikely: alt
    own: water, ice, snow, rock
    names: >-
      miscellaneous, misc environment, compost, snow, ice core, cryoconite, glacier ice, rock surface, endolithic, cheese,
      fermented, fermentation, sourdough, kombucha, food metagenome, silage, speleothem, mine tailing, kimchi, deadwood
    hints: food, cave, rock, glacier, manure, ice, wine, artificial
  EmslInterface:
    names: emsl
  JgiMgInterface:
    names: jgi
  JgiMgLrInterface:
    names: long read
  JgiMtInterface:
    names: jgi mt
  IsolateInterface:
    hints: isolate, pure culture, strain

# Phrases that hold a name of an environment and say nothing about the sample.
neutral: >-
  water content, water holding, water table, water potential, water stress, water availability, water use, water depth,
  water level, soil water, water activity, water filled, water extractable, air temperature, air temp, air dried, air dry,
  air pressure, air humidity, power plant, leaf litter, leaf area, root biomass, square root, plant cover, plant community,
  plant richness, plant diversity, plant biomass, suspended sediment, seed bank, water quality, water temperature,
  water chemistry, ph water, sea level, host taxid, host subject, snow depth, snow cover, ice cover, coral reef, home range
