"""The people whose taste is modelled."""

from django.db import models
from django.utils.translation import gettext as _

from recommender.models.catalogue import MAX_KEY

SITE_REALM = "site"
MAX_NAME = 100


class Person(models.Model):
    """Someone with a history. They may have an account, or be known only from an import."""

    realm = models.CharField(max_length=64)
    key = models.CharField(max_length=MAX_KEY)
    name = models.CharField(max_length=MAX_NAME, blank=True, default="", db_default="")

    class Meta:
        constraints = [models.UniqueConstraint("key", "realm", name="person_key")]

    def __str__(self) -> str:
        # Never the key: an imported one may be an address or a student number.
        return self.name or _("Member %(number)s") % {"number": self.pk}
