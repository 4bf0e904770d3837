from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from recommender.builds import jobs, schedule
from recommender.errors import StorageDown
from recommender.models import Catalogue, Job


@pytest.fixture
def done(db, monkeypatch):
    """The catalogue of each `chore`, in the order in which they were done."""
    keys = []
    chore = jobs.JobKind(lambda job: keys.append(job.catalogue.key), lambda job: None)
    monkeypatch.setitem(jobs.JOB_KINDS, "chore", chore)
    return keys


def chores(key, count, **fields):
    catalogue = Catalogue.objects.get_or_create(key=key)[0]
    return [catalogue.jobs.create(kind="chore", **fields).pk for _ in range(count)]


def running(key, count):
    chores(key, count, state="running", lease_until=timezone.now() + timedelta(hours=1))


def test_catalogues_take_turns_however_much_one_has_queued(done):
    for key, count in (("giant", 5), ("shop", 2), ("forum", 1)):
        chores(key, count)

    while due := jobs.due():
        jobs.run(due[0])

    assert done == ["giant", "shop", "forum", "giant", "shop", "giant", "giant", "giant"]


def test_catalogue_with_the_fewest_jobs_running_goes_first(done):
    running("giant", 1)
    giant, shop = chores("giant", 1), chores("shop", 1)

    assert jobs.due() == shop + giant


def test_catalogue_never_has_more_than_its_share_running(done, settings):
    settings.JOBS_PER_CATALOGUE = 2
    running("giant", 2)
    (third,) = chores("giant", 1)

    assert jobs.due() == []
    assert not jobs.run(third)


def test_storage_outage_uses_up_none_of_a_jobs_attempts(done, monkeypatch):
    def away(job):
        raise StorageDown

    (pk,) = chores("shop", 1)
    with monkeypatch.context() as outage:
        outage.setitem(jobs.JOB_KINDS, "chore", jobs.JobKind(away, lambda job: None))
        for _ in range(jobs.MAX_ATTEMPTS + 1):
            with pytest.raises(StorageDown):
                jobs.run(pk)
            assert jobs.due() == []
            Job.objects.update(lease_until=timezone.now() - timedelta(seconds=1))

    assert jobs.run(pk)
    assert done == ["shop"]


def test_tick_finds_the_one_changed_catalogue_among_a_thousand_without_visiting_them(db):
    def queries_of_a_tick():
        with CaptureQueriesContext(connection) as queries:
            schedule.tick()
        return len(queries)

    Catalogue.objects.bulk_create(Catalogue(key=f"shop{number}") for number in range(1000))
    Catalogue.objects.update(schedule_paused=True, settled_revision=0)
    Catalogue.objects.filter(key="shop700").update(schedule_paused=False, revision=1)

    assert queries_of_a_tick() < 150
    assert set(Job.objects.values_list("catalogue__key", flat=True)) == {"shop700"}
