"""Course pages, plans and workflows against the floor, on a generated university and real files."""

import csv
import io
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .related_items import in_new_process
from .serving import Case, Visit, against_floor, signed_in
from .sites import WORDS, Site
from .timing import Figure, median_seconds, seconds

COURSES, STUDENTS = 8_589, 14_000
STUDENT = "benchmark"
UIUC = [
    ("courses", "catalogue-2019-fall.csv"),
    ("equivalents", "crosslisted.csv"),
    ("sections", "sections-2026-summer.csv"),
    ("grades", "grades-fa2015.csv", "--term", "Fall 2015"),
    ("grades", "grades-fa2018.csv", "--term", "Fall 2018"),
    ("grades", "grades-sp2019.csv", "--term", "Spring 2019"),
    ("grades", "grades-fa2019.csv", "--term", "Fall 2019"),
    ("grades", "grades-fa2025.csv", "--term", "Fall 2025"),
]
WORKFLOW = "/api/v1/catalogues/{catalogue}/recommendations/?method=workflow:"

_page = partial(Case, signed_in=True, must=10, aim=5)
_personal = partial(Case, signed_in=True, must=25, aim=10, growth=(4, 2))

PAGES = [
    _page("Course page, visitor", "/course/{slug}/", signed_in=False),
    _page("Course page, signed in", "/course/{slug}/"),
    _page("Browsing courses", "/courses/"),
    _page("Search by code", "/courses/?q={item}"),
    _page("Search by a common word", "/courses/?q=introduction"),
    _page("Search by a misspelt word", "/courses/?q=introdcution"),
    _page("Search by two words of a title", "/courses/?q={words}"),
    _page("Filters on the course", "/courses/?subject={subject}&level=200&credits=3"),
    _page("Filters on days and times", "/courses/?days=T&days=R&after=10:00&before=17:00"),
    _page("Search with filters", "/courses/?q=introduction&level=100&credits=3&days=MWF"),
]
PERSONAL = [
    _page("Search by the commonest word", f"/courses/?q={WORDS[0]}"),
    _personal("Plan check over the API", "/api/v1/me/plans/{plan}/"),
    _personal("Plan page", "/courses/plans/{plan}/"),
    _personal("Advice page", "/courses/advice/"),
]


def universities(sites: Path) -> tuple[Site, Site]:
    """The generated one, and one with a tenth of its data."""
    return (
        _kept(sites / "university", partial(_generate, COURSES, STUDENTS)),
        _kept(sites / "college", partial(_generate, COURSES // 10, STUDENTS // 10)),
    )


def run(sites: Path, data: Path | None) -> list[Figure]:
    site, tenth = universities(sites)
    cases = [*PAGES, *PERSONAL, *_workflows(site)]
    figures = [*against_floor(cases, _as_a_student, site, tenth), *_commands(site)]
    if data is None:
        return figures
    uiuc = _kept(sites / "uiuc", partial(_import_uiuc, data / "uiuc"))
    real = [case._replace(job=f"{case.job}, uiuc") for case in PAGES]
    figures += against_floor(real, _as_a_student, uiuc)
    insteval = _kept(sites / "insteval", partial(_import_insteval, data / "insteval/ratings.csv"))
    tastes = _personal("similar-tastes, insteval", WORKFLOW + "similar-tastes&user={user}")
    figures += against_floor([tastes], _with_a_key, insteval)
    return [*figures, _catalogue_import("uiuc", data / "uiuc" / UIUC[0][1])]


def _workflows(site: Site) -> list[Case]:
    rows = csv.DictReader(io.StringIO(site.command("workflow", "list")))
    names = [row["name"] for row in rows if row["catalogue"] == "courses"]
    return [_personal(f"Workflow {name} over the API", WORKFLOW + name) for name in names]


def _commands(site: Site) -> list[Figure]:
    path = site.folder / "courses.csv"
    path.write_text(site.command("export", "courses"))
    wanted = {
        "for a junior": ("--user", STUDENT),
        "from an empty record": ("--program", "computer-science", "--terms", 8),
    }
    return [_catalogue_import("generated", path)] + [
        Figure(f"complete_plan {name}", median_seconds(complete, runs=3))
        for name, options in wanted.items()
        for complete in [partial(site.command, "complete_plan", *options)]
    ]


def _catalogue_import(name: str, path: Path) -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder, "site"))
        site.command("migrate")
        taken = seconds(lambda: site.command("import_file", "courses", path))
    return Figure(f"import_file courses, {name}", taken)


def _kept(folder: Path, fill: Callable[[Site], None]) -> Site:
    """It gets its name once it is whole, so that an interrupted one is never reused."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            site = Site(Path(scratch, "site"))
            site.command("migrate")
            in_new_process(fill, site)
            site.command("rebuild")
            site.folder.rename(folder)
    return Site(folder)


def _generate(courses: int, students: int, site: Site) -> None:
    site.set_up_here()
    from .university import generate

    generate(courses, students, STUDENT)


def _import_uiuc(folder: Path, site: Site) -> None:
    for kind, name, *options in UIUC:
        site.command("import_file", kind, folder / name, *options)


def _import_insteval(path: Path, site: Site) -> None:
    site.command("import_file", "ratings", path, "--catalogue", "insteval")


def _as_a_student(site: Site) -> Visit:
    site.set_up_here()
    from courses.catalogue.models import CATALOGUE, Course
    from courses.planning.plans.models import Plan

    rows = Course.objects.listed().values_list("key", "slug", "subject", "title")
    keys, slugs, subjects, titles = zip(*rows, strict=True)
    words = [" ".join(title.split()[:2]) for title in titles]
    plans = list(Plan.objects.values_list("pk", flat=True)) or [0]
    values = {"item": keys, "slug": slugs, "subject": subjects, "words": words, "plan": plans}
    return Visit(signed_in(STUDENT), {**values, "catalogue": [CATALOGUE]})


def _with_a_key(site: Site) -> Visit:
    key = site.command("api_key", "benchmark", "--catalogue", "insteval").strip()
    ratings = csv.DictReader(
        io.StringIO(site.command("export", "ratings", "--catalogue", "insteval"))
    )
    users = sorted({row["user"] for row in ratings})
    return Visit({"Authorization": f"Api-Key {key}"}, {"catalogue": ["insteval"], "user": users})
