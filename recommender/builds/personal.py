"""The `personal` and `ratings` parts: `auto`, tuned and fitted, and the models to compare it with.

A part's jobs run one after another, so it never takes more than one worker from the grids.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from recommender.algorithms import MODELS, Side, tune
from recommender.algorithms.models import Model
from recommender.algorithms.models.inputs import Facts
from recommender.builds import signals, training
from recommender.builds.link_signals import any_links
from recommender.builds.parts import Outcome, Recipe
from recommender.builds.published import serving
from recommender.builds.store import Published, per_part
from recommender.builds.training import Training
from recommender.errors import Refused
from recommender.models import Domain, Rating

DEFAULT_METHOD = "auto"
# Beside `auto`, each build fits the first list. It fits the second only up to FEW_SIGNALS.
RANKERS = (
    ["popular", "trending", "stereotype", "content", "user-knn"],
    ["association", "item-knn", "recursive", "rp3beta", "ease", "als", "svd"],
)
PREDICTORS = (["popular"], ["user-knn", "item-knn", "recursive", "factors"])
BY_NEIGHBOURS = ("user-knn", "recursive")
FEW_SIGNALS = 200_000
# Tuning is repeated once the number of signals has changed by this share.
RETUNE_AFTER = 0.25
# The prefix of a model's arrays, and of its settings among the part's details.
_MODEL = "model.{}."


def _snapshot_likes(domain: Domain, so_far: Published) -> Outcome:
    return planned(domain, PERSONAL, training.likes(domain), RANKERS, signals.scale_of(domain))


def _snapshot_ratings(domain: Domain, so_far: Published) -> Outcome:
    rated = Rating.objects.filter(item__catalogue__key=domain.key).exclude(aspect="")
    aspects = sorted(rated.values_list("aspect", flat=True).distinct())
    data = training.ratings(domain)
    return planned(domain, RATINGS, data, PREDICTORS, signals.scale_of(domain), aspects)


def planned(
    domain: Domain,
    recipe: Recipe,
    data: Training,
    methods: tuple[list[str], list[str]],
    scale: signals.Scale | None,
    aspects: Sequence[str] = (),
) -> Outcome:
    """The end of a snapshot: its arrays, and the step that tunes or fits on them."""
    count, rated = len(data.values), recipe is not PERSONAL
    details: dict[str, Any] = {"items": len(data.items), "people": len(data.people)}
    details |= {"signals": count, "scale": scale, "rated": rated, "aspects": [*aspects]}
    if not count and (rated or not len(data.items)):
        return Outcome(data._asdict(), details)
    names = [DEFAULT_METHOD, *methods[0], *(methods[1] if count <= FEW_SIGNALS else [])]
    plan = {"methods": names + [f"{DEFAULT_METHOD}/{aspect}" for aspect in aspects]}
    earlier = serving(domain.key, recipe)
    tuned_on = earlier.details.get("tuned_on") if earlier else None
    # The first links bring a candidate that the earlier tuning never saw.
    details["linked"] = not rated and any_links(domain)
    if earlier and details["linked"] != earlier.details.get("linked", False):
        tuned_on = None
    if earlier and tuned_on and abs(count - tuned_on) <= RETUNE_AFTER * tuned_on:
        details |= {"tuning": earlier.details["tuning"], "tuned_on": tuned_on}
    return Outcome(data._asdict(), details, [("fit" if "tuning" in details else "tune", plan)])


def _tune(domain: Domain, so_far: Published, methods: list[str]) -> Outcome:
    data = Training.stored(so_far.arrays)
    tuning = tune(data.matrix(), _side(domain, so_far, data, _rating_scale(so_far)))
    details = {"tuning": tuning, "tuned_on": len(data.values)}
    return Outcome({}, details, [("fit", {"methods": methods})])


def _fit(domain: Domain, so_far: Published, methods: list[str]) -> Outcome:
    """`auto` gets a job to itself, and so does each of the slow ones. The quick ones share one."""
    quick = [name for name in methods if name in RANKERS[0]]
    now = quick if methods[0] in quick else methods[:1]
    name, _slash, aspect = now[0].partition("/")
    data, scale = Training.stored(so_far.arrays), _rating_scale(so_far)
    if aspect:
        data, scale = training.ratings(domain, aspect, data.items), signals.scale_of(domain, aspect)
    matrix, side = data.matrix(), _side(domain, so_far, data, scale)
    arrays: dict[str, Any] = {}
    details = {}
    for method in now:
        tuned = {"tuning": so_far.details["tuning"]} if name == DEFAULT_METHOD else {}
        config = tuned | discreet(domain, method)
        model = MODELS[method.partition("/")[0]](**config).fit(matrix, side)
        prefix = _MODEL.format(method.replace("/", "-"))
        arrays |= {prefix + key: array for key, array in model.arrays().items()}
        details[prefix] = model.config()
    later = [method for method in methods if method not in now]
    return Outcome(arrays, details, [("fit", {"methods": later})] if later else [])


def _side(domain: Domain, part: Published, data: Training, scale: signals.Scale | None) -> Side:
    if "labels" not in part.arrays:
        return data.side(domain, scale)
    return Side(scale, facts=Facts(part.arrays["labels"], part.arrays["priors"], domain.min_raters))


def ranks(method: str) -> bool:
    """Whether it learns from likes. Any other method can only predict ratings."""
    return method in (DEFAULT_METHOD, *RANKERS[0], *RANKERS[1])


def discreet(domain: Domain, method: str) -> dict[str, Any]:
    """The settings under which a method gives no one person away."""
    applies = method in BY_NEIGHBOURS and domain.min_raters > 1
    return {"min_people": domain.min_raters} if applies else {}


STEPS = {"tune": _tune, "fit": _fit}
# A person's own history is read live, so these can wait longer than the grids.
PERSONAL = Recipe("personal", 1, {"snapshot": _snapshot_likes, **STEPS}, patience=4)
RATINGS = Recipe("ratings", 1, {"snapshot": _snapshot_ratings, **STEPS}, patience=4)


@per_part
def model_of(part: Published, method: str, aspect: str = "") -> Model | None:
    """None if the build did not fit it."""
    prefix = _MODEL.format(f"{method}-{aspect}" if aspect else method)
    if prefix not in part.details:
        return None
    own = {k.removeprefix(prefix): v for k, v in part.arrays.items() if k.startswith(prefix)}
    return MODELS[method].restore(part.details[prefix], own)


def fit_now(domain: Domain, part: Published, method: str, config: Mapping[str, Any]) -> Model:
    """For a command: a model with settings of one's own, on the part's data."""
    data, config = Training.stored(part.arrays), {**discreet(domain, method), **config}
    try:
        side = _side(domain, part, data, _rating_scale(part))
        return MODELS[method](**config).fit(data.matrix(), side)
    except (TypeError, ValueError) as error:
        known = ", ".join(MODELS[method]().config()) or _("none")
        raise Refused(
            _("%(method)s cannot be fitted that way (%(error)s). Its parameters: %(known)s.")
            % {"method": method, "error": error, "known": known}
        ) from error


def _rating_scale(part: Published) -> signals.Scale | None:
    return tuple(part.details["scale"]) if part.details["rated"] else None
