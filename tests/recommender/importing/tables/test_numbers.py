import pytest

from recommender.importing.tables import BadFile, cells

number = cells.number()


@pytest.mark.parametrize(
    "text", ["1234.5", "1234,5", "1,234.50", "1.234,5", "1\u00a0234,5", "1'234.5", "+1.2345E3"]
)
def test_a_number_reads_with_either_mark_and_any_grouping(text):
    assert number(text) == 1234.5


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1.234", "0,125"], [1234, 0.125]),
        (["1,234", "12,34,567"], [1234, 1234567]),
        (["−3", "0", "N/A"], [-3, 0, None]),
    ],
)
def test_the_rest_of_the_column_settles_the_decimal_mark(column, texts, values):
    assert column(number, texts) == values


@pytest.mark.parametrize(
    ("text", "delimiter"), [("1,234", ","), ("1,234", ";"), ("1.234", ";"), ("1.234", "\t")]
)
def test_a_number_with_two_readings_is_refused_with_both(column, text, delimiter):
    with pytest.raises(BadFile, match=r"Line 3, .* Write 1234 or 1\.2340"):
        column(number, ["7", text], delimiter)


def test_a_point_is_decimal_in_a_comma_separated_file(column):
    assert column(number, ["1.234"], ",") == [1.234]


@pytest.mark.parametrize("text", ["lots", "inf", "1e999", "1_000", "1,2,3", "12 34", "5%", "."])
def test_what_is_not_a_plain_finite_number_is_refused(text):
    with pytest.raises(ValueError, match="not a number"):
        number(text)


def test_the_minimum_is_allowed_and_less_is_not():
    assert cells.number(minimum=0)("0") == 0
    with pytest.raises(ValueError, match="at least 0"):
        cells.number(minimum=0)("-1")
