import pytest
from django.core.management import CommandError


def test_related_prints_ranked_rows(town, command):
    header, *rows = command("related", "wine", "--limit", "2", "--measure", "l1")

    assert header == ["item", "rank", "related", "score", "source"]
    assert rows == [
        ["wine", "1", "cheese", "0.1", "computed"],
        ["wine", "2", "opera", "0.1", "computed"],
    ]


def test_naming_no_item_means_all_that_are_listed(town, load, command, monkeypatch):
    monkeypatch.setattr("recommender.management.commands.related.ITEMS_PER_QUERY", 4)
    load("communities", "item,visibility", "opera,private")

    rows = command("related")[1:]

    assert {row[0] for row in rows} == {row[2] for row in rows} == set(town) - {"opera"}
    assert len(rows) == 6 * 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["beer"], "no item “beer”"),
        (["wine", "--measure", "l3"], "Choose from: l1, l2"),
        (["--catalogue", "shoes"], "no catalogue “shoes”"),
        (["--limit", "0"], "1 or more"),
    ],
)
def test_mistake_gets_one_clear_message(town, command, arguments, message):
    with pytest.raises(CommandError, match=message):
        command("related", *arguments)
