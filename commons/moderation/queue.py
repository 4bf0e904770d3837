"""The reports that wait, gathered by what they are about."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Min, QuerySet
from django.http import HttpRequest

from commons.moderation.models import Report
from commons.moderation.registry import REPORTABLE, Content
from commons.site.paging import UncountedPage
from recommender.models import Item, Viewer

PAGE_SIZE = 20


class Case(NamedTuple):
    content: Content
    # Oldest first. Only staff learn who made them: for others, `reporter` is None.
    reports: list[dict[str, Any]]
    # That of any of its reports stands for the case.
    id: int


def waiting(viewer: Viewer, item: Item | None = None) -> QuerySet[Any, Any]:
    """Rows for `cases`, longest waiting first. The caller checks that the viewer may judge."""
    reports = Report.objects.waiting_for(viewer)
    reports = reports.filter(item=item.pk) if item else reports
    grouped = reports.values("kind", "target").annotate(first=Min("pk"))
    return grouped.order_by("first").values_list("kind", "target", "first")


def cases(viewer: Viewer, rows: Iterable[tuple[str, int, int]]) -> list[Case]:
    firsts = {(kind, target): first for kind, target, first in rows}
    contents = {
        (kind, content.id): content
        for kind, reportable in REPORTABLE.items()
        for content in reportable.contents([target for each, target in firsts if each == kind])
    }
    reports = Report.objects.waiting_for(viewer).filter(target__in=[key[1] for key in firsts])
    signed = {key for key, content in contents.items() if not content.anonymous}
    said = defaultdict(list)
    for report in reports.select_related("reporter").order_by("pk"):
        key = report.kind, report.target
        said[key].append(
            {
                "reason": Report.Reason(report.reason),
                "note": report.note,
                "created": report.created,
                "reporter": report.reporter if viewer.is_staff and key in signed else None,
            }
        )
    return [Case(contents[key], said[key], pk) for key, pk in firsts.items() if key in contents]


def page_of_cases(request: HttpRequest, item: Item | None = None) -> dict[str, Any]:
    """The context of moderation/queue.html."""
    viewer = Viewer.of(request.user)
    page = UncountedPage(request, waiting(viewer, item), PAGE_SIZE)
    return {"page": page, "cases": cases(viewer, page)}
