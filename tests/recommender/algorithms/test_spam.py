import numpy as np
import pytest

from recommender.algorithms.spam import hashing, words
from recommender.algorithms.spam.model import score
from recommender.algorithms.spam.signals import Acts, Evidence, facts

NOON = 1_700_000_000


def acts(rows):
    return Acts(*np.array(list(rows)).T)


def test_links_are_found_through_disguises_but_not_in_a_missing_space():
    text = (
        "\uff28\uff34\uff34\uff30://Shop.Exam\u200bple.top/a www.b.example c.example/x Yes.Really"
    )
    assert words.hosts(words.plain(text)) == ["shop.example.top", "b.example", "c.example"]
    assert words.domains("http://a.example.top") == ["a.example.top", ".example.top", ".top"]


def test_the_rolling_hash_counts_the_runs_of_each_text_alone():
    texts = ["abab", "", "é😀"]
    for text, row in zip(texts, hashing.character_counts(texts).toarray(), strict=True):
        padded = f" {text} " if text else ""
        runs = [padded[at : at + n] for n in range(2, 6) for at in range(len(padded) - n + 1)]
        assert sorted(row[row > 0]) == sorted(map(runs.count, set(runs)))


def test_a_burst_and_a_crowd_stand_out_without_any_label():
    crowd = [(account, item, NOON + account) for account in range(12) for item in (1, 2)]
    burst = [(12, item, NOON + 5 * item) for item in range(60)]
    steady = [(13, item, NOON + 3600 * item) for item in range(60)]
    dated_by_day = [(14, item, NOON) for item in range(5, 60)]
    evidence = Evidence(15, {}, {"joins": acts(crowd + burst + steady + dated_by_day)})
    assert facts(evidence)["pace"][12:].tolist() == [60, 1, 1]
    assert facts(evidence)["crowd"][[0, 13]].tolist() == [12, 1]
    odds = score(evidence, np.full(15, -1)).log_odds
    assert odds[:13].min() > odds[13:].max()


@pytest.mark.parametrize("others", [0, -1], ids=["cleared", "unlabelled"])
def test_tags_and_top_level_domains_are_learned(others):
    ending = ["top"] * 10 + ["org"] * 10 + ["top", "org", "org"]
    texts = {n: [f"see http://site{n}.{end}"] for n, end in enumerate(ending)}
    tags = acts((n, 7 if n < 10 or n == 21 else 8, 0) for n in range(23))
    labels = np.array([1] * 10 + [others] * 10 + [-1] * 3)
    by_domain, by_tag, honest = score(Evidence(23, texts, {"tags": tags}), labels).log_odds[20:]
    assert min(by_domain, by_tag) > honest + 0.5
