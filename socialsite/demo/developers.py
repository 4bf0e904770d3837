"""A developer with a generated bookshop, and a member who is waiting to become one."""

from datetime import timedelta
from itertools import product

import numpy as np
from django.utils import timezone

from commons.accounts.models import User
from developers.actions import approval, catalogues
from recommender.models import SITE_REALM, Item, Person, Usage, Viewer
from recommender.tenants.settings import configure
from socialsite.demo.accounts import add_account
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record

SHOP = "bookshop"
SUBJECTS = {
    "Cooking": ("Bread", "Soup", "Spices", "Pickles"),
    "Nature": ("Birds", "Trees", "Tides", "Fungi"),
    "Science": ("Stars", "Atoms", "Genes", "Numbers"),
    "Crafts": ("Knitting", "Pottery", "Woodwork", "Sewing"),
}
TITLES = ("{} for Beginners", "A Short History of {}", "The Big Book of {}")
CUSTOMERS = 300
KINDS = {"view": 0.2, "purchase": 2.0, "return": -1.0}


def add_developer(record: Record, random: np.random.Generator) -> None:
    facts = {"realm": SITE_REALM, "key": "demo-developer"}
    person = Person.objects.get_or_create({"name": "Demo Developer"}, **facts)[0]
    add_account(record, "developer", person, "has a catalogue of books")
    developer, staff, member = (
        User.objects.get(username=n) for n in ("developer", "staff", "member")
    )
    approval.apply(developer, "Recommendations for a generated bookshop.")
    approval.decide(staff, person.pk, approved=True)
    approval.apply(member, "Related threads for a generated gardening forum.")
    shop = catalogues.create(developer, SHOP, "Generated bookshop")
    configure(Viewer(person.pk, manages=SHOP), SHOP, scale=(1, 5), kinds=KINDS)

    books = [
        (f"{subject.lower()}-{number}", title.format(subject), shelf)
        for shelf, subjects in SUBJECTS.items()
        for subject, (number, title) in product(subjects, enumerate(TITLES, 1))
    ]
    import_rows(SHOP, "items", ["item", "title", "category"], books)
    priced = list(shop.items.order_by("key"))
    for book in priced:
        book.facts = {"price": int(random.integers(8, 40)), "in_stock": bool(random.random() > 0.1)}
    Item.objects.bulk_update(priced, ["facts"])
    import_rows(SHOP, "interactions", ["user", "item", "kind"], _feedback(books, random))

    for days in range(7):
        counts = {"reads": random.integers(2000, 5000), "writes": random.integers(100, 400)}
        day = timezone.now().date() - timedelta(days=days)
        Usage.objects.get_or_create(counts, catalogue=shop, day=day)


def _feedback(books: list[tuple[str, str, str]], random: np.random.Generator) -> list[list[str]]:
    """Each customer keeps mostly to one shelf."""
    shelves, rows = np.array([shelf for _key, _title, shelf in books]), []
    for customer in range(1, CUSTOMERS + 1):
        liking = np.where(shelves == random.choice(shelves), 20, 1)
        for book in random.choice(len(books), 6, replace=False, p=liking / liking.sum()):
            kind = random.choice(list(KINDS), p=[0.45, 0.52, 0.03])
            rows.append([f"customer-{customer}", books[book][0], str(kind)])
    return rows
