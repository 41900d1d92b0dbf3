"""Readings and headers, however a spreadsheet or a logger spells them."""

import pytest

SPACES = [" ", "\xa0", "\u202f", "\u2009"]


def logger(header, *texts):
    rows = (f"2023-06-14 0{hour}:00;Ridge;0,2{hour};{text}" for hour, text in enumerate(texts, 1))
    return "\n".join([f"timestamp;site;VWC_10cm (m3/m3);{header}", *rows]) + "\n"


def values(package, depth="0.3"):
    return [float(each.split()[-1]) for each in package.readings if each.split()[2] == depth]


@pytest.mark.parametrize("separator", [".", *SPACES])
@pytest.mark.parametrize("minus", ["-", "−", "–"])
@pytest.mark.parametrize(("unit", "factor"), [("kPa", 1), ("hPa", 10)])
def test_grouped_thousands_are_read_among_decimal_commas(harmonize, separator, minus, unit, factor):
    texts = (f"{minus}{text}".replace(" ", separator) for text in ("1 210,5", "980,5", "1 305"))
    package = harmonize(logger(f"SWP_30cm ({unit})", *texts))
    assert values(package) == [-1210.5 / factor, -980.5 / factor, -1305 / factor]
    assert package.blocking <= {"decision"}


def test_a_point_marks_thousands_beside_whole_hundreds(harmonize):
    assert values(harmonize(logger("SWP_30cm (kPa)", "-1.210", "-980", "-1.305"))) == [-1210, -980, -1305]


def test_a_point_that_may_mark_thousands_is_asked_about(harmonize):
    package = harmonize(logger("SWP_30cm (kPa)", "-1.210", "-1.280", "-1.305"))
    assert "the point in '-1.210'" in package.question("variable").reason
    assert package.blocking - {"decision"} == {"variable"}


@pytest.mark.parametrize("spelling", ["({})", "{}-"])
@pytest.mark.parametrize(("unit", "factor"), [("kPa", 1), ("MPa", 1000)])
def test_the_negatives_of_accounts_are_read_and_asked_about(harmonize, spelling, unit, factor):
    package = harmonize(logger(f"SWP_30cm ({unit})", *map(spelling.format, ("0,25", "0,5", "1,5"))))
    assert values(package) == [-0.25 * factor, -0.5 * factor, -1.5 * factor]
    assert package.question("note:accounting-negatives").blocking


def test_brackets_beside_minus_signs_are_withheld(harmonize):
    package = harmonize(logger("SWP_30cm (kPa)", "-10", "(11)", "(12)", "-13"))
    assert values(package) == [-10, -13]
    assert package.blocking - {"decision"} == {"value"}


def test_a_column_with_its_unit_in_each_cell_is_read(harmonize):
    assert values(harmonize(logger("VWC_30cm (%)", "21 %", "22,5 %", "23 %"))) == [0.21, 0.225, 0.23]


@pytest.mark.parametrize(
    ("header", "text", "reading"),
    [
        ("MATRICPOT_30CM", "-33", "kPa -33"),
        ("SOILWATERPOTENTIAL_30CM", "-33", "kPa -33"),
        ("SOILWATERCONTENT_30CM", "0,3", "vwc 0.3"),
        ("VOLWATERCONTENT_30CM", "0,3", "vwc 0.3"),
        ("Matric Pot 30Cm (K Pa)", "-33", "kPa -33"),
        ("SWP 30 cm (M Pa)", "-1,5", "kPa -1500"),
    ],
)
def test_a_header_is_read_with_its_words_run_together_or_apart(harmonize, header, text, reading):
    assert f"2023-06-14T01:00 Ridge 0.3 {reading}" in harmonize(logger(header, text, text)).readings
