from django.http import HttpRequest, HttpResponse

from courses.catalogue.models import Course


def course(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(Course.objects.find(code).slug)
