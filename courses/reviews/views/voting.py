from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from courses.catalogue.models import Course
from courses.reviews import on_course
from courses.reviews.actions import voting
from courses.reviews.reading import Reader
from recommender.errors import Refused

VOTES = {"yes": True, "no": False, "": None}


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
