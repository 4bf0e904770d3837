import pytest

from communities.finding import find_communities
from recommender.models import ANONYMOUS


@pytest.fixture
def titles(db):
    """The titles of the communities that a visitor finds."""
    return lambda text, limit=20: [c["title"] for c in find_communities(ANONYMOUS, text, limit)]
