from django.conf import settings
from django.db import models
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from recommender.models.domains import RESERVED
from recommender.sql import compiled, instance_of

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
    # The IANA name of the zone that timetables are in. Empty until staff set it.
    time_zone = models.CharField(_("campus time zone"), max_length=64, blank=True)
    # Whether new members of a community are asked if they are glad that they joined.
    survey = models.BooleanField(default=False)
    # Whether searches show the communities whose owners have bid on their words.
    promotions = models.BooleanField(default=False)
    # The names of the sections that staff have switched off.
    switched_off = models.JSONField(default=list)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=THE_ROW), name="one_site")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "SiteSettings":
        """Read afresh, so that a change holds at once in every process."""
        rows = _rows()
        return instance_of(cls, rows[0]) if rows else cls()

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

    @property
    def main_catalogue(self) -> str:
        """The first of the site's own catalogues that is switched on, if any is."""
        return next((key for key in RESERVED if key not in self.switched_off), "")

    @cached_property
    def logo_url(self) -> str:
        return reverse("logo", args=[self.logo]) if self.logo else ""

    @property
    def open_for_sign_up(self) -> bool:
        """Without an invitation. With no mail to prove it, anyone could claim any domain."""
        if self.sign_up == self.SignUp.DOMAINS:
            return settings.HAS_MAIL
        return self.sign_up == self.SignUp.ANYONE

    def accepts(self, email: str) -> bool:
        """Whether the domain rule allows an address. A subdomain counts only if it is listed."""
        if self.sign_up != self.SignUp.DOMAINS:
            return True
        return ascii_domain(email.rpartition("@")[2]) in self.domain_list


class CacheEntry(models.Model):
    """The table of Django's database cache, as a model so that `migrate` creates it."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "site_cache"

    def __str__(self) -> str:
        return self.cache_key


def ascii_domain(domain: str) -> str:
    """The form in which mail is sent to a domain, or "" if there is none."""
    try:
        return domain.lower().encode("idna").decode()
    except UnicodeError:
        return ""


@compiled
def _rows() -> models.QuerySet:
    return SiteSettings.objects.values_list()
