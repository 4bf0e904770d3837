"""The `spam` part: everyone's score, and what it is the sum of. It holds no text."""

import numpy as np

from recommender.builds.parts import Outcome, Recipe
from recommender.builds.store import Published
from recommender.models import Domain, Part, Tagging, Verdict, domain_of
from recommender.spam.posts import posts_of

# What a post that was labelled as spam adds. It stays out of the fit, where it is the answer.
FLAGGED = 3.0


def score_everyone(domain: Domain) -> Outcome:
    """From the tables as they are now."""
    from scipy.special import expit

    from recommender.algorithms.spam import model
    from recommender.spam.evidence import gather

    ids, evidence = gather(domain)
    labels = np.full(len(ids), model.UNLABELLED)
    verdicts = Verdict.objects.filter(person__realm=domain.realm).values_list("person", flat=True)
    for label, spam in (model.SPAMMER, True), (model.CLEARED, False):
        labels[np.isin(ids, list(verdicts.filter(spam=spam)))] = label
    scores = model.score(evidence, labels)
    hidden = posts_of(domain).rows().filter(spam=True).values_list("person", flat=True)
    flagged = FLAGGED * np.isin(ids, list(hidden))
    odds = scores.log_odds + flagged
    arrays = {
        "people": ids,
        "scores": expit(odds),
        "order": np.lexsort((-ids, -odds)).astype(np.int32),
        "parts": np.column_stack([scores.parts, flagged]).astype(np.float16),
        "facts": np.column_stack(list(scores.facts.values())),
        "words": scores.weights["words"],
        "domains": scores.weights["domains"],
    }
    details = {
        "people": len(ids),
        "spammers": int((labels == model.SPAMMER).sum()),
        "cleared": int((labels == model.CLEARED).sum()),
        "parts": [*model.PARTS, "flagged"],
        "facts": list(scores.facts),
    }
    return Outcome(arrays, details)


def _fit(domain: Domain, so_far: Published) -> Outcome:
    return score_everyone(domain)


def _applies(key: str) -> bool:
    """Once anyone has written, tagged or been judged. Also afterwards, to replace old scores."""
    domain = domain_of(key)
    signs = [
        Part.objects.filter(build__catalogue__key=key, name=SPAM.name),
        posts_of(domain).rows(),
    ]
    if not domain.anonymous:
        signs += [
            Tagging.objects.filter(item__catalogue__key=key),
            Verdict.objects.filter(person__realm=domain.realm, spam=True),
        ]
    return any(rows.exists() for rows in signs)


SPAM = Recipe("spam", 1, {"fit": _fit}, patience=2, applies=_applies)
