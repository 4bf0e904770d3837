import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from communities.domain import DOMAIN
from communities.models import Community
from recommender.importing.actions import import_file
from recommender.importing.tables import BadFile
from recommender.links.keys import answer_keys
from recommender.models import Answer, Seed
from recommender.people import own_links

API, PAGE = "/api/v1/catalogues/communities/seeds/", "/answer-keys/communities/"


@pytest.fixture
def keyed(town, load, rebuild):
    """Two reviewers agree on cheese for wine, and each names one more."""
    load("links", "source,target", "wine,bread", "wine,opera", "opera,wine", "chess,linux")
    rows = "wine,cheese,a", "wine,cheese,b", "wine,bread,a", "wine,cellar,b", "chess,linux,a"
    load("answers", "seed,item,reviewer", *rows)
    rebuild("related", "links")


def test_a_volunteer_sees_only_what_they_search_for_and_their_own(keyed, member, signed_in):
    mia = signed_in(member)
    assert "Wine Tasting" in mia.get("/answer-keys/").text
    assert "Cheese" not in mia.get(PAGE, {"seed": "wine"}).text
    assert "Opera Nights" in mia.get(PAGE, {"seed": "wine", "q": "ope"}).text
    for _ in range(2):
        page = mia.post(f"{PAGE}answer/", {"seed": "wine", "add": "opera"}, follow=True)
    assert "Opera Nights" in page.text
    assert mia.get(API).json()[1] == {"seed": "wine", "title": "Wine Tasting", "answers": ["opera"]}
    download = own_links.export(member.person)["communities"]["answers"]
    assert download == [{"seed__key": "wine", "item__key": "opera"}]
    assert mia.delete(f"{API}answers/?seed=wine&item=opera").status_code == 204
    assert not Answer.objects.exclude(person=None).exists()


def test_bad_answers_are_refused(keyed, member, signed_in, client):
    Community.objects.filter(key="opera").update(visibility="private")
    mia = signed_in(member)
    pairs = ("wine", "wine"), ("wine", "opera"), ("bread", "wine"), ("wine", "\0"), ("wine", "")
    codes = [
        mia.post(f"{API}answers/", {"seed": s, "item": i}, "application/json").status_code
        for s, i in pairs
    ]
    assert codes == [400, 404, 404, 400, 400]
    mia.post(f"{PAGE}answer/", {"seed": "\0", "add": "chess"})
    client.post(f"{PAGE}answer/", {"seed": "wine", "add": "chess"})
    assert Answer.objects.count() == 5


def test_only_staff_choose_seeds_and_see_reports_and_other_catalogues(
    keyed, member, staff, signed_in
):
    import_file("films", "links", b"source,target\nup,cars\n")
    mia, boss = signed_in(member), signed_in(staff)
    kept = "/staff/answer-keys/", "/staff/answer-keys/communities/csv/", f"{API}report/"
    for path in *kept, "/api/v1/catalogues/films/seeds/":
        assert (mia.get(path).status_code, boss.get(path).status_code) == (403, 200)
    assert mia.post(API, {"seed": "opera"}, "application/json").status_code == 403
    assert boss.post(API, {"seed": "opera"}, "application/json").status_code == 204
    boss.post("/staff/answer-keys/communities/seeds/", {"remove": "wine"})
    assert set(Seed.objects.values_list("item__key", flat=True)) == {"opera", "chess"}


def test_the_report_scores_each_measure_for_each_seed(keyed, staff, signed_in):
    boss = signed_in(staff)
    rows = csv.DictReader(boss.get("/staff/answer-keys/communities/csv/").text.splitlines())
    wine = {row["measure"]: row for row in rows if row["seed"] == "wine"}
    # Of three answers, links find bread second, and l2 finds cheese first.
    assert float(wine["links"]["average_precision"]) == pytest.approx(1 / 2 / 3)
    assert float(wine["l2"]["average_precision"]) == pytest.approx(1 / 3)
    facts = "in_links", "out_links", "reviewers", "answers", "distinct_answers", "consensus"
    assert [float(wine["svd"][name]) for name in facts] == [1, 2, 2, 4, 3, 0.5]
    mean = boss.get(f"{API}report/").json()["results"][0]
    assert (mean["measure"], mean["average_precision"]) == ("links", pytest.approx((1 / 6 + 1) / 2))
    assert boss.get("/staff/answer-keys/?seed=wine").text.count('<polyline class="curve') == 9


def test_five_seeds_give_regressions_and_the_volunteers_page_costs_no_more(
    keyed, load, staff, signed_in
):
    boss = signed_in(staff)

    def queries():
        with CaptureQueriesContext(connection) as made:
            boss.get(PAGE, {"seed": "wine"})
        return len(made)

    before = queries()
    load("answers", "seed,item", "opera,wine", "bread,cheese", "linux,wine")
    assert queries() <= before
    assert "Permutation p" in boss.get("/staff/answer-keys/").text
    first = boss.get(f"{API}report/").json()["regressions"][0]
    assert (first["measure"], first["on"], len(first["fit"]["coefficients"])) == (
        "links",
        "links",
        4,
    )


def test_an_answer_that_is_no_longer_listed_leaves_the_key(keyed, town):
    Community.objects.filter(key__in=["bread", "cellar"]).update(visibility="private")
    keys = answer_keys(DOMAIN)
    assert [keys[town[key].pk].consensus for key in ("wine", "chess")] == [1, None]


def test_a_file_of_answers_creates_no_item_and_imports_again_unchanged(keyed, load, command):
    with pytest.raises(BadFile, match="no such item"):
        load("answers", "seed,item", "wine,chese")
    load("answers", "seed,item,reviewer", "wine,opera,")
    again = load("answers", *map(",".join, command("export", "answers"))).tallies["answers"]
    assert (again.created, again.unchanged) == (0, 6)


def test_courses_with_one_title_are_told_apart_by_their_codes(member, signed_in):
    import_file("courses", "courses", b"code,title\nCS 101,Bits\nCS 490,Thesis\nART 490,Thesis\n")
    import_file("courses", "answers", b"seed,item\nCS 101,CS 490\n")
    mia = signed_in(member)
    assert "CS 101 Bits" in mia.get("/answer-keys/").text
    page = mia.get("/answer-keys/courses/", {"seed": "CS 101", "q": "thesis"}).text
    assert "CS 490 Thesis" in page
    assert "ART 490 Thesis" in page
