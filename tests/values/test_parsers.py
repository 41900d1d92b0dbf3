from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonizer.values import format_number, parse_number
from harmonizer.values.coordinates import from_utm, parse_angle, parse_point
from harmonizer.values.dates import parse_date
from harmonizer.values.gazetteer import places_in
from harmonizer.values.times import parse_time
from harmonizer.values.unreadable import Unreadable


def refusal(parse, *arguments):
    with pytest.raises(Unreadable) as caught:
        parse(*arguments)
    return caught.value


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_survives_formatting(number):
    text = format_number(number)
    assert "e" not in text
    assert parse_number(text, ".") == parse_number(text.replace(".", ","), ",") == number


@pytest.mark.parametrize("text", ["nan", "inf", "1_000", "1e999", "0x10", "1.2.3", "1,500"])
def test_what_python_would_take_is_not_always_a_number(text):
    assert parse_number(text) is None


@given(st.dates(date(1950, 1, 1), date(2024, 12, 31)))
def test_a_day_reads_back_from_any_format(day):
    formats = {"%d/%m/%Y": "dmy", "%m-%d-%y": "mdy", "%y%m%d": "ymd"}
    formats |= dict.fromkeys(("%Y%m%d", "%Y.%m.%d", "%d-%b-%y", "%B %d, %Y", "%d%b%Y", "%a %b %d %Y"))
    assert {parse_date(day.strftime(form), order) for form, order in formats.items()} == {day.isoformat()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2019", "2019"),
        ("3/2019", "2019-03"),
        ("201903", "2019-03"),
        ("6/6/2022", "2022-06-06"),
        ("3 de marzo de 2019", "2019-03-03"),
    ],
)
def test_dates_keep_their_precision(text, expected):
    assert parse_date(text) == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("2023-02-31", "impossible-date"),
        ("15-Sep", "incomplete-date"),
        ("2013-2014", "date-range"),
        ("190803", "ambiguous-date"),
        ("43527", "ambiguous-date"),
        ("Summer 2019", "wrong-format"),
        ("2019.5", "wrong-type"),
    ],
)
def test_doubtful_dates_are_refused(text, code):
    assert refusal(parse_date, text).code == code


def test_times_of_day():
    assert [parse_time(text).clock for text in ("12:00 AM", "12:30 pm", "930", "9 am")] == [
        "00:00",
        "12:30",
        "09:30",
        "09:00",
    ]
    assert refusal(parse_time, "9.30").code == "ambiguous-time"


@pytest.mark.parametrize(
    "text",
    [
        "12.5 S 70.25 W",
        "S12.5 W70.25",
        "12°30'00\"S 70°15'00\"W",
        "12°30.0' S, 70°15.0' W",
        "12 30 0 south 70 15 0 west",
        "12d30m0sS 70d15m0sW",
        "(-12.5, -70.25)",
        "-12,5; -70,25",
        "70.25W 12.5S",
        "lon -70.25 lat -12.5",
        "POINT(-70.25 -12.5)",
    ],
)
def test_spellings_of_a_point(text):
    assert [angle.degrees for angle in parse_point(text)] == [-12.5, -70.25]


@pytest.mark.parametrize("text", ["37.2", "37,2", "37.2 -80.4 600", "37.2 N 80.4"])
def test_half_a_point_or_more_is_refused(text):
    assert refusal(parse_point, text).code == "wrong-type"


def test_the_sign_of_an_angle():
    assert parse_angle("-0 30").degrees == -0.5
    assert parse_angle("12d 30m 0s").degrees == 12.5
    assert refusal(parse_angle, "-12.5 N").code == "impossible-coordinates"


def test_utm_zones():
    assert [angle.degrees for angle in from_utm(500_000, 0, "31N")] == [0, 3]
    assert [angle.degrees for angle in from_utm(500_000, 10_000_000, "19 south")] == [0, -69]
    assert refusal(from_utm, 551_150, 4_120_365, "17S").setting == "utm_zone"


@pytest.mark.parametrize(
    ("prose", "countries", "regions"),
    [
        ("Streams in West Virginia.", ["USA"], ("West Virginia",)),
        ("Vineyards in Georgia.", [], ()),
        ("Marshes in Georgia, USA.", ["USA"], ("Georgia",)),
        ("Lakes in Hubei, China, sequenced at Michigan State University.", ["China"], ("Hubei",)),
    ],
)
def test_places_named_in_prose(prose, countries, regions):
    found = places_in(prose)
    assert ([country.name for country in found[0]], found[1]) == (countries, regions)
