import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from communities.domain import DOMAIN
from recommender.algorithms.models.popular import Popular
from recommender.builds import jobs, schedule
from recommender.builds.studies import KEPT
from recommender.models import Job, Person
from recommender.people.identity import erase
from recommender.views.charts import Figure, chart

PAGE = "/staff/evaluation/"


@pytest.fixture
def client(staff, signed_in):
    return signed_in(staff)


@pytest.fixture
def start(client):
    def post(*methods, catalogue="communities", split="random"):
        client.post(f"{PAGE}start/", {"catalogue": catalogue, "method": methods, "split": split})
        return Job.objects.evaluations().order_by("pk").last()

    return post


def test_results_are_charts_and_tables_and_the_csv_is_the_commands(films, start, client, command):
    assert "Nothing is evaluated yet" in client.get(PAGE).text
    job = start("popular", "item-knn", catalogue="films")
    assert "Waiting for the worker" in client.get(PAGE).text
    assert client.get(f"{PAGE}{job.pk}/csv/").status_code == 404
    assert job.pk in jobs.due()

    jobs.run(job.pk)

    page, download = client.get(PAGE).text, client.get(f"{PAGE}{job.pk}/csv/")
    rows = command("evaluate", "--catalogue=films", "--method=popular", "--method=item-knn")
    assert list(csv.reader(io.StringIO(download.text))) == rows
    value, low, high = next(map(float, row[2:]) for row in rows if row[:2] == ["popular", "rmse"])
    assert f'aria-label="RMSE: popular {value:.3f};' in page
    assert f"{low:.4f} to {high:.4f}" in page
    assert "Predictions rest on 720 ratings" in page
    assert "hx-get" not in page.partition("<main")[2]


def test_page_shows_progress_while_a_method_is_fitted(clubs, start, client, monkeypatch):
    seen, fit = [], Popular._fit
    monkeypatch.setattr(Popular, "_fit", lambda *a: (seen.append(client.get(PAGE).text), fit(*a)))

    jobs.run(start("rp3beta", "popular").pk)

    assert "1 of 2 models measured" in seen[0]


def test_data_that_cannot_be_evaluated_fails_at_once_and_says_why(clubs, start, client):
    jobs.run(start("popular", split="time").pk)

    assert Job.objects.get().state == "failed"
    assert "needs signals with different times" in client.get(PAGE).text


def test_a_crash_is_retried_and_then_shown(clubs, start, client, monkeypatch):
    def crash(*arguments):
        raise MemoryError("<too big>")

    monkeypatch.setattr(Popular, "_fit", crash)
    job = start("popular")
    while jobs.run(job.pk):
        assert "MemoryError: &lt;too big&gt;" in client.get(PAGE).text

    assert Job.objects.values_list("state", "attempt").get() == ("failed", jobs.MAX_ATTEMPTS)


def test_an_evaluation_holds_up_neither_builds_nor_erasure(clubs, start, client, rebuild):
    job = start("popular")
    assert "related" in schedule.due_parts(DOMAIN.catalogue())
    assert rebuild().state == "published"
    assert Job.objects.evaluations().get().state == "queued"

    lease = timezone.now() + timedelta(minutes=1)
    Job.objects.filter(pk=job.pk).update(state="running", lease_until=lease)
    erase(Person.objects.get(key="p1"))

    assert not Person.objects.filter(key="p1").exists()
    assert "An import" not in client.get("/staff/builds/").text


def test_an_evaluation_waits_for_an_import(clubs, start):
    jobs.begin(DOMAIN.catalogue(), "import", {})

    assert not jobs.run(start("popular").pk)


def test_one_runs_at_a_time_until_it_is_cancelled(clubs, start, client):
    first = start("popular")
    assert start("popular") == start("ease") == first

    client.post(f"{PAGE}{first.pk}/cancel/")

    assert start("ease").arguments["methods"] == ["ease"]
    assert Job.objects.count() == 1


def test_a_cancelled_evaluation_stops_after_the_method_in_hand(clubs, start, client, monkeypatch):
    job, fit = start("popular", "trending"), Popular._fit
    cancel = f"{PAGE}{job.pk}/cancel/"
    monkeypatch.setattr(Popular, "_fit", lambda *a: (client.post(cancel), fit(*a)))
    monkeypatch.setattr("recommender.algorithms.models.trending.Trending._fit", pytest.fail)

    assert jobs.run(job.pk)
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("methods", "options"),
    [
        ([], {}),
        (["magic"], {}),
        (["factors"], {}),
        (["popular"], {"split": "sideways"}),
        (["popular"], {"catalogue": "nothing"}),
    ],
)
def test_a_bad_choice_starts_nothing(clubs, start, methods, options):
    assert start(*methods, **options) is None


def test_the_last_few_are_kept_and_listed_in_a_fixed_number_of_queries(clubs, start, client):
    made, counts = [], set()
    for _ in range(KEPT + 1):
        made.append(start("popular").pk)
        jobs.run(made[-1])
        with CaptureQueriesContext(connection) as queries:
            client.get(PAGE)
        counts.add(len(queries))

    assert len(counts) == 1
    assert [client.get(f"{PAGE}{pk}/").status_code for pk in made] == [404] + [200] * KEPT


def test_evaluations_are_for_staff_alone(clubs, start, member, signed_in):
    job, outsider = start("popular"), signed_in(member)

    for path in ("", f"{job.pk}/", f"{job.pk}/csv/"):
        assert outsider.get(PAGE + path).status_code == 403
    for path in ("start/", f"{job.pk}/cancel/"):
        assert outsider.post(PAGE + path).status_code == 403


def test_bars_are_in_proportion_and_zeros_can_be_drawn():
    half, whole = chart([Figure("a", 0.2, (0.1, 0.3)), Figure("b", 0.4)]).marks

    assert (half.x, half.interval, whole.x) == ("49.00%", ("24.50%", "73.50%"), "98.00%")
    assert chart([Figure("a", 0, (0, 0))]).marks[0].x == "0.00%"
    assert chart([Figure("a", 0.9)], from_zero=False).marks[0].x == "49.00%"


def test_api_starts_reads_and_cancels_for_staff_alone(clubs, client, member, signed_in):
    api, asked = "/api/v1/evaluations/", {"catalogue": "communities", "methods": ["popular"]}
    assert signed_in(member).post(api, asked, "application/json").status_code == 403
    first = client.post(api, asked, "application/json")
    assert (first.status_code, first.json()["state"]) == (202, "queued")
    assert client.delete(f"{api}{first.json()['id']}/").status_code == 204

    job = client.post(api, asked, "application/json").json()["id"]
    jobs.run(job)

    found = client.get(f"{api}{job}/").json()
    assert client.get(api).json() == [found]
    assert ("popular", "ndcg@10") in [(row["method"], row["metric"]) for row in found["results"]]
    assert signed_in(member).get(f"{api}{job}/").status_code == 403
