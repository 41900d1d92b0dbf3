# Animals, plants and other hosts.

host_taxid:
  is: host taxon id, host ncbi taxon id, host taxon, host scientific name, host species, host species name, specific host, plant taxon id
  likely: plant species, tree species, animal species, host organism, host genus species, genus species
  maybe: >-
    host, species, species name, scientific name, host name, taxon, host genus, genus, plant, organism, host plant,
    tree, crop, scientific, animal
  values: any
  looks: '^(?!.*(?:metagenome|uncultured))[A-Z](?:[a-z]+|\.)[ _.]?[ _](?:sp+\b|[a-z]{2,}(?:us|a|um|is|i|ae|ns|es|or|ys|x|on|o|e|as|os|er)\b)'
  combine: genus species
host_taxid/genus:
  is: host genus, plant genus
  likely: genus
  values: typical
  looks: '^[A-Z][a-z]+$'
host_taxid/species:
  is: host species, plant species, specific epithet
  likely: species
  values: typical
  looks: '^[a-z]+\.?$'
host_common_name:
  is: host common name, plant common name, vernacular name, host vernacular name, english name, species common name
  likely: common name, host, host name, host plant, crop, crop type, crop species, host type, plant name, species, host species, plant species, tree species, animal species
  maybe: plant, plant type, tree, organism, species name, animal type, animal, common
  values: words
  unlike: 'metagenome|^[A-Z0-9]{1,6}$'
host_subject_id:
  is: >-
    host subject id, subject id, host id, animal id, individual id, participant id, patient id, donor id,
    volunteer id, subject code, subject number, animal number, host individual
  likely: >-
    subject, individual, participant, patient, donor, colony id, ear tag, tag id, band number, pit tag,
    individual number, patient number, participant number, animal name, animal code, person id, ind, band, band id,
    ring id, ring number, microchip
  maybe: animal, colony, tag, person, volunteer
  codes: '[A-Za-z]{0,6}[-_ ]?\d+[A-Za-z]?'
  values: any
host_age:
  is: host age, age, age collection
  with: &whose host, animal, subject, patient, participant, individual, plant, tree, body, donor
  maybe: age classification, age group, day after planting, dap, day after sowing, week after planting, dph, dpf, stand age
  not: gestational, maternal, mother, soil, site
  values: interval
host_sex:
  is: host sex, sex, gender
  with: *whose
  typical: male, female
  unnamed: likely
  not: partner, offspring, sibling, mother, father
host_life_stage:
  is: >-
    host life stage, life stage, lifestage, developmental stage, development stage, dev stage, growth stage,
    phenological stage, life history stage, life cycle stage, ontogenetic stage, plant stage
  likely: age classification, age category, age group, phenology, instar, maturity, gosner stage, bbch
  maybe: stage, age, development
  with: *whose
  values: any
  typical: >-
    adult, juvenile, subadult, larva, larvae, larval, pupa, pupae, nymph, egg, embryo, tadpole, metamorph, metamorphosed,
    paedomorph, paedomorphic, neonate, infant, hatchling, nestling, fledgling, chick, yearling, calf, pup, fry, smolt,
    seedling, sapling, vegetative, flowering, fruiting, tillering, senescence, senescent, mature, immature
  codes: '(?i)j|a|sa|ad|juv|imm|yoy|hy|ahy|sy|asy'
  unnamed: likely
host_tot_mass:
  is: host total mass, host mass, body mass, total mass, live mass
  likely: mass, bw, fresh mass, wet mass
  with: *whose
  not: gain, loss, dry, liver, gut, fecal, feces, tissue, soil, leaf, root, seed
  values: number
host_dry_mass:
  is: host dry mass, dry mass, dry biomass, total dry mass
  maybe: shoot dry mass, root dry mass, shoot biomass, aboveground biomass, biomass, dw, leaf dry mass
  with: *whose
  values: number
  not: leaf, root, seed, fruit, flower, needle
host_wet_mass:
  is: host wet mass, wet mass, fresh mass, fresh biomass, wet biomass
  maybe: shoot fresh mass, root fresh mass, fw
  with: *whose
  values: number
  not: leaf, root, seed, fruit, flower, needle
host_height:
  is: host height, height, plant height, tree height, shoot height, stature
  likely: canopy height, stem height
  with: *whose
  values: number
  not: leaf, root, seed, fruit, flower, needle
host_length:
  is: host length, body length, total length, svl, snout vent length, standard length, fork length, carapace length, shell length
  likely: length, tl, body size, sul, scl, ccl, total longitude
  not: leaf, root, seed, fruit, flower, needle
  maybe: shoot length, leaf length, root length, size, sl, fl
  with: *whose
  values: number
host_body_temp:
  is: host body temperature, body temperature, host temperature, rectal temperature, cloacal temperature, skin temperature
host_body_site:
  is: host body site, body site, anatomical site, body part, body location, body region, host tissue collection, host tissue, anatomical location, swab site, swab location, gut region, gut section, gut compartment
  likely: tissue, tissue type, organ, anatomy, intestinal segment, gut location, gi site, body particulate
  maybe: sample site, sample type, site, source, isolation source, compartment, section, location, region
  values: words
  typical: >-
    skin, gut, colon, cecum, caecum, ileum, jejunum, duodenum, rectum, stomach, rumen, intestine, hindgut, midgut,
    foregut, gill, cloaca, mouth, oral, tongue, nose, nasal, nares, lung, vagina, palm, liver, crop, dorsal, ventral
host_body_habitat:
  is: host body habitat, body habitat
  values: words
