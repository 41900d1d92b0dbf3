import pytest

from harmonizer.values import split_header


@pytest.mark.parametrize("separator", [".", " ", "\xa0", "\u202f", "\u2009"])
@pytest.mark.parametrize("texts", [("1 210,5", "980,5", "2 011,25"), ("1 210,5", "1 305,5", "2 011,25")])
def test_a_sheet_of_decimal_commas_may_group_its_thousands(make_job, separator, texts):
    rows = (f"S{at};6,{at};{text.replace(' ', separator)}" for at, text in enumerate(texts))
    review = make_job("\n".join(["sample_name;pH;elevation (m)", *rows]), interface="soil").review()
    written = [review.state.output.row(at)["elev"] for at in range(3)]
    assert written == [float(text.replace(" ", "").replace(",", ".")) for text in texts]
    assert [each.id for each in review.placeholders if each.slot == "elev"] == []


@pytest.mark.parametrize(
    ("header", "unit"), [("pressure (k Pa)", "kPa"), ("EC (m S/cm)", "mS/cm"), ("wind (m s-1)", "m/s")]
)
def test_a_prefix_that_stands_apart_stays_with_its_unit(header, unit):
    assert split_header(header)[1] == unit
