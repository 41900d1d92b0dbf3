# How files name things. Each list holds regular expressions that match whole words of a text in lower case,
# with camelCase, underscores and dots turned into spaces. A target's words.yaml adds its variables, and these
# entries about them: plain, vague, other_quantity, look_alike, look_alike_with_depth, laboratory and indirect.

# The part that a column plays in a value
top: [top, upper, 'min(imum)?', from, start, begin, shallow, '^(top|min)dep\w*', '^dep(th)?(top|min)\w*']
bottom: [bottom, bot, btm, lower, 'max(imum)?', to, end, base, deep, '^(bot|bottom|max)dep\w*', '^dep(th)?(bot|max)\w*']
middle: [mid, middle, midpoint, 'cent(er|re)', '^middep\w*']
day_of_year: ['do ?y', yday, 'j ?day', julian, day of year]
year: [yr, yy, yyyy, 'a[nñ]o', '\w*year']
month: ['mon?', mm, mes, '\w*month']
day: [dd, 'd[ií]a', tag, '\w*day']
hour: ['(hour|hr|hh)\w*']
minute: ['(min|mm)\w*']
second: ['(sec|ss)\w*']
zone: ['\w*zone\w*']
easting: ['\w*easting\w*', '\w*utm ?([ex]|east)', '^[ex] utm']
northing: ['\w*northing\w*', '\w*utm ?([ny]|north)', '^[ny] utm']
latitude: ['lat\w*', '\w*latitud\w*', '\w*lat', 'y(?!\d)', north, ns]
longitude: ['lon\w*', '\w*longitud\w*', '\w*long?', lng, 'x(?!\d)', east, west, ew]
minutes: ['\w*min(ute)?s?', 'm$']
seconds: ['\w*sec(ond)?s?', 's$']
country: [country, nation, ocean, 'pa[ií]s']
region: [state, province, prov, region, territory, prefecture, canton, 'admin ?1']
genus: ['\w*genus\w*']
species: ['\w*species\w*', '\w*epithet\w*']

# Whole headers of the fields of a time
year_columns: ['year|yr|yyyy|year rtm']
month_columns: ['month|mon?|mm|mes']
day_columns: ['day|dd|dy|dom|day of month|d[ií]a|tag']
day_of_year_columns: ['do ?y|j ?day|julian( ?day)?|day of year|yday|jd|day rtm']
hour_columns: ['hour|hr|hh|hhmm|(hour|hr) ?(min(ute)?|mn|mm)( \w+t| rtm| utc)?|hhmm \w+|hour (of day|\w+t|utc)|(\w+ )?time( \w+)?']
minute_columns: ['minutes?|mins?|mi']
second_columns: ['seconds?|secs?|ss']
meridiem_columns: ['am ?/? ?pm|meridiem']
time_zone_columns: ['time ?zone|tz( cd| code)?']

# Sensors and their readings
sensor_models: ['teros ?\w*', '5 ?t[me]', 'ec ?-?5', '10 ?hs', 'gs ?[13]', 'cs ?6[15][056]\w*', 'hydra ?probe\w*', 'tdr\w*',
  'theta ?probe', 'soil ?vue\w*', 'sentek', 'acclima', 'smt ?100', 'mps ?-?\d', 'ech2o', 'stevens']
# What a sensor measures in all, as METER's exports put it in each of its headers.
sensor_blurb: ['(soil )?(moisture|water potential|potential|vwc) ?/ ?temp\w*( ?/ ?ec)?', 'ec ?-?5(?! ?cm|\d)',
  'temp(erature)? ?(corr|comp)\w*']
# These may also name a site or a plot, so they do not outweigh a plain `VWC` or `soil moisture`.
other_subject: ['snow\w*', 'swe', 'air', 'plant', 'wood', 'canopy', 'precip\w*', 'rain\w*', 'evap\w*', 'pet', 'ph', 'co2', 'o2', 'oxygen',
  'humidity', 'rh', 'radiation', 'wind', 'water (table|level)', 'pressure(?! head)', 'elevation', 'lat(itude)?', 'long?(itude)?',
  'easting', 'northing', 'tin', 'ice', 'record', 'ion', 'vapou?r', 'fc', 'pwp', 'baro\w*']
about_readings: ['(q[ac])?flags?\d*', 'q[acf]', 'qaqc', '\w+ qf', 'quality', '(sd|se|sem|cv|ci|qm|id|sn)(?!-?\d)', 'std\w*', 'st ?dev', 'err(or)?', 'uncert\w*',
  'variance', '(?<!\d)min(imum)?', 'max(imum)?', 'num ?pts', '(?<=\d \d )n$', 'n obs', 'notes?', 'comments?', 'method', 'units?',
  'sm\d\dh', 'serial', 'status', 'date', 'time', 'range', 'diff\w*', 'delta', 'change']
