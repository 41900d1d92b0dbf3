# How to tell the environments apart. The keys are explained in docs/matching.md.

# Matter that a header may name. Beside a quantity, another matter than the sample's makes it another quantity.
media: >-
  soil, water, seawater, sediment, porewater, air, barometric, leaf, foliar, root, shoot, litter, plant, tree, stem,
  groundwater, sludge, biofilm, snow, ice, canopy, tissue, blood, serum, plasma, gut, rumen, fecal, feed, outdoor,
  outside, effluent, leachate, precipitation, grain, body, ambient

# Headers whose values say what was sampled.
telling_headers: >-
  environment package, package, biosample model, environment medium, environment material, environment matter,
  sample type, material, isolation source, organism, scientific name, medium, matrix, empo, checklist, ecosystem type, type

# Further headers by which samples are divided, where their values name several environments.
dividing_headers: >-
  compartment, substrate, habitat, environment, source, sample source, niche, tissue, fraction, category, kind, media,
  sample class, sample group, specimen type, sample description

# Words after which an environment is where the sample was, and not what it is.
setting: >-
  grown, raised, reared, kept, incubated, deployed, planted, living, downstream, upstream, draining, near, receiving,
  surrounding, adjacent, overlying, underlying, amended, irrigated, fed, exposed, affected, impacted, influenced, under,
  beneath, above, given

# Words that make an environment a cause or an origin, when they follow it or stand before it with "of".
causes: >-
  effect, impact, influence, addition, application, amendment, removal, irrigation, pollution, contamination, input,
  runoff, discharge, exposure, exudate, leachate, manipulation, exclusion, grazing, invasion, stress, amended, irrigated,
  impacted, affected, influenced, polluted, contaminated, fed, feeding, eating, dwelling, grown, borne, derived, mix, cutter

# Words that end a run of nouns, of which the last says what the thing is: "deep water sediments".
breaks: >-
  of, from, in, on, at, to, for, with, without, and, or, by, along, across, around, near, under, over, above, below,
  beneath, between, during, after, before, into, versus, vs, plus, that, which, were, was, are, is, as, given, fed, kept,
  caught, taken, held, grown, sampled, collected

# Words for what lives in a sample, which is then named after them.
communities: community, communities, microbiome, microbiota, microbe, bacteria, fungi, virome, mycobiome, metagenome, sample

