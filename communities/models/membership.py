from django.db import models
from django.utils.translation import gettext_lazy as _

from recommender.models import Item, Person, Viewer
from recommender.models.people import suspended_people


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> "MembershipQuerySet":
        return self.filter(state=Membership.State.MEMBER)

    def counted(self) -> "MembershipQuerySet":
        """Those that others may see, and that count in sizes and recommendations."""
        shown = self.current().filter(hidden=models.Value(False))
        return shown.exclude(person__in=suspended_people())

    def ever_counted(self) -> "MembershipQuerySet":
        """Those that count, and those that did until they ended."""
        begun = models.Q(state=Membership.State.MEMBER) | models.Q(left__isnull=False)
        return self.filter(begun, hidden=False).exclude(person__in=suspended_people())

    def made_here(self) -> "MembershipQuerySet":
        """Those that a person took up on this site, and so neither imported nor founded."""
        since_sign_up = self.filter(joined__gte=models.F("person__account__date_joined"))
        return since_sign_up.filter(edited=True).exclude(role=Membership.Role.OWNER)

    def managing(self) -> "MembershipQuerySet":
        """Those of owners and moderators."""
        return self.current().filter(role__gt=Membership.Role.MEMBER)

    def present(self) -> "MembershipQuerySet":
        """Those of people who can sign in."""
        return self.filter(person__account__is_active=True, person__suspended=False)

    def in_charge(self) -> "MembershipQuerySet":
        """Those of owners who can sign in. A community without one is ownerless."""
        return self.managing().filter(role=Membership.Role.OWNER).present()

    def requested(self) -> "MembershipQuerySet":
        return self.filter(state=Membership.State.REQUESTED)

    def invited(self) -> "MembershipQuerySet":
        return self.filter(state=Membership.State.INVITED)

    def banned(self) -> "MembershipQuerySet":
        return self.filter(state=Membership.State.BANNED)

    def of_outer_row(self) -> "MembershipQuerySet":
        """For a subquery of any table that has a person and a community."""
        return self.filter(person=models.OuterRef("person"), community=models.OuterRef("community"))

    def of(self, viewer: Viewer) -> "MembershipQuerySet":
        return self.filter(person=viewer.person_id)


class Membership(models.Model):
    """Where a person stands with a community. It outlives a leave, so that no import undoes it."""

    class State(models.IntegerChoices):
        LEFT = 0, _("Left")
        MEMBER = 1, _("Member")
        REQUESTED = 2, _("Asked to join")
        INVITED = 3, _("Invited")
        BANNED = 4, _("Banned")

    class Role(models.IntegerChoices):
        MEMBER = 0, _("Member")
        MODERATOR = 1, _("Moderator")
        OWNER = 2, _("Owner")

    person = models.ForeignKey(Person, models.CASCADE, "memberships", db_index=False)
    community = models.ForeignKey("Community", models.CASCADE, "memberships", db_index=False)
    state = models.SmallIntegerField(choices=State, default=State.MEMBER, db_default=1)
    role = models.SmallIntegerField(choices=Role, default=Role.MEMBER, db_default=0)
    # While a request or an invitation waits, when that was made.
    joined = models.DateTimeField(null=True)
    # When the membership that began at `joined` ended.
    left = models.DateTimeField(null=True)
    activity = models.FloatField(default=0, db_default=0)
    hidden = models.BooleanField(default=False, db_default=False)
    # The person has chosen `hidden`, either way. Otherwise an import may always hide the row.
    chose_hidden = models.BooleanField(default=False, db_default=False)
    # The community on whose grid the person found this one.
    via = models.ForeignKey(Item, models.SET_NULL, "+", null=True, db_index=False)
    # They joined from a recommendation, on a grid or in a list of their own.
    prompted = models.BooleanField(default=False, db_default=False)
    # Changed on the site, so an import leaves it alone.
    edited = models.BooleanField(default=False, db_default=False)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["person", "community"], name="one_membership")
        ]
        indexes = [
            # Covers counting and the rebuild's snapshot.
            models.Index(fields=["community", "state", "hidden", "person"], name="members"),
            models.Index(
                fields=["community", "state", "hidden", "person", "activity"],
                condition=models.Q(activity__gt=0),
                name="active_members",
            ),
            models.Index(
                fields=["community", "role"], condition=models.Q(role__gt=0), name="managers"
            ),
            models.Index(
                fields=["community", "via"], condition=models.Q(via__isnull=False), name="referred"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.person} in {self.community}"

    @property
    def is_current(self) -> bool:
        return self.state == self.State.MEMBER

    @property
    def is_waiting(self) -> bool:
        return self.state in (self.State.REQUESTED, self.State.INVITED)

    @property
    def is_banned(self) -> bool:
        return self.state == self.State.BANNED

    @property
    def is_owner(self) -> bool:
        return self.is_current and self.role == self.Role.OWNER

    @property
    def is_known_to_managers(self) -> bool:
        """Even they cannot tell a hidden member from a stranger, unless it is one of their own."""
        return self.is_manager or (self.is_current and not self.hidden)

    @property
    def is_manager(self) -> bool:
        return self.is_current and self.role > self.Role.MEMBER
