from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from courses.advice import next_courses
from courses.catalogue.models import Course
from courses.catalogue.models.course import page_of
from recommender.errors import Refused, Unknown
from recommender.models import Viewer


@login_required
@require_POST
def try_next(request: HttpRequest, code: str) -> HttpResponse:
    course = Course.objects.find(code)
    try:
        following = Course.objects.find(
            request.POST.get("withdraw") or request.POST.get("next", "")
        )
    except Unknown as mistyped:
        raise Refused(str(mistyped)) from mistyped
    action = next_courses.withdraw if "withdraw" in request.POST else next_courses.suggest
    action(Viewer.of(request.user), course, following)
    return redirect(f"{page_of(course.slug)}#try-next")
