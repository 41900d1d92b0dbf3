"""The units that we know: each UCUM atom, what it measures and how people spell it.

Their sizes are in `units.txt`, which pint reads.
"""

_UNITS = {
    "length": {
        "m": "m meter meters metre metres masl msnm mbgs mamsl mbsl mbsf mbs",
        "km": "km kilometer kilometers kilometre kilometres",
        "dm": "dm",
        "cm": "cm centimeter centimeters centimetre centimetres cmbsf cmbs",
        "mm": "mm millimeter millimeters millimetre millimetres",
        "um": "um micrometer micrometers micrometre micrometres micron microns",
        "nm": "nm nanometer nanometers nanometre nanometres",
        "[in_i]": "in inch inches",
        "[ft_i]": "ft foot feet",
        "[mi_i]": "mi mile miles",
    },
    "area": {"[sft_i]": "sqft", "har": "ha hectare hectares"},
    "volume": {
        "L": "l liter liters litre litres",
        "dL": "dl",
        "mL": "ml milliliter milliliters millilitre millilitres cc",
        "uL": "ul microliter microliters microlitre microlitres",
    },
    "mass": {
        "Mg": "megagram tonne tonnes",
        "hg": "hectogram",
        "kg": "kg kilogram kilograms",
        "g": "g gram grams gr gdw",
        "mg": "mg milligram milligrams",
        "ug": "ug microgram micrograms mcg",
        "ng": "ng nanogram nanograms",
        "pg": "pg picogram picograms",
        "[lb_av]": "lb lbs pound pounds",
        "[oz_av]": "oz ounce ounces",
    },
    "amount": {
        "mol": "mol mole moles",
        "cmol": "cmol",
        "mmol": "mmol millimole millimoles",
        "umol": "umol umole umoles micromol micromole micromoles",
        "nmol": "nmol nanomole nanomoles",
        "pmol": "pmol picomole picomoles",
    },
    "charge": {"meq": "meq milliequivalent milliequivalents", "ueq": "ueq microequivalents"},
    "time": {
        "a": "a y yr yrs year years",
        "mo": "mo month months",
        "wk": "wk wks week weeks",
        "d": "d day days",
        "h": "h hr hrs hour hours",
        "min": "min mins minute minutes",
        "s": "s sec second seconds",
    },
    "temperature": {
        "Cel": "c cel celsius celcius centigrade degc",
        "[degF]": "f fahrenheit degf",
        "K": "k kelvin",
    },
    "fraction": {
        "%": "% percent percentage percentages pct perc",
        "[ppth]": "ppt ppth permil permille",
        "[ppm]": "ppm ppmv",
        "[ppb]": "ppb ppbv",
    },
    "saturation": {"%{saturation}": "pctsat"},
    "salinity": {"{PSU}": "psu pss"},
    "pressure": {
        "Pa": "pa pascal pascals",
        "hPa": "hpa hectopascal hectopascals",
        "kPa": "kpa kilopascal kilopascals",
        "MPa": "mpa megapascal megapascals",
        "bar": "bar bars",
        "dbar": "dbar db decibar decibars",
        "cbar": "cbar cbars cb centibar centibars",
        "mbar": "mbar mb millibar millibars",
        "cm[H2O]": "cmwater",
        "atm": "atm atmosphere atmospheres",
        "mm[Hg]": "mmhg torr",
        "[in_i'Hg]": "inhg",
        "[psi]": "psi",
    },
    "conductance": {
        "S": "siemens",
        "dS": "decisiemens",
        "mS": "millisiemens mmho mmhos",
        "uS": "microsiemens umho umhos",
    },
    "voltage": {"V": "v volt volts", "mV": "mv millivolt millivolts"},
    "length/time": {"[kn_i]": "kn kt kts knot knots"},
    "angle": {"deg": "deg degree degrees dd"},
    "illuminance": {"lx": "lx lux"},
    "luminous flux": {"lm": "lm lumen lumens"},
    "power": {"W": "w watt watts", "kW": "kw kilowatt kilowatts"},
    "energy": {"J": "j joule joules", "erg": "erg ergs"},
    "NTU": {"[NTU]": "ntu"},
    "FNU": {"[FNU]": "fnu"},
    "count": {"1": "", "{cells}": "cell cells", "{copies}": "copies", "{CFU}": "cfu"},
    "bases": {"Mbase": "mbase mbp"},
}

ATOMS = {atom: measured for measured, units in _UNITS.items() for atom in units}
"""The dimension of each UCUM atom."""

SPELLINGS = {
    word: atom for units in _UNITS.values() for atom, words in units.items() for word in words.split()
}

