from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.models import Person

MAX_PURPOSE = 1000
# Those that hold for each of a developer's catalogues, under the same names there.
CATALOGUE_QUOTAS = ("max_items", "max_signals", "requests_per_minute")
QUOTAS = ("max_catalogues", *CATALOGUE_QUOTAS)


class Developer(models.Model):
    """A member who has asked for catalogues of their own."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        APPROVED = "approved", _("Approved")
        REFUSED = "refused", _("No access")

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="+")
    purpose = models.TextField()
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    asked = models.DateTimeField(default=timezone.now)
    max_catalogues = models.PositiveIntegerField(_("catalogues"), default=3)
    max_items = models.PositiveIntegerField(_("items in each"), default=100_000)
    max_signals = models.PositiveIntegerField(_("feedback rows in each"), default=5_000_000)
    requests_per_minute = models.PositiveIntegerField(_("requests a minute"), default=6000)

    def __str__(self) -> str:
        return str(self.person)

    @property
    def is_approved(self) -> bool:
        return self.state == self.State.APPROVED

    def catalogue_quotas(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in CATALOGUE_QUOTAS}
