from django.db import models

from courses.catalogue import terms


class TermQuerySet(models.QuerySet["Term"]):
    def spelled(self, text: str) -> "TermQuerySet":
        return self.filter(name=terms.parse(text).name)

    def made(self, name: terms.TermName) -> "Term":
        return self.get_or_create({"rank": name.rank, "season": name.season}, name=name.name)[0]


class Term(models.Model):
    """See `terms.TermName`."""

    name = models.CharField(max_length=terms.MAX_TERM, unique=True)
    rank = models.IntegerField()
    season = models.CharField(max_length=6, blank=True)

    objects = TermQuerySet.as_manager()

    class Meta:
        ordering = ["rank", "name"]

    def __str__(self) -> str:
        return self.name


class TermPart(models.Model):
    """The dates of a whole term, whose `name` is empty, or of a part of it."""

    term = models.ForeignKey(Term, models.CASCADE, "parts", db_index=False)
    name = models.CharField(max_length=40, blank=True)
    start = models.DateField()
    end = models.DateField()
    # ISO dates without classes, in order.
    holidays = models.JSONField(default=list)
    # Set on the site, so an import leaves it alone.
    edited = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["term", "name"], name="one_term_part"),
            models.CheckConstraint(
                condition=models.Q(start__lte=models.F("end")), name="term_runs_forwards"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.term} {self.name}".strip()
