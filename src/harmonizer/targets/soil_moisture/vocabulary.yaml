# How soil-moisture files name things. Each list holds regular expressions that match whole words of a
# text after `words()`: lower case, with camelCase, underscores and dots turned into spaces.

# Variables
volumetric: ['(soil)?v ?wc\d*', 'vol ?%', '(?<=%)vol', '(?<=% )vol', 'by volume', volumetric, 'vol (water|moisture|wc|swc)', 'theta ?v(ol)?', 'vsm\d*', 'vmc\d*', 'vswc\w*',
  'swc\d*', 'vw\d*', 'sms\d*', 'vsw', 'smv']
gravimetric: ['gwc\d*', gravimetric, 'grav', 'theta ?g', gsm, gmc, gswc, 'swcg']
potential: [matric, 'matrix pot\w*', 'water ?pot\w*', 'soil pot\w*', 'swp\d*', 'wp\d*', 'smp\d*', 'mp\d*', 'psi ?(soil|m)',
  'soil psi', 'tensio\w*', suction, 'swt', watermark, 'pressure head']
potential_with_unit: ['potential', 'pot', 'psi\d*', 'mps ?\d']
tension: ['tensio\w*', suction, swt, watermark]
moisture: ['(soil ?)?moist\w*', 'mois', 'water ?cont\w*', 'soil ?water', 'soil ?[mw]\d*', 'w ?soil\d*', 'sm\d*', 'wc\d*', 'mc',
  'theta\d*', 'bodenfeuchte', 'humedad (del )?suelo', 'h2o content', 'soil h2o', 'percent water', '% ?(h2o|water)']
# Abbreviations that other fields use too.
vague: ['sm\d*', 'smp\d*', 'sms\d*', 'wc\d*', mc, 'theta\d*(?! ?[gv]\b)', 'mp\d*', 'wp\d*', 'vw\d*', 'swt', 'soil ?[mw]\d*', 'w ?soil\d*', 'soil ?water']
sensor_models: ['teros ?\w*', '5 ?t[me]', 'ec ?-?5', '10 ?hs', 'gs ?[13]', 'cs ?6[15][056]\w*', 'hydra ?probe\w*', 'tdr\w*',
  'theta ?probe', 'soil ?vue\w*', 'sentek', 'acclima', 'smt ?100', 'mps ?-?\d', 'ech2o', 'stevens']
# What a sensor measures in all, as METER's exports put it in each of its headers.
sensor_blurb: ['(soil )?(moisture|water potential|potential|vwc) ?/ ?temp\w*( ?/ ?ec)?', 'ec ?-?5(?! ?cm|\d)',
  'temp(erature)? ?(corr|comp)\w*']
other_quantity: ['(soil|air)? ?temp(erature)?s?\d*', 'tsoil', 'deg ?[cf]', '°[cf]', 'celsius', '(bulk ?)?ec[bpe]?\d*', 'conductivity',
  'permittivity', 'dielectric', 'salinity', 'period', 'volt\w*', 'mv', 'batt\w*', 'leaf', 'leaves', 'stem', 'xylem', 'predawn',
  'midday', 'fuel', 'litter', 'foliar', 'flux', 'storage', 'deficit', 'index', 'anomaly', 'percentile', 'redox', 'orp', 'capacity',
  'wilting', 'porosity', 'density', 'isotope\w*', 'd18o', 'd2h', 'saturat\w*', 'residual', 'relative', 'resistivity', 'resistance',
  'tare', 'vsic\w*', 'thickness', 'whc', 'wfps', 'moist soil', '[uμ]g ?/ ?\w+', 'mg ?/ ?l', '(?<=[a-z] )mm$']
# These may also name a site or a plot, so they do not outweigh a plain `VWC` or `soil moisture`.
other_subject: ['snow\w*', 'swe', 'air', 'plant', 'wood', 'canopy', 'precip\w*', 'rain\w*', 'evap\w*', 'pet', 'ph', 'co2', 'o2', 'oxygen',
  'humidity', 'rh', 'radiation', 'wind', 'water (table|level)', 'pressure(?! head)', 'elevation', 'lat(itude)?', 'long?(itude)?',
  'easting', 'northing', 'tin', 'ice', 'record', 'ion', 'vapou?r', 'fc', 'pwp', 'baro\w*']
