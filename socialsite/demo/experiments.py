"""A simulated experiment. The demo's grids stay as they are, so no real one is running."""

import numpy as np

from communities.models import CATALOGUE
from recommender.builds import jobs
from recommender.experiments import simulations
from recommender.models import Viewer
from socialsite.demo.record import Record


def add_experiments(record: Record, random: np.random.Generator) -> None:
    staff = Viewer(None, is_staff=True)
    job = simulations.recent(staff).first() or simulations.start(
        staff, CATALOGUE, ["l2", "l1"], visitors=2000, runs=3
    )
    jobs.run(job.pk)
