import pytest

CLEAN = 'user,item,note\n007,café,"Bring wine\nand cheese"\nNA,null,\n'
ROWS = [
    {"user": "007", "item": "café", "note": "Bring wine\nand cheese"},
    {"user": "NA", "item": "null", "note": None},
]
HEADER, BODY = CLEAN.split("\n", 1)
SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "a sep line": "sep=^\n" + CLEAN.replace(",", "^"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "a comment after a byte-order mark": f"# Members\n{CLEAN}".encode("utf-8-sig"),
    "a comment in Windows-1252": f"# Members\n{CLEAN}".encode("cp1252"),
    "a title that names an encoding": f"Pages with charset=cp1252\n{CLEAN}",
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "title rows": '"Autumn" members, by group\nCommunity\n\n' + CLEAN,
    "blank rows": f"\n{HEADER}\n,,\n \t\n{BODY}\n\n",
    "trailing empty columns": 'user,item,note,,\n007,café,"Bring wine\nand cheese",,\nNA,null,,,\n',
    "a separator after each row": f'{HEADER}\n007,café,"Bring wine\nand cheese",\nNA,null,,\n',
    "rows that stop early": CLEAN.replace("null,", "null"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "spaces before commas": CLEAN.replace(",", " ,"),
    "single quotes": "'user','item','note'\n" + BODY.replace('"', "'").replace("007", "'007'"),
    "a repeated header": CLEAN.replace("NA,", "\ufeffUser,Item,Note\nNA,"),
    "zeros kept by a formula": CLEAN.replace("007", '="007"'),
    "a Markdown fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(read, way):
    assert list(read(SAVED[way]).rows()) == ROWS


def test_commas_in_the_cells_do_not_outvote_the_headers_semicolons(read):
    table = read("user;item\na,b,c;d,e,f\ng,h,i;j,k,l\n")
    assert list(table.columns["item"]) == ["d,e,f", "j,k,l"]


def test_a_header_alone_is_a_table_with_no_rows(read):
    table = read("user,item,time,activity\n")
    assert (len(table), list(table.rows())) == (0, [])
    assert table.columns["time"].values == []


def test_cells_with_the_same_value_share_a_code(read):
    table = read("user,item,hidden\nb,x,yes\na,x,\nb ,x,TRUE\n")
    users, hidden = table.columns["user"], table.columns["hidden"]
    assert (users.values, users.codes.tolist(), users.codes.dtype) == (["b", "a"], [0, 1, 0], "i4")
    assert (hidden.values, hidden.codes.tolist()) == ([True, None], [0, 1, 0])


def test_lines_count_titles_blank_rows_and_breaks_inside_cells(read):
    table = read('Members\nUser ID,item,note\n\na,x,"one\ntwo"\nUser ID,item,note\nb,y,\n')
    assert [table.line(0), table.line(1)] == [4, 7]
    assert str(table.error(1, "user", "b is banned")) == 'Line 7, column "User ID": b is banned.'


def test_a_long_file_keeps_its_order_and_lines_around_odd_rows(read):
    lines = ["user,item"] + [f"u{n},i{n % 7}" for n in range(3000)]
    lines[700:700] = ["", ","]
    lines.insert(2000, "user,item")
    table = read("\n".join(lines))
    users = list(table.columns["user"])
    assert users == [f"u{n}" for n in range(3000)]
    assert [lines[table.line(row) - 1].split(",")[0] for row in range(3000)] == users
