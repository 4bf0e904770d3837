"""What someone has typed into a search box."""

from django.http import HttpRequest


def typed(request: HttpRequest, name: str = "q", most: int = 200) -> str:
    """Without NUL, which PostgreSQL refuses."""
    return request.GET.get(name, "").replace("\0", "").strip()[:most]
