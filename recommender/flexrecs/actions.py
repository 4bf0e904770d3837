"""Publishing a version of a workflow, going back to one, and withdrawing it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.errors import Forbidden, Refused, Unknown
from recommender.flexrecs import drafts, library
from recommender.flexrecs.language import Use, WorkflowError
from recommender.flexrecs.parsing import parse
from recommender.models import DOMAINS, Catalogue, Viewer, WorkflowVersion, domain_of


def publish(actor: Viewer, text: str, catalogue: str = "") -> WorkflowVersion:
    """For `catalogue`, or else the one that the text names, or else all. A repeat counts once."""
    _require_staff(actor)
    workflow = parse(text)
    if catalogue and workflow.catalogue not in ("", catalogue):
        raise Refused(_("This workflow says that it is for “%s”.") % workflow.catalogue)
    catalogue = catalogue or workflow.catalogue
    with _changing(catalogue, workflow.name):
        earlier = WorkflowVersion.objects.filter(catalogue=catalogue, name=workflow.name)
        if same := earlier.filter(published=True, source=text).first():
            return same
        earlier.update(published=False)
        number = earlier.count() + 1
        return earlier.create(catalogue=catalogue, name=workflow.name, number=number, source=text)


def restore(actor: Viewer, version_id: int) -> WorkflowVersion:
    _require_staff(actor)
    version = WorkflowVersion.objects.filter(pk=version_id).first()
    if version is None:
        raise Unknown(_("There is no such version."))
    with _changing(version.catalogue, version.name):
        same = WorkflowVersion.objects.filter(catalogue=version.catalogue, name=version.name)
        same.update(published=False)
        version.published = True
        version.save(update_fields=["published"])
    return version


def withdraw(actor: Viewer, catalogue: str, name: str) -> None:
    """Its versions are kept. A file of the same name serves again."""
    _require_staff(actor)
    with _changing(catalogue, name):
        WorkflowVersion.objects.filter(catalogue=catalogue, name=name).update(published=False)


def _require_staff(actor: Viewer) -> None:
    if not actor.is_staff:
        raise Forbidden(_("Only staff can change workflows."))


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
