import pytest

from recommender.builds.related import RELATED


@pytest.fixture
def failing_step(monkeypatch):
    def fail(*args, **kwargs):
        raise MemoryError("too big")

    return lambda: monkeypatch.setitem(RELATED.steps, "neighbours", fail)


@pytest.fixture
def bread_joins(load):
    """Makes bread the community most related to wine, from the next build on."""
    return lambda: load("memberships", "user,item", *(f"p{n},bread" for n in range(10)))