plainly_soil: ['(soil)?v ?wc\d*', 'v?swc\d*', 'gwc\d*', 'swp\d*', 'soil ?moist\w*', 'soil water (content|potential)', matric]
wet_basis: ['(wet|fresh|total) (basis|weight|wt|mass)', 'wb', 'g (wet|fresh)']
masses: ['mass', 'weight', 'wt']
about_readings: ['flags?\d*', 'q[acf]', 'qaqc', '\w+ qf', 'quality', '(sd|se|sem|cv|ci|qm|id|sn)(?!-?\d)', 'std\w*', 'st ?dev', 'err(or)?', 'uncert\w*',
  'variance', '(?<!\d)min(imum)?', 'max(imum)?', 'num ?pts', '(?<=\d \d )n$', 'n obs', 'notes?', 'comments?', 'method', 'units?',
  'serial', 'status', 'date', 'time', 'range', 'diff\w*', 'delta', 'change']
modelled_column: ['sim(ulated)?', 'model(l?ed)?', 'pred(icted)?', 'forecast', 'fitted', 'gap ?fill\w*', 'interpolated']
average: ['avg', 'ave(rage)?', 'mean', 'median']
calibrated: ['cal(ib\w*)?', 'corr(ected)?', 'adj(usted)?']
chemistry: ['ph', 'nh4', 'no3', '[td]oc', 'som', 'loi', 'carbon', 'nitrogen', 'biomass', 'mbc']
not_soil: ['litter', 'lea(f|ves)', 'roots?', 'wood', 'moss', 'plants?', 'vegetation', 'snow']
uncalibrated: ['raw', 'counts?', 'uncal\w*', 'uncorr\w*', 'pi f']

# Units, tried in order. The slash may be lost: R writes m3/m3 as m3.m3.
units:
  m3/m3: ['c?m ?3 ?(/|per)? ?c?m ?-? ?3', 'v ?/ ?v(?! ?%)', 'vol ?/ ?vol', 'wfv', 'cubic (centi)?met\w+ per cubic (centi)?met\w+', 'l ?/ ?l']
  '%': ['%', 'pct', 'perc(ent(age)?)?', 'per cent', 'g ?/ ?100 ?g']
  g/kg: ['m?g ?(/|per) ?kg', 'mg ?/ ?g', 'g kg ?-?1']
  g/g: ['g(rams?)? ?(h ?2 ?o|water)? ?(/|per) ?g(ram|s)?', 'g g( ?-?1)?', 'kg ?/ ?kg', 'kg kg( ?-?1)?', 'g ?h ?2 ?o gs?']
  fraction: ['fractions?', 'frac', 'proportion']
  MPa: [mpa, 'megapascals?']
  hPa: [hpa, 'hectopascals?', 'mbar', 'millibars?']
  kPa: [kpa, 'kilopascals?', 'cbars?', 'cb', 'centibars?', 'j ?/ ?kg']
  bar: ['bars?']
  Pa: [pa, 'pascals?']
  cm H2O: ['cm ?(of )?(h ?2 ?o|water)']
  pF: [pf]
lengths:
  mm: [mm, 'millimet\w+']
  cm: [cm, 'centimet\w+']
  in: ['in$', 'inch(es)?']
  ft: [ft, feet]
  m: [m, 'met(er|re)s?', 'mbgs']

# Whole headers, best first
site_columns: ['(site|station|location|loc) ?(id|code|name|no|number)', 'site|station|stn|stid|sid|wbanno|statname', 'location|loc|locality',
  '(\w+ )?(sub ?)?plot( ?(id|code|name|no|number))?', '(sensor|sample|sampling|field|study|measurement) (site|location)( (id|name|code))?',
  '(gps|point|pit|well|profile|tower|node|borehole|waypoint|transect|stand|field)( ?(id|name|no|number|point))?']
side_site_columns: ['name|id|code|label|sensor( ?(id|name))?|logger( ?(id|name))?|sample ?(id|name)']
sensor_columns: ['rep(licate)?( ?(id|no|num|number))?', '(sensor|probe|port|instrument|logger|device|channel|core)( ?(id|no|num|number|name|sn))?',
  'horizontal position']
