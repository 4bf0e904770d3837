from argparse import ArgumentParser
from typing import Any

from commons.accounts.actions.keys import create_key
from commons.accounts.models import User
from recommender.errors import Unknown
from recommender.management.base import BaseCommand


class Command(BaseCommand):
    help = "Create an API key that acts as a user, and print it. It cannot be shown again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="what the key is for")
        parser.add_argument("--user", required=True, metavar="USERNAME")

    def handle(self, *args: Any, name: str, user: str, **options: Any) -> None:
        try:
            account = User.objects.get_by_natural_key(user)
        except User.DoesNotExist:
            raise Unknown(f"There is no account with the username “{user}”.") from None
        _stored, key = create_key(account, name)
        self.stdout.write(key)
