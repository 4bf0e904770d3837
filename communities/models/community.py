from collections.abc import Sequence
from typing import Any

from django.db import models
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from commons.site.paths import path_to
from communities.models.membership import Membership
from communities.models.rating import Rating
from recommender.errors import Unknown
from recommender.models import Item, Viewer
from recommender.models.people import suspended_people
from recommender.sql import Among

CATALOGUE = "communities"


class CommunityQuerySet(models.QuerySet["Community"]):
    def listed(self) -> "CommunityQuerySet":
        """Those that may appear in a grid, a listing or a count, for anyone."""
        living = self.filter(archived=False).exclude(has_suspended=True, size=0)
        return living.exclude(visibility=Item.Visibility.PRIVATE)

    def visible_to(self, viewer: Viewer) -> "CommunityQuerySet":
        """Those whose page the viewer may open."""
        existing = self.filter(merged_into=None)
        if viewer.is_staff:
            return existing
        inside = Membership.objects.current().of(viewer).filter(community=models.OuterRef("pk"))
        return existing.filter(
            ~models.Q(visibility=Item.Visibility.PRIVATE) | models.Exists(inside)
        )

    def joined_by(self, person_id: int, viewer: Viewer) -> "CommunityQuerySet":
        """A person's communities. Only they themselves see the private and the hidden ones."""
        if viewer.person_id == person_id:
            return self.filter(pk__in=Membership.objects.current().of(viewer).values("community"))
        theirs = Membership.objects.counted().filter(person=person_id)
        return self.listed().filter(pk__in=theirs.values("community"))

    def lock(self, community: "Community") -> "Community":
        """The community as it is now, held against other changes until the transaction ends."""
        locked = self.select_for_update(no_key=True).get(pk=community.pk)
        if locked.merged_into_id:
            raise Unknown(_("There is no such community."))
        return locked

    def find(self, viewer: Viewer, slug: str) -> "Community":
        """A private community is as unknown to an outsider as one that does not exist.

        The slug of a merged community finds its survivor.
        """
        visible = self.visible_to(viewer)
        for lookup in ("slug", "duplicates__slug"):
            if found := visible.filter(**{lookup: slug}).first():
                return found
        raise Unknown(_("There is no such community."))


class Community(Item):
    """A group that people join. Its title, text, categories and language are its Item's."""

    item = models.OneToOneField(Item, models.CASCADE, parent_link=True, primary_key=True)
    # The key, unless that was imported with characters that a path cannot hold.
    slug = models.SlugField(max_length=255, unique=True)
    picture = models.CharField(max_length=100, blank=True, default="", db_default="")
    # Still readable at its address, but closed to changes and in no list.
    archived = models.BooleanField(default=False, db_default=False)
    # Kept while its size is 0: a community of nobody but spammers is in no list.
    has_suspended = models.BooleanField(default=False, db_default=False)
    # A merged duplicate stays behind, empty and archived, so that its key and address lead here.
    merged_into = models.ForeignKey("self", models.CASCADE, "duplicates", null=True, db_index=False)
    # Of the ratings that count. Like `size`, they are kept by `recount`.
    rating_count = models.IntegerField(default=0, db_default=0)
    rating_total = models.IntegerField(default=0, db_default=0)

    objects = CommunityQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        indexes = [
            models.Index(
                fields=["merged_into"], condition=models.Q(merged_into__isnull=False), name="merged"
            )
        ]

    def get_absolute_url(self) -> str:
        return page_of(self.slug)


def page_of(slug: str) -> str:
    return path_to("community", slug)


def recount(community_ids: Sequence[int]) -> None:
    """Set the communities' sizes and rating totals from the memberships that count."""
    size = _per_community(Membership.objects.counted(), models.Count("*"))
    Item.objects.filter(pk__in=Among(community_ids)).update(size=size)
    suspended = Membership.objects.current().filter(person__in=suspended_people())
    Community.objects.filter(pk__in=Among(community_ids), size=0).update(
        has_suspended=models.Exists(suspended.filter(community=models.OuterRef("pk")))
    )
    recount_ratings(community_ids)


def recount_ratings(community_ids: Sequence[int]) -> None:
    Community.objects.filter(pk__in=Among(community_ids)).update(
        rating_count=_per_community(Rating.objects.counted(), models.Count("*")),
        rating_total=_per_community(Rating.objects.counted(), models.Sum("stars")),
    )


def _per_community(rows: models.QuerySet[Any], aggregate: models.Aggregate) -> Coalesce:
    its_rows = rows.filter(community=models.OuterRef("pk")).order_by()
    return Coalesce(its_rows.values("community").annotate(n=aggregate).values("n"), 0)
