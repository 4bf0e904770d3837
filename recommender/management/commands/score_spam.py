from argparse import ArgumentParser
from typing import Any

from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand
from recommender.models import Person, domain_of
from recommender.spam.scoring import score_everyone


class Command(BaseCommand):
    help = "Score every active account from 0 to 1, the likeliest spammer first. Changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--catalogue", default=DEFAULT_CATALOGUE, help="default: %(default)s")

    def handle(self, *args: Any, catalogue: str, **options: Any) -> None:
        domain = domain_of(catalogue)
        found = score_everyone(domain)
        spammers, cleared = found.details["spammers"], found.details["cleared"]
        self.note(f"Verdicts to learn from: {spammers} spam, {cleared} not spam.")
        keys = dict(Person.objects.filter(realm=domain.realm).values_list("pk", "key"))
        order = found.arrays["order"]
        people, scores = (found.arrays[name][order].tolist() for name in ("people", "scores"))
        rows = zip(people, scores, strict=True)
        self.write_rows(
            ["user", "score"], ((keys[pk], round(s, 9)) for pk, s in rows if pk in keys)
        )
