"""What holds for everything below /api/, whichever view or middleware answers."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.http import ConditionalGetMiddleware
from django.utils.translation import gettext as _

from socialsite.server.gateway import View

CODES = {403: "permission_denied", 404: "not_found", 405: "method_not_allowed", 413: "too_large"}


def conventions(get_response: View) -> View:
    # The view has run by then, so a 304 only ever goes to someone who may have the answer.
    conditional = ConditionalGetMiddleware(get_response).process_response

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path.startswith("/api/"):
            return response
        status = response.status_code
        if status >= 400 and "json" not in response.get("Content-Type", ""):
            return _as_error(response)
        # After a 301, as for a missing slash, a client would send a GET and lose its batch.
        if status == 301:
            response.status_code = 308
        elif status == 200 and request.method == "GET":
            response.headers.setdefault("Cache-Control", "private, no-cache")
            return conditional(request, response)  # type: ignore[return-value]
        return response

    return middleware


def _as_error(response: HttpResponse) -> HttpResponse:
    """Gives an error that arose outside an endpoint the format of all others."""
    status = response.status_code
    if response.get("Content-Type", "").startswith("text/plain"):
        detail = response.content.decode().strip()
    elif status == 404:
        detail = _("There is no such path. /api/docs/ lists them all.")
    else:
        detail = f"{HTTPStatus(status).phrase}."
    kind, code = ("server_error", "error") if status >= 500 else ("client_error", "invalid")
    error = {"code": CODES.get(status, code), "detail": detail, "attr": None}
    response.content = JsonResponse({"type": kind, "errors": [error]}).content
    response["Content-Type"], response["Content-Length"] = "application/json", len(response.content)
    return response
