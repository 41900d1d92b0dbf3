# The slots that a manuscript can fill. Each has a `finder` of prepass/documents/facts.py, or `values`:
# a sentence states a value if it matches `says` and not `unless`, in any case. `species` also looks up Latin names.
samp_store_temp: {finder: storage temperature}
store_cond: {finder: storage condition}
lat_lon: {finder: coordinates}
elev: {finder: elevation}
depth: {finder: depth}
collection_date: {finder: date}
geo_loc_name: {finder: place}

analysis_type:
  values:
    amplicon sequencing assay:
      says: '\bamplicon(?:s\b| sequenc| librar| data)|\bmetabarcoding|\bDADA2\b|\bmothur\b|\b(?:1[68]S|(?-i:ITS[12]?))\b[^.;]{0,80}\b(?:sequencing|sequenced|amplified)|\b(?:amplif|sequenc)(?:ied|ed|ing|y)\b[^.;]{0,60}\b(?:1[68]S|(?-i:ITS[12]?))\b'
      unless: '\bqPCR|quantitative|real-time|Sanger|\bisolates?\b|colon(?:y|ies)'
    metagenomics:
      says: '\bshotgun(?: metagenom\w+)?|\bmetagenom(?:e|es|ic|ics) (?:librar|sequenc|reads|assembl|were (?:sequenced|assembled))\w*|metagenome-assembled'
      unless: '\b16S|predict|PICRUSt|proteom|amplicon'
    metatranscriptomics:
      says: '\bmetatranscriptom\w+'
    metaproteomics:
      says: '\bmetaproteom\w+'
    metabolomics:
      says: '\bmetabolom(?:e|es|ics?)\b'
    lipidomics:
      says: '\blipidom\w+'
    natural organic matter:
      says: '\bFT-?ICR\b'

growth_facil:
  values:
    field:
      says: '\bfield (?:sites?|trials?|experiments?|plots?|stations?|campaigns?|sampling|study)\b|\bin the field\b|\bfieldwork|\b(?:collected|sampled|taken|sampling)\b[^.;]{0,80}\b(?:sites?|plots?|fields?|forests?|grasslands?|transects?|farms?|pits?)\b'
      unless: 'inocul|greenhouse(?! gas)|microcosm|\bpots?\b'
    lab_incubation:
      says: '\bmicrocosms?\b|\b(?:lab|laboratory) incubations?|\b(?:soils?|cores|jars)\b[^.;]{0,30}\bwere (?:pre-?)?incubated'
      unless: 'in situ|in the field|enzym|substrate|extract|buffer|minerali[sz]ation|fumigat'
      weight: 2
    field_incubation:
      says: '\bincubated (?:in situ|in the field)|\b(?:field|in situ) incubation'
      unless: 'minerali[sz]ation|resin'
    greenhouse:
      says: '\bgreenhouses?\b(?![- ](?:gas|effect|warming|emission))'
      weight: 3
    glasshouse:
      says: '\bglasshouses?\b'
      weight: 3
    growth_chamber:
      says: '\b(?:growth|climate) (?:chambers?|cabinets?|rooms?)\b|\bphytotron'
      weight: 3
    open_top_chamber:
      says: '\bopen[- ]top(?:ped)? chambers?\b'
      weight: 3
    experimental_garden:
      says: '\b(?:common|experimental)[- ]gardens?\b'
      weight: 3

host_taxid:
  species: yes
  values:
    Homo sapiens: {says: '\b(?:patients|volunteers|participants|infants|human (?:subjects|donors))\b'}
    Mus musculus: {says: '(?<!deer )(?<!wood )(?<!footed )(?<!wild )\bmice\b|\bC57BL|\bBALB/c'}
    Rattus norvegicus: {says: '\b(?:Wistar|Sprague.Dawley|laboratory) rats\b'}
    Bos taurus: {says: '\b(?:cattle|cows|heifers|steers)\b'}
    Sus scrofa: {says: '(?<!guinea )\b(?:pigs|piglets|sows)\b'}
    Ovis aries: {says: '(?<!bighorn )\b(?:sheep|lambs|ewes)\b', unless: 'blood'}
    Gallus gallus: {says: '\b(?:chickens|broilers|laying hens)\b'}
    Danio rerio: {says: '\bzebrafish\b'}
    Apis mellifera: {says: '\bhoney ?bees\b'}
    Zea mays: {says: '\b(?:maize|corn)\b'}
    Glycine max: {says: '\bsoybeans?\b'}
    Oryza sativa: {says: '\brice\b'}
    Triticum aestivum: {says: '(?<!durum )\bwheat\b'}
    Sorghum bicolor: {says: '\bsorghum\b'}
    Panicum virgatum: {says: '\bswitchgrass\b'}
    Arabidopsis thaliana: {says: '\b(?:Arabidopsis|A\. thaliana)\b'}
