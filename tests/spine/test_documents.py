"""Facts from manuscripts: found, applied under an assumption, and never in the sheet's way."""

import io
import json
import random

import openpyxl
import pytest
from document_support import FACTS, SHEET, formats, marked_up, pdf

import harmonizer
from harmonizer.errors import Conflict, UnreadableInput
from harmonizer.prepass.documents import fieldwork, storage
from harmonizer.prepass.documents.facts import FINDERS
from harmonizer.questions.proposed import proposals
from harmonizer.tables.documents import document_text


@pytest.fixture
def run(tmp_path, settings):
    def run(files, **options):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return harmonizer.run(
            [tmp_path / name for name in files], **{"interface": "soil", "agent": False} | options
        )

    return run


def review(result):
    return result._job.review()


def facts(result):
    return {each.action.slot: each.action.value for _, each in proposals(review(result).state).values()}


@pytest.mark.parametrize("name", formats())
def test_every_format_gives_the_same_facts_and_each_blocks(run, name):
    result = run({"samples.csv": SHEET, name: formats()[name]})
    assert facts(result) == FACTS
    asked = {each.slot: each for each in review(result).blockers if each.confirms}
    assert asked.keys() == FACTS.keys()
    source = f"{name}, page 2" if name.endswith("pdf") else name
    assert asked["samp_store_temp"].reason.startswith(f"{source}: Samples were stored at «-80")
    assert result.rows()[0]["collection_date"] == "2021-06-12"


@pytest.mark.parametrize(
    ("finder", "sentence", "values"),
    [
        (storage.storage_temperatures, "Filters were flash frozen and kept at –20°C.", ["-20 Cel"]),
        (storage.storage_temperatures, "Cores were placed in a -70 C freezer and stored.", ["-70 Cel"]),
        (storage.storage_temperatures, "Samples were stored at 280°C.", ["-80 Cel"]),
        (storage.storage_temperatures, "DNA was extracted from the samples and stored at -20 °C.", []),
        (storage.storage_temperatures, "Soil DNA was stored at -20 °C.", []),
        (storage.storage_temperatures, "Samples were not stored at -80 °C.", []),
        (storage.storage_temperatures, "Soils were kept moist and incubated at 25 °C.", []),
        (storage.storage_temperatures, "Mice were kept at 22 °C.", []),
        (fieldwork.places, "Water was collected in Niskin bottles (General Oceanics, Miami, Florida).", []),
        (fieldwork.places, "Leaves were collected near Cusco, Peru and sent to Texas.", ["Peru: Cusco"]),
        (fieldwork.places, "Libraries were sequenced at a site in California.", []),
        (
            fieldwork.dates,
            "Soil was sampled on March 3rd, 2019 from plots established in 1994.",
            ["2019-03-03"],
        ),
        (fieldwork.dates, "Samples were collected between May and September 2018.", ["2018"]),
        (fieldwork.dates, "Samples were collected in the summers (2017 and 2018).", []),
        (fieldwork.dates, "Soil was collected as described (Smith et al., 2012).", []),
        (fieldwork.depths, "Soil cores (5 cm diameter) were taken to a depth of 20 cm.", ["0-20 cm"]),
        (fieldwork.depths, "Soil was sampled within 0-2 cm of the rock.", []),
        (fieldwork.elevations, "The site lies at an elevation of 1,250 m.", ["1250 m"]),
        (fieldwork.elevations, "Sites span 200 to 900 m a.s.l.", []),
        (fieldwork.elevations, "Cores were incubated in chambers at 120 m above sea level.", []),
        (fieldwork.coordinates, "The lake (46°21'N, 14°06'E) is deep.", ["46.35 14.1"]),
        (fieldwork.coordinates, "The slope was positive (0.1234, 0.5678).", []),
    ],
)
def test_a_sentence_gives_only_what_it_states_of_the_samples(finder, sentence, values):
    assert [each.value for each in finder(sentence)] == values


def test_shuffled_words_never_break_a_finder_or_point_outside_their_sentence():
    words, chance = [*marked_up().split(), "31", "February", "(", "99°99'N", "0000"], random.Random(7)
    for _ in range(400):
        text = " ".join(chance.choices(words, k=chance.randint(1, 40)))
        for found in (each for finder in FINDERS.values() for each in finder(text)):
            assert found.value and 0 <= found.span[0] <= found.span[1] <= len(text)


def test_the_sheet_and_the_curator_come_before_a_document(run):
    sheet = "sample,collection date\nS1,2020-01-15\nS2,\n"
    result = run({"samples.csv": sheet, "paper.md": marked_up()}, constants={"elev": "5"})
    assert [row.get("collection_date") for row in result.rows()] == ["2020-01-15", None]
    assert facts(result).keys() == FACTS.keys() - {"collection_date", "elev"}
    assert review(result).questions["missing:collection_date"].candidates[0].value == "2021-06-12"


