import pytest

from commons.accounts.actions import claiming
from commons.accounts.models import ClaimLink
from recommender.importing.actions import export
from recommender.models import Person


@pytest.fixture
def ann(make_user):
    return make_user("ann")


@pytest.fixture
def transcripts(load_courses):
    def load(*lines, header="user,code,term,grade,grade_points", **options):
        return load_courses("transcripts", header, *lines, **options)

    return load


@pytest.fixture
def exported(db):
    """Without the instructor and the credits."""
    return lambda: [tuple(row[:5]) for row in export("courses", "transcripts")[1]]


@pytest.fixture
def claim(staff):
    def claim_history(user, key):
        history = Person.objects.get(key=key)
        claiming.invite_to_claim(staff, history.pk)
        claiming.claim_invited(user, ClaimLink.objects.get(history=history))

    return claim_history