interfaces:
  SoilInterface:
    own: soil, topsoil, ground, rhizosphere, peat
    tolerated: sediment, porewater
    solid: yes
    on_land: yes
    prior: 1
    names: >-
      soil, topsoil, subsoil, peat, permafrost, biocrust, soil crust, rhizosphere soil, bulk soil, suelo, boden, solos, sols, rizosfera, bodenproben,
      rhizosphere, mineral soil, forest floor, active layer, soil core, paddy soil, root zone, podzol, chernozem
    hints: >-
      horizon, grassland, cropland, prairie, tillage, pasture, tundra, peatland, land use, litter, bog, fen,
      agricultural, forest, meadow, savanna, shrubland, desert, loam, edaphic, plot, terrestrial, chronosequence, cec,
      farm, arable, paddy, orchard, vineyard, steppe, dryland, woodland, plantation, fertilization, fertilizer, wildfire,
      elevation gradient, clay, ectomycorrhizal, glacier forefield
  WaterInterface:
    prior: 0.8
    own: >-
      water, seawater, groundwater, lake, river, stream, sea, ocean, pond, spring, well, aquatic, marine, ambient, sw
    names: >-
      water, seawater, sea water, freshwater, groundwater, water column, surface water, lake water, river water,
      stream water, drinking water, bacterioplankton, plankton, picoplankton, phytoplankton, planktonic, brine, meltwater,
      marine metagenome, aquatic metagenome, epilimnion, hypolimnion, niskin, ctd, pelagic, mesopelagic, epipelagic,
      agua, wasser, eau, eaux, wasserproben, grundwasser, meerwasser, vent fluid, hydrothermal fluid, borehole fluid, fracture fluid, mine drainage, marine snow,
      sinking particle, sediment trap, virioplankton, rainwater, stormwater
    hints: >-
      lake, river, stream, ocean, sea, marine, cruise, estuary, pond, aquifer, reservoir, lagoon, fjord, bay, coastal,
      secchi, cast, bloom, aquatic, spring, creek, gyre, oceanographic, sterivex, filtered, upwelling, station, limnology,
      hydrothermal, borehole, ballast, pacific, atlantic, mediterranean, baltic, gulf, strait, rosette, thermocline,
      oxycline, chemocline, saltern, hypersaline, estuarine, plume, limnetic
  SedimentInterface:
    solid: yes
    own: sediment, porewater, pore, mud, core, soil
    tolerated: water, overlying, bottom, seawater
    names: >-
      sediment, mud, sediment core, subseafloor, seabed, mudflat, streambed, riverbed, sedimento, sedimente, sedimentproben, cmbsf, mbsf, tidal flat,
      lakebed, beach sand, push core, gravity core, piston core, box core, reef sand, marine sand, sapropel
    hints: >-
      porewater, pore water, benthic, seafloor, sea floor, core, beach, subsurface, hyporheic, seep, marsh, mangrove,
      grain size, intertidal, sand, multicorer, grab, iodp, drill core, downcore, bioturbation
  PlantAssociatedInterface:
    own: plant, host, tree, ambient
    tolerated: air, water, seawater, soil, leaf
    names: >-
      plant associated, phyllosphere, endophyte, endophytic, endosphere, leaf, leaves, foliar, root, rhizoplane, seed,
      flower, floral, nectar, nodule, plant metagenome, needle, fruit, bark, plant microbiome, plant tissue, stem, shoot,
      epiphytic, berry, berries, tuber, rhizome, pollen, xylem, anthosphere, spermosphere, carposphere,
      plant surface, plant corpus, hoja, raiz, raices, folha, feuille, racine, blatt, wurzel
    hints: >-
      plant, rhizosphere, cultivar, seagrass, seedling, tree, maize, wheat, rice, soybean, arabidopsis, sorghum, barley,
      tomato, grapevine, switchgrass, poplar, populus, moss, sphagnum, mycorrhizal, crop, grass, kelp, seaweed, greenhouse,
      oak, pine, spruce, beech, willow, eucalyptus, apple, citrus, potato, cotton, canola, clover, alfalfa, legume, lettuce,
      coffee, banana, sugarcane, miscanthus, orchid, fern, agave, cactus, eelgrass, zostera, spartina, duckweed, lichen,
      macroalga, macroalgae, algae, shrub, common garden, ecotype
  HostAssociatedInterface:
    prior: 0.3
    unlikely: alt
    own: host, animal, ambient
    tolerated: water, seawater
    names: >-
      host associated, gut, feces, faeces, fecal, faecal, stool, skin, rumen, cecum, cecal, caecal, intestine, intestinal,
      oral, saliva, cloacal, cloaca, gill, vaginal, nasal, mucus, mucosa, hindgut, midgut, human associated, colon,
      gastrointestinal, scat, dropping, digesta, holobiont, animal associated, milk, coral, sponge, body site, sputum,
      urine, dental plaque, biopsy, biopsies, lavage, nasopharyngeal, oropharyngeal, meconium, hemolymph, haemolymph,
      guano, frass, rectal, ileal, ruminal, cutaneous, feather, heces, fezes, selles, intestino, darm
    hints: host, diet, sex, swab, swabbed, captive, wild, symbiont, subject, cohort, clinical
    subjects: >-
      animal, human, patient, participant, infant, children, volunteer, women, men, neonate, twin, mammal, livestock,
      mouse, mice, rat, vole, rodent, squirrel, rabbit, hamster, bat, dog, cat, wolf, wolves, fox, foxes, bear, panda,
      cattle, cow, calf, calves, steer, pig, piglet, swine, sheep, lamb, goat, horse, camel, deer, reindeer, moose, bison,
      elephant, koala, primate, baboon, macaque, lemur, gorilla, chimpanzee, monkey, whale, dolphin, seal,
      bird, chicken, broiler, hen, poultry, penguin, gull, sparrow, finch, finches, warbler, swallow, duck, geese, nestling,
      reptile, lizard, turtle, tortoise, snake, amphibian, frog, toad, newt, salamander, tadpole,
      fish, fishes, zebrafish, salmon, trout, carp, tilapia, eel, cichlid, stickleback, shark,
      insect, bee, bumblebee, honeybee, wasp, ant, termite, beetle, weevil, mosquito, mosquitoes, fly, flies, drosophila,
      moth, butterfly, butterflies, caterpillar, aphid, cockroach, cockroaches, cricket, grasshopper, flea, larva, larvae,
      tick, mite, spider, springtail, worm, nematode, earthworm, tubeworm, polychaete, leech, leeches, invertebrate,
      shrimp, daphnia, copepod, amphipod, isopod, krill, crab, crayfish, lobster, oyster, mussel, clam, scallop, bivalve,
      abalone, snail, squid, octopus, urchin, sea star, sea cucumber, anemone, jellyfish, hydra, ascidian, tunicate,
      dragonfly, dragonflies, octocoral, gorgonian
  AirInterface:
    own: air, barometric, outdoor, outside, aerosol, ambient
    names: air, aerosol, bioaerosol, airborne, air sample, air metagenome, aerobiome, air filter, cloud water, pm2 5, pm10
    hints: atmosphere, atmospheric, wind, dust, impactor, impinger, hvac, particulate matter, spore trap
  BiofilmInterface:
    unlikely: alt
    own: biofilm, mat, water, seawater, stream, river, lake, ambient, sw
    names: >-
      biofilm, microbial mat, periphyton, epilithic, epilithon, stromatolite, microbialite, plastisphere, biofouling,
      mat biofilm, cyanobacterial mat, mats, slime, streamer, rock scraping, cobble scraping, epipsammon
    hints: coupon, slime, streamer, tile
  BuiltEnvInterface:
    prior: -0.5
    unlikely: alt
    own: indoor, room, inside, ambient
    names: >-
      built environment, indoor, indoor surface, house dust, household dust, surface swab, building, restroom, dormitory,
      cleanroom, space station, classroom, office, indoor metagenome, home, doorknob, keyboard, kitchen sponge,
      shower head, showerhead, sink drain, settled dust, floor dust, vacuum dust, hospital surface, touch surface, fomite
    hints: >-
      room, floor, hospital, house, household, kitchen, bathroom, dust, occupant, subway, wall, door, carpet, sink,
      surfaces, apartment, daycare, school, gym, museum, spacecraft, handrail, desk
  WastewaterSludgeInterface:
    absorbs: WaterInterface
    own: wastewater, sludge, influent, effluent, sewage, water, reactor, digester, liquor, tank, basin, aeration
    names: >-
      wastewater, waste water, sludge, activated sludge, sewage, wwtp, wastewater treatment plant, sewage treatment plant,
      treatment plant, anaerobic digester, digester, digestate, mixed liquor, sewer, influent, anaerobic digestion,
      water resource recovery, biogas plant, septic tank, hospital effluent, sequencing batch reactor,
      membrane bioreactor, granular sludge
    hints: effluent, bioreactor, reactor, biogas, anammox, aeration, mlss, cod, bod, hrt, srt, biosolid
  HcrCoresInterface:
    prior: -2
    own: rock, core, formation
    names: >-
      hydrocarbon resources cores, reservoir core, shale core, oil sand, coal core, reservoir rock, source rock,
      core plug, sidewall core, drill cutting
    hints: kerogen, shale, hydrocarbon, petroleum, coalbed, sandstone, permeability, lithology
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
    own: water, ice, snow, rock, compost, pile, windrow
    names: >-
      miscellaneous, misc environment, compost, snow, ice core, cryoconite, glacier ice, rock surface, endolithic, cheese,
      fermented, fermentation, sourdough, kombucha, food metagenome, silage, speleothem, mine tailing, kimchi, deadwood
    hints: food, cave, rock, glacier, manure, ice, wine, artificial
  EmslInterface:
    names: emsl
    tab: {for: project_id sample_shipped}
  JgiMgInterface:
    names: jgi
    tab: {for: "jgi_seq_project, jgi_samp_id jgi_sample_volume, jgi_proposal_id nuc_acid_concentration"}
  JgiMgLrInterface:
    names: long read
    tab: {in_place_of: JgiMgInterface, says: "long read, pacbio, nanopore"}
  JgiMtInterface:
    names: jgi mt
    tab:
      in_place_of: JgiMgInterface
      says: &rna_words metatranscriptome, metatranscriptomic, metat, rna, rnaseq, mrna, cdna
      unless: &dna_words metagenome, metagenomic, metag, dna, amplicon, 16s
  JgiIsolateGenomeInterface:
    tab: {in_place_of: JgiMgInterface, says: isolate genome}
  JgiIsolateTranscriptomeInterface:
    tab: {in_place_of: JgiMgInterface, says: isolate transcriptome}
  DnaSequencingNonInterleavedDataInterface:
    tab: {for: "read_1_url read_2_url, insdc_run_identifiers model"}
  DnaSequencingInterleavedDataInterface:
    tab: {for: interleaved_url}
  RnaSequencingNonInterleavedDataInterface:
    tab: {in_place_of: DnaSequencingNonInterleavedDataInterface, says: *rna_words, unless: *dna_words}
  RnaSequencingInterleavedDataInterface:
    tab: {in_place_of: DnaSequencingInterleavedDataInterface, says: *rna_words, unless: *dna_words}
  IsolateInterface:
    hints: isolate, pure culture, strain

# Phrases that hold a name of an environment and say nothing about the sample.
neutral: >-
  water content, water holding, water table, water potential, water stress, water availability, water use, water depth,
  water level, soil water, water activity, water filled, water extractable, air temperature, air temp, air dried, air dry,
  air pressure, air humidity, power plant, leaf litter, leaf area, root biomass, square root, plant cover, plant community,
  plant richness, plant diversity, plant biomass, suspended sediment, seed bank, water quality, water temperature,
  water chemistry, ph water, sea level, host taxid, host subject, snow depth, snow cover, ice cover, coral reef,
  home range, soil type, soil chemistry, soil property, soil properties, plant diversity, plant species, coral sea,
  reef building
