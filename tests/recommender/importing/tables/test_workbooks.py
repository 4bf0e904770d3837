import io
from datetime import UTC, date, datetime

import openpyxl

from recommender.importing.tables import workbook


def xlsx(hidden=(), **sheets):
    """Each sheet is a list of rows, or a dictionary of cells by address."""
    book = openpyxl.Workbook()
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        if isinstance(content, dict):
            for address, value in content.items():
                sheet[address] = value
        else:
            for row in content:
                sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


MEMBERS = [["user", "item"], ["a", "x"]]


def test_typed_cells_read_as_their_text_would(read):
    rows = [
        ["user", "item", "activity", "time", "hidden"],
        ["007", 339011, 1.234, datetime(2024, 1, 2, 10, 30), True],  # noqa: DTZ001
        [123456789012345, 339011.0, 2, date(2024, 2, 1), False],
    ]
    assert [list(row.values()) for row in read(xlsx(Members=rows)).rows()] == [
        ["007", "339011", 1.234, datetime(2024, 1, 2, 10, 30, tzinfo=UTC), True],
        ["123456789012345", "339011", 2, datetime(2024, 2, 1, tzinfo=UTC), False],
    ]


def test_lines_are_the_sheets_row_numbers(read):
    table = read(xlsx(Members={"B3": "Club", "C5": "user", "D5": "item", "C8": "a", "D8": "x"}))
    assert (list(table.rows()), table.line(0)) == ([{"user": "a", "item": "x"}], 8)


def test_the_one_visible_sheet_with_the_columns_is_read(read):
    old = [["user", "item"], ["b", "y"]]
    data = xlsx(Notes=[["Read me"]], Old=old, Members=MEMBERS, hidden=["Old"])
    assert list(read(data).columns["user"]) == ["a"]


def test_several_matching_sheets_are_refused_by_name(refusal):
    assert 'sheets "Spring", "Autumn"' in refusal(xlsx(Spring=MEMBERS, Autumn=MEMBERS))


def test_a_key_with_more_digits_than_a_spreadsheet_keeps_is_refused(refusal):
    assert "rounded" in refusal(xlsx(Members=[*MEMBERS, [12345678901234567, "x"]]))


def test_a_formulas_error_does_not_pass_for_a_blank(refusal):
    data = xlsx(Members=[["user", "item", "activity"], ["a", "x", "#DIV/0!"]])
    assert refusal(data).startswith('Line 2, column "activity": "#DIV/0!"')


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_loaded(refusal):
    assert "column ZZ and row 20000" in refusal(xlsx(Members={"A1": "user", "ZZ20000": "oops"}))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    assert "unpacks to more than" in refusal(xlsx(Members=MEMBERS))


def test_a_cut_off_or_empty_workbook_is_refused(refusal):
    assert "damaged" in refusal(xlsx(Members=MEMBERS)[:-200])
    assert "empty" in refusal(xlsx())
