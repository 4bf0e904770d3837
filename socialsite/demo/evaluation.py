"""One finished evaluation, of methods that are quick to fit."""

import numpy as np

from communities.domain import DOMAIN
from recommender.builds import jobs
from recommender.evaluation import actions
from recommender.models import Viewer
from socialsite.demo.record import Record

METHODS = ("popular", "content", "item-knn", "rp3beta", "ease")


def add_evaluation(record: Record, random: np.random.Generator) -> None:
    staff = Viewer(None, is_staff=True)
    job = actions.recent(staff).first() or actions.start(staff, DOMAIN.key, METHODS, "random")
    jobs.run(job.pk)
