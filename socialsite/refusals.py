"""Shows an action's refusal to the person who asked, so that views need not catch it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from commons.site.navigation import go_back
from recommender.errors import Forbidden, Moved, Refused, StorageDown, Unknown


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, StorageDown):
            if request.method != "POST":
                response = render(request, "503.html", {"advice": error.advice}, status=503)
                response["Retry-After"] = error.retry_after
                return response
            error = Refused(error.advice)
        if not isinstance(error, Refused):
            return None
        if isinstance(error, Moved):
            return redirect(error.url)
        if isinstance(error, Unknown):
            return render(request, "404.html", status=404)
        if isinstance(error, Forbidden):
            return render(request, "403.html", {"exception": error}, status=403)
        if request.method != "POST":
            return render(request, "400.html", {"exception": error}, status=400)
        messages.error(request, str(error))
        return HttpResponseClientRefresh() if "HX-Request" in request.headers else go_back(request)
