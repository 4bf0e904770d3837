from collections.abc import Mapping
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from recommender.errors import Unknown
from recommender.models import Person

if TYPE_CHECKING:
    from courses.planning.programs.format.schema import Definition


class ProgramQuerySet(models.QuerySet["Program"]):
    def official(self) -> "ProgramQuerySet":
        return self.filter(owner=None, removed=False)

    def visible_to(self, viewer: Any) -> "ProgramQuerySet":
        """The campus's programs, and the viewer's own. Staff see nobody else's either."""
        if (person_id := getattr(viewer, "person_id", None)) is None:
            return self.official()
        return self.filter(models.Q(owner=None) | models.Q(owner=person_id), removed=False)

    def matching(self, query: Mapping[str, Any]) -> "ProgramQuerySet":
        """By the words `q` and by `kind`, in the order of a list: one's own, then by title."""
        found = self.filter(kind=query["kind"]) if query.get("kind") in Program.Kind else self
        for word in query.get("q", "").replace("\0", " ")[:100].split():
            found = found.filter(models.Q(title__icontains=word) | models.Q(key__icontains=word))
        return found.order_by(models.F("owner").asc(nulls_last=True), Lower("title"), "pk")

    def one(self, program_id: int) -> "Program":
        if found := self.filter(pk=program_id).first():
            return found
        raise Unknown(gettext("There is no such program."))

    def find(self, name: str) -> "Program":
        """By its key or its title, in any letter case. A student's own comes first."""
        if name.isprintable():
            ordered = self.order_by(models.F("owner").asc(nulls_last=True), "pk")
            for match in ("key", "key__iexact", "title__iexact"):
                if found := ordered.filter(**{match: name.strip()}).first():
                    return found
        raise Unknown(gettext("There is no program “%s”.") % name)


class Program(models.Model):
    """A major, a minor or general education: the campus's, or one student's own."""

    class Kind(models.TextChoices):
        MAJOR = "major", _("Major")
        MINOR = "minor", _("Minor")
        GENERAL = "general", _("General education")

    owner = models.ForeignKey(Person, models.CASCADE, "+", null=True)
    # A `format.schema.Definition` as JSON. The next three fields repeat it, for lists.
    definition = models.TextField()
    key = models.CharField(max_length=100)
    title = models.CharField(max_length=200)
    kind = models.CharField(max_length=10, choices=Kind)
    # An import leaves alone what staff have edited, and does not bring back what they removed.
    edited = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    objects = ProgramQuerySet.as_manager()

    # The check-by-hand requirements that a student has ticked. `declared.of` sets it.
    ticked: frozenset[str] = frozenset()

    class Meta:
        constraints = [
            models.UniqueConstraint("key", condition=models.Q(owner=None), name="one_program"),
            models.UniqueConstraint("owner", "key", name="one_own_program"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("program", args=[self.pk])

    @property
    def version(self) -> str:
        return sha256(self.definition.encode()).hexdigest()[:16]

    def read(self) -> "Definition":
        # Imported here, which keeps pydantic out of every start-up.
        from courses.planning.programs.format.schema import Definition

        return Definition.model_validate_json(self.definition)

    def write(self, definition: "Definition") -> bool:
        """Says whether that changed it. It does not save."""
        before, self.definition = self.definition, definition.stored()
        self.key, self.title, self.kind = definition.key, definition.title, definition.kind
        return self.definition != before


class Declaration(models.Model):
    """A student follows a program."""

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    program = models.ForeignKey(Program, models.CASCADE, "declarations")
    # Of `outline.Part.mark`.
    ticked = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint("person", "program", name="one_declaration")]

    def __str__(self) -> str:
        return f"{self.person} follows {self.program}"