modelled_column: ['sim(ulated)?', 'model(l?ed)?', 'pred(icted)?', 'forecast', 'fitted', 'gap ?fill\w*', 'interpolated', 'hydrus\w*', 'parflow', 'era5\w*', '[gn]ldas']
average: ['avg', 'ave(rage)?', 'mean', 'median']
calibrated: ['cal(ib\w*)?', 'corr(ected)?', 'adj(usted)?']
not_soil: ['litter', 'lea(f|ves)', 'roots?', 'wood', 'moss', 'plants?', 'vegetation', 'snow']
uncalibrated: ['raw', 'counts?', 'uncal\w*', 'uncorr\w*', 'pi f']


# Whole headers, best first
site_columns: ['(site|stations?|stn|location|loc) ?(id|code|name|no|number)', 'site|station|stn|stid|sid|wbanno|statname', 'location|loc|locality',
  '(\w+ )?(sub ?)?plot( ?(id|code|name|no|number))?', '(sensor|sample|sampling|field|study|measurement) (site|location)( (id|name|code))?',
  '(gps|point|pit|well|profile|tower|(sensor ?)?node|borehole|waypoint|transect|stand|field)( ?(id|name|no|number|point))?']
sample_columns: ['(unique |full )?(sample|samp|specimen)s? ?(id|name|code|label|no|nr|num|number|identifier|alias)', '(sample|samp|specimen)s?',
  '(\w+ ){1,2}(sample|specimen) ?(id|name|code|no|number)', '(client|customer|field|submitter) ?(id|name|ref\w*)', '(seq\w*|library|lab|dna|tube|extract\w*|activity) ?(id|name|code|no|identifier)']
# A header that names the rows, whatever they are.
row_name_columns: ['id|name|code|label|identifier']
block_columns: ['block( ?(id|no|number))?']
# What samples are grouped by, besides their site.
place_columns: ['(lake|river|stream|pond|farm|forest|reef|population|cruise|cast|core|block|region|area|watershed|country|locality)( ?(id|name|no|number|code))?']
analyte_columns: ['(analyte|parameter|param|variable|characteristic|constituent|determinand)s?( ?(name|code))?',
  '(compound|element|ion|nutrient|analysis|test|assay|measurement|measure|property|attribute|trait|chemical)s?( ?(name|type))?']
result_unit_columns: ['((result|value|reporting)s? )?(units?|uom|unit of measure\w*)', '.*measure unit code']
result_columns: ['(\w+ ){0,2}(value|result|concentration|conc|reading|amount)s?', 'result measure value|measurement']
flag_columns: ['((result|lab|data|value|measure)s? )?(qualifier|sign|censor\w*|remark code|detection condition|flag)s?( (code|text))?']
# The words that make a header that of another column's flags.
result_flag: ['flags?( [wi])?', 'qual(ifier)?s?( code)?', 'q[cf]?', 'r(emar|m)ks?( (code|cd))?', 'censor\w*', 'sign', 'vorzeichen', 'signe', 'signo', 'sinal']
remark_columns: ['(\w+ )?(notes?|comments?|remarks?|observations?|flags?)']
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
# A bare Breite and Länge may be a plot's width and length.
latitude_columns: ['(\w+ ){0,2}lat(itude)?(?! (error|accuracy))( .*)?', '(gps|deg\w*) n(orth)?', 'nlat|breitengrad|geo\w* breite( .*)?|north bound\w* coord.*']
longitude_columns: ['(\w+ ){0,2}(lon|long|lng|longitude)(?! (name|wave|term|error|accuracy))( .*)?', '(gps|deg\w*) (e|w|east|west)', 'elon|l(ä|ae)ngengrad|geo\w* l(ä|ae)nge( .*)?|(west|east) bound\w* coord.*']
easting_columns: ['(.* )?(easting|utm ?([ex]|east)|[ex] utm)( .*)?', '((gps|point|coord\w*) )?(east|x)( (m|dd|deg\w*|coord\w*|(wgs|nad) ?\d*))*']
northing_columns: ['(.* )?(northing|utm ?([ny]|north)|[ny] utm)( .*)?', '((gps|point|coord\w*) )?(north|y)( (m|dd|deg\w*|coord\w*|(wgs|nad) ?\d*))*']
position_columns: ['(lat\w*) ?/? ?(lon|lng)\w*( .*)?', '(gps )?coordinates?|gps|position']
country_columns: [country]
zone_columns: ['(utm )?zone|epsg( code)?|projection|crs|coordinate system']
elevation_columns: ['(elev(ation)?|altitude)( m(asl)?)?']

# Whole keys of a file's metadata, best first
site_keys: ['(site|station|location|plot) ?(id|code)', '(site|station|location|plot)( name)?']
offset_keys: ['(\w+ )?(utc|gmt) offset( (h|hours?))?', '(\w+ )?time ?zone( offset)?|tz|zona horaria|fuso hor[aá]rio|fuseau( horaire)?|zeitzone']
depth_keys: ['((sensor|probe|installation|measurement|soil) )?depth( (below (the )?\w+|[cm]?m))?']
unit_keys: ['(\w+ )?units?']

