from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from recommender.builds.tags import tags_part
from recommender.errors import Refused
from recommender.importing.items import ITEM
from recommender.importing.kinds import USER
from recommender.importing.tables import read_table
from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand, positive, reading
from recommender.models import ItemTag, domain_of
from recommender.people.identity import ids_of
from recommender.serving.prediction import item_ids
from recommender.tags.suggesting import suggest_all


class Command(BaseCommand):
    help = "Suggest tags for every row of FILE, whether or not its user and item are known."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="with the columns user and item")
        parser.add_argument("--catalogue", default=DEFAULT_CATALOGUE, help="default: %(default)s")
        parser.add_argument("--limit", type=positive, default=5, help="default: %(default)s")

    def handle(self, *args: Any, file: Path, catalogue: str, limit: int, **options: Any) -> None:
        domain = domain_of(catalogue)
        with reading(file) as data:
            table = read_table(data, [USER, ITEM])
        if not ItemTag.objects.filter(catalogue__key=domain.key).exists():
            raise Refused(f"{domain.key} has no tags. Add some with `socialsite import_file tags`.")
        if tags_part(domain.key) is None:
            self.note("The tags are not built yet. `socialsite rebuild` gives better suggestions.")
        user, item = table.columns["user"], table.columns["item"]
        people = np.array(ids_of(domain.realm, user.values), np.int64)[user.codes].tolist()
        items = np.array(item_ids(domain, item.values), np.int64)[item.codes].tolist()
        with threadpool_limits(1):
            found = dict(suggest_all(domain, people, items, limit))
        rows = (
            (*pair, rank, each.name, round(each.score, 6))
            for position, pair in enumerate(zip(user, item, strict=True))
            for rank, each in enumerate(found[position], 1)
        )
        self.write_rows(["user", "item", "rank", "tag", "score"], rows)
