import io

import pytest
from django.core.management import CommandError, call_command

from communities.domain import DOMAIN
from communities.models import Membership
from recommender.evaluation.measuring import DEFAULT_METHODS, unprompted_likes
from recommender.importing.actions import import_file
from recommender.models import Build


def values(rows):
    return {(method, metric): float(value) for method, metric, value, _low, _high in rows[1:]}


def test_default_methods_are_measured_with_no_build(clubs, command):
    rows = command("evaluate")

    found = values(rows)
    assert rows[0] == ["method", "metric", "value", "low", "high"]
    assert tuple(dict.fromkeys(method for method, _metric in found)) == DEFAULT_METHODS
    assert all(float(low) <= float(value) <= float(high) for *_, value, low, high in rows[1:])
    assert found["auto", "ndcg@10"] > 2 * found["popular", "ndcg@10"]
    assert ("auto", "rmse") not in found
    assert not Build.objects.exists()


@pytest.mark.parametrize("split", ["random", "time"])
def test_ratings_add_errors_and_each_method_and_metric_comes_once(films, command, split):
    methods = [f"--method={name}" for name in ("popular", "item-knn", "ease", "factors", "popular")]
    rows = command("evaluate", "--catalogue=films", f"--split={split}", "--k=3", *methods)

    found = values(rows)
    assert len(found) == len(rows) - 1
    assert found["item-knn", "rmse"] < 1 < found["popular", "rmse"]
    assert {("ease", "recall@3"), ("factors", "mae")} <= found.keys()
    assert not {("ease", "rmse"), ("factors", "recall@3")} & found.keys()


def test_joins_that_the_recommender_led_to_are_left_out_with_their_posts(clubs):
    led = Membership.objects.filter(community__key__startswith="t0")
    led.update(prompted=True, activity=9)

    likes = unprompted_likes(DOMAIN)

    rows, columns = likes.matrix().nonzero()
    pairs = set(zip(likes.people[rows].tolist(), likes.items[columns].tolist(), strict=True))
    assert pairs == set(
        Membership.objects.filter(prompted=False).values_list("person", "community")
    )
    assert len(pairs) == 72 * 4


def test_a_site_of_prompted_joins_has_no_successes_to_count(clubs, command):
    Membership.objects.update(prompted=True)

    with pytest.raises(CommandError, match="too little data"):
        command("evaluate", "--method=popular")


def test_a_few_ratings_do_not_stop_the_lists_being_measured(db):
    joins = [f"u{person},b{(person + n) % 9}" for person in range(40) for n in range(4)]
    import_file("books", "interactions", "\n".join(["user,item", *joins]).encode())
    import_file("books", "ratings", b"user,item,value\nu1,b1,5\nu2,b1,1")
    output, remarks = io.StringIO(), io.StringIO()

    call_command("evaluate", "--catalogue=books", "--method=popular", stdout=output, stderr=remarks)

    assert "popular,ndcg@10," in output.getvalue()
    assert "Predicted ratings were not measured. There is too little data" in remarks.getvalue()


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--method=magic", "no method “magic”. Choose from popular, "),
        ("--method=factors", "factors learns from ratings, and communities has none"),
        ("--split=time", "needs signals with different times"),
        ("--k=101", "1 to 100 items"),
        ("--catalogue=nothing", "no catalogue “nothing”"),
    ],
)
def test_a_mistake_gets_one_clear_message(clubs, command, option, message):
    with pytest.raises(CommandError, match=message):
        command("evaluate", option)


@pytest.mark.parametrize("joins", [[], ["ann,wine"], ["ann,wine", "ann,beer", "bob,wine"]])
def test_a_tiny_site_is_told_that_it_has_too_little_data(load, command, joins):
    if joins:
        load("memberships", "user,item", *joins)

    with pytest.raises(CommandError, match="too little data"):
        command("evaluate")
