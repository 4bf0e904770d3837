import numpy as np

from recommender.algorithms.tags import Knowledge, Sources, Taggings, Target, learn_blend, suggest


def test_the_blend_learns_that_people_keep_to_their_own_words():
    """Items have one of five topics, and each person has a private word for each topic."""
    random = np.random.default_rng(0)
    posts = [(p, i) for p in range(60) for i in random.choice(100, 30, replace=False)]
    taggings = Taggings.of([(p, i, 5 * p + i % 5, None) for p, i in posts])
    blend = learn_blend(taggings, Sources())
    known = Knowledge.from_arrays(Knowledge.fit(taggings, Sources()).arrays())
    own = taggings.where(taggings.person == 7)
    new = sorted(set(range(100)) - set(own.item))
    targets = [Target(i, dict.fromkeys(taggings.tag[taggings.item == i].tolist(), 1)) for i in new]
    best = [ranked[0].tag for ranked in suggest(known, blend, own, targets)]
    assert np.mean(np.array(best) == 35 + np.array(new) % 5) > 0.9


def test_one_tagging_is_enough_to_fit_and_too_few_to_learn_from():
    taggings = Taggings.of([(1, 2, 3, None), (1, 2, 3, 5.0)])
    assert learn_blend(taggings, Sources()) is None
    known, nobody = Knowledge.fit(taggings, Sources()), Taggings.of([])
    assert suggest(known, None, nobody, [Target(9)]) == [[(3, 1.0, "common")]]
    assert suggest(Knowledge.unfitted({}), None, nobody, [Target(9)]) == [[]]
