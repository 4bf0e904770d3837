"""Lets every page of the demo say that its data is generated."""

from django.conf import settings
from django.http import HttpRequest


def demo_notice(request: HttpRequest) -> dict[str, bool]:
    return {"is_demo": settings.IS_DEMO}
