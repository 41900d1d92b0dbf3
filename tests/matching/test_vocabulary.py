"""The data files agree with the schema, and a schema with none still matches."""

import pytest

from harmonizer.prepass.headers.lexicon import listed
from harmonizer.prepass.matching import rank_slots, search_slots, synonyms
from harmonizer.prepass.matching.vocabulary import STRENGTHS, vocabulary_of
from harmonizer.recipe.convert.roles import misfit_of_roles
from harmonizer.tables import Column
from harmonizer.targets import load_target

KEYS = {
    *STRENGTHS,
    *[
        "with",
        "not",
        "in",
        "not_in",
        "values",
        "range",
        "typical",
        "looks",
        "codes",
        "unlike",
        "names_countries",
        "unnamed",
    ],
    *["assumption", "unless", "combine", "extras", "prefer", "any_rival", "minor", "time_of"],
}

SCHEMA = """
id: https://example.org/ponds
name: ponds
prefixes: {linkml: "https://w3id.org/linkml/"}
imports: [linkml:types]
default_range: string
enums:
  Bed: {permissible_values: {gravel: {}, bedrock: {}, detritus: {}}}
classes:
  Visit:
    attributes:
      visit_id: {identifier: true}
      collection_date: {range: date}
      depth_m: {range: float, unit: {ucum_code: m}}
      o2: {title: dissolved oxygen, range: float}
      clarity: {aliases: [Secchi depth], range: float}
      canopy: {description: The share of the surface in shade at noon., range: float}
      acidity: {range: float, minimum_value: 0, maximum_value: 14}
      bed: {range: Bed}
  Catch:
    attributes:
      catch_id: {identifier: true}
      fork_length: {range: float}
"""


def test_every_entry_names_a_slot_once_and_has_known_keys(target):
    entries = [
        item
        for path, content in target.vocabulary().items()
        if path.startswith("slots/")
        for item in content.items()
    ]
    assert len(dict(entries)) == len(entries)
    assert [key for key, _ in entries if not target.schema.interfaces_with(key.partition("/")[0])] == []
    assert {name for _, stated in entries for name in stated} == KEYS


def test_every_combination_of_parts_can_be_converted(target):
    vocabulary = vocabulary_of(target)
    for entry in vocabulary.entries.values():
        interface = target.schema.interfaces_with(entry.slot)[0]
        for roles in map(str.split, listed(entry.get("combine"))):
            assert all((entry.slot, role) in vocabulary.entries for role in roles)
            assert misfit_of_roles(target.rule(interface, interface.slots[entry.slot]).kind, roles) is None


def test_every_slot_is_ranked_first_for_its_own_name(target):
    for name in ("soil", "water", "HostAssociated", "BuiltEnv"):
        interface = target.schema.interface(name)
        first = {
            slot: rank_slots(Column.from_texts(slot, []), interface, target, 1)[0].value
            for slot in interface.slots
        }
        # Away from the air, people who write altitude mean elevation.
        assert {slot: found for slot, found in first.items() if found != slot} in ({}, {"alt": "elev"})


@pytest.mark.parametrize(
    ("query", "slot"),
    [
        ("TOC", "tot_org_carb"),
        ("rainfall", "rainfall_regm"),
        ("latitude", "lat_lon"),
        ("horiz", "soil_horizon"),
    ],
)
def test_search_finds_synonyms_and_fragments(target, query, slot):
    assert slot in [candidate.value for candidate in search_slots(query, target, None, 3)]


def test_search_keeps_to_the_interface_and_finds_nothing_for_nonsense(target):
    soil = target.schema.interface("soil")
    assert search_slots("nitrate", target, soil, 1)[0].value == "nitrate_nitrogen"
    assert search_slots("qzxv", target, soil, 5) == search_slots("", target, None, 5) == []


def test_synonyms_leave_out_near_misses(target):
    assert "ground temperature" in synonyms(target, "temp")
    assert "air temperature" not in synonyms(target, "temp")
    assert synonyms(target, "no_such_slot") == ()


def test_a_schema_without_a_vocabulary_is_matched_from_what_it_says(propose, settings, tmp_path):
    (tmp_path / "ponds.yaml").write_text(SCHEMA, encoding="utf-8")
    columns = {
        "Tag": "v1|v2|v3",
        "Date": "2020-01-01|2020-01-02|2020-01-03",
        "Depth (cm)": "10|20|30",
        "DO": "8.1|8.4|9.0",
        "secchi_depth": "1.1|1.4|2.0",
        "Shade": "0.1|0.5|0.9",
        "Acidity": "410|530|620",
        "Substratum": "gravel|bedrock|gravel",
    }
    found = propose(columns, None, target=load_target(tmp_path / "ponds.yaml", settings))
    assert found.decisions[0].action.interface == "Visit"
    assert found.mapped == {
        "visit_id": ("Tag",),
        "collection_date": ("Date",),
        "depth_m": ("Depth (cm)",),
        "o2": ("DO",),
        "clarity": ("secchi_depth",),
    }
    assert found.questions == {"Shade": ["canopy"], "Acidity": ["acidity"], "Substratum": ["bed"]}
