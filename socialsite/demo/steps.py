"""What fills the demo. A feature adds a module with one function, and a line to STEPS.

A step runs once per demo folder, so an existing demo gains a new feature's data at its next start.
An interrupted step runs again, and must cope with what it left. Each has its own seeded generator,
so changing one leaves the others' data as it was.
"""

from collections.abc import Callable

import numpy as np

from recommender.builds.actions import rebuild_and_wait
from recommender.models import Catalogue
from socialsite.demo.accounts import add_accounts
from socialsite.demo.answer_keys import add_answer_keys
from socialsite.demo.communities import add_communities
from socialsite.demo.developers import add_developer
from socialsite.demo.discussions import add_discussions
from socialsite.demo.evaluation import add_evaluation
from socialsite.demo.experiments import add_experiments, add_traffic
from socialsite.demo.explorer import add_explorer, add_next_courses
from socialsite.demo.grids import add_grids
from socialsite.demo.membership import add_membership
from socialsite.demo.people import add_people
from socialsite.demo.personal import add_personal
from socialsite.demo.promotions import add_promotions
from socialsite.demo.questions import add_questions, make_survey_due
from socialsite.demo.record import Record
from socialsite.demo.searches import add_searches
from socialsite.demo.spam import add_spam
from socialsite.demo.tags import add_tags
from socialsite.demo.university.cast import add_student, add_teacher
from socialsite.demo.university.planning import add_plans
from socialsite.demo.university.population import add_university
from socialsite.demo.votes import add_votes

STEPS: dict[str, Callable[[Record, np.random.Generator], None]] = {
    "communities": add_communities,
    "accounts": add_accounts,
    "membership": add_membership,
    "grids": add_grids,
    "people": add_people,
    "discussions": add_discussions,
    "votes": add_votes,
    "personal": add_personal,
    "evaluation": add_evaluation,
    "answers": add_answer_keys,
    "questions": add_questions,
    "experiments": add_experiments,
    "university": add_university,
    "student": add_student,
    "teacher": add_teacher,
    "plans": add_plans,
    "explorer": add_explorer,
    "suggestions": add_next_courses,
    "tags": add_tags,
    "searches": add_searches,
    "spam": add_spam,
    "developer": add_developer,
    "promotions": add_promotions,
    "traffic": add_traffic,
    "survey": make_survey_due,
}


def generate(report: Callable[[str], None]) -> Record:
    record = Record.load()
    for name, step in STEPS.items():
        if name not in record.done:
            report(f"Generating {name}…")
            step(record, generator_for(name))
            record.done.append(name)
            record.built = False
            record.save()
    if not record.built:
        # The scheduler starts the personal models, which take longer than all the rest together.
        report("Building grids. Personal recommendations follow once the site is serving…")
        for catalogue in Catalogue.objects.all():
            rebuild_and_wait(catalogue.key, ["related", "links", "clicks"])
        record.built = True
        record.save()
    return record


def generator_for(step: str) -> np.random.Generator:
    return np.random.default_rng(list(step.encode()))
