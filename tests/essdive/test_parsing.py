from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonizer.errors import HarmonizerError
from harmonizer.essdive import looks_like_identifier, parse_identifier, parse_package

DOI, ID = "doi:10.15485/1234567", "ess-dive-0123456789abcde-20240101T120000000"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10.15485/1234567", DOI),
        ("DOI:10.15485/1234567.", DOI),
        ("doi.org/10.15485/1234567", DOI),
        ("http://dx.doi.org/10.15485/1234567", DOI),
        (f"https://data.ess-dive.lbl.gov/view/{DOI}?tab=files#top", DOI),
        (f"https://data.ess-dive.lbl.gov/#view/{DOI}", DOI),
        (f"https://data.ess-dive.lbl.gov/datasets/{ID}/", ID),
        ("10.21952/wtr/1234567", "doi:10.21952/wtr/1234567"),
        (ID.replace("-", "_"), ID),
        (ID + "123", ID + "123"),
    ],
)
def test_each_way_to_name_a_package(text, expected):
    assert looks_like_identifier(text)
    assert parse_identifier(text) == expected


@pytest.mark.parametrize("text", ["", "10.15485", ID[:-1], f"https://example.org/view/{DOI}", "soil.csv"])
def test_other_text_is_refused(text):
    with pytest.raises(HarmonizerError, match="not an ESS-DIVE identifier"):
        parse_identifier(text)


def test_a_package_has_its_coverage_methods_and_files(archive):
    published = archive.add({"a.csv": "x" * 1500})
    package = parse_package(published.response)
    assert (package.id, package.doi) == (published.id, published.doi)
    assert (package.methods, package.variables) == (("Probes and cores.",), ("Soil moisture",))
    assert (package.places[0].point, package.end_date) == ((39.5, -106.25), "2021-09-30")
    assert [(file.size, file.is_metadata) for file in package.files] == [(19, True), (1500, False)]


@pytest.mark.parametrize("other", [{"latitude": 2, "longitude": 3}, {"latitude": None, "longitude": 3}])
def test_a_box_is_not_a_point(other):
    place = {"geo": [{"latitude": 1, "longitude": 2}, other]}
    assert parse_package({"name": "x", "spatialCoverage": place}).places[0].point is None


KEYS = st.sampled_from(
    ["name", "@id", "geo", "latitude", "distribution", "contentSize", "spatialCoverage", "hasPart"]
)
VALUES = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
)


@given(st.dictionaries(KEYS, VALUES))
def test_odd_members_never_hide_a_package(dataset):
    assert parse_package({"dataset": dataset | {"name": "Snow"}}).title == "Snow"


@given(st.from_regex(r"10\.[0-9]{4,5}/[A-Z0-9./-]{0,8}[A-Z0-9]", fullmatch=True))
def test_a_doi_survives_a_landing_page(doi):
    page = "https://data.ess-dive.lbl.gov/view/" + quote(f"doi:{doi}", safe="")
    assert parse_identifier(page) == parse_identifier(doi) == f"doi:{doi}"
