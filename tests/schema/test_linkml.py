import re
import subprocess
import sys
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest

from harmonizer.errors import UnreadableInput
from harmonizer.schema import check_value, compile_schema, load_linkml
from harmonizer.targets.nmdc.schema import nmdc_schema, published_source

CACHE = Path("cache")
HEAD = "id: https://example.org/s\nname: s\n"


def load(text):
    Path("s.yaml").write_text(text)
    return load_linkml(Path("s.yaml"), CACHE)


def with_slot(definition, rest=""):
    return f"{HEAD}classes:\n  Row:\n    attributes:\n      n: {{}}\n      x: {definition}\n{rest}"


def test_slots_come_with_all_that_they_inherit(birds):
    schema = load_linkml(birds, CACHE)
    capture, nest = schema.interfaces.values()
    assert (schema.version, capture.data_key, capture.identifier.name) == ("1.2.0", "captures", "ring")
    mass, wing, age = map(capture.slot, ("mass", "wing_length", "age"))
    assert (mass.minimum, mass.maximum, mass.unit, mass.aliases) == (1, 500, "g", ("weight",))
    assert (wing.type, wing.minimum, wing.unit) == ("float", 0, "millimeter")
    assert (age.enum, age.value_aliases) == (("adult", "juvenile", "nestling"), (("pullus", "nestling"),))
    assert capture.rules[0].then[0].slot.name == "wing_length"
    assert (capture.unchecked, nest.unique_keys) == ((), (("box", "date"),))


@pytest.mark.parametrize(
    ("slot", "good", "bad"),
    [
        ("ring", "AB123", "AB1234"),
        ("date", "2000-01-01", "1999-12-31"),
        ("colours", ["a", "b"], ["a", "b", "c"]),
    ],
)
def test_patterns_date_bounds_and_cardinality_are_enforced(birds, slot, good, bad):
    slot = load_linkml(birds, CACHE).interface("capture").slot(slot)
    assert check_value(slot, good) is None
    assert check_value(slot, bad)


def test_a_cached_schema_needs_no_linkml_until_an_import_changes(birds):
    load_linkml(birds, CACHE)
    code = (
        "import sys, pathlib; from harmonizer.schema import load_linkml;"
        "load_linkml(*map(pathlib.Path, sys.argv[1:])); sys.exit('linkml_runtime' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, birds, CACHE]).returncode == 0
    common = birds.parent / "parts/common.yaml"
    common.write_text(common.read_text().replace("ucum_code: g", "ucum_code: kg"))
    assert load_linkml(birds, CACHE).interface("Capture").slot("mass").unit == "kg"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: [", "not YAML"),
        ("- a", "not a LinkML schema"),
        (with_slot("{range: A}", "enums: {A: {permissible_values: {yes: , no: }}}"), 'quotes, as "yes"'),
        (HEAD, "no class with slots"),
        (HEAD + "imports: [absent]", "no absent.yaml"),
        (HEAD + "imports: [../other]", "outside the schema's folder"),
        (HEAD + "imports: ['other:core']", "never downloaded"),
        (HEAD + "classes: {Row: {slots: [x]}}", "No such slot x"),
        (HEAD + "classes: {Row: {is_a: Absent}}", "Absent"),
        (with_slot("{range: flaot}"), "Did you mean 'float'"),
        (with_slot("{maximum: 3}"), "maximum"),
        (with_slot("{pattern: '('}"), "not a regular expression"),
        (with_slot("{range: float, minimum_value: low}"), "minimum_value of x"),
        (with_slot("{}", "      x: {}\n"), "Duplicate key"),
        (with_slot("{}", "    slot_usage: {y: {required: true}}\n"), "names y"),
        (with_slot("{}", "    unique_keys: {k: {unique_key_slots: [y]}}\n"), "names y"),
        (with_slot("{range: A}", "enums: {A: {inherits: [A]}}\n"), "inherits from itself"),
    ],
)
def test_a_broken_schema_gets_one_clear_error(text, message):
    with pytest.raises(UnreadableInput, match=message) as raised:
        load(text)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        (with_slot("{none_of: [{equals_string: a}]}"), "none_of of x"),
        (with_slot("{any_of: [{range: integer}, {range: date}]}"), "any_of of x"),
        (with_slot("{any_of: [{pattern: a}, {pattern: b}]}"), "any_of of x"),
        (with_slot("{equals_expression: '{n} * 2'}"), "equals_expression of x"),
        (with_slot("{range: datetime, minimum_value: '2020-01-01T00:00:00'}"), "minimum_value of x"),
        (with_slot("{range: A}", "enums: {A: {reachable_from: {source_nodes: ['X:1']}}}"), "reachable_from"),
        (with_slot("{range: Row, required: true}"), "x is required, but holds nested objects"),
        (with_slot("{range: Site}", "  Site: {attributes: {id: {identifier: true}}}"), "an existing Site"),
        (
            with_slot(
                "{}", "    rules: [{preconditions: {any_of: [{slot_conditions: {x: {required: true}}}]}}]"
            ),
            "rule",
        ),
    ],
)
def test_what_cannot_be_enforced_is_reported(text, reported):
    row = load(text).interface("Row")
    assert len(row.unchecked) == 1
    assert reported in row.unchecked[0]
    assert row.rules == ()


def test_the_nmdc_yaml_compiles_to_what_its_published_json_does():
    def comparable(slot):
        # linkml now anchors structured patterns. That narrows classified_as; sample_shipped's stays unfilled.
        pattern = re.sub(r"^\^\(\?:(\^.*)\)\$$", r"\1", slot.pattern)
        return replace(slot, pattern="" if slot.name in ("sample_shipped", "classified_as") else pattern)

    def outline(schema):
        return {
            name: (list(map(comparable, each.slots.values())), set(each.rules), each.data_key, each.unchecked)
            for name, each in schema.interfaces.items()
        }

    path = Path(str(files("nmdc_submission_schema") / "schema/nmdc_submission_schema.yaml"))
    assert outline(load_linkml(path, CACHE)) == outline(compile_schema(published_source()))
    assert not any(each.unchecked for each in nmdc_schema().interfaces.values())


def test_nmdc_interfaces_have_the_rules_of_their_parents():
    rules = nmdc_schema().interface("JgiIsolateGenomeInterface").rules
    assert {rule.then[0].slot.name for rule in rules} >= {"cont_well", "cont_type", "estimated_size"}
