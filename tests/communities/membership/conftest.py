import pytest

from communities.actions import details, joining, roles
from communities.models import Membership
from communities.permissions import standing


@pytest.fixture
def club(make_user):
    """A public community whose only member is its owner, `boss`."""
    return details.create(make_user("boss"), "Supper Club")


@pytest.fixture
def boss(club):
    return club.memberships.get(role=Membership.Role.OWNER).person.account


@pytest.fixture
def enrol(club, boss, make_user):
    """`enrol("ann", "moderator")` is a new account in the club."""

    def add(username, role="member", hidden=False):
        user = make_user(username)
        joining.join(user, club, hidden=hidden)
        if role != "member":
            roles.set_role(boss, club, user.person, Membership.Role[role.upper()])
        return user

    return add


@pytest.fixture
def moderated(club, boss):
    return details.edit(boss, club, visibility="moderated")


@pytest.fixture
def private(club, boss):
    return details.edit(boss, club, visibility="private")


@pytest.fixture
def api(club):
    return f"/api/v1/communities/{club.slug}/"


@pytest.fixture
def url(club):
    return club.get_absolute_url()


@pytest.fixture
def status(club):
    """Someone's role if they are a member, and otherwise their state."""

    def of(user, community=club):
        found = standing(user, community)
        name = Membership.Role(found.role) if found.is_current else Membership.State(found.state)
        return name.name.lower()

    return of


@pytest.fixture
def size(club):
    def of(community=club):
        community.refresh_from_db()
        return community.size

    return of


@pytest.fixture
def told():
    return lambda user: [str(each) for each in user.person.notifications.order_by("pk")]
