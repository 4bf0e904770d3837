"""Who joins what. The structure planted here is what the recommender should find again."""

import numpy as np
from numpy.typing import NDArray

from socialsite.demo.topics import Listing, Topic

# How much more a community appeals to someone than one outside all their interests.
OWN_CIRCLE, OWN_TOPIC, NEAR_TOPIC = 250, 45, 7
SECOND_INTEREST = 0.4
# Each language besides English is spoken by this share of people, who seek it out.
SPEAKERS, OWN_LANGUAGE, FOREIGN_LANGUAGE = 0.06, 25, 0.15
MEAN_JOINS, MOST_JOINS = 6, 40


def choose_memberships(
    topics: list[Topic], listings: list[Listing], people: int, random: np.random.Generator
) -> NDArray[np.bool_]:
    """A row per person and a column per community."""
    popularity = random.lognormal(0, 0.3, len(listings)) / [each.rank for each in listings]  # Zipf
    appeal = _interests(topics, listings, people, random) * popularity
    languages = np.array([each.language for each in listings])
    for language in sorted(set(languages) - {"en"}):
        speaks = random.random((people, 1)) < SPEAKERS
        appeal[:, languages == language] *= np.where(speaks, OWN_LANGUAGE, FOREIGN_LANGUAGE)
    tiny = np.array([each.tiny for each in listings])
    appeal[:, tiny] = 0

    # The first to arrive in a race of exponential clocks are a weighted sample without repeats.
    place = np.argsort(-appeal / random.exponential(size=appeal.shape)).argsort()
    joins = random.geometric(1 / MEAN_JOINS, (people, 1)).clip(max=MOST_JOINS)
    joined: NDArray[np.bool_] = place < joins

    # A tiny community's few members are new to the site, so they lead to few other communities.
    newcomers = joins[:, 0] <= 2
    for column in np.flatnonzero(tiny):
        circle = [each.circle == listings[column].circle for each in listings]
        nearby = np.flatnonzero(newcomers & joined[:, circle].any(axis=1))
        joined[random.choice(nearby, random.integers(1, 5), replace=False), column] = True
    return joined


def _interests(
    topics: list[Topic], listings: list[Listing], people: int, random: np.random.Generator
) -> NDArray[np.float64]:
    """Everyone has a main circle and a second one, which is most often on a near topic."""
    by_category = {topic.category: topic for topic in topics}
    circles = {each.circle: by_category[each.categories[0]] for each in listings}
    liking = np.array(
        [[_liking(circle, topic, each) for each in listings] for circle, topic in circles.items()]
    )
    homes = list(circles.values())
    pull = np.array([topic.pull / homes.count(topic) for topic in homes])
    near = np.array([[other.category in topic.near for other in homes] for topic in homes])
    main = random.choice(len(homes), people, p=pull / pull.sum())
    odds = pull * np.where(near[main], NEAR_TOPIC, 1)
    second = np.argmax(odds / random.exponential(size=odds.shape), axis=1)
    return liking[main] + SECOND_INTEREST * liking[second]


def _liking(circle: int, topic: Topic, listing: Listing) -> int:
    if listing.circle == circle:
        return OWN_CIRCLE
    if topic.category in listing.categories:
        return OWN_TOPIC
    return NEAR_TOPIC if listing.categories[0] in topic.near else 1
