"""Publishing a version of a workflow, going back to one, and withdrawing it."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.errors import Refused, Unknown
from recommender.flexrecs import drafts, library
from recommender.flexrecs.language import Use, Workflow, WorkflowError
from recommender.flexrecs.parsing import parse
from recommender.models import DOMAINS, Catalogue, Domain, Viewer, WorkflowVersion, domain_of
from recommender.models.domain import require_manager, require_staff

# For a third party. Every run reads what is published, and no version is ever removed.
MAX_PUBLISHED, MAX_VERSIONS = 20, 1000

T = TypeVar("T")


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

    def add() -> WorkflowVersion:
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

    return _checked(add, catalogue, workflow.name)


def restore(actor: Viewer, version_id: int, seen: Seen | None = None) -> WorkflowVersion:
    require_staff(actor)
    among = (
        library.versions(domain_of(seen.catalogue), seen.name)
        if seen
        else WorkflowVersion.objects.all()
    )
    version = among.filter(pk=version_id).first()
    if version is None:
        raise Unknown(_("There is no such version."))

    def go_back() -> None:
        same = WorkflowVersion.objects.filter(catalogue=version.catalogue, name=version.name)
        if seen and not same.filter(pk=version.pk, published=True).exists():
            _require_current(seen)
        same.update(published=False)
        version.published = True
        version.save(update_fields=["published"])

    _checked(go_back, version.catalogue, version.name)
    return version


def withdraw(actor: Viewer, catalogue: str, name: str) -> None:
    """Its versions are kept. A file of the same name serves again."""
    require_manager(actor, catalogue)
    versions = WorkflowVersion.objects.filter(catalogue=catalogue, name=name)
    _checked(lambda: versions.update(published=False), catalogue, name)


def withdraw_seen(actor: Viewer, seen: Seen) -> None:
    """Withdraws the version that serves in the catalogue, which may be one for every catalogue."""
    require_staff(actor)
    domain = domain_of(seen.catalogue)
    published = library.versions(domain, seen.name).filter(published=True)
    if version := published.order_by("catalogue").last():

        def take_down() -> None:
            _require_current(seen)
            published.filter(catalogue=version.catalogue).update(published=False)

        _checked(take_down, version.catalogue, seen.name)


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


def _checked(change: Callable[[], T], catalogue: str, name: str) -> T:
    """Makes the change only if the workflow, and those that use others, would still compile.

    Compiling can take seconds, too long to hold the write lock. So the change is tried and undone,
    its outcome is compiled, and it is made for good once it has that same outcome again.
    """
    domains, passed = [domain_of(catalogue)] if catalogue else list(DOMAINS.values()), None
    while True:
        with transaction.atomic():
            for domain in domains:
                Catalogue.objects.lock(domain.key)
            result, libraries = change(), [library.workflows(domain) for domain in domains]
            outcome = [[each.revision for each in its.values()] for its in libraries]
            if outcome == passed:
                return result
            transaction.set_rollback(True)
        for domain, workflows in zip(domains, libraries, strict=True):
            _compile(domain, workflows, name)
        passed = outcome


def _compile(domain: Domain, workflows: dict[str, Workflow], changed: str) -> None:
    if changed in workflows:
        drafts.check(domain, workflows[changed], workflows)
    for other in workflows.values():
        if any(isinstance(step, Use) for step in other.steps.values()):
            try:
                drafts.check(domain, other, workflows)
            except WorkflowError as error:
                words = {"name": other.name, "error": error}
                raise Refused(_("That would break “%(name)s”. %(error)s") % words) from None