def test_rival_statements_are_offered_and_not_applied(run):
    text = "Soil was collected in June 2020 in the north. Soil was collected in May 2021 in the south."
    result = run({"samples.csv": SHEET, "README.md": text})
    assert "collection_date" not in result.rows()[0]
    offered = review(result).questions["missing:collection_date"].candidates
    assert [each.value for each in offered] == ["2020-06", "2021-05"]


def test_a_fact_is_confirmed_corrected_or_rejected_for_good(run, tmp_path):
    result = run({"samples.csv": SHEET, "paper.md": marked_up()})
    result.answer("assumption:slot:store_cond")
    result.answer("assumption:slot:collection_date", "2021-06-13")
    result.reject("assumption:slot:elev")
    result.leave_out("S3", reason="Spilled")
    row = result.rows()[0]
    assert (row["store_cond"], row["collection_date"], row.get("elev")) == ("frozen", "2021-06-13", None)
    assert facts(result).keys() == FACTS.keys() - {"store_cond", "collection_date", "elev"}


def test_a_document_added_later_keeps_the_answers_and_stays_out_of_the_recipe(run, tmp_path):
    result = run({"samples.csv": SHEET})
    result.answer("missing:elev", "7")
    (tmp_path / "paper.pdf").write_bytes(formats()["paper.pdf"])
    result.add_document(tmp_path / "paper.pdf")
    assert facts(result).keys() == FACTS.keys() - {"elev"} and result.rows()[0]["elev"] == 7
    assert "document" not in [
        step["op"] for step in json.loads(result.file("recipe.json").read_text())["steps"]
    ]
    job = result._job
    assert type(job)(job.id, job.settings, job.database).review().summary == review(result).summary
    with pytest.raises(Conflict, match="already"):
        result.add_document(tmp_path / "paper.pdf")
    with pytest.raises(UnreadableInput, match="not a document"):
        result.add_document(tmp_path / "samples.csv")


def test_a_confirmed_fact_is_asked_again_when_its_document_is_removed(run, tmp_path):
    result = run({"samples.csv": SHEET})
    (tmp_path / "paper.md").write_text(marked_up())
    result.add_document(tmp_path / "paper.md")
    result.answer("assumption:slot:elev")
    [added] = [at for at, each in review(result).state.standing.items() if each.action.op == "document"]
    result._job.curation.undo([added])
    assert "paper.md, which has been removed" in review(result).questions["assumption:slot:elev"].reason
    result.answer("assumption:slot:elev")
    assert "assumption:slot:elev" not in review(result).questions


def test_a_replay_takes_no_fact_in_silence(run):
    first = run({"samples.csv": SHEET, "paper.md": marked_up()})
    again = run({"other.csv": SHEET.replace("S", "T")}, recipe=first.file("recipe.json"))
    assert {each.slot for each in review(again).blockers if each.confirms} >= FACTS.keys()


def test_a_sheet_is_named_only_for_the_workbooks_that_have_it(run):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["unrelated"])
    cores = book.create_sheet("Cores")
    for line in SHEET.splitlines():
        cores.append(line.split(","))
    book.save(stream)
    files = {
        "book.xlsx": stream.getvalue(),
        "paper.md": marked_up(),
        "more.csv": "sample,colour\nS1,red\nS2,tan\n",
    }
    result = run(files, sheet="Cores")
    assert len(result.rows()) == 3 and facts(result) == FACTS


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scan.pdf", pdf([[]]), "text recognition"),
        ("cut.pdf", b"%PDF-1.4\n1 0 obj", "damaged"),
        ("old.docx", b"\xd0\xcf\x11\xe0", "Save it again as DOCX"),
    ],
)
def test_an_unreadable_document_names_the_cause_and_spares_the_job(run, name, data, cause):
    with pytest.raises(UnreadableInput, match=cause):
        document_text(data, name)
    result = run({"samples.csv": SHEET, name: data})
    assert len(result.rows()) == 3 and any(cause in note.message for note in review(result).state.notes)


def test_the_methods_give_a_bare_column_its_unit_as_an_assumption(run):
    sheet, text = "sample,nitrate\nS1,2.5\nS2,4\n", "Water was filtered. Nitrate is reported in µM."
    result = run({"samples.csv": sheet, "paper.md": text}, interface="water")
    [asked] = [each for each in review(result).blockers if each.slot == "nitrate"]
    assert result.rows()[0]["nitrate"] == "2.5 umol/L" and "paper.md: Nitrate is reported" in asked.reason
    rival = run({"samples.csv": sheet, "paper.md": f"{text} Nitrate was in mg/L."}, interface="water")
    assert "nitrate" not in rival.rows()[0]
