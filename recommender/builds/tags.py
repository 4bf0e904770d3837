"""The `tags` part: what everyone's tags say, and the blend that suggests from it."""

import numpy as np

from recommender.algorithms.models.network import Network
from recommender.algorithms.tags import Knowledge, Sources, Taggings, learn_blend
from recommender.algorithms.tags.wording import MOST_CHARACTERS
from recommender.builds import training
from recommender.builds.parts import Outcome, Recipe, still_holds
from recommender.builds.personal import RETUNE_AFTER
from recommender.builds.published import serving
from recommender.builds.store import Published, per_part
from recommender.models import Domain, Item, ItemTag, Tag, Tagging
from recommender.models.tags import main_tag
from recommender.sql import Among, packed

# Past these, a build learns from the latest taggings, and from a sample of people's likes.
MOST_TAGGINGS, MOST_LIKES = 2_000_000, 1_000_000


def seconds(microseconds: np.ndarray) -> np.ndarray:
    return np.where(microseconds == 0, np.nan, microseconds / 1e6)


def document(title: str, text: str) -> str:
    return f"{title}\n{text}"[:MOST_CHARACTERS]


@per_part
def model_of(part: Published) -> tuple[Knowledge, Network | None]:
    blend = part.details["blend"]
    return Knowledge.from_arrays(part.arrays), Network.from_json(blend) if blend else None


def tags_part(catalogue: str) -> Published | None:
    part = serving(catalogue, TAGGING)
    return part if part and part.details["taggings"] else None


def _fit(domain: Domain, so_far: Published) -> Outcome:
    taggings = _taggings(domain)
    if not (count := len(taggings.tag)):
        return Outcome({}, {"taggings": 0, "items": 0})
    sources, earlier = _sources(domain, taggings), tags_part(domain.key)
    details = {"taggings": count, "items": len(sources.texts), "tags": len(sources.names)}
    sizes = [count, len(sources.holders[0])]
    if earlier and np.allclose(sizes, earlier.details["learned_on"], rtol=RETUNE_AFTER):
        learned = {name: earlier.details[name] for name in ("blend", "learned_on")}
    else:
        blend = learn_blend(taggings, sources)
        learned = {"blend": blend.to_json() if blend else None, "learned_on": sizes}
    return Outcome(Knowledge.fit(taggings, sources).arrays(), details | learned)


def _taggings(domain: Domain) -> Taggings:
    rows = Tagging.objects.counted().filter(item__in=domain.listed().values("pk"))
    if cut := list(rows.order_by("-pk").values_list("pk")[MOST_TAGGINGS : MOST_TAGGINGS + 1]):
        rows = rows.filter(pk__gt=cut[0][0])
    named = rows.alias(word=main_tag())
    item, person, tag, time = packed(named, "item", person=np.int64, word=np.int64, time=np.int64)
    return Taggings.of(np.column_stack([person, item, tag, seconds(time)]))


def _sources(domain: Domain, taggings: Taggings) -> Sources:
    items = Item.objects.filter(pk__in=Among(np.unique(taggings.item).tolist()))
    rows = items.values_list("pk", "title", "text").iterator()
    tags = Tag.objects.filter(pk__in=Among(np.unique(taggings.tag).tolist()))
    likes = training.likes(domain)
    people = likes.people.repeat(np.diff(likes.starts))
    sampled = people % (len(people) // MOST_LIKES + 1) == 0
    return Sources(
        {pk: document(title, text) for pk, title, text in rows},
        dict(tags.values_list("pk", "name")),
        (people[sampled], likes.items[likes.columns[sampled]]),
    )


def _applies(key: str) -> bool:
    tagged = ItemTag.objects.filter(catalogue__key=key).exists()
    return tagged or still_holds(key, TAGGING.name, "taggings")


# The person's and the item's own tags are read live, so it can wait longer than the grids.
TAGGING = Recipe("tags", 1, {"fit": _fit}, patience=4, applies=_applies)
