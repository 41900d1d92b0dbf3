import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harmonizer.errors import HarmonizerError
from harmonizer.ontology import Branch, Term, TermIndex, obo

SOIL = "ENVO:00001998"


@pytest.fixture
def installed(folders, envo_file):
    folders[0].mkdir()
    shutil.copyfile(envo_file, folders[0] / "any name.obo")
    return folders


def test_a_term_keeps_its_definition_names_and_parents(index):
    assert index.get(SOIL) == Term(
        SOIL, "soil", 'Loose "earth", more or less.', related=("regolith",), parents=("ENVO:00010483",)
    )


def test_imported_fragments_and_relations_are_not_terms(index):
    assert index.get("CHEBI:15377") is None
    assert index.get("ENVO:09000099") is None
    assert "imported water" not in [match.term.label for match in index.search("imported water")]


def test_a_branch_follows_roots_exclusions_and_the_value_set(index):
    branch = Branch(("ENVO", "NCBITaxon"), ("ENVO:00010483",), (SOIL,), frozenset({"ENVO:01000174"}))
    inside = ["ENVO:00002149", "ENVO:01000174", "NCBITaxon:4577"]
    outside = [SOIL, "ENVO:00002261", "ENVO:00000428", "ENVO:09000004", "NCBITaxon:2", "PO:0009005"]
    assert [term_id for term_id in inside + outside if index.in_branch(term_id, branch)] == inside


def test_a_release_without_a_hierarchy_is_allowed_whole(folders):
    folders[0].mkdir()
    obo.write_terms(folders[0] / "flat.obo", "UBERON", "1", [Term("UBERON:0001988", "feces")])
    assert TermIndex(*folders).in_branch("UBERON:0001988", Branch(("UBERON",), ("UBERON:0000463",)))


def test_search_ranks_the_exact_label_first_and_finds_ids(index):
    best, *others = index.search("Soil")
    assert (best.term.id, best.score) == (SOIL, 1)
    assert "forest soil" in [match.term.label for match in others]
    assert index.search("ENVO_00001998")[0].term.id == SOIL
    assert len(index.search("soil", limit=1)) == 1


def test_the_value_set_wins_among_equal_matches(folders):
    index = TermIndex(*folders, lambda: [Term("ENVO:1", "red soil"), Term("ENVO:2", "wet soil")])
    for favourite in ("ENVO:1", "ENVO:2"):
        assert (
            index.search("soil", Branch(("ENVO",), preferred=frozenset({favourite})))[0].term.id == favourite
        )


def test_a_release_overrules_built_in_terms_and_they_fill_its_gaps(installed):
    index = TermIndex(*installed, lambda: [Term("ENVO:09000002", "dirt"), Term("ENVO:09000050", "new mud")])
    assert index.resolve("dirt", Branch(("ENVO",))).code == "obsolete_term"
    assert index.resolve("new mud", Branch(("ENVO",))).term.id == "ENVO:09000050"


def test_nothing_is_indexed_until_a_query_needs_that_ontology(installed):
    index = TermIndex(*installed)
    assert index.versions() == {"ENVO": "2030-01-02"}
    assert (index.covers("ENVO"), index.covers("PO"), index.get("PO:0009005")) == (True, False, None)
    assert not installed[1].exists()


def test_the_cache_is_reused_and_the_ontology_folder_is_left_alone(installed):
    TermIndex(*installed).get(SOIL)
    (cached,) = installed[1].rglob("*.sqlite")
    built = cached.stat().st_ino
    assert TermIndex(*installed).get(SOIL).label == "soil"
    assert cached.stat().st_ino == built
    assert [path.name for path in installed[0].iterdir()] == ["any name.obo"]


def test_a_changed_or_removed_release_is_noticed_without_a_restart(installed):
    index = TermIndex(*installed)
    assert index.get(SOIL).label == "soil"
    release = installed[0] / "any name.obo"
    release.write_text(release.read_text().replace("name: soil", "name: good earth"))
    assert index.get(SOIL).label == "good earth"
    assert len(list(installed[1].rglob("*.sqlite"))) == 1
    release.unlink()
    assert index.get(SOIL) is None


def test_a_damaged_cache_is_rebuilt(installed):
    TermIndex(*installed).get(SOIL)
    (cached,) = installed[1].rglob("*.sqlite")
    cached.write_bytes(cached.read_bytes()[:5000])
    assert TermIndex(*installed).get(SOIL).label == "soil"


def test_an_unwritable_cache_still_works(installed):
    installed[1].write_text("a file where the folder should be")
    assert TermIndex(*installed).search("forest soil")[0].term.label == "forest soil"


def test_an_unreadable_release_is_named(installed):
    (installed[0] / "po.obo").write_text("<html>Not found</html>")
    with pytest.raises(HarmonizerError, match=r"po\.obo is not a readable OBO file"):
        TermIndex(*installed).get(SOIL)


def test_threads_share_one_index(installed):
    index = TermIndex(*installed)
    with ThreadPoolExecutor(8) as pool:
        found = set(pool.map(lambda _: index.search("forrest soil")[0].term.label, range(64)))
    assert found == {"forest soil"}


def test_processes_may_race_to_build_the_cache(installed):
    script = (
        "import sys, pathlib; from harmonizer.ontology import TermIndex; input();"
        f"print(TermIndex(*map(pathlib.Path, sys.argv[1:])).get('{SOIL}').label)"
    )
    command = [sys.executable, "-c", script, *installed]
    racers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)]
    for racer in racers:
        racer.stdin.write(b"\n")
        racer.stdin.flush()
    assert [racer.communicate()[0].strip() for racer in racers] == [b"soil"] * 3
    assert len(list((installed[1] / "ontologies").iterdir())) == 1


NAMES = st.text('ab "\\!{}=[]:é\n', min_size=1).map(lambda text: " ".join(text.split())).filter(bool)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(NAMES, NAMES, NAMES)
def test_any_name_survives_writing_and_reading_obo(tmp_path_factory, label, definition, synonym):
    path = tmp_path_factory.getbasetemp() / "round-trip.obo"
    term = Term("X:1", label, definition, (synonym,), True, "X:2", (synonym,), ("X:3",))
    obo.write_terms(path, "X", "1", [term])
    assert list(obo.read_terms(path)) == [term]
