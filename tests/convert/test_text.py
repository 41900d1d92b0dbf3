import numpy as np
import pytest

from harmonizer.recipe.convert import Batch, convert, convert_answer
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot


def test_names_are_verbatim(mapped):
    names = ["007", "3.10", "12E3", "NA", "-9999"]
    assert mapped("samp_name", {"id": names}).values == names
    assert mapped("samp_name", {"id": ["NA", "NA"]}).outcomes == ["missing-value"] * 2
    assert mapped("samp_name", {"plot": ["A", "A"], "core": ["1", "2"]}).values == ["A_1", "A_2"]


def test_free_text_loses_only_plain_codes(mapped):
    result = mapped("cur_vegetation", {"v": ["none", "ND", "not collected", "N/A"]})
    assert result.outcomes == ["none", "ND", "missing-value", "missing-value"]


def test_factors_keep_their_headers(mapped):
    result = mapped("experimental_factor_other", {"Warming": ["yes", ""], "Block": ["2", "3"]})
    assert result.values == ["Warming: yes; Block: 2", "Block: 3"]


def test_enum_spellings(mapped):
    result = mapped("store_cond", {"s": ["Frozen", "freeze-dried", "frozn"]})
    assert result.outcomes == ["frozen", "lyophilized", "not-allowed"]
    assert result.candidates(2)[0] == "frozen"
    assert mapped("window_cover", {"w": ["None", "NA"]}, interface="BuiltEnv").outcomes == [
        "none",
        "missing-value",
    ]
    assert mapped("dnase", {"d": ["TRUE", "n"]}, interface="JgiMg").values == ["yes", "no"]


def test_lists(mapped):
    result = mapped("analysis_type", {"a": ["Metagenome, metaT", "imaging - xray; NOM", "metagenomics; tea"]})
    assert result.outcomes == [
        ("metagenomics", "metatranscriptomics"),
        ("imaging - xray", "natural organic matter"),
        "not-allowed",
    ]


def test_a_reference_gets_its_prefix(mapped):
    assert mapped("horizon_meth", {"m": ["10.1000/xyz", "by eye"]}).outcomes == [
        "doi:10.1000/xyz",
        "wrong-format",
    ]


def test_terms_are_exact_or_withheld(mapped):
    result = mapped("env_medium", {"m": ["Soil", "ENVO_00001998", "forest soyl", "banana [ENVO:99999999]"]})
    assert result.outcomes == ["soil [ENVO:00001998]"] * 2 + ["unknown-term"] * 2
    assert "forest soil [ENVO:00002261]" in result.candidates(2)


def test_taxa_from_two_columns_or_an_unchecked_id(mapped):
    assert mapped(
        "host_taxid", {"genus": ["Zea"], "species": ["mays"]}, interface="PlantAssociated"
    ).values == ["Zea mays [NCBITaxon:4577]"]
    unchecked = mapped("host_taxid", {"taxid": ["987654"]}, interface="PlantAssociated")
    assert (unchecked.values, unchecked.problems[0].code) == (["NCBITaxon:987654"], "unverified-term")


@pytest.mark.parametrize(
    ("slot", "text", "expected"),
    [
        (Slot("s", type="boolean"), "No", False),
        (Slot("s", type="integer"), "3.0", 3),
        (Slot("s", type="integer"), "3.5", None),
        (Slot("s", type="float", multivalued=True), "1; 2.5", (1, 2.5)),
        (Slot("s", type="date"), "2020-05", None),
        (Slot("s", type="datetime"), "2020-05-01 3:04 pm", "2020-05-01T15:04:00"),
        (Slot("s", enum=("A+", "A-")), "a-", "A-"),
    ],
)
def test_any_schema_converts_by_its_types(target, slot, text, expected):
    plain = Target("plain", target.schema, target.terms)
    batch = Batch([[text]], np.ones(1, np.intp))
    assert convert(batch, Reading(), slot, Interface("Row", {"s": slot}), plain).values == [expected]


@pytest.mark.parametrize(
    ("slot", "text", "expected"),
    [
        ("depth", "0-0.1", "0 - 0.1"),
        ("depth", "0 to 10 cm", "0 - 0.1"),
        ("samp_store_temp", "-80", -80),
        ("zinc", "5", None),
        ("collection_date", "3/4/2021", None),
        ("lat_lon", "46 N 89 W", "46 -89"),
    ],
)
def test_answers(target, slot, text, expected):
    soil = target.schema.interface("soil")
    converted = convert_answer(text, soil.slot(slot), soil, target)
    assert converted.values == [expected]
    assert not any(problem.setting for problem in converted.problems.values())


def test_a_stray_code_among_the_sexes_is_withheld(mapped):
    result = mapped("host_sex", {"Sex": ["M", "f", "N", "female", "NTC"]}, interface="HostAssociated")
    assert result.outcomes == ["M", "f", "marker", "female", "marker"]


def test_words_of_markers_can_be_real_values(mapped):
    texts = ["Control room", "water", "office"]
    assert mapped("room_type", {"Room": texts}, interface="BuiltEnv").values == texts
