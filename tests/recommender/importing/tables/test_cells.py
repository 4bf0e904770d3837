import pytest

from recommender.importing.tables import cells


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (cells.key, "\u00a0007\u200b ", "007"),
        (cells.key, "1e5", "1e5"),
        (cells.key, "O\x92Neill", "O\x92Neill"),
        (cells.key, "k" * 255, "k" * 255),
        (cells.text(9), " one\n two ", "one\n two"),
        (cells.line(7), " one\n two ", "one two"),
        (cells.flag, " Yes", True),
        (cells.flag, "FALSCH", False),
        (cells.flag, "NULL", None),
        (cells.email, "Ann Lee <Ann@Example.ORG>", "Ann@example.org"),
        (cells.choice("public", "invite_only"), "Invite only", "invite_only"),
        (cells.language, "EN-us", "en"),
        (cells.language, "English (UK)", "en"),
        (cells.language, "deu", "de"),
        (cells.language, "no", "no"),
        (cells.language, "zh_Hant_TW", "zh"),
        (cells.language, "Español", "es"),
        (cells.language, "francais", "fr"),
        (cells.language, "日本語", "ja"),
    ],
)
def test_a_cell_gives_the_value_that_its_writer_meant(parse, text, value):
    assert parse(text) == value


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (cells.key, "k" * 256, "Shorten it to 255"),
        (cells.key, "a\tb", "control character"),
        (cells.key, "1,23457E+11", "rounded"),
        (cells.key, "#REF!", "spreadsheet's error"),
        (cells.line(3), "four", "has 4 characters"),
        (cells.flag, "maybe", "neither yes nor no"),
        (cells.email, "ann@example", "not an e-mail address"),
        (cells.choice("public", "private"), "secret", "one of: public, private"),
        (cells.language, "xx", "not a known language"),
    ],
)
def test_a_bad_cell_is_refused_with_its_cause(parse, text, cause):
    with pytest.raises(ValueError, match=cause):
        parse(text)
