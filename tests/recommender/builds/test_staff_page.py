import pytest

from recommender.builds import jobs
from recommender.errors import Refused
from recommender.importing.actions import import_file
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


def section(page, label):
    return page.partition(f">{label}</h3>")[2].partition("</section>")[0]


def test_each_part_names_its_own_build_and_whether_it_is_current(
    city, load, rebuild, staff, signed_in
):
    first = Build.objects.get()
    load("memberships", "user,item", "newcomer,code1")
    second = rebuild("related")

    page = signed_in(staff).get(PAGE).text

    related, personal = section(page, "Related items"), section(page, "Personal lists")
    assert f"Served by build {second.pk} " in related
    assert "Up to date" in related
    assert f"Served by build {first.pk} " in personal
    assert "Changes to build" in personal
    assert "No ratings to learn from" in section(page, "Predicted ratings")
    assert f"Withdraw build {second.pk} (related items)," in page


def test_page_shows_what_auto_chose_and_when_that_is_reused(city, rebuild, staff, signed_in):
    client, tuning = signed_in(staff), Part.objects.get(name="personal").details["tuning"]

    chosen = section(client.get(PAGE).text, "Personal lists")
    rebuild("personal")

    assert "Tuned in this build" in chosen
    assert all(f'<th scope="row">{name}</th>' in chosen for name in tuning["members"])
    assert all(f"{round(100 * weight)}%</td>" in chosen for weight in tuning["weights"].values())
    assert f"auto {tuning['scores']['auto']:.3f}" in chosen
    assert "Reused from an earlier build, which tuned on 720 signals" in client.get(PAGE).text


def test_tiny_site_is_told_why_nothing_was_tuned(town, rebuild, staff, signed_in):
    client = signed_in(staff)
    assert "Not built" in section(client.get(PAGE).text, "Personal lists")
    rebuild("personal")

    chosen = section(client.get(PAGE).text, "Personal lists")

    assert "too few signals to choose by" in chosen
    assert "<svg" not in chosen


def test_each_catalogue_has_its_own_page(town, staff, signed_in):
    import_file("films", "interactions", b"user,item\nann,up")
    client = signed_in(staff)

    assert "Nothing is built yet" in client.get(f"{PAGE}?catalogue=films").text
    assert "Building" in client.post(f"{PAGE}films/rebuild/", follow=True).text
    assert "Building" not in client.get(PAGE).text
    assert client.get(f"{PAGE}?catalogue=nothing").status_code == 404
