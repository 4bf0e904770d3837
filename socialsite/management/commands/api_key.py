from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from commons.accounts.actions.keys import create_key
from commons.accounts.models import User
from recommender.errors import Refused, Unknown
from recommender.management.base import BaseCommand
from recommender.models import Catalogue, Viewer, domain_of
from recommender.models.domains import RESERVED
from recommender.tenants.keys import issue_key


class Command(BaseCommand):
    help = "Create an API key and print it. It cannot be shown again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="what the key is for")
        scope = parser.add_mutually_exclusive_group(required=True)
        scope.add_argument("--user", metavar="USERNAME", help="it acts as this account")
        scope.add_argument("--catalogue", help="it opens this catalogue, which may be new")
        parser.add_argument(
            "--read-only", action="store_true", help="a catalogue's key that can change nothing"
        )

    def handle(self, *args: Any, name: str, user: str, catalogue: str, **options: Any) -> None:
        if user is None:
            self.stdout.write(_for_catalogue(name, catalogue, not options["read_only"]))
        elif options["read_only"]:
            raise Refused("A personal key can do all that its account can. Drop --read-only.")
        else:
            self.stdout.write(_for_user(name, user))


def _for_user(name: str, username: str) -> str:
    try:
        account = User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        raise Unknown(f"There is no account with the username “{username}”.") from None
    return create_key(account, name)[1]


def _for_catalogue(name: str, key: str, can_write: bool) -> str:
    if key in RESERVED:
        raise Refused(f"“{key}” belongs to the site itself. Use --user for a personal key.")
    with transaction.atomic():
        Catalogue.objects.get_or_create(key=domain_of(key, may_be_new=True).key)
        return issue_key(Viewer(None, manages=key), key, name, can_write=can_write)
