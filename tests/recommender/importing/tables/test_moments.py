from datetime import UTC, datetime

import pytest

from recommender.importing.tables import BadFile, cells


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-25T18:30:00Z",
        "2024-03-25T18:30:00+00:00",
        "2024-03-25T18:30:00.000",
        "2024-03-25 18:30",
        "2024-03-25T20:30:00+02:00",
        "2024-03-25 18:30:00 UTC",
        "2024/3/25 6:30 PM",
        "25/03/2024 18:30",
        "3/25/24 6:30:00\u202fpm",
        "25.03.2024, 18:30",
        "March 25th, 2024 at 6:30pm",
        "Mon, 25 Mar 2024 13:30:00 -0500",
        "Mon Mar 25 2024 19:30:00 GMT+0100 (Central European Standard Time)",
        "20240325183000",
        "1711391400",
        "1711391400000",
        "45376,7708333",
    ],
)
def test_every_spelling_of_a_time_gives_the_same_moment_in_utc(text):
    moment = cells.moment(text)
    assert (moment, moment.tzinfo) == (datetime(2024, 3, 25, 18, 30, tzinfo=UTC), UTC)


@pytest.mark.parametrize("text", ["2024-02-01", "20240201", "01.02.2024", "1-Feb-24", "45323"])
def test_a_date_alone_is_midnight(text):
    assert cells.moment(text) == datetime(2024, 2, 1, tzinfo=UTC)


@pytest.mark.parametrize(("other", "month"), [("25/03/2024", 2), ("03/25/2024", 1)])
def test_the_rest_of_the_column_settles_day_and_month(column, other, month):
    assert column(cells.moment, ["01/02/2024", other])[0].month == month


@pytest.mark.parametrize("others", [[], ["2024-03-25"], ["25/03/2024", "03/25/2024"]])
def test_a_date_with_two_readings_is_refused_with_both(column, others):
    with pytest.raises(BadFile, match=r'Line 2, .*"01/02/2024" could be 2024-02-01 or 2024-01-02'):
        column(cells.moment, ["01/02/2024", *others])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2024-02-30", "not a date"),
        ("yesterday", "not a date"),
        ("2024", "not a date"),
        ("18:30", "not a date"),
        ("March 2024", "lacks its day or its year"),
        ("0001-01-01", "not between the years"),
        ("2024-03-25 18:30 CST", "time zone CST"),
    ],
)
def test_no_part_of_a_time_is_guessed(text, cause):
    with pytest.raises(ValueError, match=cause):
        cells.moment(text)
