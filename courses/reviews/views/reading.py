from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from courses.catalogue.models import Course
from courses.reviews import eligibility, on_course
from courses.reviews.actions import voting
from courses.reviews.reading import Reader
from recommender.errors import Refused
from recommender.models import Viewer

PAGE_SIZE = 20
VOTES = {"yes": True, "no": False, "": None}


@require_safe
def reviews(request: HttpRequest, code: str) -> HttpResponse:
    course, viewer = Course.objects.find(code), Viewer.of(request.user)
    reader = Reader(course, viewer.person_id)
    page = UncountedPage(request, reader, PAGE_SIZE)
    overview = on_course.overview(reader, eligibility.teaches_as(viewer, course))
    listed = [review for review in page if not review.mine]
    context = {"course": course, "page": page, "reviews": overview | {"listed": listed}}
    return render(request, "reviews/all.html", context)


@require_POST
@login_required
def vote(request: HttpRequest, code: str, review_id: int) -> HttpResponse:
    actor, course = account_of(request), Course.objects.find(code)
    if (choice := request.POST.get("accurate")) not in VOTES:
        raise Refused(_("Say whether the comment is accurate: yes or no."))
    voting.vote(actor, course, review_id, VOTES[choice])
    if not request.headers.get("HX-Request"):
        return go_back(request, course.get_absolute_url())
    review = Reader(course, actor.person_id).one(review_id)
    context = {"review": review, "reviews": on_course.controls(course, None)}
    return render(request, "reviews/review.html#votes", context)
