import pytest


def test_units_come_from_the_cell_before_the_header(mapped):
    assert mapped("temp", {"Temp (F)": ["50", "25 C", "-40"]}).values == [10, 25, -40]


def test_units_come_from_a_unit_row_a_definition_or_a_unit_column(mapped):
    assert mapped("elev", {"z": ["1000"]}, column={"unit": "feet"}).values == [304.8]
    assert mapped("elev", {"z": ["1000"]}, column={"definition": "Height of the plot, in feet."}).values == [
        304.8
    ]
    columns = {"weight": ["2", "30", ""], "weight_units": ["kg", "grams", "g"]}
    assert mapped("host_tot_mass", columns, interface="HostAssociated").outcomes == [
        "2 kg",
        "30 g",
        "missing-value",
    ]


def test_the_context_gives_each_column_its_own_unit(mapped):
    context = (
        "Depth is in cm. Nitrate is in mg/L and other nutrients in µM. Cores were cut at 5 m from the path."
    )
    nitrate = mapped("nitrate", {"NO3": ["2"]}, context, "water")
    ammonium = mapped("ammonium", {"NH4": ["2"]}, context, "water")
    assert (nitrate.values, nitrate.step.assumption) == (["2 mg/L"], "")
    assert ammonium.values == ["2 umol/L"]
    assert "nutrients in µM" in ammonium.step.assumption
    assert mapped("depth", {"Depth": ["0-7"]}, context).values == ["0 - 0.07"]


def test_a_context_that_gives_two_units_settles_nothing(mapped):
    result = mapped("depth", {"Depth": ["0-10"]}, "Water depth is in m; core depth is in cm.")
    assert result.outcomes == ["no-unit"]


def test_a_sentence_about_something_else_gives_no_unit(mapped):
    depth = mapped("depth", {"Depth": ["5"]}, "Secchi depth is in cm.", "water", beside={"Secchi": ["80"]})
    assert depth.values == ["5"]
    for context in ("All values are in mg/L except nitrate.", "Nitrate is not in mg/L."):
        assert mapped("nitrate", {"NO3": ["1"]}, context, "water").outcomes == ["no-unit"]


def test_two_adjectives_share_their_noun(mapped):
    context, beside = "Total and organic nitrogen are in mg/L.", {"organic nitrogen": ["1"]}
    assert mapped("tot_nitro", {"TN": ["2"]}, context, "water", beside).values == ["2 mg/L"]


def test_a_convention_is_followed_and_stated_only_if_the_magnitudes_agree(mapped):
    usual = mapped("temp", {"SoilT": ["12", "18"]})
    assert usual.values == [12, 18]
    assert "Cel" in usual.step.assumption
    assert not mapped("temp", {"temp": ["12"]}).step.assumption
    for slot, columns in (("temp", {"SoilT": ["68", "75"]}), ("depth", {"depth": ["0-10"]})):
        result = mapped(slot, columns)
        assert (result.values[0], result.problems[0].setting) == (None, "unit")


def test_a_bare_concentration_is_in_the_schemas_unit_only_in_its_template(mapped):
    assert mapped("phosphate", {"phosphate": ["2"]}, beside={"samp_name": ["a"]}).values == [2]
    assert mapped("phosphate", {"phosphate": ["2"]}, beside={"Plot": ["a"]}).outcomes == ["no-unit"]
    assert mapped("phosphate", {"phosphate": ["2"]}, beside={"Plot": ["a"]}, unit="mmol/l").values == [2000]


def test_an_unreadable_unit_does_not_give_way_to_a_convention(mapped):
    assert mapped("elev", {"elev": ["12"]}, column={"unit": "fathoms"}).outcomes == ["unknown-unit"]


