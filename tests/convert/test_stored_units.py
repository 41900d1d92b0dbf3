"""Only a unit that the archive stores is written, and a mass is always that of the slot's substance."""

import pytest


def outcome(mapped, slot, header, text, interface="water", **more):
    result = mapped(slot, {header: [text]}, interface=interface, **more)
    return result.outcomes[0]


@pytest.mark.parametrize(
    ("slot", "header", "text", "interface", "expected"),
    [
        ("zinc", "Zn (µg/g)", "3", "soil", "3 mg/kg"),
        ("zinc", "Zn (g/kg)", "0.07", "soil", "70 mg/kg"),
        ("tot_carb", "TC (g/kg)", "21.9", "soil", "2.19 %"),
        ("chlorophyll", "Chl (ng/L)", "910", "water", "0.91 ug/L"),
        ("tot_phosp", "TP (ug/L)", "10.910825852999999", "water", "0.01091082585 mg/L"),
        ("salinity", "Salinity (ppt)", "0.7", "water", "0.07 %"),
        ("nitrate", "NO3 (nM)", "30 - 70", "water", "0.03 - 0.07 umol/L"),
        ("conduc", "EC (dS/m)", "1.2", "water", "1.2 mS/cm"),
        ("host_age", "Age (weeks)", "14.5", "HostAssociated", "101.5 d"),
        ("host_age", "Age (months)", "6", "HostAssociated", "0.5 a"),
        ("wind_speed", "Wind (mph)", "10", "air", "16.09344 km/h"),
        ("solar_irradiance", "Sun (W/m2)", "800", "air", "800000 erg/cm2/s"),
        ("microbial_biomass", "PLFA (nmol/g)", "41", "soil", "41 umol/kg"),
        ("microbial_biomass", "biomass", "41 ug C/g dry soil", "soil", "41 ug/g"),
        ("sodium", "Na (mM)", "2", "water", "45.98 mg/L"),
        ("chloride", "Cl (meq/L)", "2", "water", "70.9 mg/L"),
        ("sulfate", "SO4 (ueq/L)", "50", "water", "25 umol/L"),
        ("calcium", "Ca (mmolc/kg)", "2", "sediment", "40.078 mg/kg"),
        ("potassium", "K (cmol/kg)", "1", "sediment", "390.98 mg/kg"),
        ("diss_org_nitro", "DON (uM)", "10", "water", "140.07 ug/L"),
        ("alkalinity", "Alk (mmol/L)", "2.3", "water", "2.3 meq/L"),
        ("nitrate_nitrogen", "NO3 (umol/L)", "100", "soil", "1.4007 mg/L"),
    ],
)
def test_an_unlisted_unit_is_converted_exactly(mapped, slot, header, text, interface, expected):
    assert outcome(mapped, slot, header, text, interface) == expected


@pytest.mark.parametrize(
    ("slot", "header", "interface"),
    [
        ("org_matter", "OM (%)", "soil"),
        ("org_matter", "OM (g/kg)", "soil"),
        ("tot_org_carb", "TOC_ppm", "sediment"),
        ("phosphate", "PO4-P (mg/kg)", "soil"),
        ("nitrate", "NO3-N (mg/kg)", "sediment"),
        ("calcium", "Ca (cmol/kg)", "sediment"),
        ("diss_oxygen", "DO (%)", "water"),
        ("diss_oxygen", "DO (% saturation)", "water"),
        ("diss_oxygen", "O2 (mL/L)", "water"),
        ("humidity", "q (g/kg)", "air"),
        ("abs_air_humidity", "RH (%)", "BuiltEnv"),
        ("aminopept_act", "LAP (nmol/g/h)", "sediment"),
    ],
)
def test_what_no_answer_could_convert_is_not_asked_about(mapped, slot, header, interface):
    result = mapped(slot, {header: ["4"]}, interface=interface)
    assert (result.outcomes, result.problems[0].severity) == (["not-storable"], "info")


@pytest.mark.parametrize(
    ("slot", "header", "like", "expected"),
    [
        ("nitrate", "NO3 (umol/kg)", "umol/L", "14.007 umol/L"),
        ("nitrate", "NO3-N (ppm)", "mg/L", "1000 umol/L"),
        ("diss_oxygen", "DO (ppm)", "mg/L", "14.007 mg/L"),
        ("salinity", "Salinity (PSU)", "[ppth]", "1.4007 %"),
    ],
)
def test_a_curator_can_settle_what_holds_for_dilute_water(mapped, slot, header, like, expected):
    result = mapped(slot, {header: ["14.007"]}, interface="water")
    assert (result.outcomes, result.candidates()) == (["wrong-unit"], [like])
    assert outcome(mapped, slot, header, "14.007", unit=like) == expected


@pytest.mark.parametrize(
    "header",
    [
        *("NO3 (ug N/L)", "NO3 (µgN/L)", "NO3 (µg-N/L)", "NO3-N (ug/L)", "NO₃⁻-N (µg L⁻¹)", "no3_n_ug_l"),
        *("no3_ug_n_l", "NO3N_ugL", "N-NO3 (ug/L)", "Nitrate as N (ug/L)", "Nitrate (ug/L as N)"),
        *("Nitrate (ug NO3-N/L)", "Nitrate (ug/L N)", "Nitrate nitrogen (ug/L)", "Nitrogen, nitrate (ug/L)"),
        *("Nitrat-N (µg/l)", "Nitratstickstoff (µg/l)", "Nitratos (ug/L como N)", "Azote nitrique (µg/L)"),
        "Nitrate (as N) (ug/L)",
    ],
)
def test_nitrate_as_nitrogen_becomes_moles(mapped, header):
    result = mapped("nitrate", {header: ["140.07"]}, interface="water")
    assert (result.values, result.step.assumption) == (["10 umol/L"], "")


