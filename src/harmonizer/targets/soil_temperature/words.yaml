# How files name soil temperature, in the form of prepass/headers/cues.yaml.

temperature: ['(soil ?)?temp(erature)?s?\d*', 'soil ?tmp\w*', 'v te\d{3}m?', 't ?soil\w*', 'soil ?t\d*', 'ts\d*', 'st\d*', 'sto', 't\d*', 'tg', 'bodentemp\w*',
  'soil (surf\w* |\d+ ?c?m )(deg ?|°)?[cf]$', 'soil (deg ?|°)[cf]']
# Words that say nothing of the soil. A depth or a sensor's model must bear them out.
vague: ['(?<!soil )temp(erature)?s?\d*', 'ts\d*', 'st\d*', '(?<!soil )t\d*(?! soil)', 'tg']
# Flux towers number their soil sensors after TS.
plain: ['soil ?te?mp\w*', 'v te\d{3}m?', 'temp\w* (of |del )?(the )?(soil|suelo|sol)', 't ?soil\w*', 'ts( (f|pi|mds))*( \d+)+', 'sto']
other_quantity: [air, ta, 'p ?temp\w*', panel, logger, enclosure, internal, board, cpu, 'batt\w*', box, 'i ?dl', infrared, ir, 'rad',
  sonic, 'dew ?(point)?', 't dp', chamber, ambient, 'ref(erence)?', '(?<!soil )water', 'lea(f|ves)', stem, '(soil)?v ?wc\d*', '[sg]wc\d*', 'moist\w*',
  '(bulk ?)?ec', conductivity, permittivity, flux, 'volt\w*', mv, sigma, 'degree days?', '%', 'c?m3 ?/? ?c?m-?3', '[khm]pa']
look_alike: [stream, river, lake, 'ground ?water']
# Water has a depth too, so a depth does not outweigh these.
look_alike_with_depth: [buoy, sonde, ctd, salinity, turbidity, 'sea ?water', 'water (quality|chemistry|column)', '(stream|river|lake|well) water']
