from datetime import date

import pytest

from courses.catalogue.importing import times
from courses.catalogue.importing.dates import HOLIDAYS, with_dates
from courses.catalogue.importing.teachers import Names
from recommender.importing.tables import BadFile, read_table


def holidays(cell):
    table = with_dates(read_table(f'holidays\n"{cell}"'.encode(), [HOLIDAYS]))
    return table.columns["holidays"].values[0]


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("MWF", ["MWF", "m w f", "MoWeFr", "M-W-F", "Monday, Wednesday and Friday", "M.W.F.."]),
        ("TR", ["TR", "TTh", "TTH", "TuTh", "Tue/Thu", "Tues & Thurs", "-T-R---"]),
        ("MTWRF", ["MTWRF", "MTWThF", "M-F", "Mon to Fri"]),
        ("SU", ["SaSu", "SU", "Sat-Sun", "SASU"]),
        ("U", ["U", "Su", "SUN"]),
        ("TU", [times.written_days("TU")]),
        ("", ["TBA", "ARRANGED", "n/a", "By appointment"]),
    ],
)
def test_days_are_read_in_any_spelling(meant, spellings):
    assert {each: times.days(each) for each in spellings} == dict.fromkeys(spellings, meant)


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        (960, ["4:00PM", "04:00 PM", "4 p.m.", "16:00", "1600", "16:00:00", "16.00", "0.66666667"]),
        (570, ["9:30", "930", "0930", "930.0", "9:30a", "1899-12-30 09:30:00", "9h30"]),
        (720, ["12:00 PM", "noon", "1200"]),
        (30, ["12:30 AM", "00:30"]),
    ],
)
def test_times_are_read_in_any_spelling(meant, spellings):
    assert {each: times.clock(each) for each in spellings} == dict.fromkeys(spellings, meant)


def test_one_pm_at_the_end_serves_the_start_too():
    assert times.hours("1:00-1:50 PM") == (780, 830)
    assert times.hours("11:00 – 12:15pm") == (660, 735)


@pytest.mark.parametrize(
    ("read", "cell"),
    [
        (times.days, "M-W"),
        (times.days, "135"),
        (times.clock, "2:00"),
        (times.clock, "25:00"),
        (times.clock, "9:75"),
        (holidays, "Nov 25-29"),
        (holidays, "Reading week"),
        (holidays, "2024-11-29..2024-11-25"),
    ],
)
def test_what_is_unclear_is_refused(read, cell):
    with pytest.raises((ValueError, BadFile), match=r"Write|List|Add|backwards"):
        read(cell)


@pytest.mark.parametrize(
    "cell",
    [
        "2024-09-02; 2024-11-25..2024-11-27",
        "2024-09-02 2024-11-25/2024-11-27",
        "9/2/2024, 11/25/2024-11/27/2024",
        "Labor Day: Sep 2, 2024; break 25 November 2024 to 27 November 2024",
    ],
)
def test_holidays_are_dates_and_ranges(cell):
    assert holidays(cell) == {date(2024, 9, 2), *(date(2024, 11, day) for day in (25, 26, 27))}


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Lee, A;De Luca, Mary Ann", ("Lee, A", "De Luca, Mary Ann")),
        ("De Luca, Mary A.", ("De Luca, Mary A.",)),
        ("Ann Lee (P), Bo Chan", ("Ann Lee", "Bo Chan")),
        ("A Lee/B Chan/TBA", ("A Lee", "B Chan")),
    ],
)
def test_a_cell_names_several_instructors(cell, names):
    assert Names()(cell) == names
