from collections.abc import Sequence
from functools import cache

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext as _

from communities.models.membership import Membership
from recommender.errors import Unknown
from recommender.models import Item, Viewer
from recommender.sql import Among

CATALOGUE = "communities"


class CommunityQuerySet(models.QuerySet["Community"]):
    def listed(self) -> "CommunityQuerySet":
        """Those that may appear in a grid, a listing or a count, for anyone."""
        return self.filter(archived=False).exclude(visibility=Item.Visibility.PRIVATE)

    def visible_to(self, viewer: Viewer) -> "CommunityQuerySet":
        """Those whose page the viewer may open."""
        if viewer.is_staff:
            return self.all()
        inside = Membership.objects.current().of(viewer).filter(community=models.OuterRef("pk"))
        return self.filter(~models.Q(visibility=Item.Visibility.PRIVATE) | models.Exists(inside))

    def joined_by(self, person_id: int, viewer: Viewer) -> "CommunityQuerySet":
        """A person's communities. Only they themselves see the private and the hidden ones."""
        if viewer.person_id == person_id:
            return self.filter(pk__in=Membership.objects.current().of(viewer).values("community"))
        theirs = Membership.objects.counted().filter(person=person_id)
        return self.listed().filter(pk__in=theirs.values("community"))

    def lock(self, community: "Community") -> "Community":
        """The community as it is now, held against other changes until the transaction ends."""
        return self.select_for_update(no_key=True).get(pk=community.pk)

    def find(self, viewer: Viewer, slug: str) -> "Community":
        """A private community is as unknown to an outsider as one that does not exist."""
        try:
            return self.visible_to(viewer).get(slug=slug)
        except Community.DoesNotExist:
            raise Unknown(_("There is no such community.")) from None


class Community(Item):
    """A group that people join. Its title, text, categories and language are its Item's."""

    item = models.OneToOneField(Item, models.CASCADE, parent_link=True, primary_key=True)
    # The key, unless that was imported with characters that a path cannot hold.
    slug = models.SlugField(max_length=255, unique=True)
    picture = models.CharField(max_length=100, blank=True, default="", db_default="")
    # Still readable at its address, but closed to changes and in no list.
    archived = models.BooleanField(default=False, db_default=False)

    objects = CommunityQuerySet.as_manager()  # type: ignore[misc]

    def get_absolute_url(self) -> str:
        return page_of(self.slug)


def page_of(slug: str) -> str:
    return _page_pattern().replace("SLUG", slug)


@cache
def _page_pattern() -> str:
    """Reversed once, because a grid needs a dozen of these."""
    return reverse("community", args=["SLUG"])


def recount(community_ids: Sequence[int]) -> None:
    """Set the communities' sizes from their memberships."""
    members = Membership.objects.counted().filter(community=models.OuterRef("pk"))
    count = members.order_by().values("community").annotate(n=models.Count("*")).values("n")
    Item.objects.filter(pk__in=Among(community_ids)).update(size=Coalesce(count, 0))
