from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from recommender.sql import compiled

THE_ROW = 1


class SiteSettings(models.Model):
    """What staff decide about the whole site. One row; until it exists, the defaults hold."""

    class SignUp(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        DOMAINS = "domains", _("People with an address at given e-mail domains")
        INVITATION = "invitation", _("Only people who are invited")

    id = models.SmallIntegerField(primary_key=True, default=THE_ROW, editable=False)
    name = models.CharField(_("name"), max_length=60, default="socialsite")
    logo = models.CharField(max_length=100, blank=True)
    sign_up = models.CharField(
        _("who may sign up"), max_length=10, choices=SignUp, default=SignUp.ANYONE
    )
    # Lower-case ASCII, one on each line.
    domains = models.TextField(_("e-mail domains"), blank=True)
    members_only = models.BooleanField(_("reading needs a sign-in"), default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=THE_ROW), name="one_site")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "SiteSettings":
        """Read afresh, so that a change holds at once in every process."""
        rows = _rows()
        site = cls(*rows[0]) if rows else cls()
        site.members_only = bool(site.members_only)
        return site

    @classmethod
    def of(cls, request: HttpRequest) -> "SiteSettings":
        """`current`, read at most once for a request."""
        if "site_settings" not in vars(request):
            vars(request)["site_settings"] = cls.current()
        return vars(request)["site_settings"]

    @classmethod
    def locked(cls) -> "SiteSettings":
        """Hold the row until the transaction ends. Changes to who is staff queue here too."""
        return cls.objects.select_for_update().get_or_create(pk=THE_ROW)[0]

    @property
    def domain_list(self) -> list[str]:
        return self.domains.split()


@compiled
def _rows() -> models.QuerySet:
    return SiteSettings.objects.values_list()
