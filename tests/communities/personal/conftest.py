import pytest


@pytest.fixture
def mia(member, signed_in):
    """The client of `member`."""
    return signed_in(member)
