import json
import sys
from importlib.util import find_spec

import pytest

from harmonizer.errors import HarmonizerError
from harmonizer.ontology import Branch, TermIndex, add_release

needs_oak = pytest.mark.skipif(not find_spec("oaklib"), reason="needs OAK: uv sync --extra oak")
OBO = "http://purl.obolibrary.org/obo/"


@pytest.fixture(autouse=True)
def oak_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PYSTOW_HOME", str(tmp_path / "pystow"))


@needs_oak
def test_an_obo_graph_is_installed_through_oak(folders, tmp_path):
    synonyms = [{"pred": "hasExactSynonym", "val": "erlenmeyer"}, {"pred": "hasBroadSynonym", "val": "glass"}]
    nodes = [
        {"id": f"{OBO}TOY_0000001", "lbl": "vessel", "meta": {"definition": {"val": "A container."}}},
        {"id": f"{OBO}TOY_0000002", "lbl": "flask", "meta": {"synonyms": synonyms}},
        {"id": f"{OBO}TOY_0000003", "lbl": "bottle", "meta": {"deprecated": True}},
        *({"id": f"{OBO}IMPORTED_000000{number}", "lbl": "imported"} for number in range(5)),
    ]
    edges = [{"sub": f"{OBO}TOY_0000002", "pred": "is_a", "obj": f"{OBO}TOY_0000001"}]
    graph = {"id": f"{OBO}toy.owl", "nodes": [node | {"type": "CLASS"} for node in nodes], "edges": edges}
    source = tmp_path / "graph.json"
    source.write_text(json.dumps({"graphs": [graph]}))

    assert add_release(f"obograph:{source}", *folders, offline=True).prefix == "TOY"
    index = TermIndex(*folders)
    vessels = Branch(("TOY",), roots=("TOY:0000001",))
    assert str(index.resolve("Erlenmeyer", vessels).term) == "flask [TOY:0000002]"
    assert index.resolve("glass", vessels).term is None
    assert index.resolve("bottle", vessels).code == "obsolete_term"
    assert index.get("TOY:0000001").definition == "A container."


@needs_oak
def test_oak_carries_replacements_over(folders, tmp_path):
    source = tmp_path / "toy.obo"
    source.write_text(
        "ontology: toy\n\n[Term]\nid: TOY:1\nname: flask\n\n"
        "[Term]\nid: TOY:2\nname: bottle\nis_obsolete: true\nreplaced_by: TOY:1\n"
    )
    add_release(f"simpleobo:{source}", *folders, offline=True)
    assert TermIndex(*folders).get("TOY:2").replaced_by == "TOY:1"


@needs_oak
def test_what_oak_cannot_read_is_a_clear_error(folders, tmp_path):
    source = tmp_path / "broken.json"
    source.write_text("{")
    with pytest.raises(HarmonizerError, match="OAK could not read"):
        add_release(f"obograph:{source}", *folders, offline=True)


def test_without_oak_a_selector_says_how_to_install_it(folders, envo_file, monkeypatch):
    monkeypatch.setitem(sys.modules, "oaklib", None)
    with pytest.raises(HarmonizerError, match="--extra oak"):
        add_release(f"simpleobo:{envo_file}", *folders, offline=True)


def test_a_selector_that_may_download_is_refused_when_offline(folders, monkeypatch):
    monkeypatch.setitem(sys.modules, "oaklib", None)
    with pytest.raises(HarmonizerError, match="HARMONIZER_OFFLINE"):
        add_release("sqlite:obo:peco", *folders, offline=True)
