# Where our names and the archives' differ. Any other field is found by a slot's name, title or alias.

# An interface, its part of the name of NCBI's packages, and ENA's checklist
environments:
  SoilInterface: [soil, ERC000022]
  SedimentInterface: [sediment, ERC000021]
  WaterInterface: [water, ERC000024]
  WastewaterSludgeInterface: [wastewater, ERC000023]
  AirInterface: [air, ERC000012]
  BiofilmInterface: [microbial, ERC000019]
  PlantAssociatedInterface: [plant-associated, ERC000020]
  HostAssociatedInterface: [host-associated, ERC000013]
  BuiltEnvInterface: [built, ERC000031]
  MiscEnvsInterface: [miscellaneous, ERC000025]
  HcrCoresInterface: ["", ERC000025]
  HcrFluidsSwabsInterface: ["", ERC000025]

checklists:
  ERC000011: ENA default sample checklist
  ERC000012: GSC MIxS air
  ERC000013: GSC MIxS host associated
  ERC000019: GSC MIxS microbial mat biofilm
  ERC000020: GSC MIxS plant associated
  ERC000021: GSC MIxS sediment
  ERC000022: GSC MIxS soil
  ERC000023: GSC MIxS wastewater sludge
  ERC000024: GSC MIxS water
  ERC000025: GSC MIxS miscellaneous natural or artificial environment
  ERC000031: GSC MIxS built environment

# A slot, with the archives' fields for it
fields:
  alt: [altitude]
  elev: [elevation]
  depth: [depth]
  host_taxid: [host, host scientific name]
  host_body_site: [host_tissue_sampled]
  host_disease_stat: [host_disease]
  host_family_relation: [host_family_relationship]
  micro_biomass_meth: [microbial_biomass_meth]
  non_min_nutr_regm: [non_mineral_nutr_regm]
  occup_density_samp: [occupant_dens_samp, occupant density at sampling]
  prev_land_use_meth: [previous_land_use_meth]
  samp_collec_device: [samp_collect_device]
  samp_collec_method: [collection_method]
  source_mat_id: [source_material_id, source material identifiers]
  store_cond: [sample storage conditions]
  typ_occup_density: [typ_occupant_dens, typical occupant density]
  water_cont_soil_meth: [water_content_soil_meth]
  lat_lon: [geographic location (latitude), geographic location (longitude)]
  geo_loc_name: [geographic location (country and/or sea), geographic location (region and locality)]

# Our enum members, with an archive's other spelling
spellings: {typically occupied: typical occupied, none: no light}

# The organism of an interface's samples: the first whose pattern is found in the labels of the medium, or else
# in those of the whole triad. The last has no pattern.
organisms:
  SoilInterface: {rhizosphere metagenome: rhizosphere, soil metagenome: ""}
  SedimentInterface:
    marine sediment metagenome: \b(marine|ocean\w*|sea)\b
    freshwater sediment metagenome: \bfresh ?water
    sediment metagenome: ""
  WaterInterface:
    groundwater metagenome: \bground ?water|aquifer
    marine metagenome: \b(marine|ocean\w*|sea)\b
    freshwater metagenome: \b(fresh ?water|(river|stream) water)
    aquatic metagenome: ""
  WastewaterSludgeInterface:
    activated sludge metagenome: activated sludge
    sludge metagenome: ^[^;]*sludge
    wastewater metagenome: ""
  AirInterface: {air metagenome: ""}
  BiofilmInterface: {microbial mat metagenome: \bmat\b, biofilm metagenome: ""}
  PlantAssociatedInterface:
    rhizosphere metagenome: rhizosphere|rhizoplane
    root metagenome: \broots?\b
    phyllosphere metagenome: phyllo(sphere|plane)
    leaf metagenome: \bleaf\b
    plant metagenome: ""
  HostAssociatedInterface:
    feces metagenome: \b(fa?ecal|fa?eces)\b
    gut metagenome: \b(gut|intestin\w+|digestive|ca?ecum|colon|rumen)\b
    skin metagenome: \bskin\b
    metagenome: ""
  BuiltEnvInterface: {dust metagenome: \bdust\b, indoor metagenome: ""}
