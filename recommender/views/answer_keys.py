"""The page on which volunteers give answers, and the staff's page of seeds and results."""

from collections.abc import Collection, Sequence
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from recommender.algorithms.evaluation.answers import RECALLS
from recommender.errors import Unknown
from recommender.links import answering
from recommender.links.report import DEPTH, report
from recommender.models import DOMAINS, Catalogue, Domain, Viewer, domain_of
from recommender.models.domain import require_staff
from recommender.search.items import find_items
from recommender.serving.query import LINK_MEASURES
from recommender.views.downloads import csv_file
from recommender.views.typed import typed

FOUND = 8
# The plot of answer_curve.html, in the units of its viewBox.
WIDTH, HEIGHT = 200, 100


@login_required
@require_safe
def questions(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request.user)
    keys = Catalogue.objects.order_by("pk").values_list("key", flat=True)
    asked = {
        key: answering.questions(viewer, domain_of(key))
        for key in (keys if viewer.is_staff else DOMAINS)
    }
    groups = [(key, domain_of(key).known_by_key, found) for key, found in asked.items() if found]
    return render(request, "recommender/questions.html", {"groups": groups})


@login_required
@require_safe
def question(request: HttpRequest, catalogue: str) -> HttpResponse:
    domain = domain_of(catalogue)
    every = answering.questions(Viewer.of(request.user), domain)
    asked = next((each for each in every if each.seed.key == request.GET.get("seed")), None)
    if asked is None:
        raise Unknown(_("No answers are wanted for that one."))
    at = every.index(asked)
    context = {
        "catalogue": catalogue,
        "question": asked,
        "following": next((q for q in every[at + 1 :] + every[:at] if not q.answers), None),
        **_search(request, domain, {item.pk for item in (asked.seed, *asked.answers)}),
    }
    return render(request, "recommender/question.html", context)


@login_required
@require_POST
def answer(request: HttpRequest, catalogue: str) -> HttpResponse:
    form, seed = request.POST, request.POST.get("seed", "")
    act = answering.remove_answer if "remove" in form else answering.add_answer
    act(
        Viewer.of(request.user), domain_of(catalogue), seed, form.get("remove", form.get("add", ""))
    )
    return redirect(reverse("answer-key", args=[catalogue], query={"seed": seed}))


@login_required
@require_safe
def results(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request.user)
    require_staff(viewer)
    catalogues = list(Catalogue.objects.order_by("pk").values_list("key", flat=True))
    domain = domain_of(request.GET.get("catalogue") or catalogues[0])
    seeds = list(answering.seeds_of(domain))
    context = {"catalogue": domain.key, **_search(request, domain, {seed.pk for seed in seeds})}
    if request.headers.get("HX-Target") == "found":
        return render(request, "recommender/answer_report.html#found", context)
    found = report(viewer, domain)
    shown = next((seed for seed in found.seeds if seed.seed == request.GET.get("seed")), None)
    answered = {seed.seed: seed for seed in found.seeds}
    regressions = [each for each in found.regressions if each.fit]
    context |= {
        "catalogues": catalogues,
        "report": found,
        "depth": DEPTH,
        "shown": shown,
        "curves": [(each, _points(each.curve)) for each in (shown or found).results],
        "seeds": [(seed, answered.get(seed.key)) for seed in seeds],
        "regressions": [each for each in regressions if each.measure in LINK_MEASURES],
        "other_regressions": [each for each in regressions if each.measure not in LINK_MEASURES],
    }
    return render(request, "recommender/answer_report.html", context)


@login_required
@require_POST
def choose_seed(request: HttpRequest, catalogue: str) -> HttpResponse:
    form = request.POST
    act = answering.remove_seed if "remove" in form else answering.add_seed
    act(Viewer.of(request.user), domain_of(catalogue), form.get("remove", form.get("add", "")))
    return redirect(reverse("answer-report", query={"catalogue": catalogue}, fragment="seeds"))


@login_required
@require_safe
def download(request: HttpRequest, catalogue: str) -> HttpResponse:
    found, name = report(Viewer.of(request.user), domain_of(catalogue)), f"answers-{catalogue}.csv"
    return csv_file(name, *found.table())


def _search(request: HttpRequest, domain: Domain, taken: Collection[int]) -> dict[str, Any]:
    """By words alone, so that it says nothing of what the site would recommend."""
    text = typed(request)
    hits = find_items(domain, Viewer.of(request.user), text, FOUND) if text else []
    cards = (dict(zip(domain.card_columns, hit.card, strict=True), text=hit.text) for hit in hits)
    found = [card | {"taken": card["id"] in taken} for card in cards]
    return {"search": text, "found": found, "by_key": domain.known_by_key}


def _points(curve: Sequence[float]) -> str:
    pairs = zip(RECALLS, curve, strict=True)
    return " ".join(f"{x * WIDTH:.0f},{(1 - y) * HEIGHT:.1f}" for x, y in pairs)
