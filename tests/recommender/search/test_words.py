import pytest
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.search.snippets import Marker
from recommender.search.words import document

NAMES = [
    "C++ Guild",
    "C# Corner",
    "Vitamin C",
    "ASP.NET Users",
    "Net Fishing",
    "CS 225",
    "NashJS",
    "Café Société",
    "Straße Łódź",
    "Women’s Chess",
    "Wine OR Beer",
    "東京の写真家",
    "京都と東北",
    "Клуб Ёлка",
    "한국어 모임",
    "Board Game Night",
]


@pytest.fixture
def named(load):
    load("communities", "item,title", *(f"c{n},{name}" for n, name in enumerate(NAMES)))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("C++", ["C++ Guild"]),
        ("c#", ["C# Corner"]),
        (".NET", ["ASP.NET Users"]),
        ("net", ["ASP.NET Users", "Net Fishing"]),
        ("cs225", ["CS 225"]),
        ("CS-225", ["CS 225"]),
        ("js", ["NashJS"]),
        ("nashjs", ["NashJS"]),
        ("CAFE soci", ["Café Société"]),
        ("cafe\u0301", ["Café Société"]),
        ("strasse lodz", ["Straße Łódź"]),
        ("women's", ["Women’s Chess"]),
        ("women chess", ["Women’s Chess"]),
        ("東京", ["東京の写真家"]),
        ("写真", ["東京の写真家"]),
        ("都", ["京都と東北"]),
        ("КЛУБ елк", ["Клуб Ёлка"]),
        ("한국", ["한국어 모임"]),
        ("board games", ["Board Game Night"]),
        ("game boa", ["Board Game Night"]),
        ("boa game", []),
        ("OR", ["Wine OR Beer"]),
        ("chess OR wine", []),
        ("wine -beer", ["Wine OR Beer"]),
        ("wine NOT beer", []),
        ('"wine', ["Wine OR Beer"]),
        ("wine:* & (beer | !x')", []),
        ("wine\0beer\ud800", ["Wine OR Beer"]),
        *((text, []) for text in ["", '"', "*", "-", "^", "=", "%", "\\", "\0", "NEAR(a b)"]),
        pytest.param("wine " * 2000, ["Wine OR Beer"], id="2,000 words"),
        pytest.param("x" * 10_000, [], id="10,000 letters"),
    ],
    ids=ascii,
)
def test_what_is_typed_is_read_as_words_and_never_as_operators(named, titles, typed, expected):
    assert titles(typed) == expected


def test_a_word_too_long_for_the_database_is_stored_and_found(load, titles):
    load("communities", "item,title,description", f"long,Long,{'ж' * 20_000}")
    assert titles("ж" * 5000) == ["Long"]


PIECES = [*NAMES, *" .,!+#'’-\n\t😀İΣςﬁ²ガั", "XMLHttp", "3D", "हिन्दी", "مَرْحَبًا", "ab", "x" * 39]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@pytest.mark.django_db
@settings(deadline=None, derandomize=True, max_examples=200)
@given(TEXTS, TEXTS)
def test_the_database_reads_the_same_words_as_python(title, text):
    with connection.cursor() as cursor:
        cursor.execute("SELECT search_document(%s, %s)", [title, text])
        assert set(cursor.fetchone()[0].split(" ")) == set(document(title, text).split(" "))


@pytest.mark.parametrize(
    ("typed", "text", "expected"),
    [
        ("cafe", "<b>Café</b> & co", "&lt;b&gt;<mark>Café</mark>&lt;/b&gt; &amp; co"),
        ("amp", "this & that", "this &amp; that"),
        ("js", "NashJS, not nashjs", "Nash<mark>JS</mark>, not nashjs"),
        ("art cl", "Artful art clubs", "Artful <mark>art</mark> <mark>cl</mark>ubs"),
        ("c++", "C and C++", "C and <mark>C++</mark>"),
        ("写真", "東京の写真家", "東京の<mark>写真</mark>家"),
    ],
)
def test_matches_are_marked_and_the_rest_is_escaped(typed, text, expected):
    assert Marker(typed).marked(text) == expected


def test_a_snippet_is_cut_between_words_around_the_first_match():
    snippet = Marker("needle").snippet("straw " * 500 + "needle " + "straw " * 500)
    assert snippet.startswith("…straw ")
    assert snippet.endswith(" straw…")
    assert "<mark>needle</mark>" in snippet
    assert len(snippet) < 200
