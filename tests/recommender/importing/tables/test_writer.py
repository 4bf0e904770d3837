import io
from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from recommender.importing.tables import Field, cells, read_table, write_csv


def written(header, rows):
    write_csv(stream := io.StringIO(newline=""), header, rows)
    return stream.getvalue()


def read_back(parse, rows):
    data = written(["first", "second"], rows).encode()
    table = read_table(data, [Field("first", parse), Field("second", parse)])
    return [tuple(row.values()) for row in table.rows()]


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        (None, ""),
        (True, "true"),
        (np.False_, "false"),
        (-3, "-3"),
        (-2.0, "-2"),
        (np.float32(0.1), "0.1"),
        (datetime(2024, 1, 2, 3, tzinfo=timezone(timedelta(hours=2))), "2024-01-02T01:00:00Z"),
        ("-5", "-5"),
        ("'tis", "'tis"),
        ('a "b", c', '"a ""b"", c"'),
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        ("-5+A1", "'-5+A1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\t=A1", "'\t=A1"),
        ("\r=A1", '"\'\r=A1"'),
    ],
)
def test_each_value_is_written_plainly_and_never_as_a_formula(value, cell):
    assert written(["id", "value"], [(1, value)]) == f"id,value\n1,{cell}\n"


def test_rows_are_written_before_the_last_one_is_asked_for():
    stream = io.StringIO()
    write_csv(stream, ["written"], ([stream.tell()] for _ in range(5000)))
    lines = stream.getvalue().splitlines()
    assert len(lines) == 5001
    assert int(lines[-1]) > 0


awkward = st.text("'\"=+-@,;|\t\r\n 5.a`")
any_text = (awkward | st.text(st.characters(codec="utf-8", min_codepoint=1))).filter(str.strip)


@settings(deadline=None)
@given(st.lists(st.tuples(any_text, any_text), max_size=5))
@example([("Café Español", "Клуб любителей кино"), ("東京の読書会", "Board games 🎲")])
@example([("'=1", "''-5"), ("a\rb", "a\r\nb"), (" padded ", '="007"')])
def test_any_text_that_is_not_blank_reads_back_as_it_was_written(rows):
    assert read_back(str, rows) == rows


@settings(deadline=None)
@given(st.floats(allow_nan=False, allow_infinity=False))
@example(1.234)
def test_any_number_reads_back_as_it_was_written(value):
    assert read_back(cells.number(), [(value, None)]) == [(value, None)]


@settings(deadline=None)
@given(st.timedeltas(timedelta(0), timedelta(days=70_000)))
def test_any_time_reads_back_as_it_was_written(elapsed):
    moment = datetime(1950, 1, 1, tzinfo=UTC) + elapsed
    assert read_back(cells.moment, [(moment, None)]) == [(moment, None)]
