from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from recommender.importing.tables import BadFile, reader

TOP = "user,item,note\na,x,fine\n"


@pytest.mark.parametrize(
    ("rest", "start"),
    [
        ('b,y,"open\nc,z,lost\n', "Line 3: a cell opens with a quote"),
        ('b,y,"open\nc,z,"quoted"\n', "Line 3: a cell opens with a quote"),
        ("b,y,wine, cheese\n", "Line 3: the row has more cells than the header's 3"),
        ("b,Wine, cheese,\nc,z,\n", "Line 3: the row has more cells than the header's 3"),
        ("b", 'Line 3, column "item": the item is missing'),
        (",,orphan\n", 'Line 3, column "user": the user is missing'),
        ("1.23E+11,y,\n", 'Line 3, column "user": "1.23E+11" is a long key that a spreadsheet'),
        ("b,y,\0\n", "Line 3: there is a NUL byte"),
        pytest.param("b,y," + "x" * 131_073, "Line 3: a cell is longer than", id="long cell"),
        pytest.param("b,y" + "," * 9_000_000, "Line 3: it is longer than", id="long line"),
    ],
)
def test_a_broken_row_is_refused_with_its_line_and_cause(refusal, rest, start):
    assert refusal(TOP + rest).startswith(start)


def test_the_earliest_bad_line_is_reported_whatever_its_column(refusal):
    message = refusal('user,item,activity\na,x,1\nb,y,lots\n,z,2\nc,z,3,4\nd,"z\n')
    assert message.startswith('Line 3, column "activity": "lots" is not a number')


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\n ,,\n", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a workbook, nor text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
        (b"user,item" + b",x" * 1000, "more than 1,000 columns"),
    ],
    ids=["empty", "blank", "picture", "xls", "wide"],
)
def test_what_is_not_a_table_is_refused(refusal, data, cause):
    assert cause in refusal(data)


def test_a_file_past_the_size_limit_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(reader, "MAX_FILE_BYTES", 1_000_000)
    assert "larger than 1 MB" in refusal(TOP * 50_000)


def test_a_message_shows_control_characters_as_escapes(refusal):
    assert r'"\x1b[31mb"' in refusal(TOP + "\x1b[31mb,y,\n")


@settings(deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(body=st.text(alphabet="a019,,,;.:/-+E\"' \t\r\n\n", max_size=60))
def test_any_text_under_a_header_is_read_whole_or_refused(read, body):
    with suppress(BadFile):
        table = read("user,item,time,activity\n" + body)
        assert len(list(table.rows())) == len(table)
        assert None not in table.columns["user"].values
