"""Files that were sent to the site to be imported, and what became of them."""

from functools import partial

from django.core.files.storage import default_storage
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.models.builds import Job
from recommender.models.catalogue import Catalogue

MAX_NAME = 120


class UploadQuerySet(models.QuerySet["Upload"]):
    def unconfirmed(self) -> "UploadQuerySet":
        return self.filter(state__in=Upload.UNCONFIRMED)

    @transaction.atomic
    def discard(self, why: str = "") -> None:
        """Delete the files of those that nobody has confirmed."""
        for upload in self.unconfirmed().select_for_update(of=["self"]):
            upload.close(Upload.State.DISCARDED, error=why)

    def forget(self) -> None:
        """Somebody was erased, whom any waiting file may name, and any error may quote."""
        self.filter(state=Upload.State.FAILED).update(error="")
        self.discard(str(_("Somebody’s data was erased meanwhile, and the file may have held it.")))


class Upload(models.Model):
    class State(models.TextChoices):
        CHECKING = "checking", _("Checking")
        READY = "ready", _("Ready to import")
        FAULTY = "faulty", _("Needs attention")
        IMPORTING = "importing", _("Importing")
        DONE = "done", _("Imported")
        FAILED = "failed", _("Failed")
        DISCARDED = "discarded", _("Discarded")

    UNCONFIRMED = (State.CHECKING, State.READY, State.FAULTY)
    BUSY = (State.CHECKING, State.IMPORTING)

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "uploads")
    kind = models.CharField(max_length=50)
    name = models.CharField(max_length=MAX_NAME)
    size = models.BigIntegerField()
    # Both are blank once the file is deleted.
    path = models.CharField(max_length=64, blank=True)
    digest = models.CharField(max_length=64, blank=True)
    # A header for each field, where "" means none, and the values given for the whole file.
    columns = models.JSONField(default=dict)
    given = models.JSONField(default=dict)
    state = models.CharField(max_length=16, choices=State, db_index=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="upload")
    # These two quote the file, so they go when it does.
    layout = models.JSONField(default=dict)
    first_rows = models.JSONField(default=list)
    summary = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    changed = models.DateTimeField(auto_now=True)

    objects = UploadQuerySet.as_manager()

    def __str__(self) -> str:
        return f"upload {self.pk}"

    @property
    def mapping(self) -> dict[str, str]:
        """The columns that were chosen, and those that matched."""
        return dict(self.layout.get("matches", {}) | self.columns)

    @property
    def progress(self) -> dict[str, object] | None:
        """`what` is being worked on, and how many are `done` of its `total`."""
        return (self.job.result or None) if self.job else None

    def drop_job(self) -> None:
        """A worker that has it stops at its next report."""
        Job.objects.filter(pk=self.job_id or 0).delete()
        self.job = None

    def close(self, state: "Upload.State", error: str = "") -> None:
        """Keep only what the history shows."""
        self.drop_job()
        transaction.on_commit(partial(default_storage.delete, self.path))
        self.state, self.error, self.layout, self.first_rows = state, error, {}, []
        self.path = self.digest = ""
        if state != Upload.State.DONE:
            self.summary = {}
        self.save()
