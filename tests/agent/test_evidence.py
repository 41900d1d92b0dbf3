from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonizer.errors import Rejected
from harmonizer.ledger.evidence import check_evidence
from harmonizer.recipe.decisions import Evidence
from harmonizer.tables import Table

COLUMNS = {"Depth (cm)": ["0-10", "16.5"], "Site": ["Devil's Lake", "Flint  Ridge"], "phosphate": ["", ""]}
TABLE = replace(Table.from_columns(COLUMNS), preamble=("Prairie burn study",))
CONTEXT = "Cores were frozen at -80 C\nwithin two hours of sampling."


def check(source, text, table=TABLE, context=CONTEXT):
    check_evidence([Evidence(source=source, quote_or_paraphrase=text)], [table], context)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("sheet", 'The header is "depth (cm)", and a cell says `0-10`.'),
        ("sheet", "The site's name is 'Devil's Lake', and it's no reservoir."),
        ("spreadsheet", "“Flint Ridge” and “Prairie burn study.”"),
        ("sheet", '"0-10 | Flint Ridge"'),
        ("column header", "The header speaks of depth."),
        ("context", '"frozen at -80 C within ... sampling"'),
        ("study_context", "The cores were frozen soon after sampling."),
        ("schema", '"Anything": the schema is not searched.'),
    ],
)
def test_true_evidence_passes(source, text):
    check(source, text)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("sheet", '"Depth (m)"'),
        ("sheet", '"6.5"'),
        ("sheet", '"16"'),
        ("sheet", '"ph"'),
        ("sheet", '"Lake Flint"'),
        ("sheet", '"Site" and "Plot"'),
        ("sheet", '"frozen"'),
        ("sheet", '"..."'),
        ("sheet", "It is in the sheet."),
        ("cores.csv", "The samples are forest loam."),
        ("context", '"frozen at -20 C"'),
        ("context", '"frozen at 80 C"'),
        ("context", "Cores were frozen at -20 C."),
        ("context", "Collected in Kansas during June."),
    ],
)
def test_false_evidence_is_rejected(source, text):
    with pytest.raises(Rejected):
        check(source, text)


def test_a_context_that_does_not_exist_cannot_be_cited():
    with pytest.raises(Rejected, match="has none"):
        check("context", "It says so.", context="")


@given(st.text(st.characters(exclude_characters='"', exclude_categories=["Cs", "Cc"]), min_size=1))
def test_any_cell_can_be_quoted(text):
    cell = f"a{text}z"
    check("sheet", f'The cell says "{cell}".', Table.from_columns({"note": ["other", cell]}))
