"""How often a client may ask. Counted in `caches["counters"]`, never in the database."""

import time
from typing import Any

from django.conf import settings
from django.core.cache import caches
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

MINUTE = 60


class PerMinute(BaseThrottle):
    """One counter for each client and minute. DRF's own keep every request's time in a list."""

    def allow_request(self, request: Request, view: Any) -> bool:
        view.was_counted = True
        client, most = self._client(request)
        name, counters = f"requests:{client}:{int(time.time()) // MINUTE}", caches["counters"]
        try:
            return counters.incr(name) <= most
        except ValueError:
            return (1 if counters.add(name, 1, 2 * MINUTE) else counters.incr(name)) <= most

    def wait(self) -> int:
        return MINUTE - int(time.time()) % MINUTE

    def _client(self, request: Request) -> tuple[str, int]:
        """A catalogue's quota is shared by its keys, and an account's limit by its own."""
        grant: Any = request.auth
        if (quota := getattr(grant, "requests_per_minute", None)) is not None:
            return f"catalogue:{grant.catalogue}", quota
        if request.user.is_authenticated:
            client = f"account:{request.user.pk}"
        elif grant:
            client = f"key:{grant.prefix}"
        else:
            # WSGI does not promise an address.
            client = f"address:{self.get_ident(request)!s:.50}"
        return client.replace(" ", ""), settings.REQUESTS_PER_MINUTE


def count_refusal(request: Request, view: Any) -> Throttled | None:
    """DRF checks keys and permissions first, so what fails those would never meet the limit."""
    limit = PerMinute()
    if hasattr(view, "was_counted") or limit.allow_request(request, view):
        return None
    return Throttled(limit.wait())