def test_codes_and_limits_are_reported_without_a_question(mapped):
    texts = ["-9999", "n.d.", "<0.5", "BDL", "-1.0", "", "3"]
    result = mapped("zinc", {"Zn (ppm)": texts}, column={"missing_codes": ("-1",)})
    missing, limit = "missing-value", "detection-limit"
    assert result.outcomes == [missing, missing, limit, limit, missing, None, "3 [ppm]"]
    assert {problem.severity for problem in result.problems[:5]} == {"info"}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("5 bananas", "unknown-unit"),
        ("5 m", "wrong-unit"),
        ("-3", "implausible"),
        ("9-2", "reversed-range"),
        ("~5", "approximate-number"),
        ("high", "wrong-type"),
    ],
)
def test_nonsense_that_the_pattern_allows_is_withheld(mapped, text, code):
    assert mapped("nitrate", {"NO3 (uM)": [text]}, interface="water").outcomes == [code]


def test_no_density_is_assumed_but_a_curator_may(mapped):
    result = mapped("diss_org_nitro", {"DON_ppm": ["4"]}, interface="water")
    assert (result.outcomes, result.candidates()) == (["wrong-unit"], ["mg/L"])
    assert mapped("tot_org_carb", {"TOC_ppm": ["4"]}, unit="mg/L").values == [4]


def test_mass_becomes_moles_only_on_a_known_basis(mapped):
    assert mapped("phosphate", {"PO4-P (mg/L)": ["0.030974"]}).values == [1]
    assert mapped("phosphate", {"PO4 (mg/L)": ["0.094971"]}).problems[0].setting == "basis"
    assert mapped("phosphate", {"PO4 (mg/L)": ["0.094971"]}, basis="PO4").values == [1]


def test_free_units_keep_their_words(mapped):
    texts = ["0.7 g water/g dry soil", "20%", "5 bananas"]
    assert mapped("water_content", {"w": texts}).outcomes == [texts[0], "20 percent", "unknown-unit"]


def test_one_decimal_mark_holds_for_a_column(mapped):
    assert mapped("elev", {"elev_m": ["1,250", "3,5"]}).values == [1.25, 3.5]
    assert mapped("elev", {"elev_m": ["1,250", "3.5"]}).values == [1250, 3.5]
    assert mapped("elev", {"elev_m": ["1,250", "980"]}).problems[0].setting == "decimal_mark"
    assert mapped("elev", {"elev_m": ["1.250"]}, column={"decimal_mark": ","}).values == [1250]


def test_depth_ranges(mapped):
    texts = ["0-7", "7 to 15", "0–4 in", "20-10", "5", "10-May", "2019-05-10"]
    result = mapped("depth", {"Depth (cm)": texts})
    assert result.outcomes[:5] == ["0 - 0.07", "0.07 - 0.15", "0 - 0.1016", "reversed-range", "not-a-range"]
    assert result.outcomes[5:] == ["range-as-date"] * 2
    assert result.candidates(5) == result.candidates(6) == ["0.05 - 0.1"]
    assert mapped("depth", {"Depth (cm)": ["5"]}, interface="water").values == ["0.05"]


def test_depth_from_two_columns_in_any_order_and_unit(mapped):
    columns = {"lower_depth_m": ["0.1", "0.3"], "upper_depth_cm": ["5", ""]}
    assert mapped("depth", columns).outcomes == ["0.05 - 0.1", "not-a-range"]


def test_one_end_of_a_layer_needs_its_thickness(mapped):
    assert mapped("depth", {"top_cm": ["10"]}).problems[0].setting == "thickness"
    assert mapped("depth", {"top_cm": ["10"]}, thickness="5").values == ["0.1 - 0.15"]
    assert mapped("depth", {"Level (cm)": ["15"]}, "Level is the midpoint of 10 cm layers.").values == [
        "0.1 - 0.2"
    ]


def test_several_analytes_make_one_list(mapped):
    result = mapped("heavy_metals", {"Pb (mg/kg)": ["5", "<1"], "Hg_ppb": ["20", "7"]})
    assert result.values == ["lead;5 mg/kg|mercury;20 [ppb]", "mercury;7 [ppb]"]
    assert (result.problems[1].code, result.problems[1].severity) == ("detection-limit", "warning")


def test_durations(mapped):
    result = mapped("samp_store_dur", {"stored": ["6 months", "P1Y", "1.5 years"]}, interface="water")
    assert result.outcomes == ["P6M", "P1Y", "wrong-format"]
