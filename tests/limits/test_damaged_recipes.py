"""A recipe is anyone's JSON. It is replayed or refused in words, and it never runs away."""

import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from harmonizer.errors import HarmonizerError, Rejected, TooLarge
from harmonizer.files import shipped_folder
from harmonizer.job.request import JobRequest, apply_request
from harmonizer.ledger.curation import Curation
from harmonizer.ledger.store import Ledger
from harmonizer.recipe.file import parse_recipe
from harmonizer.recipe.reshape import columns
from harmonizer.recipe.reshape.shaping import shape
from harmonizer.report.review import Review
from harmonizer.settings import load_settings
from harmonizer.tables import Table
from harmonizer.targets import load_target

EXAMPLES = {"nmdc": "prairie_soil_cores.csv", "soil-moisture": "soil_moisture_package"}
ODD = [None, True, -1, 0, 2**70, 1e308, float("nan"), "", " ", "\0", "\ud800", "é" * 300, [], {}, [""], [[]]]
ODD += ["(", "(a*)*b", "%Y%Y", "%", "../x", "{0}", "utf-16", "hex", "m**999999", "1e999", "unix", ["%d%d"]]


def curation_of(target):
    path = shipped_folder("examples") / EXAMPLES[target]
    files = {each.name: each for each in (sorted(path.iterdir()) if path.is_dir() else [path])}
    return Curation(Ledger("trial"), files, load_target(target, load_settings()))


@cache
def sound_recipe(target):
    return curation_of(target).state().recipe.to_json()


def places(node):
    """Each container in a JSON document, with each of its keys."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


def replay(target, text):
    with suppress(HarmonizerError):
        curation = curation_of(target)
        apply_request(JobRequest([], recipe=parse_recipe(text)), curation)
        assert Review(curation.state()).summary.rows >= 0
        for entry in curation.ledger.entries:
            assert type(entry).model_validate_json(entry.model_dump_json()) == entry


@pytest.mark.parametrize("target", EXAMPLES)
@hypothesis_settings(max_examples=80)
@given(random=st.randoms(use_true_random=True))
def test_a_recipe_with_damaged_steps_is_replayed_or_refused(target, random):
    document = json.loads(sound_recipe(target))
    for _ in range(random.randint(1, 2)):
        spots = list(places(document["steps"]))
        node, key = random.choice(spots)
        alike = [other[at] for other, at in spots if type(other[at]) is type(node[key])]
        harm = random.choice(["drop", "odd", "odd", "swap", "swap"])
        if harm == "drop":
            del node[key]
        else:
            node[key] = json.loads(json.dumps(random.choice(ODD if harm == "odd" else alike)))
    replay(target, json.dumps(document))


@given(start=st.integers(0, 3000), length=st.integers(0, 40), junk=st.binary(max_size=8))
def test_a_recipe_with_damaged_bytes_is_replayed_or_refused(start, length, junk):
    content = sound_recipe("nmdc").encode()
    replay("nmdc", content[:start] + junk + content[start + length :])


def reshape(cells, *steps):
    recipe = parse_recipe(json.dumps({"target": "nmdc", "steps": steps}))
    return shape([Table.from_columns(cells)], recipe.steps).table


def test_a_pattern_that_backtracks_without_end_is_stopped(monkeypatch):
    monkeypatch.setattr(columns, "MATCH_SECONDS", 0.1)
    step = {"op": "capture", "column": "a", "into": "b", "pattern": r"^(a|aa)+\1$"}
    with pytest.raises(Rejected, match="simpler"):
        reshape({"a": ["a" * 80 + "!"]}, step)


@pytest.mark.parametrize("pattern", ["((a{999}){999}){999}", "(a{99999999999})", "(" * 40 + "a" + ")+" * 40])
def test_a_pattern_that_would_fill_the_memory_is_refused(pattern):
    with pytest.raises(HarmonizerError, match="not a recipe"):
        reshape({"a": ["a"]}, {"op": "capture", "column": "a", "into": "b", "pattern": pattern})


def test_steps_that_double_a_text_are_stopped():
    steps = [{"op": "combine", "columns": [f"c{n}"] * 2, "into": f"c{n + 1}"} for n in range(60)]
    with pytest.raises(TooLarge, match="MAX_CELL_LENGTH"):
        reshape({"c0": ["text"]}, *steps)


def test_steps_that_multiply_rows_are_stopped(monkeypatch):
    monkeypatch.setenv("HARMONIZER_MAX_ROWS", "10000")
    steps = [
        {
            "op": "unpivot",
            "columns": [f"n{n}", f"v{n}"],
            "keep": [],
            "names_into": f"n{n + 1}",
            "values_into": f"v{n + 1}",
        }
        for n in range(60)
    ]
    with pytest.raises(TooLarge, match="MAX_ROWS"):
        reshape({"n0": ["1"], "v0": ["2"]}, *steps)
