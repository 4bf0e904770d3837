import shutil
from datetime import timedelta

import pytest
from django.db.models import F

from communities.actions import details, joining
from recommender.builds import jobs, prune, published, schedule
from recommender.builds.actions import withdrawable
from recommender.builds.parts import RECIPES
from recommender.errors import Refused
from recommender.models import Build, Catalogue, Part


@pytest.fixture(autouse=True)
def only_grids(monkeypatch):
    for name in ("personal", "ratings"):
        monkeypatch.delitem(RECIPES, name)


@pytest.fixture
def an_hour_later(db):
    """Lets the schedule act, does what it queued, and says whether it queued anything."""

    def tick():
        Build.objects.update(created=F("created") - timedelta(hours=1))
        schedule.tick()
        catalogue = Catalogue.objects.get(key="communities")
        queued = catalogue.jobs.filter(pk__in=jobs.due()).exists()
        jobs.run_here(catalogue, lambda: not catalogue.jobs.unfinished().exists())
        return queued

    return tick


def test_schedule_skips_what_has_not_changed(town, an_hour_later):
    assert not an_hour_later()


def test_join_is_built_once_the_interval_has_passed(town, member, an_hour_later):
    joining.join(member, town["wine"])

    assert not schedule.due_parts(Catalogue.objects.get(key="communities"))
    assert [an_hour_later(), an_hour_later()] == [True, False]


def test_failed_build_is_tried_again(town, failing_step, rebuild, an_hour_later):
    failing_step()
    with pytest.raises(Refused):
        rebuild()

    assert an_hour_later()


def test_lost_files_give_fallbacks_until_the_schedule_builds_again(
    town, settings, grid, an_hour_later
):
    shutil.rmtree(settings.MEDIA_ROOT / "builds")
    published._opened.clear()
    schedule._is_intact.cache_clear()
    assert grid("wine", source="computed") == []

    an_hour_later()

    assert grid("wine", source="computed") == ["cheese", "opera", "linux"]


def test_build_of_another_format_is_replaced(town, an_hour_later):
    Part.objects.update(format=0)

    assert an_hour_later()


def test_disk_use_and_history_stay_level(town, rebuild, settings, monkeypatch):
    monkeypatch.setattr(prune, "KEPT_HISTORY", 3)
    for _ in range(4):
        rebuild()

    assert len(list((settings.MEDIA_ROOT / "builds").iterdir())) == 2
    assert Build.objects.count() == 3


def test_going_private_queues_a_build_that_drops_the_earlier_ones(town, staff, rebuild, settings):
    details.edit(staff, town["cheese"], visibility="private")
    assert Build.objects.latest("pk").state == "queued"

    build = rebuild()

    assert build.parts.get().details["items"] == len(town) - 1
    assert len(list((settings.MEDIA_ROOT / "builds").iterdir())) == 1
    assert withdrawable(build.catalogue) == (None, [])


def test_roll_back_holds_until_staff_rebuild(
    town, bread_joins, rebuild, staff, signed_in, grid, an_hour_later
):
    bread_joins()
    build, client = rebuild(), signed_in(staff)

    client.post(f"/staff/builds/communities/{build.pk}/roll-back/")
    an_hour_later()
    assert grid("wine")[0] == grid("wine", build=build.pk)[0] == "cheese"

    client.post("/staff/builds/communities/rebuild/")
    an_hour_later()
    assert grid("wine")[0] == "bread"
