# How files name soil water, in the form of prepass/headers/cues.yaml.

volumetric: ['(soil)?v ?wc\d*', '(?<=water )v ?%', '(?<=moisture )v ?%', 'vol ?-? ?%', '(?<=%)vol', '(?<=% )vol', 'by volume', volumetric, 'volumique', 'volum[eé]tric[ao]', 'volumetrisch\w*', 'vol (water|moisture|wc|swc)', 'vol(umetric)?(soil)?(water|moist|wc)\w*',
  'theta ?v(ol)?', 'volume fraction of (condensed )?water in soil(?! (at|pores))', 'vsm\d*', 'vmc\d*', 'vswc\w*',
  'swc\d*', 'vw\d*', 'sms\d*', 'vsw', 'smv']
gravimetric: ['gwc\d*', '(?<=water )wt? ?%', '(?<=moisture )wt? ?%', 'gravimetric\w*', 'grav', 'theta ?g', gsm, gmc, gswc, 'swcg']
potential: [matric, '(soil)?matri[cx] ?(pot|suction|tension|head)\w*', '(soil)?water ?pot\w*', 'soil ?pot(ential)?\d*', 'swp\d*', 'wp\d*', 'smp\d*', 'mp\d*', 'psi ?(soil|m)',
  'soil psi', 'tensio\w*', suction, 'succi[oó]n', 'saugspannung', 'swt', watermark, 'pressure head']
potential_with_unit: ['potential', 'pot', 'psi\d*', 'mps ?\d', 'wm\d*']
tension: ['tensio\w*', suction, 'succi[oó]n', saugspannung, swt, watermark, 'wm\d*']
moisture: ['(soil ?)?moist\w*', 'mois', '(soil)?water ?cont\w*', 'soil ?water', 'soil ?[mw]\d*', 'w ?soil\d*', 'sm\d*', 'wc\d*', 'mc',
  'theta\d*', 'bodenfeuchte', 'humedad (del )?suelo', 'h2o content', 'soil h2o', 'percent water', '% ?(h2o|water)']
# Abbreviations that other fields use too.
vague: ['sm\d*', 'smp\d*', 'sms\d*', 'wc\d*', mc, 'theta\d*(?! ?[gv]\b)', 'mp\d*', 'wp\d*', 'vw\d*', 'swt', 'soil ?[mw]\d*', 'w ?soil\d*', 'soil ?water']
other_quantity: ['(soil|air)? ?temp(erature)?s?\d*', 'tsoil', 'deg ?[cf]', '°[cf]', 'celsius', '(bulk ?)?ec[bpe]?\d*', 'conductivity',
  'permittivity', 'dielectric', 'salinity', 'period', 'volt\w*', 'mv', 'batt\w*', 'leaf', 'leaves', 'stem', 'xylem', 'predawn',
  'midday', 'fuel', 'litter', 'foliar', 'flux', 'storage', 'deficit', 'index', 'anomaly', 'percentile', 'redox', 'orp', 'capacity',
  'wilting', 'porosity', 'density', 'isotope\w*', 'd18o', 'd2h', 'saturat\w*', 'residual', 'relativ[ea]?', 'resistivity', 'resistance',
  'tare', 'vsic\w*', 'thickness', 'whc', 'wfps', 'n ?fk', 'plant available', 'moist soil', '[uμ]g ?/ ?\w+', 'mg ?/ ?l', '(?<=[a-z] )mm$']
plain: ['(soil)?v ?wc\d*', 'v?swc\d*', 'gwc\d*', 'swp\d*', 'soil ?moist\w*', 'soil ?water ?(content|potential)', '(soil)?matric(pot\w*)?']
wet_basis: ['(wet|fresh|total) (basis|weight|wt|mass)', 'wb', 'g (wet|fresh)']
masses: ['mass', 'weight', 'wt']
chemistry: ['ph', 'nh4', 'no3', '[td]oc', 'som', 'loi', 'carbon', 'nitrogen', 'biomass', 'mbc']
# Plants have a water content and a water potential too.
look_alike: ['lea(f|ves)', 'stems?', 'xylem', 'pre ?dawn', 'shoots?', 'twigs?', 'foliar', 'foliage', 'needles?', 'fuels?', 'pressure (chamber|bomb)']
laboratory: ['retention', '(release|characteristic) curves?', 'swrc', 'swcc', 'hyprop', 'pressure plates?']
indirect: ['prox(y|ies)', '(moisture|wetness|drought) (index|indices)', 'borehole (nmr|logs?|logging)', 'summary statistics', 'long.term (means?|averages?)']
pf: [pf]


only_of_soil: [volumetric, 'vol (water|moisture|wc)', 'theta ?v(ol)?', 'v[sm][mcw]\d*', 'vw\d*', 'sms\d*', 'tensio\w*', suction, swt, watermark]
