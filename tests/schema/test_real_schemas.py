"""What real LinkML schemas do: quantities in patterned text, MIxS slots, and words beside a type."""

import json

import pytest
import yaml

import harmonizer
from harmonizer.errors import Conflict, UnreadableInput
from harmonizer.recipe.validation import validate
from harmonizer.targets import install_schema, load_target

QUANTITY = r"^[-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?( *- *[0-9.]+)? *.*$"
WORDS = {"range": "Null"}


@pytest.fixture
def schema(tmp_path):
    def write(**slots):
        document = {
            "id": "https://example.org/s",
            "name": "survey",
            "prefixes": {"linkml": "https://w3id.org/linkml/", "MIXS": "https://w3id.org/mixs/"},
            "imports": ["linkml:types"],
            "enums": {"Null": {"permissible_values": {"Not Applicable": None, "Missing": None}}},
            "classes": {"Sample": {"attributes": {"id": {"identifier": True}, **slots}}},
        }
        (tmp_path / "s.yaml").write_text(yaml.safe_dump(document, sort_keys=False))
        return tmp_path / "s.yaml"

    return write


def run(target, text, **options):
    (path := target.with_name("samples.csv")).write_text(text)
    return harmonizer.run(path, target=target, agent=False, **options)


def test_mixs_slots_keep_their_units_and_take_plain_dates(schema):
    target = schema(
        depth={"pattern": QUANTITY, "slot_uri": "MIXS:0000018", "annotations": {"Preferred_unit": "meter"}},
        elev={"pattern": QUANTITY},
        collection_date={"range": "datetime"},
        lat_lon={"pattern": r"^-?[\d.]+ -?[\d.]+$"},
    )
    text = "id,Depth (cm),Elevation (ft),date,latitude,longitude\nS1,0-10,100,2021-06-14,39.1,-96.5\n"
    first, second = run(target, text + "S2,5,90,2021-06-15 09:30,39.1,-96.5\n").rows()
    assert first == {
        "id": "S1",
        "depth": "0 - 10 cm",
        "elev": "100 [ft_i]",
        "collection_date": "2021-06-14",
        "lat_lon": "39.1 -96.5",
    }
    assert second["collection_date"] == "2021-06-15T09:30:00"


def test_any_schema_gets_coordinates_places_and_terms_by_its_patterns(schema):
    target = schema(
        spot={"pattern": r"^-?[\d.]+ -?[\d.]+$"},
        where={"pattern": r"^.+: .+, .+$"},
        habitat={"pattern": r"^.+ \[\w+:\d+\]$"},
        height={},
    )
    text = 'id,spot,where,habitat,height (cm)\nS1,39.1 N 96.5 W,"Konza, Kansas, USA",prairie,3\n'
    first, second = run(target, text + "S2,,,nest [BIRD:12],tall\n", mappings={"where": "where"}).rows()
    assert first == {
        "id": "S1",
        "spot": "39.1 -96.5",
        "where": "USA: Kansas, Konza",
        "habitat": "prairie [ENVO:00000260]",
        "height": "3 cm",
    }
    assert second == {"id": "S2", "habitat": "nest [BIRD:12]", "height": "tall"}


def test_a_type_beside_null_words_is_checked_as_both(schema, settings):
    target = schema(
        day={"any_of": [{"range": "date"}, WORDS]},
        weight={"any_of": [{"range": "decimal", "minimum_value": 0}, WORDS]},
        note={"any_of": [{"range": "string"}, WORDS]},
    )
    text = (
        "id,day,weight,note\na,31/31/2023,-1,Not Applicable\nb,not applicable,Missing,x\nc,2023-01-05,3.5,\n"
    )
    result = run(target, text)
    assert result.rows() == [
        {"id": "a", "note": "Not Applicable"},
        {"id": "b", "day": "Not Applicable", "weight": "Missing", "note": "x"},
        {"id": "c", "day": "2023-01-05", "weight": 3.5},
    ]
    written = json.loads(result.file("mapped_output.json").read_text())
    written["sample_data"][0]["day"] = "31/31/2023"
    assert [each.path for each in validate(written, load_target(target, settings))] == ["sample_data/0/day"]


@pytest.mark.parametrize("slot", [{"range": "dait"}, {"patern": "x"}, {"pattern": "("}, {"is_a": "nothing"}])
def test_a_broken_schema_is_refused_with_its_line(schema, settings, slot):
    path = schema(day=slot)
    last = len(path.read_text().splitlines())
    with pytest.raises(UnreadableInput, match=f"line ({last - 1}|{last}) of s.yaml"):
        load_target(path, settings)


def test_a_name_in_use_is_replaced_only_on_request(schema, settings):
    install_schema(schema(day={}), settings, replace=False)
    with pytest.raises(Conflict, match="installed already"):
        install_schema(schema(night={}), settings, replace=False)
    assert "day" in load_target("survey", settings).schema.interfaces["Sample"].slots
