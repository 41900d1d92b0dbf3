import json
import re
import shutil
from collections import Counter
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harmonizer.ontology import TermIndex
from harmonizer.ontology.names import fold
from harmonizer.settings import Settings
from harmonizer.targets.mixs.terms import TRIAD, branch_for, builtin_terms, term_index
from harmonizer.targets.mixs.triad import _cues, suggest_triad


@pytest.fixture(scope="module")
def builtin(tmp_path_factory):
    empty = tmp_path_factory.mktemp("empty")
    return term_index(Settings(ontology_dir=empty, cache_dir=empty))


@pytest.mark.parametrize(
    ("interface", "slot", "text", "expected"),
    [
        ("Soil", "env_medium", "ENVO:soil", "soil [ENVO:00001998]"),
        ("Soil", "env_medium", "ENVO_00002259", "agricultural soil [ENVO:00002259]"),
        ("Soil", "env_broad_scale", "soil", None),
        ("Soil", "env_local_scale", "forest biome", None),
        ("Air", "env_medium", "Air", "air [ENVO:00002005]"),
        ("Air", "env_broad_scale", "forest biome", "forest biome [ENVO:01000174]"),
        ("Air", "env_local_scale", "rhizosphere", "rhizosphere [ENVO:00005801]"),
        ("Air", "env_medium", "leaf", None),
        ("Biofilm", "env_medium", "biofilm", "biofilm [ENVO:00002034]"),
        ("Water", "env_medium", "seawater", "sea water [ENVO:00002149]"),
        ("PlantAssociated", "plant_struc", "Root", "root [PO:0009005]"),
        ("PlantAssociated", "host_taxid", "switchgrass", "Panicum virgatum [NCBITaxon:38727]"),
        ("PlantAssociated", "host_taxid", "poplar", None),
        ("HostAssociated", "host_taxid", "10090", "Mus musculus [NCBITaxon:10090]"),
        ("HostAssociated", "host_body_product", "UBERON:feces", "feces [UBERON:0001988]"),
        ("HostAssociated", "host_body_product", "colon", None),
        ("Isolate", "classified_as", "Escherichia coli", "Escherichia coli [NCBITaxon:562]"),
    ],
)
def test_common_values_need_no_download(builtin, interface, slot, text, expected):
    term = builtin.resolve(text, branch_for(f"{interface}Interface", slot)).term
    assert (term and str(term)) == expected


def test_a_slot_without_terms_has_no_branch():
    assert branch_for("SoilInterface", "plant_struc") is None
    assert branch_for("SoilInterface", "soil_type") is None


def test_every_built_in_term_of_a_branch_passes_the_slots_pattern_and_resolves_to_itself(builtin):
    schema = json.loads(
        (files("nmdc_submission_schema") / "project/json/nmdc_submission_schema.json").read_bytes()
    )
    for interface in ("SoilInterface", "HostAssociatedInterface", "PlantAssociatedInterface"):
        for slot in TRIAD:
            branch = branch_for(interface, slot)
            terms = [term for term in builtin_terms() if builtin.in_branch(term.id, branch)]
            assert len(terms) > 50
            for term in terms:
                assert re.match(schema["classes"][interface]["attributes"][slot]["pattern"], str(term))
                assert builtin.resolve(str(term), branch).term == term


def test_no_two_built_in_terms_share_a_name():
    names = Counter(name for term in builtin_terms() for name in set(map(fold, (term.label, *term.synonyms))))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_cue_names_a_term_that_its_slot_can_take(builtin):
    named = {(slot, term_id) for cue in _cues() for slot, term_id in cue.term_ids.items()}
    misfits = {
        builtin.get(term_id).label for slot, term_id in named if not builtin.in_branch(term_id, TRIAD[slot])
    }
    assert misfits == {"rhizosphere"}  # A medium only where a value set says so.


def first_labels(evidence, index, interface=None):
    return [
        found[0].term.label if found else None for found in suggest_triad(evidence, index, interface).values()
    ]


@pytest.mark.parametrize(
    ("evidence", "interface", "expected"),
    [
        ({"Land use": "Prairie"}, "SoilInterface", ["grassland biome", "prairie", "grassland soil"]),
        (
            {"site": "Long Lake", "material": "mud"},
            None,
            ["freshwater lake biome", "freshwater lake", "lake sediment"],
        ),
        ({"context": "Mats from hot springs"}, None, ["aquatic biome", "hot spring", "microbial mat"]),
        ({"type": "mouse stool"}, "HostAssociatedInterface", ["terrestrial biome", "intestine", "feces"]),
        ({"pH": "7.1", "notes": ""}, None, [None, None, None]),
    ],
)
def test_the_triad_follows_from_the_columns_and_the_interface(builtin, evidence, interface, expected):
    assert first_labels(evidence, builtin, interface) == expected


def test_the_value_set_wins_a_close_call(builtin):
    assert first_labels({"site": "Long Lake"}, builtin, "SedimentInterface")[2] == "sediment"


def test_everyday_phrases_suggest_nothing(builtin):
    assert first_labels({"context": "Kept at room temperature, then air dried"}, builtin) == [None] * 3


def test_a_place_name_or_a_denial_does_not_decide(builtin):
    evidence = {"habitat": "non-saline forest soil", "location": "near Otter Creek and Salt Lake City"}
    assert first_labels(evidence, builtin) == ["forest biome", "forest ecosystem", "forest soil"]
    assert first_labels({"type": "non-agricultural soil"}, builtin)[2] == "soil"


def test_a_reason_quotes_the_words_and_their_columns(builtin):
    best = suggest_triad({"Cover": "Spruce stand", "kind": "Soils"}, builtin)["env_medium"][0]
    assert best.reason == "Suggested by 'Spruce' in Cover and 'Soils' in kind."


def test_a_full_release_adds_terms_that_no_cue_knows(builtin, folders, envo_file):
    folders[0].mkdir()
    shutil.copy(envo_file, folders[0])
    evidence = {"material": "lemonade"}
    assert first_labels(evidence, builtin)[2] is None
    assert first_labels(evidence, TermIndex(*folders, builtin_terms))[2] == "lemonade"


WORDS = st.sampled_from(
    ["soil", "leaf", "feces", "Lake", "sea", "non", "hot", "spring", "mat", ",", "é", "7"]
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.dictionaries(st.text(max_size=8), st.text() | st.lists(WORDS).map(" ".join), max_size=4),
    st.sampled_from(["SoilInterface", "AirInterface", "HostAssociatedInterface"]),
)
def test_every_suggestion_is_ranked_and_fits_its_slot(builtin, evidence, interface):
    for slot, found in suggest_triad(evidence, builtin, interface, limit=3).items():
        scores = [suggestion.score for suggestion in found]
        assert scores == sorted(scores, reverse=True)
        assert len(found) <= 3
        assert all(0 < score <= 1 for score in scores)
        assert all(builtin.in_branch(each.term.id, branch_for(interface, slot)) for each in found)
