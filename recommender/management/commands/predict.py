from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import numpy as np

from recommender.builds.grades import GRADES
from recommender.builds.personal import RATINGS
from recommender.errors import Refused
from recommender.importing.items import ITEM
from recommender.importing.kinds import USER
from recommender.importing.tables import read_table
from recommender.management import methods
from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand, reading
from recommender.models import domain_of
from recommender.people.identity import ids_of
from recommender.serving import grades, prediction


class Command(BaseCommand):
    help = "Predict the rating for every row of FILE, whether or not its user and item are known."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="with the columns user and item")
        methods.add_options(parser, prediction.METHODS)
        parser.set_defaults(catalogue=None)
        parser.add_argument("--aspect", default="", help="this aspect, not the overall rating")
        parser.add_argument("--grades", action="store_true", help="grade points, not a rating")
        parser.add_argument("--range", action="store_true", help="add the likely low and high")

    def handle(
        self, *args: Any, file: Path, catalogue: str | None, method: str, **options: Any
    ) -> None:
        graded, aspect = options["grades"], options["aspect"]
        if graded and aspect:
            raise Refused("Grades have no aspects. Leave out --aspect or --grades.")
        domain = domain_of(
            grades.graded_catalogue(catalogue) if graded else catalogue or DEFAULT_CATALOGUE
        )
        with reading(file) as data:
            table = read_table(data, [USER, ITEM])
        user, item = table.columns["user"], table.columns["item"]
        part = prediction.require_part(domain, method, GRADES if graded else RATINGS)
        people = np.array(ids_of(domain.realm, user.values), np.int64)[user.codes].tolist()
        items = np.array(prediction.item_ids(domain, item.values), np.int64)[item.codes].tolist()
        model = methods.own_model(domain, part, {"method": method, **options})
        if graded:
            found = grades.predict(domain, part, people, items, model)
        else:
            found = prediction.predict(domain, people, items, method, aspect, model)
        shown = ["prediction", "low", "high"] if options["range"] else ["prediction"]
        values = (column.round(4).tolist() for column in found[: len(shown)])
        self.write_rows(["user", "item", *shown], zip(user, item, *values, strict=True))
