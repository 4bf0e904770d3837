from typing import Any

from django.urls import reverse

from recommender.errors import Refused
from socialsite.demo.folder import is_switched
from socialsite.demo.steps import generate
from socialsite.management.commands import serve


class Command(serve.Command):
    help = (
        "Generate a site to try things on, and serve it. "
        "It lives in ./socialsite-demo, or in SOCIALSITE_DEMO_DIR, apart from any real data."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        if not is_switched():
            raise Refused("Start the demo with `socialsite demo`, which sets real data aside.")
        super().handle(*args, **options)

    def prepare(self) -> None:
        self.record = generate(report=self.note)

    def ways_in(self, url: str) -> list[str]:
        rows = [("Username", ("Password", "")), *self.record.sign_ins.items()]
        table = [f"  {name:<10}{password:<16}{about}".rstrip() for name, (password, about) in rows]
        return ["", f"Sign in at {url}{reverse('account_login')}", *table, ""]