# What a file may be named after.
file_columns: ['(data )?file( ?name)?', '((data ?)?logger|sensor|probe|device|node)( ?(id|name|sn|no|number|serial( number)?))?', 'serial( ?(no|number))?',
  'hor ver']
port_columns: ['(logger )?(port|channel|sensor|probe)( ?(no|num|number))?']
variable_columns: ['(\w+ )?(variable|parameter|param|var|analyte|measurement|measure|quantity|element|type|name|sensor|series|key)( \w+)?']
value_columns: ['((data|measured|measurement|result|sensor|mean|avg) )?(value|val|result|reading|measurement|obs|observation|data|mean)s?']
unit_columns: ['(\w+ )?units?']
material_columns: ['(sample )?(material|medium|matrix|substrate)( type)?', 'sample type']
depth_unit_columns: ['(\w+ )?depth (units?|scale)', 'units? (of )?depth']
offset_columns: ['utc offset( hours?)?|time ?zone']
treatment_columns: ['(\w+ )?(treatments?|trt|tmt|treat|manipulation)( (id|type|name|code|group))?', 'warming|irrigation|drought|fertili[sz]ation|heated']
latitude_columns: ['(\w+ ){0,2}lat(itude)?(?! (error|accuracy))( .*)?', '(gps|deg\w*) n(orth)?']
longitude_columns: ['(\w+ ){0,2}(lon|long|lng|longitude)(?! (name|wave|term|error|accuracy))( .*)?', '(gps|deg\w*) (e|w|east|west)']
easting_columns: ['(.* )?(easting|utm ?[ex]|[ex] utm)( .*)?', '((gps|point|coord\w*) )?(east|x)( (m|dd|deg\w*|coord\w*|(wgs|nad) ?\d*))*']
northing_columns: ['(.* )?(northing|utm ?[ny]|[ny] utm)( .*)?', '((gps|point|coord\w*) )?(north|y)( (m|dd|deg\w*|coord\w*|(wgs|nad) ?\d*))*']
zone_columns: ['(utm )?zone|epsg( code)?|projection|crs|coordinate system']
elevation_columns: ['(elev(ation)?|altitude)( m(asl)?)?']

# Words within headers
depth: ['depths?', 'depth\w+', 'dep', 'z(?= (cm|m))', 'z offset']
# A table of instruments gives a buried sensor a negative height.
height: ['height', 'vertical (position|offset)', 'z']
not_soil_depth: ['snow', 'water', 'table', 'thaw', 'well', 'root\w*', 'bedrock', 'total', 'units?', 'flag', 'id', 'scale', 'method', 'precip\w*',
  'organic', 'active', 'litter', 'moss', 'duff', 'frost', 'permafrost', 'groundwater', 'refusal', 'screen\w*']
reading_depth: ['sensor', 'probe', 'sampl\w+', 'measure\w*', 'install\w*', 'mid\w*']
layer: ['layer', 'increment', 'interval', 'horizon', 'section']
depth_names: ['shallow', 'deep', 'surface', 'top', 'mid(dle)?', 'bottom', 'topsoil', 'subsoil']
top: [top, upper, 'min(imum)?', start, from]
bottom: [bottom, bot, lower, 'max(imum)?', end, to, base]
time: ['date\w*', 'time\w*', 'ts', 'dt', 'day', 'utc', 'collected', 'sampled', 'datum', 'fecha']
calendar: ['years?', 'yr', 'wy', 'months?', 'do ?y', 'week', 'julian']
duration: ['elapsed', 'incubat\w*', 'dry\w*', 'run', 'point', 'step', 'period', 'zone', 'series', 'travel', 's', 'sec\w*', 'min\w*', 'days?', 'h(ours|rs?)?', 'id']
not_reading_time: ['install\w*', 'analy\w*', 'process\w*', 'download\w*', 'creat\w*', 'updat\w*', 'modif\w*', 'weigh\w*', 'dried', 'receiv\w*',
  'remov\w*', 'deploy\w*', 'calibrat\w*', 'publi\w*', 'extract\w*', 'lab', 'laboratory', 'entry', 'entered', 'shipped']
