"""Asks for every page and endpoint inside this process. Import it once Django is set up."""

import time
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, QuerySet
from django.test import Client, RequestFactory

from commons.accounts.models import User
from communities.models import Topic
from courses.catalogue.models import CATALOGUE, Course, Instructor
from courses.planning.plans.models import Plan
from courses.planning.programs.models import Program
from recommender.models import Item
from tests.privacy.walking import PARAMETER, fill, listed, served

from .floor import application
from .serving import BROWSER
from .sites import WORDS

# Who asks, and whether about the largest community or course, or about the smallest. The owner is
# the busiest person, and at a university a student.
ASKERS = {"visitor": True, "newcomer": False, "owner": True, "staff": True}
# What the table of routes does not ask: far pages, and filters that match nothing.
AWKWARD = [
    *("/communities/?page=80", "/communities/?category=None", "/communities/?language=zu"),
    *("/c/<slug>/members/?page=40", "/c/<slug>/discussions/?page=8", "/c/<slug>/?category=None"),
    *("/topics/<topic_id>/?page=9", "/for-you/?page=9", "/for-you/?category=None", "/tags/?page=9"),
    *("/courses/?page=30", "/courses/?days=U&after=22:00", "/courses/?after=07:00&before=07:05"),
    *("/course/<code>/reviews/?page=9", "/courses/advice/?fits=on", "/instructors/?page=5"),
]
# The table's own words, as what stands for them here.
LITERALS = {"wine": "{key}", "cheese": "{slug}", "CS-101": "{code}"}
OF_COURSES = ("course", "instructor", "program", "plan", "advice", "record", "schedule", "term")
# Their time is that of their size.
DOWNLOADS = ("/export", "/schema/", "/data/download/", "/me/data/")
RUNS, SLOW = 2, 1.0


def sweep(catalogue: str) -> dict[str, tuple[float, float]]:
    """The CPU seconds of each request that is answered, and of its asker's floor."""
    times = {}
    for who, largest in ASKERS.items():
        cookie, values = cookie_of(who), values_for(catalogue, largest)
        floor = min(ask("/floor/", cookie)[1] for _ in range(50))
        for route in routes(catalogue, set(values)):
            if who == "staff" and f"{route}, owner" in times:
                continue
            path = fill(route, values)
            status, first = ask(path, cookie)
            if status == 200:
                again = (ask(path, cookie)[1] for _ in range(RUNS if first < SLOW else 0))
                times[f"{route}, {who}"] = min([first, *again]), floor
    return times


def routes(catalogue: str, known: set[str]) -> Iterator[str]:
    methods = served()
    table = (f"{path}?{sent}" for path, sent in listed() if "get" in methods.get(path, ()))
    for each in dict.fromkeys([*table, *AWKWARD]):
        route = each.rstrip("?")
        for literal, name in LITERALS.items():
            route = route.replace(f"={literal}", f"={name}")
        needed = set(PARAMETER.findall(route))
        of_courses = any(word in route for word in OF_COURSES)
        is_ours = "catalogue" in needed or of_courses == (catalogue == CATALOGUE)
        if is_ours and needed <= known and not any(word in route for word in DOWNLOADS):
            yield route


def values_for(catalogue: str, largest: bool) -> dict[str, object]:
    def pick(rows: QuerySet[Any], counted: str) -> Any:
        return rows.alias(count=Count(counted)).order_by("-count" if largest else "count", "pk")[0]

    busy = User.objects.get(username="benchmark").person
    values: dict[str, object] = {
        "catalogue": catalogue,
        "word": WORDS[0 if largest else -1],
        "tag": WORDS[0 if largest else 100],
        "person_id": busy.pk,
        "person_key": busy.key,
        "person_name": "Person" if largest else "Nobody",
        "email": "nobody@example.org",
        "username": "newcomer",
        "language": "pt",
        "workflow": "related-items",
        "question": "unjoined",
    }
    items = Item.objects.filter(catalogue__key=catalogue)
    if catalogue == CATALOGUE:
        item = pick(Course.objects.all(), "reviews")
        values |= {
            "code": item.slug,
            "instructor_id": pick(Instructor.objects.all(), "sections").pk,
            "plan_id": Plan.objects.earliest("pk").pk,
            "program_id": Program.objects.earliest("pk").pk,
            "place": 0,
        }
    else:
        item = pick(items, "community__memberships")
        values["topic_id"] = pick(Topic.objects.all(), "posts").pk
    other = items.exclude(pk=item.pk).earliest("pk")
    return values | {"slug": item.key, "key": other.key, "category": other.categories.all()[0].name}


def cookie_of(who: str) -> str:
    if who == "visitor":
        return ""
    client = Client()
    client.force_login(User.objects.get(username="benchmark" if who == "owner" else who))
    return f"sessionid={client.cookies['sessionid'].value}; csrftoken={'a' * 32}"


def ask(path: str, cookie: str) -> tuple[int, float]:
    """The status, and the CPU seconds that the answer took."""
    headers = {"Cookie": cookie, "Host": "127.0.0.1", "User-Agent": BROWSER}
    environment, statuses = RequestFactory().get(path, headers=headers).environ, []
    start = time.thread_time()
    response: Any = application(environment, lambda status, _headers: statuses.append(status))  # type: ignore[arg-type, return-value]
    b"".join(response)
    response.close()
    taken, status = time.thread_time() - start, int(statuses[0][:3])
    if status >= 500:
        raise RuntimeError(f"{path} answered {status}.")
    return status, taken
