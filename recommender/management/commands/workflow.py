from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from recommender.errors import Refused
from recommender.flexrecs import actions, drafts, library
from recommender.importing.tables.text import decoded
from recommender.management import methods
from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand, reading
from recommender.models import Catalogue, Domain, Viewer, domain_of


class Command(BaseCommand):
    help = "List workflows, show the SQL of one, or publish one from a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        listing = verbs.add_parser("list", help="every catalogue's workflows")
        sql = verbs.add_parser("sql", help="the statement that a workflow compiles to")
        sql.add_argument("name", metavar="NAME")
        methods.add_parameters(sql)
        add = verbs.add_parser("add", help="publish a YAML or JSON file as the next version")
        add.add_argument("file", type=Path, metavar="FILE")
        for verb in (listing, sql, add):
            verb.add_argument("--catalogue", default="", help="only this catalogue")

    def handle(self, *args: Any, verb: str, catalogue: str, **options: Any) -> None:
        if verb == "add":
            self._add(options["file"], catalogue)
            return
        keys = [catalogue] if catalogue else Catalogue.objects.values_list("key", flat=True)
        found = {domain: library.workflows(domain) for domain in map(domain_of, sorted(keys))}
        if verb == "list":
            rows = [(w.name, d.key, w.title) for d, its in found.items() for w in its.values()]
            self.write_rows(["name", "catalogue", "title"], rows)
            return
        name = options["name"].removeprefix("workflow:")
        workflow = library.among({n: w for its in found.values() for n, w in its.items()}, name)
        homes: list[Domain] = [domain for domain, its in found.items() if name in its]
        domain = min(homes, key=lambda home: home.key != DEFAULT_CATALOGUE)
        workflow = found[domain][workflow.name]
        self.stdout.write(drafts.sql(domain, workflow, dict(options["param"])))

    def _add(self, file: Path, catalogue: str) -> None:
        with reading(file) as data:
            try:
                version = actions.publish(Viewer(None, True), decoded(data), catalogue)
            except Refused as refusal:
                raise Refused(f"{file}: {refusal}") from None
        self.note(f"Published {version}, for {version.catalogue or 'every catalogue'}.")