host_body_product:
  is: host body product, body product, body fluid, body substance
  maybe: sample type, sample material, material
  values: words
  typical: feces, faeces, fecal, faecal, stool, saliva, mucus, urine, blood, milk, sebum, sputum
host_diet:
  is: host diet, diet, diet type, diet group, diet treatment, feed type, food type, dietary treatment
  likely: feed, food, feeding type, food source, diet category, feeding strategy
  maybe: trophic guild, feeding guild, trophic level, feeding
  with: *whose
  values: words
host_last_meal:
  is: host last meal, last meal, last feeding
host_disease_stat:
  is: host disease status, disease status, host disease, disease state, disease, health status, health state, host health state, diagnosis
  likely: >-
    infection status, health, disease name, health condition, bd status, plant health, dx, disease group,
    clinical status, pathology, case control
  maybe: infection, infected, diseased, symptom, pathogen, healthy, condition, status
  with: *whose
  values: words
  typical: healthy, diseased, infected, uninfected, symptomatic, asymptomatic, sick
host_genotype:
  is: host genotype, genotype, plant genotype, genetic background
  maybe: line, animal strain, strain, haplotype, mutant, cultivar, variety
  with: host, plant, name, id, code, tree, animal
  likely: clone, genet
host_subspecf_genlin:
  is: host subspecific genetic lineage, cultivar, variety, subspecies, ecotype, breed, host infra specific name, infraspecific name, infraspecific epithet, host strain
  likely: animal strain, landrace, rootstock
  maybe: strain, lineage, line, plant accession, genotype
  with: host, plant, name, crop, animal
  values: words
host_phenotype:
  is: host phenotype, phenotype
  maybe: morph, morphotype, morphology
host_color:
  is: host color, coat color, body color, fur color, plumage color, color morph
  maybe: color
  values: words
host_shape:
  is: host shape, body shape
  maybe: shape, growth form
host_substrate:
  is: host substrate
  maybe: substrate, substratum
host_growth_cond:
  is: host growth condition, rearing condition, housing condition, husbandry
  maybe: housing, growth condition, rearing, captivity
host_family_relation:
  is: host family relationship, family relationship, kinship
  maybe: mother id, dam, sire, litter id, relationship
host_symbiont:
  is: host symbiont, symbiont, observed symbiont, endosymbiont
  maybe: symbiont type, mycorrhizal type, parasite
  values: words
  likely: symbiont clade, symbiont species
gravidity:
  is: gravidity, gravid, pregnant, pregnancy, pregnancy status
  maybe: reproductive status
genetic_mod:
  is: genetic modification, transgene, genetically modified
  maybe: transgenic, gmo, knockout, mutation
ances_data:
  is: ancestral data, pedigree, ancestry, parentage
biol_stat:
  is: biological status, domestication status
  maybe: domestication, wild cultivated
samp_capt_status:
  is: capture status
samp_dis_stage:
  is: disease stage, infection stage
blood_press_diast:
  is: diastolic, diastolic blood pressure, diastolic bp, dbp, diastolic pressure, host blood pressure diast
blood_press_syst:
  is: systolic, systolic blood pressure, systolic bp, sbp, systolic pressure, host blood pressure syst

plant_struc:
  is: plant structure, plant part, plant particulate, plant organ, plant tissue, plant compartment, plant body site, host tissue collection, host tissue
  likely: tissue, tissue type, organ, plant tissue type
  maybe: compartment, sample type, type, structure, part, particulate, fraction, niche, source, isolation source, material, habitat, microhabitat
  values: words
  typical: >-
    leaf, leaves, root, roots, stem, stems, shoot, seed, seeds, flower, flowers, fruit, bark, needle, needles, nodule,
    rhizome, tuber, wood, twig, petal, pollen, phyllosphere, endosphere, rhizoplane, blade, frond, bud
  unnamed: maybe
plant_product:
  is: plant product
plant_sex:
  is: plant sex, sex, flower sex
plant_growth_med:
  is: plant growth medium, growth medium, growth media, growing medium, growth substrate, potting mix, potting medium
  maybe: substrate, medium, soil type
growth_habit:
  is: growth habit, habit
  maybe: growth form, life form
fertilizer_regm:
  is: fertilizer regimen, fertilizer treatment
  likely: fertilizer, fertilizer type
  maybe: nitrogen treatment, nitrogen rate, nitrogen addition, nutrient treatment, fertilizer rate
antibiotic_regm:
  is: antibiotic treatment
  likely: antibiotic
fungicide_regm:
  is: fungicide treatment
  likely: fungicide
herbicide_regm:
  is: herbicide treatment
  likely: herbicide
pesticide_regm:
  is: pesticide treatment, insecticide treatment
  likely: pesticide, insecticide
growth_hormone_regm:
  is: hormone treatment, growth hormone
salt_regm:
  is: salt treatment, salinity treatment, nacl treatment
rainfall_regm:
  is: precipitation treatment, precipitation regimen
ph_regm:
  is: ph treatment
radiation_regm:
  is: radiation treatment, uv treatment
mineral_nutr_regm:
  is: mineral nutrient, mineral nutrient treatment
  maybe: nutrient solution, nutrient treatment
non_min_nutr_regm:
  is: non mineral nutr regimen
standing_water_regm:
  is: standing water, waterlogging, flooding treatment
mechanical_damage:
  is: mechanical damage, wounding
  maybe: damage, pruning, clipping
season_environment:
  maybe: season, growing season
root_med_ph:
  is: rooting medium ph, medium ph, growth medium ph, nutrient solution ph
