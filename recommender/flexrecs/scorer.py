"""A workflow as one of the pipeline's scorers."""

from collections.abc import Collection

import numpy as np
from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.flexrecs import library, running
from recommender.flexrecs.relations import Ask
from recommender.serving.filters import Gate
from recommender.serving.plans import Scorer
from recommender.serving.query import Query
from recommender.serving.scorers import COMPUTED, Reason, Scored


def scorer(name: str, query: Query, gate: Gate) -> Scorer:
    others = library.workflows(gate.domain)
    workflow = library.among(others, name)
    if query.people and "person" not in workflow.subjects:
        raise Refused(_("“%s” lists what is related to an item. Ask for related items.") % name)
    if not query.people and "item" not in workflow.subjects:
        raise Refused(_("“%s” makes a person’s list. Ask for recommendations.") % name)
    viewer = query.viewer.person_id or 0
    # Whoever picks a group or a rule wants its answer, even if that is nothing.
    goes_on = workflow.fall_back and workflow.values(query.parameters) == workflow.values()

    def score(subject: int, excluded: Collection[int]) -> tuple[Scored, bool, bool]:
        ask = Ask(subject, viewer) if query.people else Ask(viewer, viewer, subject)
        result = running.run(
            gate.domain,
            workflow,
            ask,
            query.parameters,
            excluded=excluded,
            narrow=gate.worth_checking,
            others=others,
        )
        rows = result.rows
        scored = Scored(
            np.array([row.item for row in rows], np.int64),
            np.array([row.score for row in rows]),
            lambda at: [Reason(COMPUTED, result.reason(rows[position])) for position in at],
        )
        return scored, result.too_few, goes_on

    return score
