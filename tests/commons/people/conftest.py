import pytest
from allauth.account.models import EmailAddress

from commons.accounts.actions import friends
from recommender.models import Person


@pytest.fixture
def ada(make_account):
    return make_account("ada")


@pytest.fixture
def bob(make_account):
    return make_account("bob")


@pytest.fixture
def befriend():
    def make(one, other):
        friends.ask(one, other.person_id)
        friends.accept(other, one.person_id)

    return make


@pytest.fixture
def verify():
    def prove(user, email=None):
        EmailAddress.objects.create(user=user, email=email or user.email, verified=True)

    return prove


@pytest.fixture
def person(db):
    return lambda key: Person.objects.get(key=key)


@pytest.fixture
def listed(signed_in):
    """The names in one of a user's lists, as the API gives them."""

    def names(user, which):
        return [
            row["name"] for row in signed_in(user).get(f"/api/v1/me/{which}/").json()["results"]
        ]

    return names