@pytest.mark.parametrize(
    "header", ["NO3 (mg/L)", "Nitrate (mg NO3/L)", "Nitrate (n=3) (mg/L)", "Mean NO3 (mg/L)", "NO3 in mg/L"]
)
def test_a_mass_of_nitrate_stays_one(mapped, header):
    assert outcome(mapped, "nitrate", header, "2") == "2 mg/L"


@pytest.mark.parametrize(
    ("slot", "header", "text", "interface", "expected"),
    [
        ("ammonium", "NH4+-N (mg/L)", "0.14007", "water", "10 umol/L"),
        ("nitrite", "NO2 (mg N/L)", "0.014007", "water", "1 umol/L"),
        ("sulfate", "SO4 (mg S/L)", "3.206", "water", "100 umol/L"),
        ("sulfate", "SO4-S (mg/L)", "3.206", "water", "100 umol/L"),
        ("sulfide", "Sulfide (mg/L as S)", "0.3206", "water", "10 umol/L"),
        ("sulfide", "Sulfuro (mg/L)", "0.02", "water", "0.02 mg/L"),
        ("phosphate", "po4_ug_p_l", "30.974", "water", 1),
        ("silicate", "Silica (mg Si/L)", "2.8085", "water", 100),
        ("silicate", "Silica (mg/L as SiO2)", "6.0084", "water", 100),
        ("diss_carb_dioxide", "CO2 (mg C/L)", "1.2011", "water", "100 umol/L"),
        ("methane", "CH4-C (ug/L)", "12.011", "sediment", "1 umol/L"),
        ("alkalinity", "Alkalinity (mg CaCO3/L)", "100.087", "water", "2 meq/L"),
        ("calcium", "Ca hardness (mg/L as CaCO3)", "10.0087", "water", "100 umol/L"),
        ("soluble_react_phosp", "SRP (mg PO4/L)", "0.094971", "water", "1 umol/L"),
        # Masses of what the slot is for need no conversion.
        ("diss_org_carb", "DOC (mg C/L)", "5", "water", "5 mg/L"),
        ("tot_phosp", "TP (mg P/L)", "0.1", "water", "0.1 mg/L"),
        ("nitrate_nitrogen", "NO3-N (mg/kg)", "3", "soil", "3 mg/kg"),
        # These slots take no moles.
        ("nitrate_nitrogen", "Nitrate (mg NO3/kg)", "62.004", "soil", "14.007 mg/kg"),
        ("potassium", "K2O (mg/kg)", "47.098", "sediment", "39.098 mg/kg"),
        ("sulfate_fw", "SO4-S (mg/L)", "32.06", "HcrCores", 96.06),
    ],
)
def test_the_stated_substance_is_converted_into_the_slots(mapped, slot, header, text, interface, expected):
    assert outcome(mapped, slot, header, text, interface) == expected


def test_the_basis_may_stand_wherever_the_unit_does(mapped):
    expected = "10 umol/L"
    assert outcome(mapped, "nitrate", "NO3", "140.07 ug N/L") == expected
    assert outcome(mapped, "nitrate", "NO3", "140.07", column={"unit": "µg N/L"}) == expected
    assert outcome(mapped, "nitrate", "NO3 (ug/L)", "140.07", column={"definition": "Given as N"}) == expected
    assert outcome(mapped, "nitrate", "NO3", "140.07", unit="ug N/L") == expected
    assert outcome(mapped, "nitrate", "NO3-N", "140.07", unit="ug/L") == expected
    columns = {"NO3": ["140.07", "140"], "NO3 unit": ["ug N/L", "ug/L"]}
    assert mapped("nitrate", columns, interface="water").values == [expected, "0.14 mg/L"]


def test_a_basis_from_the_context_is_an_assumption_about_the_columns_it_names(mapped):
    context = "Nitrite is in mg/L and nitrate in mg N/L. We measured total nitrogen, nitrite and pH."
    nitrate = mapped("nitrate", {"Nitrate": ["0.14007"]}, context, "water")
    nitrite = mapped("nitrite", {"Nitrite": ["2"]}, context, "water")
    assert nitrate.values == ["10 umol/L"]
    assert "a mass of N" in nitrate.step.assumption
    assert (nitrite.values, nitrite.step.assumption) == (["2 mg/L"], "")


def test_an_unknown_basis_is_asked_about(mapped):
    assert outcome(mapped, "nitrate", "NO3 (mg/L)", "2", basis="nitrogen") == "no-basis"


def test_ppt_of_a_trace_gas_is_an_assumption(mapped):
    result = mapped("methane", {"CH4": ["2"]}, interface="air", column={"unit": "ppt"})
    assert "per trillion" in result.step.assumption


def test_a_formula_after_a_leading_unit_is_the_columns_name_and_no_basis(mapped):
    assert outcome(mapped, "nitrate_nitrogen", "ppm NO3", "3", "soil", unit="ppm") == "3 [ppm]"
