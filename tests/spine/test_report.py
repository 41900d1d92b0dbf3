"""What the report tells a reviewer."""

import random
import re

import pytest
from nmdc_support import read_csv, read_json, soil_sheet

from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.edits import edit_steps
from harmonizer.recipe.steps import Replace, Set

TEXTS = {"ph": ["5", "6.5", "77", "sour", ""], "elev": ["10", "20", "high", ""], "temp": ["4 C", "9 C", ""]}
ANSWERS = {"ph": ["7", "8", None], "elev": ["5", "30 ft", None], "temp": ["3 C", None]}


def text_of(job):
    page = job.file("curation_report.html").read_text()
    return " ".join(re.sub(r"(?s)<(style|svg).*?</\1>|<[^>]*>", " ", page).split())


def numbers_in(ranges):
    ends = (list(map(int, each.split("-"))) for each in ranges.split(","))
    return [row for each in ends for row in range(each[0], each[-1] + 1)]


@pytest.mark.parametrize("seed", range(8))
def test_every_cell_that_differs_from_its_converted_source_is_accounted_for(make_job, seed):
    rng = random.Random(seed)
    sheet = soil_sheet(
        Site=rng.choices("NS", k=7), **{slot: rng.choices(each, k=7) for slot, each in TEXTS.items()}
    )
    job = make_job(sheet, interface="soil", mappings=[(slot, slot) for slot in TEXTS])
    converted = job.review().state.output
    for _ in range(10):
        slot = rng.choice(list(TEXTS))
        value, where = rng.choice(ANSWERS[slot]), (("Site", rng.choice("NS")),)
        steps = [
            *edit_steps(job.review().state, rng.randrange(7), slot, value),
            Replace(slot=slot, source=rng.choice(TEXTS[slot][:-1]), value=value),
            Set(slot=slot, value=ANSWERS[slot][0], where=where, only_missing=rng.random() < 0.5),
        ]
        [entry] = job.curation.decide(by_curator([rng.choice(steps)], "By chance."))
        assert not entry.rejection or entry.decision.action.op != "edit"
        if rng.random() < 0.2:
            job.curation.undo([entry.number])
    for each in (job, make_job(sheet, recipe=job.review().state.recipe)):
        output = each.review().state.output
        differing = {
            (slot, row + 1)
            for slot in output.columns
            for row in range(7)
            if output.column(slot).value(row) != converted.column(slot).value(row)
        }
        told = read_json(each, "curation_report.json")["changes"]
        listed = {(line["slot"], int(line["row"])): line for line in read_csv(each, "changes.csv")}
        assert set(listed) == {(one["slot"], row) for one in told for row in numbers_in(one["rows"])}
        assert differing and differing <= set(listed)
        for (slot, row), line in listed.items():
            column = output.column(slot)
            assert (line["sample"], line["old"]) == (f"S{row}", converted.column(slot).shown_text(row - 1))
            assert line["new"] == column.texts[column.codes[row - 1]]
            assert line["author"] == ("curator" if each is job else "recipe")


def test_it_tells_an_edit_an_outlier_and_a_unit_in_plain_words(make_job):
    columns = {"Soil pH": ["6.1", "6.2", "6", "6.3", "6.1", "6.2", "9.9"], "Elevation (ft)": ["100"] * 7}
    job = make_job(soil_sheet(without=["elev"], **columns), interface="soil")
    job.curation.require(by_curator(edit_steps(job.review().state, 2, "ph", "6.05"), "Lab book."), "Ana")
    text = text_of(job)
    assert re.search(r"S3 samples.csv [A-Z]4 : 6 → 6.05 Ana Lab book", text)
    assert (
        text.index("changed by Ana")
        < text.index("far from the rest: S7 (9.9)")
        < text.index("Values that differ")
    )
    assert "100 → 30.48 m" in text and "Soil pH" in text
    assert not re.search(r"prepass|\[ft_i]|is the name of", text)
    assert "A map of 1 place" in job.file("curation_report.html").read_text()


def test_it_stays_small_however_many_values_are_changed_or_withheld(make_job):
    rows = range(3000)
    sheet = soil_sheet(ph=[f"bad {each}" if each % 3 else "7" for each in rows], Plot=list(map(str, rows)))
    job = make_job(sheet, interface="soil", mappings=[("ph", "ph")])
    steps = [Set(slot="elev", value=str(each), where=(("Plot", str(each)),)) for each in rows[:600]]
    job.curation.require(by_curator(steps, "From the survey. " * 200))
    assert job.file("curation_report.html").stat().st_size < 800_000
    assert "And 400 more, in changes.csv" in text_of(job)


def test_it_counts_what_is_lost_and_not_the_codes_for_no_value(make_job):
    job = make_job(soil_sheet(ph=["7", "NA", "77", "6"]), interface="soil")
    [look] = read_json(job, "curation_report.json")["second_look"]
    assert look.startswith("pH: 1 of 3 values are withheld.")
