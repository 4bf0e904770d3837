import pytest

from recommender.importing.tables import Field, read_table


@pytest.mark.parametrize("header", ["USER, Item ", "user_id,Group", "UserID,*community*"])
def test_headers_match_whatever_their_case_spacing_or_synonym(read, header):
    assert list(read(f"{header}\na,x\n").rows()) == [{"user": "a", "item": "x"}]


def test_a_fields_own_name_beats_a_synonym_which_is_then_listed_as_ignored(read):
    table = read("member,user,item,Shoe size\nm,u,x,9\n")
    assert list(table.columns["user"]) == ["u"]
    assert (table.ignored, table.extras) == (["member", "Shoe size"], {})


def test_a_chosen_column_beats_a_match(read):
    table = read("user,item,Login Name\nu,x,ann\n", columns={"user": "login name"})
    assert (list(table.columns["user"]), table.ignored) == (["ann"], ["user"])


def test_grades_that_differ_by_a_sign_are_different_columns():
    table = read_table(b"A-,a,A+\n1,2,3\n", [Field(grade, int) for grade in ("A+", "A", "A-")])
    assert list(table.rows()) == [{"A+": 3, "A": 2, "A-": 1}]


def test_two_equal_matches_ask_for_a_choice(refusal):
    message = refusal("user,group,community\na,x,y\n")
    assert '"group", "community"' in message
    assert "--column item=HEADER" in message


def test_a_missing_column_lists_those_that_were_found(refusal):
    message = refusal("Members\nuser;club\na;x\n")
    assert message.startswith('Line 2: there is no column for item. The columns are "user", "club"')
    assert "--column item=HEADER" in message


def test_a_choice_of_an_unknown_field_or_header_is_refused(refusal):
    assert '"colour"' in refusal("user,item\n", columns={"colour": "item"})
    assert '"joined", which is not there' in refusal("user,item\n", columns={"time": "joined"})


def test_extras_are_kept_as_text_under_snake_case_names(read):
    table = read(",user,item,Class Year,homeCountry\n0,a,x,007,\n", keep_extras=True)
    extras = {name: list(column) for name, column in table.extras.items()}
    assert (extras, table.ignored) == ({"class_year": ["007"], "home_country": [None]}, [])


def test_two_extras_of_one_name_are_refused(refusal):
    assert "both be kept as year" in refusal("user,item,Year,year\n", keep_extras=True)
