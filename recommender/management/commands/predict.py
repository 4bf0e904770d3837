from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import numpy as np

from recommender.importing.items import ITEM
from recommender.importing.kinds import USER
from recommender.importing.tables import read_table
from recommender.management import methods
from recommender.management.base import BaseCommand, reading
from recommender.models import domain_of
from recommender.people.identity import ids_of
from recommender.serving import prediction


class Command(BaseCommand):
    help = "Predict the rating for every row of FILE, whether or not its user and item are known."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="with the columns user and item")
        methods.add_options(parser, prediction.METHODS)
        parser.add_argument("--aspect", default="", help="this aspect, not the overall rating")
        parser.add_argument("--range", action="store_true", help="add the likely low and high")

    def handle(self, *args: Any, file: Path, catalogue: str, method: str, **options: Any) -> None:
        domain = domain_of(catalogue)
        with reading(file) as data:
            table = read_table(data, [USER, ITEM])
        user, item = table.columns["user"], table.columns["item"]
        part = prediction.require_part(domain, method)
        found = prediction.predict(
            domain,
            np.array(ids_of(domain.realm, user.values), np.int64)[user.codes].tolist(),
            np.array(prediction.item_ids(domain, item.values), np.int64)[item.codes].tolist(),
            method,
            options["aspect"],
            methods.own_model(domain, part, {"method": method, **options}),
        )
        shown = ["prediction", "low", "high"] if options["range"] else ["prediction"]
        values = (column.round(4).tolist() for column in found[: len(shown)])
        self.write_rows(["user", "item", *shown], zip(user, item, *values, strict=True))
