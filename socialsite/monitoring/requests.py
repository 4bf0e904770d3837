"""Times each request, if metrics or the log want it."""

import logging
import time

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from socialsite.server.gateway import View

log = logging.getLogger("socialsite.requests")

# Any other is counted as one, so that made-up methods cannot swell the metrics.
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


def observe(get_response: View) -> View:
    if not (settings.METRICS_TOKEN or log.isEnabledFor(logging.INFO)):
        raise MiddlewareNotUsed
    from socialsite.monitoring.metrics import REQUESTS

    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - start
        # The route, never the path or the query, which can hold a secret link or a person's key.
        facts = {
            "method": request.method if request.method in METHODS else "other",
            "route": f"/{request.resolver_match.route}" if request.resolver_match else "other",
            "status": response.status_code,
        }
        REQUESTS.labels(**facts).observe(seconds)
        extra = facts | {"milliseconds": round(1000 * seconds, 1)}
        log.info("%s %s %s in %s ms", *extra.values(), extra=extra)
        return response

    return middleware
