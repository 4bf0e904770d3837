"""Starting and stopping experiments, and acting on what they found."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.algorithms import MEASURES
from recommender.builds.links import links_part
from recommender.builds.personal import DEFAULT_METHOD, PERSONAL, RANKERS, model_of
from recommender.builds.published import serving
from recommender.errors import Refused, Unknown
from recommender.experiments.results import results
from recommender.models import Catalogue, Domain, Experiment, Person, Viewer, domain_of
from recommender.models.domain import managed_by, require_manager
from recommender.models.experiments import MAX_NAME, VARIANTS
from recommender.serving.query import ALL_MEASURES, WORKFLOW

MAX_ARMS = 8

Kind, Surface = Experiment.Kind, Experiment.Surface


def methods_for(domain: Domain, surface: str) -> list[str]:
    """What can be compared on a list: its workflows, and the measures or the built models."""
    from recommender.flexrecs import library

    subject = "item" if surface == Surface.RELATED else "person"
    known = library.workflows(domain)
    workflows = [WORKFLOW + name for name, each in known.items() if subject in each.subjects]
    if surface == Surface.RELATED:
        return [*(ALL_MEASURES if links_part(domain.key) else MEASURES), *workflows]
    part = serving(domain.key, PERSONAL)
    models = [DEFAULT_METHOD, *RANKERS[0], *RANKERS[1]]
    return [name for name in models if part and model_of(part, name)] + workflows


@transaction.atomic
def start(
    actor: Viewer,
    catalogue: str,
    arms: Sequence[str] = (),
    *,
    kind: str = Kind.INTERLEAVED,
    surface: str = Surface.RELATED,
    name: str = "",
    newcomers_only: bool = False,
) -> Experiment:
    """A layout has its own arms. A list has one experiment at a time."""
    require_manager(actor, catalogue)
    arms = _checked_arms(domain_of(catalogue), kind, surface, arms)
    name = " ".join(name.split())
    if len(name) > MAX_NAME or not name.isprintable():
        raise Refused(_("A name is up to %d characters of plain text.") % MAX_NAME)
    locked = Catalogue.objects.lock(catalogue)
    if running := locked.experiments.running().filter(surface=surface).first():
        if (running.kind, running.arms, running.newcomers_only) == (kind, arms, newcomers_only):
            return running
        raise Refused(_("“%s” is running on this list. Stop it first.") % running)
    last = (Person.objects.aggregate(last=Max("pk"))["last"] or 0) if newcomers_only else None
    usual_name = str(Kind(kind).label) if kind in VARIANTS else ", ".join(arms)[:MAX_NAME]
    return locked.experiments.create(
        name=name or usual_name, kind=kind, surface=surface, arms=arms, last_person=last
    )


def recent(actor: Viewer) -> QuerySet[Experiment]:
    return Experiment.objects.filter(managed_by(actor)).select_related("catalogue").order_by("-pk")


def find(actor: Viewer, experiment_id: int) -> Experiment:
    if experiment := recent(actor).filter(pk=experiment_id).first():
        return experiment
    raise Unknown(_("There is no such experiment."))


def stop(actor: Viewer, experiment_id: int) -> Experiment:
    recent(actor).filter(pk=experiment_id, stopped=None).update(stopped=timezone.now())
    return find(actor, experiment_id)


def make_default(actor: Viewer, experiment_id: int) -> Experiment:
    """Stop it, and rank the list by its winner wherever nobody has chosen otherwise."""
    experiment = find(actor, experiment_id)
    if experiment.kind != Kind.INTERLEAVED:
        raise Refused(_("Only a method can be made the default, and this compares layouts."))
    if not (winner := results(experiment).joins.winner):
        raise Refused(_("No method has beaten all the others yet. Wait for a verdict."))
    _checked_arms(
        domain_of(experiment.catalogue.key), experiment.kind, experiment.surface, [winner], 1
    )
    with transaction.atomic():
        recent(actor).filter(pk=experiment_id).update(adopted=winner, adopted_at=timezone.now())
        return stop(actor, experiment_id)


def undo_default(actor: Viewer, experiment_id: int) -> Experiment:
    """The list goes back to the default that it had before."""
    recent(actor).filter(pk=experiment_id).update(adopted="", adopted_at=None)
    return find(actor, experiment_id)


def _checked_arms(
    domain: Domain, kind: str, surface: str, arms: Sequence[str], fewest: int = 2
) -> list[str]:
    if kind not in Kind.values:
        raise Refused(_("Choose a kind of experiment from: %s.") % ", ".join(Kind.values))
    if surface not in Surface.values:
        raise Refused(_("Choose a list from: %s.") % ", ".join(Surface.values))
    if kind in VARIANTS:
        if surface != Surface.RELATED or not domain.draws_variants:
            raise Refused(_("Layouts can be compared only on a grid of related items."))
        return VARIANTS[kind]
    arms = list(dict.fromkeys(arms))
    if not fewest <= len(arms) <= MAX_ARMS:
        raise Refused(_("Choose 2 to %d different methods.") % MAX_ARMS)
    known = methods_for(domain, surface)
    if unknown := [arm for arm in arms if arm not in known]:
        raise Refused(
            _("“%(name)s” cannot make this list. Choose from: %(known)s.")
            % {"name": unknown[0][:50], "known": ", ".join(known)}
        )
    return arms
