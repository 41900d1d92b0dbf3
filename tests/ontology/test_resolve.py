import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harmonizer.ontology import Branch, Term, TermIndex

MATERIAL = Branch(("ENVO",), roots=("ENVO:00010483",))
BIOME = Branch(("ENVO",), roots=("ENVO:00000428",))
TAXON = Branch(("NCBITaxon",))


def offered(resolution):
    return [match.term.label for match in resolution.candidates]


@pytest.mark.parametrize(
    "text",
    [
        "forest soil [ENVO:00002261]",
        "Forest soil(ENVO:00002261)",
        "[ENVO:00002261] forest soil",
        "ENVO:00002261 forest soil",
        "forest soil [ENVO:ENVO:00002261]",
        "sylvan earth [ENVO:00002261]",
        "ENVO:00002261",
        "ENVO: 00002261",
        "envo_00002261",
        "http://purl.obolibrary.org/obo/ENVO_00002261",
        "ENVO:forest soil",
        "ENVO:forest_soil",
        " FOREST\u00a0 soil ",
        "Sylvan_Earth",
    ],
)
def test_each_way_of_writing_a_term_resolves(index, text):
    resolution = index.resolve(text, MATERIAL)
    assert str(resolution.term) == "forest soil [ENVO:00002261]"
    assert not resolution.outside_branch


@pytest.mark.parametrize(
    ("text", "code", "candidates"),
    [
        ("regolith", "no_exact_match", ["soil"]),
        ("forrest soils", "no_exact_match", ["forest soil"]),
        ("the drink", "ambiguous_name", ["sea water", "lemonade"]),
        ("briny", "ambiguous_name", ["sea water", "lemonade"]),
        ("soil [ENVO:99999999]", "unknown_id", ["soil"]),
        ("ENVO:1998", "unknown_id", ["soil"]),
        ("soil [ENVO:00002149]", "label_mismatch", ["soil", "sea water"]),
        ("regolith [ENVO:00001998]", "label_mismatch", ["soil"]),
        ("dirt", "obsolete_term", ["soil"]),
        ("dirt [ENVO:09000002]", "obsolete_term", ["soil"]),
        ("ENVO:09000010", "obsolete_term", ["soil"]),
        ("ENVO:09000003", "obsolete_term", []),
        ("soil [ENVO:00001998]|sea water [ENVO:00002149]", "several_terms", ["soil", "sea water"]),
        ("soil [PO:0009005]", "wrong_ontology", ["soil"]),
        ("CHEBI:15377", "wrong_ontology", []),
        ("forest biome", "wrong_branch", ["forest soil"]),
        ("1998", "no_exact_match", []),
        ("", "no_exact_match", []),
    ],
)
def test_whatever_is_uncertain_gives_candidates_and_no_term(index, text, code, candidates):
    resolution = index.resolve(text, MATERIAL)
    assert (resolution.term, resolution.code) == (None, code)
    assert offered(resolution)[: max(len(candidates), 1)] == candidates


def test_an_id_that_is_both_a_term_and_another_terms_old_id_keeps_its_own_meaning(index):
    assert index.resolve("ENVO:01000174", BIOME).term.label == "forest biome"
    assert index.resolve("lemonade", BIOME).term is None


def test_a_label_outranks_another_terms_synonym(index):
    assert index.resolve("soil", MATERIAL).term.id == "ENVO:00001998"


def test_an_obsolete_terms_reason_names_its_final_replacement(index):
    assert "Its replacement is soil [ENVO:00001998]" in index.resolve("dirt", MATERIAL).reason


def test_a_true_id_outside_the_branch_is_returned_with_a_flag(index):
    resolution = index.resolve("forest soil [ENVO:00002261]", BIOME)
    assert (resolution.term.label, resolution.outside_branch) == ("forest soil", True)
    assert "a kind of 'biome'" in resolution.reason
    assert offered(resolution) == ["forest biome"]


def test_the_branch_settles_a_homonym(index):
    plants = Branch(("NCBITaxon",), roots=("NCBITaxon:33090",))
    assert index.resolve("Morus", TAXON).code == "ambiguous_name"
    assert index.resolve("Morus", plants).term.id == "NCBITaxon:3497"


@pytest.mark.parametrize(
    "text", ["4577", "4577.0", "txid4577", "NCBI:txid4577", "taxid: 4577", "Zea mays (4577)", "zea_mays"]
)
def test_each_way_of_writing_a_taxon_resolves(index, text):
    assert str(index.resolve(text, TAXON).term) == "Zea mays [NCBITaxon:4577]"


@pytest.mark.parametrize("text", ["4577.5", "plot 4577", "4577 4578", "-4577", "Morus (4577)"])
def test_a_number_that_is_not_plainly_a_taxon_is_refused(index, text):
    assert index.resolve(text, TAXON).term is None


def test_a_merged_taxon_offers_its_heir(index):
    resolution = index.resolve("46", TAXON)
    assert (resolution.code, offered(resolution)) == ("obsolete_term", ["Zea mays"])


def test_an_id_that_cannot_be_checked_says_how_to_fetch_the_ontology(folders):
    index = TermIndex(*folders, lambda: [Term("ENVO:00001998", "soil")])
    resolution = index.resolve("banana [ENVO:99999999]", MATERIAL)
    assert (resolution.term, resolution.code) == (None, "unverifiable_id")
    assert "harmonizer ontology fetch envo" in resolution.reason


def test_candidates_can_be_skipped(index):
    assert index.resolve("forrest soil", MATERIAL, suggest=False).candidates == ()


FRAGMENTS = [
    "soil",
    "ENVO:",
    "00001998",
    "[",
    "]",
    '"',
    "*",
    " OR ",
    "NEAR(",
    "'",
    "\0",
    "\ud800",
    "²",
    "^",
    " ",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS)).map("".join), st.sampled_from([MATERIAL, TAXON]))
def test_any_text_is_safe_and_yields_only_real_current_terms(index, text, branch):
    resolution = index.resolve(text, branch)
    assert resolution.reason
    for match in [*resolution.candidates, *index.search(text)]:
        assert 0 < match.score <= 1
        assert index.get(match.term.id) == match.term
        assert not match.term.obsolete
