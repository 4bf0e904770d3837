"""The click graph: what people searched for, and which results they opened."""

from django.db import models
from django.db.models import Exists, OuterRef

from recommender.models.catalogue import Catalogue, Item
from recommender.models.domain import Domain
from recommender.models.people import Person, suspended_people

MAX_QUERY = 300
# A typed query is shown to others once this many people have used it.
CLEARED_BY = 5


class SearchQueryQuerySet(models.QuerySet["SearchQuery"]):
    def cleared(self, domain: Domain) -> "SearchQueryQuerySet":
        """Those that anyone may be shown: imported, or used by enough people who are known."""
        imported = ClickCount.objects.counted(domain).filter(query=OuterRef("pk"))
        typed = SearchClick.objects.counted(domain).filter(query=OuterRef("pk"))
        people = typed.exclude(person=None).values("person").distinct()
        # Asking for the fifth person stops there, where a count would read them all.
        return self.filter(Exists(imported) | Exists(people[CLEARED_BY - 1 : CLEARED_BY]))


class SearchQuery(models.Model):
    """A query in its normal form. It is stored only once it has led to a click."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "+", db_index=False)
    text = models.CharField(max_length=MAX_QUERY)
    # When its old clicks were last looked for, in days since 1970.
    pruned = models.IntegerField(db_index=True)

    objects = SearchQueryQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("catalogue", "text", name="one_search_query")]

    def __str__(self) -> str:
        return f"query {self.pk}"


def _on_listed(domain: Domain) -> Exists:
    return Exists(domain.listed().filter(pk=OuterRef("item")))


class SearchClickQuerySet(models.QuerySet["SearchClick"]):
    def counted(self, domain: Domain) -> "SearchClickQuerySet":
        return self.filter(_on_listed(domain)).exclude(person__in=suspended_people())


class SearchClick(models.Model):
    """Someone opened `item` from the results of `query`. Once, by constraint."""

    query = models.ForeignKey(SearchQuery, models.CASCADE, "clicks", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, "+")
    # None stands for all who were signed out: nothing tells them from one person.
    person = models.ForeignKey(Person, models.CASCADE, "+", null=True)
    # Days since 1970, in UTC.
    day = models.IntegerField()

    objects = SearchClickQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("query", "person", "item", name="one_search_click"),
            models.UniqueConstraint(
                "query", "item", condition=models.Q(person=None), name="one_signed_out_click"
            ),
        ]

    def __str__(self) -> str:
        return f"click on {self.item_id} from query {self.query_id}"


class ClickCountQuerySet(models.QuerySet["ClickCount"]):
    def counted(self, domain: Domain) -> "ClickCountQuerySet":
        return self.filter(_on_listed(domain), clicks__gt=0)


class ClickCount(models.Model):
    """How often a file says that `item` was opened from the results of `query`."""

    query = models.ForeignKey(SearchQuery, models.CASCADE, "counts", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, "+")
    clicks = models.BigIntegerField()

    objects = ClickCountQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("query", "item", name="one_click_count")]

    def __str__(self) -> str:
        return f"{self.clicks} clicks on {self.item_id} from query {self.query_id}"
