"""The reports' staff pages, and the survey's buttons."""

from itertools import groupby
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from commons.site.permissions import staff_page
from communities.models import Community
from communities.questions import survey
from communities.questions.findings import Finding
from communities.questions.reports import GROUPS, MEASURES, REPORTS, findings_of
from communities.views.lookup import find
from recommender.views.charts import Figure, percentages, trend
from recommender.views.downloads import csv_file


@require_safe
@staff_page
def report(request: HttpRequest, question: str = "picks") -> HttpResponse:
    findings = findings_of(account_of(request), question)
    sections = [
        _section(measure, list(group))
        for measure, group in groupby(findings, lambda finding: finding.measure)
    ]
    context = {"reports": REPORTS, "name": question, "report": REPORTS[question]}
    return render(request, "questions/report.html", context | {"sections": sections})


def _section(measure: str, findings: list[Finding]) -> dict[str, Any]:
    names: dict[str, Any] = GROUPS
    if measure == "community":
        named = Community.objects.filter(slug__in=[finding.group for finding in findings])
        names = dict(named.values_list("slug", "title"))
    rows = [(names.get(finding.group, finding.group), finding) for finding in findings]
    figures = [
        Figure(name, each.value, (each.low or 0, each.high or 0))
        for name, each in rows
        if each.value is not None
    ]
    section: dict[str, Any] = {"measure": measure, "words": MEASURES[measure], "rows": rows}
    if measure == "likeness":
        return section | {"trend": trend(figures), "rows": rows[::-1]}
    if len(figures) == 2 and measure != "community":
        lowest_top = min(each.high or 0 for each in findings)
        ahead = [name for name, each in rows if (each.low or 0) > lowest_top]
        section |= {"compared": True, "ahead": next(iter(ahead), "")}
    return section | {"chart": figures and percentages(figures)}


@require_safe
@staff_page
def download(request: HttpRequest, question: str) -> HttpResponse:
    findings = findings_of(account_of(request), question)
    return csv_file(f"{question}.csv", Finding._fields, findings)


@require_POST
@staff_page
def switch_survey(request: HttpRequest) -> HttpResponse:
    survey.switch(account_of(request), "on" in request.POST)
    return redirect("open-question", "staying")


@require_POST
@login_required
def answer(request: HttpRequest, slug: str) -> HttpResponse:
    community, choice = find(request, slug), request.POST.get("answer", "")
    survey.answer(account_of(request), community, choice)
    if "HX-Request" not in request.headers:
        return go_back(request, community.get_absolute_url())
    return render(request, "questions/thanks.html", {"answered": choice != "dismiss"})