# Words of a header or file name that name no site.
filler: ['soils?', 'water', 'content', 'at', 'of', 'in', 'the', 'and', 'to', 'avg', 'ave(rage)?', 'mean', 'smp', 'obs(erved)?', 'values?', 'depth',
  'port ?\d*', 'sensors?\d*', 'probe\d*', 'rep\d*', 'cal(ibrated)?', 'corr(ected)?', 'data\w*', 'raw', 'clean(ed)?', 'final', 'all', 'qa', 'qc',
  'qaqc', 'daily', 'hourly', '\d+ ?min', 'table\w*', 'field', 'logger', 'export', 'v\d+', 'l[0-3]', 'sheet\d*', 'config\w*', 'time ?series',
  'measurements?', 'temp(erature)?', 'met', 'wy\d*', 'processed', 'pot(ential)?', '[cm]?m(-?3)?', 'pi', 'f',
  'shallow', 'deep', '[dr]\d+', '\d+-\d+']
control: ['control\w*', 'ctr?l', 'cont?', 'c', 'ambient', 'amb', 'reference', 'ref', 'untreated', 'unheated', 'unwarmed', 'none', 'no', 'false', '0']

# Prose
manipulations:
  warming: ['warming (experiment|treatment|plot|chamber)s?', 'experimental(ly)? warm\w+', 'warmed', 'heated', 'open.top chambers?']
  irrigation: ['irrigat\w+', 'water addition', 'watered']
  fertilization: ['fertili[sz]\w+', '(nitrogen|nutrient) addition']
  CO2: ['elevated co2', 'co2 enrichment']
  drought: ['drought (treatment|experiment|plot)s?', '(rain(fall)?|throughfall|precipitation) (exclusion|reduction|manipulation)', 'rain.?out']
  snowmelt: ['snow (removal|addition|manipulation)', '(early|accelerated|advanced) snowmelt (treatment|plot|experiment)s?', 'snowmelt manipulation']
modelled: ['model(l?ed)? (outputs?|results?|predictions?|estimates?|runs?)', 'outputs? (of|from) .{0,80}model', 'simulat\w+', 'modell?ed',
  'reanalysis', 'satellite.(derived|retriev\w+|based)', 'remotely.sensed', 'land.surface model', 'era5\S*', 'smap', '[gn]ldas', 'predicted', 'synthetic',
  'hydrus', 'parflow', 'merra\S*', 'forecasts?', 'gridded', 'retrievals?', 'smos', 'ascat', 'satellite (product|estimate)s?']
# What a model was made from or checked against is not what the package holds.
model_input: ['(forced|driven|calibrated|validated|trained|compared|evaluated|constrained|interpolated|derived|estimated|inferred) (by|with|against|on|to|from)( \S+){1,6}',
  'satellite \w+']
plant_water: ['lea(f|ves)', 'stems?', 'xylem', 'pre ?dawn', 'shoots?', 'twigs?', 'foliar', 'foliage', 'needles?', 'fuels?', 'pressure (chamber|bomb)']
soil: ['soils?\w*', 'sediments?', 'peat', 'matric', 'vadose']
laboratory: ['retention', '(release|characteristic) curves?', 'swrc', 'swcc', 'hyprop', 'pressure plates?']
summary: ['summar\w+', 'means?', 'averages?', 'retention curves?', 'laboratory']
indirect: ['prox(y|ies)', '(moisture|wetness|drought) (index|indices)', 'borehole (nmr|logs?|logging)', 'summary statistics', 'long.term (means?|averages?)']
observed: ['measured', 'measurements?', 'observ\w+', 'sensors?', 'probes?', 'loggers?', 'in.situ', 'cores?', 'sampled', 'tdr']
denial: ['(no|not|without|rather than|instead of|never|nothing( \w+)?) (\w+ ){0,2}\w+']
instruction: ['leave out', 'left out', 'exclud\w+', 'omit', 'drop', 'discard', 'ignore', 'skip', '(keep|use) only', 'only (keep|use)', 'remove', 'do not use']
