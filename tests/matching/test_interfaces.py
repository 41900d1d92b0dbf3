import pytest

COLUMNS = {"sample": "a|b|c", "Date": "2020-01-01|2020-01-02|2020-01-03"}
SOIL_TESTS = [
    "soil_type",
    "soil_pH",
    "CEC",
    "clay",
    "SOM",
    "Zn",
    "Mn",
    "MAP",
    "MAT",
    "slope",
    "horizon",
    "soil_moisture",
    "tillage",
]


def interface(propose, columns=COLUMNS, context=""):
    return propose(columns, None, context).decisions[0]


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        ("Peat cores from a thawing bog, with porewater chemistry.", "Soil"),
        ("Streams draining agricultural soils, sampled at the water surface.", "Water"),
        ("Lake sediments along a trophic gradient, with the overlying water.", "Sediment"),
        ("Arabidopsis grown in natural soil; the root endosphere was sequenced.", "PlantAssociated"),
        ("Microbiomes of wild baboons.", "HostAssociated"),
        ("Biofilms on plastic incubated in seawater.", "Biofilm"),
        ("Bioaerosols over the desert.", "Air"),
        ("House dust from apartments.", "BuiltEnv"),
        ("Water and sludge from the stages of a treatment plant.", "WastewaterSludge"),
        ("Produced water from shale gas wells.", "HcrFluidsSwabs"),
        ("Cheese rinds from ten countries.", "MiscEnvs"),
        # The last noun of a run says what the thing is, unless punctuation makes a list of them.
        ("Deep-water sediments of the gulf.", "Sediment"),
        ("Water, sediment and fish from a lagoon.", "Water"),
        ("Freshwater mussels from three rivers.", "HostAssociated"),
        ("Bark beetles.", "HostAssociated"),
        # A cause is not the sample.
        ("Effects of wastewater on soil bacteria.", "Soil"),
        ("Effects of fire on soil, and the leaves above it.", "Soil"),
        ("Sewage-impacted coastal seawater.", "Water"),
        ("Soil-feeding termites.", "HostAssociated"),
        # An animal is what was sampled only where the text opens with it.
        ("Mosquito larvae from water containers.", "HostAssociated"),
        ("Water from ponds with and without fish.", "Water"),
        ("Termite mound soils.", "Soil"),
        ("Sheep-grazed and ungrazed grassland soils.", "Soil"),
        ("Soil amended with sewage sludge.", "Soil"),
        ("The microbiota of wild mosquitoes and their breeding water.", "HostAssociated"),
    ],
)
def test_the_context_says_what_was_sampled(propose, context, expected):
    assert interface(propose, context=context).action.interface == f"{expected}Interface"


def test_values_say_what_was_sampled(propose):
    decision = interface(propose, COLUMNS | {"sample_type": "feces|feces|skin"})
    assert (decision.action.interface, decision.action.assumption) == ("HostAssociatedInterface", "")
    assert "'sample_type' holds 'feces'" in decision.evidence[0].quote_or_paraphrase


def test_headers_alone_can_say_what_was_sampled(propose):
    columns = COLUMNS | dict.fromkeys(SOIL_TESTS, "1.5|2.5|3.5")
    assert interface(propose, columns).action.interface == "SoilInterface"


def test_soil_covariates_do_not_outvote_a_study_of_leaves(propose):
    columns = COLUMNS | dict.fromkeys(SOIL_TESTS, "1.5|2.5|3.5")
    decision = interface(propose, columns, "Leaves of barley, for their foliar fungi.")
    assert decision.action.interface == "PlantAssociatedInterface"


def test_with_no_evidence_a_curator_is_asked(propose):
    decision = interface(propose)
    assert decision.confidence < 0.5
    assert "little in the sheet" in decision.action.assumption


def test_a_close_call_names_the_other_interface(propose):
    decision = interface(propose, COLUMNS | {"Type": "sediment|water|blank"})
    assert {candidate.value for candidate in decision.candidates[:2]} == {
        "SedimentInterface",
        "WaterInterface",
    }
    assert "nearly as well" in decision.action.assumption


def test_each_template_is_known_by_its_own_headers(propose, target):
    for name in ("BuiltEnvInterface", "WaterInterface", "JgiMgInterface", "EmslInterface"):
        columns = dict.fromkeys(target.schema.interfaces[name].slots, "||")
        assert interface(propose, columns).action.interface == name