# Quality flags
flag_words: ['(q[ac])?flags?\d*', 'q[acf]', 'qa/? ?qc', 'quality', 'qualit[eéä]t?', 'calidad', 'qualidade', 'qualifiers?', 'final', 'status', 'error(?= flag)', 'code', 'ismn', 'sci rvw']
removal_words: ['remove[d]?', 'exclude[d]?', 'omit', 'discard', 'reject(ed)?', 'bad', 'outliers?', 'suspect', 'invalid', '(gap ?)?filled', 'interpolated']
keeping_words: ['keep', 'v[aá]lid(ity|it[eé]|ez|ade|[eoa])?', 'g[uü]ltig\w*', 'use', 'good']
good_flag: ['g', 'ok(ay)?( ok| good)*', 'good\w*( .*)?', 'v(alid\w*)?', 'pass(ed)?', 'accept\w*', 'a(pproved)?', 'p(rovisional)?', 'measured', 'observed', 'original', 'normal',
  'none', 'no (flags?|issues?|problems?)', 'u(nchecked)?', 'bon(ne)?|buen[oa]|bo[ma]|gut|v[aá]lid[oa]|g[uü]ltig']
bad_flag: ['(c0[1-3]|d0[1-9]|d10)( [cd]\d\d)*', '(.* )?(bad|suspect|suspicious|questionable|dubious|doubtful|err(or|oneous)?|invalid|fail\w*|reject\w*|remove\w*)( .*)?',
  '(.* )?(missing|(gap ?|in)?fill\w*|interpolated|estimated|imputed|modell?ed|outliers?|spikes?|out of range|frozen|malfunction\w*)( .*)?',
  'mauvaise?|douteu(x|se)|invalide|mal[oa]|dudos[oa]|sospechos[oa]|inv[aá]lid[oa]|ruim|duvidos[oa]|suspeit[oa]|schlecht|fraglich|fehlerhaft|ung[uü]ltig']
# What a remark says of a reading that is not to be used.
bad_remark: ['broken', 'faulty', 'malfunction\w*', '(bad|wrong|false|suspect|invalid) (reading|value|data|measurement)s?', 'do not use', 'discard\w*',
  'exclude\w*', 'unreliable', '(probe|sensor) (fail\w*|error|out|loose|bent|damaged)', 'air gaps?']

# Words within headers
kind_of_row: ['\w*type', 'kind', 'category', 'class', 'role', 'material', 'matrix', 'controls?', 'qc', 'description', 'organism', 'source', 'content',
  'empo', 'tipo', '\w*typ', 'nature']
real_sample: ['samples?', 'specimens?', 'environmental', 'biological']
not_the_sample: ['inocul\w*', 'diet', 'food', 'feed', 'amend\w*', 'treatment', 'origin', 'vegetation', 'cover', 'land', 'local', 'broad', 'biome', 'feature', 'nearby']
depth: ['depths?', 'depth\w+', 'dep', 'z(?= (cm|m))', 'z offset']
# A table of instruments gives a buried sensor a negative height.
height: ['height', 'vertical (position|offset)', 'z']
# A header such as `VWC depth 2` holds readings, and no depth.
reading: ['(soil)?v ?wc\d*', '[sg]wc\d*', 'swp\d*', 'sm\d*', 'theta\d*', '(soil ?)?moist\w*', matric, '(soil ?)?temp\w*', tsoil]
not_soil_depth: ['snow', 'water', 'table', 'thaw', 'well', 'root\w*', 'bedrock', 'total', 'units?', 'flag', 'id', 'scale', 'method', 'precip\w*',
  'organic', 'active', 'litter', 'moss', 'duff', 'frost', 'permafrost', 'groundwater', 'refusal', 'screen\w*']
reading_depth: ['sensor', 'probe', 'sampl\w+', 'measure\w*', 'install\w*', 'mid\w*']
layer: ['layer', 'increment', 'interval', 'horizon', 'section']
depth_names: ['shallow', 'deep', 'surface', 'top', 'mid(dle)?', 'bottom', 'topsoil', 'subsoil']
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
  'start', 'day', 'shallow', 'deep', '[dr]\d+', '\d+-\d+']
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
no_reading: ['missing', 'no ?data', 'not (report|record|avail|connect)\w*', 'disconnect\w*', '(fill|null|bad) values?', '(error|fault) codes?', 'open circuit']
soil: ['soils?\w*', 'sediments?', 'peat', 'matric', 'vadose']
sequencing: ['metagenom\w*', '16s', 'amplicons?', 'sequenc\w+', 'microbi\w+']
summary: ['summar\w+', 'means?', 'averages?', 'retention curves?', 'laboratory']
observed: ['measured', 'measurements?', 'observ\w+', 'sensors?', 'probes?', 'loggers?', 'in.situ', 'cores?', 'sampled', 'tdr']
denial: ['(no|not|without|rather than|instead of|never|nothing( \w+)?) (\w+ ){0,2}\w+']
instruction: ['leave out', 'left out', 'exclud\w+', 'omit', 'drop', 'discard', 'ignore', 'skip', '(keep|use) only', 'only (keep|use)', 'remove', 'do not use']
