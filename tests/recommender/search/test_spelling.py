import pytest

from communities.models import Community

ITEMS = "/api/v1/catalogues/communities/search/"
TITLES = [
    "Python Programmers",
    "Street Photography",
    "Board Games",
    "Café Société",
    "C++ Beginners",
    "The Wine Club",
    "Wind Band",
    "Room 101",
]


@pytest.fixture
def asked(load, client):
    """The correction, and the titles found."""
    load("communities", "item,title", *(f"c{n},{title}" for n, title in enumerate(TITLES)))

    def ask(text, path=ITEMS, **more):
        answer = client.get(path, {"q": text, **more}).json()
        return answer["corrected"], [result["title"] for result in answer["results"]]

    return ask


def test_each_kind_of_slip_finds_what_was_meant(asked):
    for typed, meant, title in [
        ("pyhton", "python", "Python Programmers"),
        ("photgraphy", "photography", "Street Photography"),
        ("photgraphey", "photography", "Street Photography"),
        ("photgrap", "photography", "Street Photography"),
        ("oython progr", "python progr", "Python Programmers"),
        ("streeet fotography", None, None),
        ("pyhton programers", "python programmers", "Python Programmers"),
        ("photo graphy", "photography", "Street Photography"),
        ("wineclub", "wine club", "The Wine Club"),
        ("teh wine", "the wine", "The Wine Club"),
        ("thw wine", "the wine", "The Wine Club"),
        ("thw", None, None),
        ("wint band", "wind band", "Wind Band"),
        ("wint club", "wine club", "The Wine Club"),
        ("caef", "café", "Café Société"),
        ("C++ begginers", "c++ beginners", "C++ Beginners"),
        ("room 102", None, None),
        ("xylophone", None, None),
    ]:
        assert asked(typed) == (meant, [title] if title else []), typed


def test_what_finds_something_is_not_corrected_even_past_its_last_page(asked, load):
    load("communities", "item,title", *(f"w{n},Wine {n}" for n in range(5)))
    assert asked("wind") == (None, ["Wind Band"])
    assert asked("wind", offset=1) == (None, [])
    assert asked("pyhton", exact="true") == (None, [])


def test_the_commoner_word_wins_and_later_pages_keep_it(asked, load):
    load("communities", "item,title", "w1,Wine Bar")
    assert asked("wint", limit=1, offset=1) == ("wine", ["Wine Bar"])


def test_corrections_follow_edits_at_once(asked):
    Community.objects.filter(title="Wind Band").update(title="Ukulele Band")
    assert asked("ukelele") == ("ukulele", ["Ukulele Band"])
    Community.objects.filter(title="Ukulele Band").update(visibility="private")
    assert asked("ukelele") == (None, [])


def test_private_words_neither_show_in_a_correction_nor_change_one(asked, load):
    def answers():
        texts = ("pyhton", "pythn", "zanzibr", "zanzibar", "wint")
        return [asked(text, path) for text in texts for path in (ITEMS, f"{ITEMS}suggestions/")]

    before = answers()
    secret = (f"s{n},Pyhton Pythin Zanzibar Wind,private" for n in range(40))
    load("communities", "item,title,visibility", *secret)
    assert answers() == before
    assert before[0] == ("python", ["Python Programmers"])
