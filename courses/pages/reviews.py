"""All of a course's reviews."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from commons.site.paging import UncountedPage
from courses.pages.header import header
from courses.reviews import on_course
from courses.reviews.reading import Reader
from recommender.models import Viewer

PAGE_SIZE = 20


@require_safe
def reviews(request: HttpRequest, code: str) -> HttpResponse:
    context = header(request, code, "reviews")
    reader = Reader(context["course"], Viewer.of(request.user).person_id)
    page = UncountedPage(request, reader, PAGE_SIZE)
    listed = [review for review in page if not review.mine]
    shown = on_course.overview(reader, context["teacher"]) | {"listed": listed}
    return render(request, "reviews/all.html", context | {"page": page, "reviews": shown})
