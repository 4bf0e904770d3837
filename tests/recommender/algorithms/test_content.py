import numpy as np
import pytest

from recommender.algorithms import MODELS, Because, Histories, Side

DOCUMENTS = [
    ("Hiking", "mountains"),
    ("Mountains", "hiking parties"),
    ("Baking", "bread"),
    ("Bread", "baking parties"),
    ("Chess", "openings"),
    ("Python", "code"),
]


@pytest.fixture(scope="module")
def model():
    return MODELS["content"]().fit(np.zeros((0, 6)), Side(documents=DOCUMENTS))


def person(*items, **words):
    return Histories(np.isin(range(6), items)[None], words=[words])


def test_a_score_is_the_cosine_of_tf_idf_vectors(model):
    title = 1 + np.log(10)  # all three words are equally rare
    expected = 2 * title / np.sqrt((title**2 + 1) * (title**2 + 2))
    assert model.score(person(0))[0] == pytest.approx([1, expected, 0, 0, 0, 0])
    assert model.similarity([0, 1])[0] == pytest.approx([1, expected])


def test_chosen_words_alone_give_a_newcomer_a_list(model):
    assert model.recommend(person(bread=1), 2).items.tolist() == [[3, 2]]
    assert model.explain(person(party=1), [1, 4]) == [
        Because("content", label="parties"),
        Because("none"),
    ]


def test_a_profile_has_readable_words_with_the_heaviest_first(model):
    words, weights = zip(*model.profile(person(1), 3), strict=True)
    assert [word.lower() for word in words] == ["mountains", "hiking", "parties"]
    assert weights == pytest.approx([1, 1 / (1 + np.log(10)), 1 / (1 + np.log(10))])


def test_an_edit_removes_a_word_or_turns_it_against_items(model):
    assert model.score(person(1))[0, 3] > 0
    assert model.score(person(1, parties=0))[0, 3] == 0
    assert model.score(person(1, parties=-1))[0, 3] < 0
    assert "parties" not in dict(model.profile(person(1, parties=0)))


def test_a_new_document_scores_as_it_would_have_in_the_fit(model):
    asked = person(0, 2, chess=0.5, kayaks=1)
    scores, reasons = model.score_documents(asked, DOCUMENTS)
    np.testing.assert_allclose(scores, model.score(asked)[0], rtol=1e-5)
    assert [r.label.lower() for r in reasons] == [
        r.label.lower() for r in model.explain(asked, range(6))
    ]


def test_a_chosen_word_that_no_item_had_finds_a_new_document(model):
    scores, reasons = model.score_documents(person(kayaks=1), [("Kayak", ""), ("", "")])
    assert scores == pytest.approx([1, 0])
    assert reasons == [Because("content", label="Kayak"), Because("none")]
    assert model.profile(person(kayaks=1)) == [("kayaks", 1)]


def test_a_category_of_a_quarter_of_the_items_is_still_an_interest():
    documents = [(f"name{item}", "sports" if item < 50 else "other") for item in range(200)]
    model = MODELS["content"]().fit(np.zeros((0, 200)), Side(documents=documents))
    scores = model.score(Histories(np.zeros((1, 200)), words=[{"Sport": 1}]))
    assert scores[0].nonzero()[0].tolist() == list(range(50))
