"""One header at a time. In headers.tsv, `-` means that the column must not be mapped without asking."""

from pathlib import Path

import pytest

from harmonizer.prepass.headers.lexicon import Lexicon

LINES = Path(__file__).with_name("headers.tsv").read_text(encoding="utf-8").splitlines()
CASES = [line.split("\t") for line in LINES[1:]]


@pytest.mark.parametrize("interface", sorted({case[0] for case in CASES}))
def test_headers_get_their_slots_and_near_misses_get_none(propose, interface):
    cases = [case[1:] for case in CASES if case[0] == interface]
    found = [
        [
            header,
            values,
            propose({"samp_name": "a|b|c|d", header: f"{values}|{values}"}, interface).slot_of(header) or "-",
        ]
        for header, values, _ in cases
    ]
    assert found == cases


@pytest.mark.parametrize(
    ("header", "meanings", "unit"),
    [
        ("soilph", "soil ph", None),
        ("NO3N_ppm", "nitrate nitrogen", "[ppm]"),
        ("Mg_mg_L", "magnesium", "mg/L"),
        ("Temp_C", "temperature", "Cel"),
        ("Total_C", "total carbon", None),
        ("D.O.", "dissolved oxygen", None),
        ("Température", "temperature", None),
        ("lattitude", "latitude", None),
        ("sulfite", "sulfite", None),
        ("salmon", "salmon", None),
    ],
)
def test_a_header_is_read_into_meanings_and_a_unit(header, meanings, unit):
    wording = Lexicon().read(header)
    assert (" ".join(wording.written), wording.unit) == (meanings, unit)
