from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate


class RecommenderConfig(AppConfig):
    name = "recommender"

    def ready(self) -> None:
        from recommender.builds import jobs, parts
        from recommender.builds.grades import GRADES
        from recommender.builds.links import LINKS
        from recommender.builds.personal import PERSONAL, RATINGS
        from recommender.builds.related import RELATED
        from recommender.builds.tags import TAGGING
        from recommender.clicks.importing import CLICK_COUNTS
        from recommender.clicks.part import CLICKS
        from recommender.clicks.rewrites import favourites
        from recommender.clicks.upkeep import after_suspension
        from recommender.evaluation.actions import EVALUATIONS
        from recommender.experiments.simulations import SIMULATIONS
        from recommender.importing import (
            feedback,
            items,
            kinds,
            links,
            people,
            posts,
            running,
            sizes,
        )
        from recommender.importing.tags import TAGS as TAGGINGS
        from recommender.models.builds import EVALUATION, IMPORT, PREVIEW, SIMULATION
        from recommender.people.suspension import AFTER_SUSPENSION
        from recommender.search import index, sqlite, upkeep
        from recommender.serving import plans, query
        from recommender.spam.scoring import SPAM

        jobs.JOB_KINDS[parts.STEP] = parts.STEPS
        jobs.JOB_KINDS[IMPORT] = running.IMPORTS
        jobs.JOB_KINDS[PREVIEW] = running.PREVIEWS
        jobs.JOB_KINDS[EVALUATION] = EVALUATIONS
        jobs.JOB_KINDS[SIMULATION] = SIMULATIONS
        common = (
            *(feedback.INTERACTIONS, feedback.RATINGS, items.ITEMS, people.PEOPLE, people.FRIENDS),
            *(links.LINKS, links.ANSWERS, posts.POSTS, TAGGINGS, CLICK_COUNTS),
        )
        kinds.COMMON_KINDS.update({kind.name: kind for kind in common})
        # Parts are made in this order, so the quick ones never wait for a model to tune itself.
        recipes = (RELATED, LINKS, CLICKS, SPAM, TAGGING, PERSONAL, RATINGS, GRADES)
        parts.RECIPES.update({recipe.name: recipe for recipe in recipes})
        AFTER_SUSPENSION.extend((sizes.after_suspension, after_suspension))
        index.PREFERENCES.append(favourites)
        plans.SCORERS[query.WORKFLOW] = _workflow_scorer
        post_migrate.connect(_create_catalogues, sender=self)
        connection_created.connect(sqlite.prepare)
        pre_migrate.connect(upkeep.detach, sender=self)
        post_migrate.connect(upkeep.install, sender=self)


def _workflow_scorer(*arguments: Any) -> Any:
    """The language's libraries load when the first workflow runs, and not with every command."""
    from recommender.flexrecs.scorer import scorer

    return scorer(*arguments)


def _create_catalogues(apps: Any = None, **kwargs: Any) -> None:
    from recommender.models import DOMAINS, Catalogue

    if Catalogue._meta.db_table in connection.introspection.table_names():
        for key in DOMAINS:
            Catalogue.objects.get_or_create(key=key)
