import numpy as np
import pytest

from recommender.algorithms import TextIndex

pytestmark = pytest.mark.filterwarnings("error")


def index_of(*titles):
    return TextIndex.fit([(title, "") for title in titles])


def found(index, title, text=""):
    return index.similar(title, text)[0].tolist()


def test_a_site_with_three_communities_finds_the_one_on_the_same_subject():
    index = index_of("Lisbon Weekend Hiking Club", "Lisbon Chess", "Lisbon Coastal Hiking Friends")
    assert found(index, "Lisbon Weekend Hiking Club") == [0, 2]
    assert found(index, "Lisbon Chess") == [1]


def test_words_that_much_of_the_catalogue_has_do_not_make_items_similar():
    local = [f"Lisbon topic{i} group" for i in range(20)]
    index = index_of("Lisbon Group", "Lisbon Pottery Group", "Pottery", *local, *["Other"] * 80)
    assert found(index, "Lisbon Group") == []
    assert found(index, "Lisbon Pottery Group") == [1, 2]


@pytest.mark.parametrize(
    ("stored", "asked"),
    [
        ("Café", "CAFE"),
        ("Cafe\u0301s", "café"),
        ("Straße", "STRASSE"),
        ("Łódź", "lodz"),
        ("game", "Games"),
        ("party", "parties"),
        ("movies", "movie"),
        ("class", "classes"),
        ("church", "churches"),
        ("Women’s", "women"),
        ("rock/pop", "(Pop!)"),
        ("C++", "c++,"),
        ("Шахматы", "ШАХМАТЫ"),
        ("東京写真部", "写真"),
        ("संगीत", "संगीत"),
    ],
)
def test_spellings_of_one_word_match(stored, asked):
    assert found(index_of("Knitting", stored), asked) == [1]


@pytest.mark.parametrize(
    ("stored", "asked"),
    [("Of the Night", "Of the Day"), ("C++", "C#"), ("Chess 2020", "Judo 2020"), ("हिंदी", "हद")],
)
def test_stop_words_numbers_and_fragments_do_not_match(stored, asked):
    assert found(index_of("Knitting", stored), asked) == []


def test_a_word_weighs_more_in_the_title():
    index = TextIndex.fit([("Harbour", "sailing"), ("Sailing", "harbour"), ("Chess", "")])
    assert found(index, "Sailing") == [1, 0]


def test_scores_are_cosines_and_ties_go_to_the_older_document():
    documents, cosines = index_of("Jazz Piano", "Jazz Violin", "Chess").similar("Jazz", "")
    assert documents.tolist() == [0, 1]
    np.testing.assert_allclose(cosines, 0.5**0.5, rtol=1e-6)


def test_one_passing_word_in_a_long_text_is_not_enough():
    text = " ".join(f"word{i}" for i in range(60))
    assert found(index_of("Chess", "Judo"), "Gardening", f"{text} chess") == []


def test_shared_words_are_the_two_strongest_as_the_query_spells_them():
    index = TextIndex.fit([("cafe", "walk walk poetry"), ("Poetry", ""), ("Chess", "")])
    assert index.shared_words("Poetry, Walks & Cafés", "", [2, 0, 1]) == [
        [],
        ["Cafés", "Walks"],
        ["Poetry"],
    ]


@pytest.mark.parametrize("titles", [[], [""], ["the", "!!!"], ["Chess"] * 3])
def test_a_catalogue_with_no_telling_words_finds_nothing(titles):
    index = index_of(*titles)
    assert found(index, "Chess") == found(index, "") == []
    assert index.shared_words("Chess", "", range(len(titles))) == [[]] * len(titles)


def test_read_only_memory_maps_give_the_same_answers(tmp_path):
    index = index_of("Jazz Piano", "Jazz Violin", "Chess")
    for name, array in index.arrays().items():
        np.save(tmp_path / name, array, allow_pickle=False)
    maps = {path.stem: np.load(path, mmap_mode="r") for path in tmp_path.glob("text_*")}
    assert found(TextIndex.from_arrays(maps), "Jazz violins") == [1, 0]
