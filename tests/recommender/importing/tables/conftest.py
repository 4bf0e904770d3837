import pytest

from recommender.importing.tables import BadFile, Field, cells, read_table


@pytest.fixture
def fields():
    return [
        Field("user", cells.key, required=True, synonyms=("member", "user id")),
        Field("item", cells.key, required=True, synonyms=("group", "community")),
        Field("note", cells.text(200)),
        Field("activity", cells.number(minimum=0)),
        Field("time", cells.moment),
        Field("hidden", cells.flag),
    ]


@pytest.fixture
def read(fields):
    def read(content, **options):
        data = content.encode() if isinstance(content, str) else content
        return read_table(data, fields, **options)

    return read


@pytest.fixture
def refusal(read):
    def refusal(content, **options):
        with pytest.raises(BadFile) as caught:
            read(content, **options)
        return str(caught.value)

    return refusal


@pytest.fixture
def column():
    """The values of a file's only column."""

    def column(parse, texts, delimiter=";"):
        data = f"value{delimiter}\n" + "".join(f'"{text}"\n' for text in texts)
        return list(read_table(data.encode("utf-8-sig"), [Field("value", parse)]).columns["value"])

    return column
