"""The tags that fit an item, and that nobody has given it yet."""

from django.utils.translation import gettext as _

from recommender.algorithms.tags import Predicted, predict
from recommender.builds.tags import model_of, tags_part
from recommender.models import Domain
from recommender.tags import present
from recommender.tags.suggesting import SPARE, Suggestion


def predicted(domain: Domain, item_id: int, limit: int = 5) -> list[Suggestion]:
    """Only likely ones, so there may be none. The caller has checked who may see the item."""
    if (part := tags_part(domain.key)) is None:
        return []
    found = predict(model_of(part)[0], present.targets_of([item_id])[item_id])[: limit + SPARE]
    premises = [each.rule.premise for each in found if each.rule]
    names = present.names_of([*premises, *(each.tag for each in found)])

    def reason(each: Predicted) -> str:
        if each.rule is None or each.rule.premise not in names:
            return _("Its title or description points to this tag")
        said = _("%(support)d of the %(items)d that are tagged “%(tag)s” have this tag too")
        return said % {**each.rule._asdict(), "tag": names[each.rule.premise][0]}

    still_open = [each for each in found if each.tag in names and names[each.tag][1]]
    return [Suggestion(names[each.tag][0], each.score, reason(each)) for each in still_open[:limit]]