PHRASES = (
    (r"\[(in|ft|mi)_i\]", r"\1"),
    (r"\[(lb|oz)_av\]", r"\1"),
    (r"^cm[\s_.\[]*(of )?(h ?2 ?o|water column)\]?$|^cm of water$", "cmwater"),
    (r"^j ?/ ?kg$", "kpa"),  # Water potential: a kilogram of water is a litre.
    (r"h ?2 ?o\b", " water"),
    (r"\b(como|comme|als|en)(?= \w)", "as"),
    # Sulfur, which would be read as seconds, and formulas that would be read as powers.
    (r"(?:(?<=g)|(?<=mol)|(?<=so4))[ _-]?s(?= ?/|[ _](l|kg|per)(?![a-z]))|(?:(?<=as )|(?<=so4-))s$", ""),
    (r"(?<![a-z])(p2o5|k2o|cao|mgo|hco3|h2s|ch4|nox)(?![a-z0-9])", "as"),
    (r"\[sft_i\]|\b(sq|square)[ ._]*(ft|feet|foot)", "sqft"),
    (r"(°|(?<![a-z])(deg(rees?)?|o))[\s._]*(c|f|k|celsius|celcius|centigrade|fahrenheit|kelvin)\b", r"\4"),
    (r"^°$|^decimal[ _.]*degrees?$", "deg"),
    (r"‰|parts?[ _]per[ _]thousand", "ppt"),
    (r"parts?[ _]per[ _]million", "ppm"),
    (r"parts?[ _]per[ _]billion", "ppb"),
    (r"per[ _]cent\b", "%"),
    (r"^(%|pct|percent|perc)[\s_.]*(air[ _])?sat(uration)?\.?$", "pctsat"),
    (r"^(wt|weight|mass|vol)[\s._]*%$|^%[\s,_(]*(by \w+|[wv]/[wv]|wt|vol)\)?$", "%"),
    (r"practical[ _]salinity[ _](units?|scale)|pss-?78", "psu"),
    (r"(mm|millimeters?)[\s_.\[]*(hg|(of )?mercury)\]?", "mmhg"),
    (r"\bin(ches)?[\s_.]*(hg|(of )?mercury)", "inhg"),
    (r"[\s_.]*(a\.?m?\.?s\.?l\.?|above (mean )?sea level|b\.?s\.?[lf]\.?|below (the )?\w+( \w+)?)$", ""),
    (r"(micro|milli|nano)[\s-]?molar", r"\1mole/l"),
    (r"^molar$", "mol/l"),
    (r"(micro|milli|kilo)[\s-](?=[a-z]{4})", r"\1"),
    (r"(?:square|sq)[ _.]+([a-z]+)", r"\g<1>2"),
    (r"(?:cubic|cu)[ _.]+([a-z]+)", r"\g<1>3"),
    (r"100 ?g\b", " hectogram"),
    (r"100 ?ml\b", " dl"),
    (r"\s*(@|at )\s*2[05] ?c$|\(\+\)|^1(?=/)", ""),
    (r"^%(?=[a-z])", "% "),
    (r"^(v ?/ ?v|vol ?/ ?vol|wfv)$", "m3/m3"),
    (r"^w/w$", "g/g"),
    (r"^mph$", "mi/h"),
    (r"^(kph|kmh)$", "km/h"),
    (r"^(mps|ms-1)$", "m/s"),
    (r"^ue(?=[ /])", "umol"),
)
"""Rewritings of lower-case text, in order, that leave one word for each unit."""

_QUALIFIERS_WORDS = """
    c n p si o2 co2 no3 no2 nh4 nh3 po4 so4 sio2 caco3 h2o chl chla photon photons quanta carbon nitrogen
    phosphorus as of dry wet fresh oven dried dw dwt ww wt weight mass soil sed sediment water old depth
    deep basis
"""
QUALIFIERS = frozenset(_QUALIFIERS_WORDS.split())
"""Words after a unit that say what is measured, or in what."""

_QUOTIENTS = """
    area volume mass/volume amount/volume amount/mass charge/volume charge/mass volume/volume volume/mass
    conductance/length length/time volume/time mass/time mass/area mass/area/time mass/volume/time
    mass/mass/time amount/area/time amount/volume/time amount/mass/time power/area power/area/time
    energy/area/time energy/temperature count/time count/area count/volume count/mass
"""
COMPOUND_DIMENSIONS = {name: name for name in _QUOTIENTS.split()} | {
    "mass/mass": "fraction",
    "luminous flux/area": "illuminance",
    "energy/area/time": "power/area",
}
"""The quotients that make sense, with their names. Any other run of unit words is not a unit."""
