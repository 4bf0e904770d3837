from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from recommender.algorithms import STORED_MEASURES
from recommender.builds import jobs
from recommender.builds.actions import queue_build
from recommender.errors import Refused
from recommender.models import Build, Job, Part


def queued_job():
    queue_build("communities", Build.Trigger.STAFF, ["related"])
    return Job.objects.unfinished().get()


def test_failed_build_leaves_the_last_good_one_serving(
    town, bread_joins, failing_step, rebuild, grid
):
    bread_joins()
    failing_step()

    with pytest.raises(Refused, match="MemoryError: too big"):
        rebuild()

    assert grid("wine")[0] == "cheese"
    assert not Job.objects.unfinished().exists()


def test_sharded_build_equals_the_whole(
    town, rebuild, grid, settings, django_capture_on_commit_callbacks
):
    whole = {(key, m): grid(key, measure=m) for key in town for m in STORED_MEASURES}
    settings.MEMBERSHIPS_PER_JOB = 10

    with django_capture_on_commit_callbacks(execute=True):
        build = rebuild()

    part = build.parts.get()
    assert len(part.details["starts"]) > 2
    assert len(list((settings.MEDIA_ROOT / "builds" / part.folder.hex).iterdir())) == len(
        part.files
    )
    assert {(key, m): grid(key, measure=m) for key, m in whole} == whole


def test_duplicate_message_does_the_job_once(town):
    job = queued_job()

    assert [jobs.run(job.pk), jobs.run(job.pk)] == [True, False]


def test_job_is_taken_over_only_after_its_lease_ends(town):
    job = queued_job()
    minute = timedelta(minutes=1)
    Job.objects.filter(pk=job.pk).update(state="running", lease_until=timezone.now() + minute)
    assert not jobs.run(job.pk)

    Job.objects.filter(pk=job.pk).update(lease_until=timezone.now() - minute)
    assert jobs.due() == [job.pk]
    assert jobs.run(job.pk)


def test_worker_that_lost_its_job_cannot_finish_it(town):
    job = queued_job()

    def overtaken(job):
        Job.objects.filter(pk=job.pk).update(attempt=F("attempt") + 1)
        return {"files": {"items": "stale"}, "details": {}, "then": []}

    jobs.perform(job, overtaken)

    assert Part.objects.get(jobs=job).files == {}


def test_job_that_keeps_killing_its_worker_fails_in_the_end(town):
    job = queued_job()
    Job.objects.filter(pk=job.pk).update(attempt=jobs.MAX_ATTEMPTS)

    jobs.run(job.pk)

    assert Part.objects.get(jobs=job).state == "failed"


def test_site_with_no_data_builds(rebuild):
    assert rebuild().state == "published"


def test_slow_parts_wait_their_turn_and_grids_never_wait_for_them(town):
    def free_parts():
        return list(Job.objects.claimable().values_list("part__name", flat=True))

    queue_build("communities", Build.Trigger.STAFF)
    while (names := free_parts())[0] == "related":
        assert set(names) == {"related"}
        jobs.run(Job.objects.claimable()[0].pk)
    assert free_parts() == ["personal"]

    Job.objects.claimable().update(state="running", lease_until=timezone.now() + timedelta(hours=1))
    queue_build("communities", Build.Trigger.SCHEDULE, ["related"])

    assert free_parts() == ["related"]
