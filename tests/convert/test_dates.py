import pytest

from harmonizer.errors import Rejected

DATE = "collection_date"


def test_one_date_proves_the_order_of_its_column(mapped):
    assert mapped(DATE, {"d": ["3/4/21 9:05", "3/25/21", "2021-07"]}).values == [
        "2021-03-04",
        "2021-03-25",
        "2021-07",
    ]


def test_an_open_order_is_one_question(mapped):
    result = mapped(DATE, {"d": ["3/4/2021", "5/5/2021"]})
    assert result.outcomes == ["ambiguous-date", "2021-05-05"]
    assert (result.problems[0].setting, result.candidates()) == ("date_order", ["dmy", "mdy"])
    assert mapped(DATE, {"d": ["3/4/2021"]}, date_order="dmy").values == ["2021-04-03"]


def test_a_column_in_both_orders_settles_neither(mapped):
    result = mapped(DATE, {"d": ["25/12/2020", "12/26/2020", "3/4/2020"]})
    assert result.outcomes == ["2020-12-25", "2020-12-26", "ambiguous-date"]


def test_other_evidence_of_the_order(mapped):
    texts = ["3/4/2021"]
    assert mapped(DATE, {"Date (dd/mm/yyyy)": texts}).values == ["2021-04-03"]
    assert mapped(DATE, {"d": texts}, beside={"Month": ["March"]}).values == ["2021-03-04"]
    assert mapped(DATE, {"d": texts}, beside={"day": ["2021-04-03"]}).values == ["2021-04-03"]
    assert mapped(DATE, {"d": texts}, beside={"shipped": ["2021-09-01"]}).values == [None]
    from_context = mapped(DATE, {"d": texts}, "Sampled in April 2021.")
    assert from_context.values == ["2021-04-03"]
    assert from_context.step.assumption


def test_dates_that_a_spreadsheet_typed_backwards_are_asked_about(mapped):
    columns = {"d": ["2014-01-10", "16/10/2014"]}
    assert mapped(DATE, columns).problems[0].setting == "typed_dates"
    assert mapped(DATE, columns, typed_dates="exchanged").values == ["2014-10-01", "2014-10-16"]
    assert mapped(DATE, columns, typed_dates="right").values == ["2014-01-10", "2014-10-16"]
    assert mapped(DATE, {"d": ["2014-01-10", "2014-01-20", "16/10/2014"]}).values[0] == "2014-01-10"


def test_dates_that_cannot_be(mapped):
    result = mapped(DATE, {"d": ["2023-02-31", "2999-01-01", "1900-01-01", "soon"]})
    assert result.outcomes == ["impossible-date", "future-date", "implausible", "wrong-type"]


def test_day_numbers_are_read_with_an_assumption(mapped):
    result = mapped(DATE, {"Date": ["43527"]})
    assert result.values == ["2019-03-03"]
    assert "43527" in result.step.assumption


def test_dates_from_their_parts(mapped):
    columns = {"Day": ["3", "", "30"], "Month": ["Feb", "2", "2"], "Year": ["2019"] * 3}
    assert mapped(DATE, columns).outcomes == ["2019-02-03", "2019-02", "impossible-date"]
    assert mapped(DATE, {"yr": ["2020", "2019"], "DOY": ["60", "366"]}).outcomes == [
        "2020-02-29",
        "impossible-date",
    ]
    assert mapped(DATE, {"Date": ["2019-01-02"], "Year": ["2018"]}).outcomes == ["conflicting-parts"]


def test_two_whole_dates_do_not_combine(mapped):
    with pytest.raises(Rejected, match="cannot make one collection_date"):
        mapped(DATE, {"start": ["2019-01-01"], "end": ["2019-02-02"]})


def test_times_of_day(mapped):
    result = mapped("collection_time", {"Time": ["1:05 PM", "2019-01-01 10:00:30", "10:00 PST", "25:00"]})
    assert result.outcomes == ["13:05", "10:00:30", "10:00", "impossible-time"]
    assert result.values[2].zone == "PST"
    assert "UTC" in result.step.assumption
    assert not mapped("collection_time", {"Time (GMT)": ["13:05"]}).step.assumption


def test_a_timestamp_from_a_date_and_a_time(mapped):
    columns = {"Date": ["25/3/2013"], "Time": ["1:05 pm"]}
    assert mapped("date_last_rain", columns, interface="BuiltEnv").values == ["2013-03-25T13:05"]
