from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connections

from commons.accounts.actions import first_administrator_link
from recommender.management.base import BaseCommand, positive
from socialsite.server.address import Address
from socialsite.server.preparation import check_broker, sole_server
from socialsite.server.supervisor import JOBS_AT_ONCE, ROLES, supervise


class Command(BaseCommand):
    help = "Bring the database up to date, then run the web server, a worker and the scheduler."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="where to listen; 0.0.0.0 lets other machines in (default: %(default)s)",
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)"
        )
        parser.add_argument(
            "--only", action="append", choices=ROLES, help="run just this one; may be repeated"
        )
        parser.add_argument(
            "--jobs",
            type=positive,
            default=JOBS_AT_ONCE,
            help="how many jobs the worker does at once (default: %(default)s)",
        )

    def handle(
        self, *args: Any, host: str, port: int, only: list[str] | None, jobs: int, **options: Any
    ) -> None:
        roles = only or ROLES
        with nullcontext() if only else sole_server():
            address = Address.free(host, port) if "web" in roles else None
            if set(roles) != {"web"}:  # The web server never talks to the broker.
                check_broker()
            call_command("migrate", interactive=False, verbosity=0)
            self.prepare()
            supervise(address, roles, jobs, when_ready=lambda: self.announce(address, roles))

    def prepare(self) -> None:
        """A step between migrating and serving, for commands that extend this one."""

    def ways_in(self, url: str) -> list[str]:
        link = first_administrator_link()
        if link is None:
            return []
        return ["Create the first administrator with this one-time link:", f"  {url}{link}"]

    def announce(self, address: Address | None, roles: Sequence[str]) -> None:
        lines = self._serving(address) if address else [f"Running the {' and the '.join(roles)}."]
        connections.close_all()
        self.stdout.write("\n".join([*lines, "Ctrl-C stops it."]))
        self.stdout.flush()

    def _serving(self, address: Address) -> list[str]:
        url = settings.SITE_URL or address.url
        lines = [f"Serving at {url}/"]
        if settings.SITE_URL:
            lines.append(f"Listening on {address.url}/")
        elif address.everywhere:
            lines.append(
                "Other machines can use this one's name or IP address, without encryption. "
                "For a public site, put an HTTPS proxy in front and set SOCIALSITE_URL."
            )
        return [*lines, f"The data is in {settings.DATA_DIR}", *self.ways_in(url)]
