import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonizer.values import dimension, parse_unit, split_header
from harmonizer.values.scaling import scale_between, scale_through_moles
from harmonizer.values.unit_names import ATOMS


@pytest.mark.parametrize(
    ("unit", "spellings"),
    {
        "mg/L": "mg L-1|mg.L.1|mg l⁻¹|MG/L|mgN/L|mg CaCO3/L|mg/L as N|milligram per liter|mgL",
        "umol/L": "uM|µM|μmol/l|micromolar|µmol N L-1",
        "ug/g": "µg/g dw|ug C g-1|ugpergsoil",
        "uS/cm": "µS cm-1|us/cm|uS/cm @25C",
        "Cel": "deg C|degrees Celsius|oC|ºC|℃",
        "m": "metres|m a.s.l.|masl|meters above sea level",
        "%": "percent|% dry weight|%DW|wt%|% (w/w)",
        "umol/m2/s": "µmol photons m-2 s-1",
        "mm": "mm",
        "mmol/L": "mM",
        "Mg/m3": "Mg m-3",
        "mg/hg": "mg/100 g",
        None: "bananas|mass|ma|gas|N|dry soil|5 m|m/kg/V|",
    }.items(),
)
def test_spellings_of_a_unit(unit, spellings):
    assert {text: parse_unit(text) for text in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), unit
    )


@pytest.mark.parametrize(
    ("header", "name", "unit"),
    [
        ("Depth [cm]", "Depth", "cm"),
        ("Depth in cm", "Depth", "cm"),
        ("Temp..C.", "Temp", "Cel"),
        ("WaterTempF", "WaterTemp", "[degF]"),
        ("Mg_mg_L", "Mg", "mg/L"),
        ("Total_Mg_mg_kg", "Total_Mg", "mg/kg"),
        ("BOD_5_mg_per_l", "BOD_5", "mg/L"),
        ("NO3uM", "NO3", "umol/L"),
        ("SiO2 µmol kg-1", "SiO2", "umol/kg"),
        ("% Moisture", "Moisture", "%"),
        ("Temp_F_avg", "Temp_avg", "[degF]"),
        ("Age_days", "Age", "d"),
        ("Mass_g", "Mass", "g"),
        ("DEPTH_M", "DEPTH", "m"),
        ("NaCl_M", "NaCl", "mol/L"),
        ("WS_ms", "WS", "m/s"),
        ("Temp_oC", "Temp", "Cel"),
        ("Zinc ppm Zn", "Zinc Zn", "[ppm]"),
    ],
)
def test_a_header_gives_up_its_unit(header, name, unit):
    assert split_header(header) == (name, unit)


@pytest.mark.parametrize(
    "header",
    [
        "Total_C",
        "NO3_N",
        "K",
        "pH",
        "Potassium (K)",
        "Total Mg",
        "Temp_min",
        "Sample_year",
        "temp_10cm",
        "annual_ppt",
        "depth_in_core",
        "CH4_ppm_s",
        "Depth_mid",
        "soilInWaterpH",
        "soil_in_water_pH",
        "P_mic",
        "Total_OC",
        "Maple_dmass",
        "cover_grass",
        "Temp5cm",
        "counts_per_g_dry_soil",
        "type_of_nucleic_acid",
    ],
)
def test_elements_and_words_are_no_units(header):
    assert split_header(header) == (header, None)


@pytest.mark.parametrize(
    ("number", "source", "target", "expected"),
    [
        (7, "cm", "m", 0.07),
        (1000, "[ft_i]", "m", 304.8),
        (98.6, "[degF]", "Cel", 37),
        (273.16, "K", "Cel", 0.01),
        (0.29, "%", "mg/kg", 2900),
        (3, "dS/m", "uS/cm", 3000),
        (1, "atm", "mbar", 1013.25),
        (2, "wk", "h", 336),
        (10, "[kn_i]", "km/h", 18.52),
    ],
)
def test_conversions_leave_no_float_noise(number, source, target, expected):
    assert scale_between(source, target)(number) == expected


@pytest.mark.parametrize(
    "pair", [("mg/kg", "mg/L"), ("[ppm]", "mg/L"), ("umol/kg", "umol/L"), ("%", "m3/m3")]
)
def test_nothing_converts_across_a_density(pair):
    assert scale_between(*pair) is None
    assert scale_through_moles(pair[0], {"mass": 12}, pair[1], {"mass": 12}) is None


def test_pint_knows_the_size_of_every_unit():
    first = {}
    for atom in ATOMS:
        other = first.setdefault(dimension(atom), atom)
        assert scale_between(other, atom)(scale_between(atom, other)(5)) == pytest.approx(5)


@given(st.text("mgkLuµ/ -_123%()[]Cperdyol", max_size=14))
def test_a_ucum_code_reads_as_itself(text):
    unit = parse_unit(text)
    assert unit is None or parse_unit(unit) == unit


def test_parsing_imports_nothing_heavy():
    code = (
        "import sys; from harmonizer.values import split_header, dimension;"
        "dimension(split_header('DO (mg/L)')[1]);"
        "sys.exit(bool({'pint', 'pyproj', 'pycountry', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        *((text, "mg/L") for text in ("mg S/L", "mg SO4-S/L", "mg/L as S", "mg H2S/L", "mg/L como N")),
        ("mg P2O5/kg", "mg/kg"),
        ("mmolc/kg", "meq/kg"),
        ("mmol C/kg", "mmol/kg"),
        ("g/s", "g/s"),
        *((text, None) for text in ("H2S", "CH4", "K2O", "NOx")),
    ],
)
def test_a_formula_is_no_part_of_a_unit(text, unit):
    assert parse_unit(text) == unit
