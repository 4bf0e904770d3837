"""Publishing a version of a workflow, going back to one, and withdrawing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.errors import Forbidden, Refused, Unknown
from recommender.flexrecs import drafts, library
from recommender.flexrecs.language import Use, Workflow, WorkflowError
from recommender.flexrecs.parsing import parse
from recommender.models import DOMAINS, Catalogue, Viewer, WorkflowVersion, domain_of
from recommender.models.domain import require_manager

# For a third party. Every run reads what is published, and no version is ever removed.
MAX_PUBLISHED, MAX_VERSIONS = 20, 1000


class Seen(NamedTuple):
    """A workflow as an editor last saw it."""

    catalogue: str
    name: str
    revision: str


class Conflict(Refused):
    """The text that serves is not the one that the editor saw."""

    def __init__(self, message: str, served: Workflow | None) -> None:
        super().__init__(message)
        self.source, self.revision = (served.source, served.revision) if served else ("", "")


def publish(
    actor: Viewer, text: str, catalogue: str = "", revision: str | None = None
) -> WorkflowVersion:
    """For `catalogue`, or else the one that the text names, or else all. A repeat counts once.

    With the `revision` that the editor started from, it replaces no other text.
    """
    require_manager(actor, catalogue)
    workflow = parse(text)
    check_home(workflow, catalogue)
    catalogue = catalogue or workflow.catalogue
    with _changing(catalogue, workflow.name):
        earlier = WorkflowVersion.objects.filter(catalogue=catalogue, name=workflow.name)
        if same := earlier.filter(published=True, source=text).first():
            return same
        if revision is not None:
            _require_current(Seen(catalogue, workflow.name, revision))
        earlier.update(published=False)
        if not actor.is_staff:
            _require_room(catalogue)
        number = earlier.count() + 1
        return earlier.create(catalogue=catalogue, name=workflow.name, number=number, source=text)


def restore(actor: Viewer, version_id: int, seen: Seen | None = None) -> WorkflowVersion:
    require_designer(actor)
    among = (
        library.versions(domain_of(seen.catalogue), seen.name)
        if seen
        else WorkflowVersion.objects.all()
    )
    version = among.filter(pk=version_id).first()
    if version is None:
        raise Unknown(_("There is no such version."))
    with _changing(version.catalogue, version.name):
        same = WorkflowVersion.objects.filter(catalogue=version.catalogue, name=version.name)
        if seen and not same.filter(pk=version.pk, published=True).exists():
            _require_current(seen)
        same.update(published=False)
        version.published = True
        version.save(update_fields=["published"])
    return version


def withdraw(actor: Viewer, catalogue: str, name: str) -> None:
    """Its versions are kept. A file of the same name serves again."""
    require_manager(actor, catalogue)
    with _changing(catalogue, name):
        WorkflowVersion.objects.filter(catalogue=catalogue, name=name).update(published=False)


def withdraw_seen(actor: Viewer, seen: Seen) -> None:
    """Withdraws the version that serves in the catalogue, which may be one for every catalogue."""
    require_designer(actor)
    domain = domain_of(seen.catalogue)
    published = library.versions(domain, seen.name).filter(published=True)
    if version := published.order_by("catalogue").last():
        with _changing(version.catalogue, seen.name):
            _require_current(seen)
            published.filter(catalogue=version.catalogue).update(published=False)


def check_home(workflow: Workflow, catalogue: str) -> None:
    if catalogue and workflow.catalogue not in ("", catalogue):
        raise Refused(_("This workflow says that it is for “%s”.") % workflow.catalogue)


def _require_room(catalogue: str) -> None:
    own = WorkflowVersion.objects.filter(catalogue=catalogue)
    if own.filter(published=True).count() >= MAX_PUBLISHED:
        raise Refused(_("A catalogue has up to %d workflows. Withdraw one first.") % MAX_PUBLISHED)
    if own.count() >= MAX_VERSIONS:
        raise Refused(_("This catalogue has %d versions of workflows. Ask staff.") % MAX_VERSIONS)


def _require_current(seen: Seen) -> None:
    domain = domain_of(seen.catalogue)
    served = library.workflows(domain).get(seen.name)
    if served and served.revision != seen.revision:
        message = _(
            "“%s” now has a text other than the one that you started from. Look at it first."
        )
        raise Conflict(message % seen.name, served)
    # With no versions, the editor has given their text a new name.
    if not served and seen.revision and library.versions(domain, seen.name).exists():
        raise Conflict(_("“%s” has been withdrawn meanwhile.") % seen.name, None)


def require_designer(actor: Viewer) -> None:
    if not actor.is_staff:
        raise Forbidden(_("Only staff can work on workflows."))


@contextmanager
def _changing(catalogue: str, name: str) -> Iterator[None]:
    """Undoes the change unless the workflow, and those that use others, still compile."""
    domains = [domain_of(catalogue)] if catalogue else list(DOMAINS.values())
    with transaction.atomic():
        for domain in domains:
            Catalogue.objects.lock(domain.key)
        yield
        for domain in domains:
            workflows = library.workflows(domain)
            if name in workflows:
                drafts.check(domain, workflows[name], workflows)
            for other in workflows.values():
                if any(isinstance(step, Use) for step in other.steps.values()):
                    try:
                        drafts.check(domain, other, workflows)
                    except WorkflowError as error:
                        words = {"name": other.name, "error": error}
                        raise Refused(_("That would break “%(name)s”. %(error)s") % words) from None
