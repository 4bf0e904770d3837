import pytest

from recommender.builds import jobs
from recommender.errors import Refused
from recommender.models import Build, Job, Part

PAGE = "/staff/builds/"


def test_page_shows_the_build_in_use_and_an_error(town, failing_step, rebuild, staff, signed_in):
    failing_step()
    with pytest.raises(Refused):
        rebuild()

    page = signed_in(staff).get(PAGE).text

    assert "In use" in page
    assert "7 items, 48 people, 65 memberships" in page
    assert "MemoryError: too big" in page


def test_page_shows_progress(town, staff, signed_in):
    client = signed_in(staff)
    client.post(f"{PAGE}communities/rebuild/")
    jobs.run(Job.objects.unfinished().in_turn()[0].pk)

    assert "1 of 5 jobs" in client.get(PAGE).text


def test_double_click_queues_one_build(town, staff, signed_in):
    for _ in range(2):
        signed_in(staff).post(f"{PAGE}communities/rebuild/")

    assert Build.objects.count() == 2


def test_only_build_cannot_be_rolled_back(town, staff, signed_in):
    signed_in(staff).post(f"{PAGE}communities/{Build.objects.get().pk}/roll-back/")

    assert Part.objects.get().state == "published"


def test_builds_are_for_staff_alone(town, rebuild, member, signed_in):
    build, client = rebuild(), signed_in(member)

    assert client.get(PAGE).status_code == 403
    assert client.post(f"{PAGE}communities/rebuild/").status_code == 403
    assert client.post(f"{PAGE}communities/{build.pk}/roll-back/").status_code == 403
