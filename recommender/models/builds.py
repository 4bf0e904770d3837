"""Builds, their parts, and the leased jobs that make them."""

from datetime import timedelta
from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.models.catalogue import Catalogue

# The kinds of job that have no part.
IMPORT, PREVIEW, EVALUATION, SIMULATION = "import", "preview", "evaluation", "simulation"
# Those that only measure, which nothing else needs.
STUDIES = (EVALUATION, SIMULATION)


class Build(models.Model):
    """One computation over a catalogue. What it found is in its parts."""

    class Trigger(models.TextChoices):
        SCHEDULE = "schedule", _("Schedule")
        STAFF = "staff", _("Staff")
        COMMAND = "command", _("Command")
        PRIVACY = "privacy", _("Privacy change")
        API = "api", _("API")

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "builds")
    trigger = models.CharField(max_length=16, choices=Trigger)
    # The catalogue's revision when the build was queued: it holds at least those changes.
    revision = models.BigIntegerField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"build {self.pk}"

    @property
    def state(self) -> "Part.State":
        """That of its parts: published only once every one of them is."""
        states = {Part.State(part.state) for part in self.parts.all()}
        if len(states) > 1 and states & set(Part.UNFINISHED):
            return Part.State.RUNNING
        return Part.State.FAILED if Part.State.FAILED in states else max(states)

    def progress(self) -> tuple[int, int]:
        """How many of its jobs are done, and how many there are so far."""
        jobs = Job.objects.filter(part__build=self)
        return jobs.filter(state=Job.State.DONE).count(), jobs.count()


class Part(models.Model):
    """A piece of a build that is published on its own. The newest published one serves."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        PUBLISHED = "published", _("Published")
        FAILED = "failed", _("Failed")
        ROLLED_BACK = "rolled_back", _("Rolled back")
        PRUNED = "pruned", _("Replaced")

    UNFINISHED = (State.QUEUED, State.RUNNING)
    # Those whose files are needed.
    IN_USE = (*UNFINISHED, State.PUBLISHED)

    build = models.ForeignKey(Build, models.CASCADE, "parts")
    name = models.CharField(max_length=32)
    format = models.IntegerField()
    # Its jobs wait for every earlier part of the catalogue. The grids' do not.
    waits = models.BooleanField(default=False)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED)
    folder = models.UUIDField(default=uuid4, unique=True)
    # Each array's name, and its path in storage.
    files = models.JSONField(default=dict)
    # What it was made from, and with which settings.
    details = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    started = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("build", "name", name="one_part_per_name")]
        indexes = [models.Index(fields=["name", "state"], name="part_by_state")]

    def __str__(self) -> str:
        return f"{self.name} of build {self.build_id}"

    @property
    def duration(self) -> timedelta | None:
        return self.finished - self.started if self.started and self.finished else None


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> "JobQuerySet":
        return self.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])

    def running(self) -> "JobQuerySet":
        return self.filter(state=Job.State.RUNNING, lease_until__gte=timezone.now())

    def imports(self) -> "JobQuerySet":
        return self.filter(kind=IMPORT)

    def evaluations(self) -> "JobQuerySet":
        return self.filter(kind=EVALUATION)

    def in_turn(self) -> "JobQuerySet":
        """By longest wait, then part by part, so that grids come before the slower models."""
        waited = models.F("catalogue__last_turn").asc(nulls_first=True)
        return self.order_by(waited, models.F("part").asc(nulls_last=True), "pk")

    def claimable(self) -> "JobQuerySet":
        """Those that wait, and those whose worker has stopped renewing its lease.

        A catalogue's imports run in order, and its other jobs wait for them, so that they never
        hold half a file. Slow ones also run one at a time in each catalogue, which leaves a worker
        free for the grids.
        """
        free = models.Q(state=Job.State.QUEUED) | models.Q(lease_until__lt=timezone.now())
        importing = Job.objects.unfinished().imports().values("catalogue")
        first = importing.annotate(first=models.Min("pk")).values("first")
        unhindered = models.Q(pk__in=first) | ~models.Q(catalogue__in=importing)
        slow = models.Q(part__waits=True) | models.Q(kind__in=STUDIES)
        ahead = models.Q(part__lt=models.OuterRef("part")) | (slow & ~free)
        before = Job.objects.unfinished().filter(ahead, catalogue=models.OuterRef("catalogue"))
        held_back = Job.objects.unfinished().filter(slow, models.Exists(before)).values("pk")
        return self.unfinished().filter(free, unhindered).exclude(pk__in=held_back)


class Job(models.Model):
    """A part's step, an import, its preview or a study. The row is what must be done."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "jobs")
    part = models.ForeignKey(Part, models.CASCADE, "jobs", null=True)
    kind = models.CharField(max_length=32)
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED, db_index=True)
    attempt = models.IntegerField(default=0)
    # When another worker may take a running job over.
    lease_until = models.DateTimeField(default=timezone.now)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["catalogue", "state"], name="job_by_catalogue_state")]

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"
