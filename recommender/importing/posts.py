"""The `posts` file, which every catalogue takes. Its labels are moderators' decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from recommender.importing.items import ITEM
from recommender.importing.kinds import TIME, USER, Kind, by_people
from recommender.importing.quotas import require_room
from recommender.importing.records import Records
from recommender.importing.tables import Field, cells
from recommender.importing.writer import Writer
from recommender.models import Domain, Post, Verdict
from recommender.models.accounts import accounts_of
from recommender.models.domain import NewPost
from recommender.models.spam import MAX_POST, fingerprint
from recommender.spam import verdicts
from recommender.spam.posts import posts_in_realm, posts_of
from recommender.sql import Among

POSTS_PER_BATCH = 1000
LABELS = {"spam": True, "ham": False, "not spam": False}

# For each person, how many of their posts have each label.
Labels = dict[int, Counter[bool | None]]

read_text = cells.text(MAX_POST)


def _label(cell: str) -> bool | None:
    word = cell.strip().casefold()
    return LABELS[word] if word in LABELS else cells.flag(cell)


def _load(records: Records, writer: Writer) -> None:
    user, item = records.columns["user"], records.columns["item"]
    items = writer.items(item.values)[item.codes].tolist()
    people = writer.people(user.values)[user.codes].tolist()
    rest = (records.columns.get(name, [None] * records.count) for name in ("text", "time", "spam"))
    posts = [NewPost(*row) for row in zip(people, items, *rest, strict=True)]
    posts.sort(key=lambda post: post.person_id)
    outcome: Counter[str] = Counter()
    start, owners = 0, np.sort(people)
    for batch in writer.batches("posts", len(posts), POSTS_PER_BATCH):
        # A person's posts stay together, so that nobody is judged on half of them.
        stop = int(owners.searchsorted(owners[batch][-1], "right"))
        if start < stop:
            # A dry run has no transaction of the writer's, and the lock needs one.
            with transaction.atomic():
                outcome += _store(posts[start:stop], writer)
        start = stop
    writer.notes += _notes(outcome, writer.dry_run)


def _store(posts: Sequence[NewPost], writer: Writer) -> Counter[str]:
    domain, people = writer.domain, list({post.person_id for post in posts})
    accounts, store = accounts_of(domain.realm), posts_of(domain)
    accounts.lock()
    judged = Verdict.objects.filter(person__in=Among(people))
    settled = set(judged.filter(imported=False).values_list("person", flat=True))
    labels = _stored_labels(domain, people)
    rows = store.rows().filter(person__in=Among(people))
    stored = {
        (person, item, fingerprint(text, time)): (pk, spam)
        for pk, person, item, text, time, spam in rows.values_list(
            "pk", "person", "item", "text", "time", "spam"
        )
    }
    withdrawn, touched = store.withdrawn(people), set()
    new, relabelled, seen, gone = [], {}, set(), 0
    # Of rows that differ only in white space, one that is labelled as spam counts.
    for post in sorted(posts, key=lambda post: not post.spam):
        person, mark = post.person_id, fingerprint(post.text, post.time)
        if (key := (person, post.item_id, mark)) in seen:
            continue
        seen.add(key)
        pk, label = stored.get(key, (None, None))
        if pk is None and (person, mark) in withdrawn:
            gone += 1
            continue
        if pk is None:
            new.append(post)
        elif post.spam in (None, label) or person in settled:
            continue
        else:
            relabelled[pk] = post.spam
        if post.spam is not None:
            labels[person].update({post.spam: 1, label: -1})
            touched.add(person)
    writer.count("posts", len(posts) - gone, len(new), len(relabelled))
    writer.leave_out(_("the post was edited or deleted on the site"), gone)
    writer.added[Post] += len(new)
    with writer.transaction():
        require_room(writer.catalogue, {Post: len(new)})
        writer.update(rows.model, "spam", relabelled)
        if new and not writer.dry_run:
            store.add(new)
            domain.mark_changed()
    refused = {post.person_id for post in posts if post.spam} & settled
    refused -= set(judged.filter(spam=True).values_list("person", flat=True))
    outcome = _judge({person: labels[person] for person in touched - settled}, writer)
    return outcome + Counter(settled=len(refused))


def _stored_labels(domain: Domain, people: Sequence[int]) -> Labels:
    labels: Labels = defaultdict(Counter)
    for store in posts_in_realm(domain):
        rows = store.rows().filter(person__in=Among(people), spam__isnull=False)
        for person, spam, count in rows.values_list("person", "spam").annotate(n=Count("*")):
            labels[person][spam] += count
    return labels


def _judge(labels: Labels, writer: Writer) -> Counter[str]:
    """A spammer is someone at least half of whose labelled posts are spam.

    With less, or as staff, they are left undecided, for a moderator to look at.
    """
    domain, people = writer.domain, list(labels)
    staff = accounts_of(domain.realm).staff(people)
    found: dict[int, bool | None] = {}
    for person, count in labels.items():
        is_spammer = count[True] >= count[False] and person not in staff
        found[person] = (is_spammer or None) if count[True] else False
    before = dict(Verdict.objects.filter(person__in=Among(people)).values_list("person", "spam"))
    changed = {person: spam for person, spam in found.items() if spam != before.get(person)}
    if changed and not writer.dry_run:
        verdicts.spread(domain, verdicts.record(domain, changed, imported=True))
    return Counter(
        marked=sum(map(bool, changed.values())),
        unmarked=sum(bool(before.get(person)) for person in changed),
        undecided=list(found.values()).count(None),
    )


def _notes(outcome: Counter[str], dry_run: bool) -> list[str]:
    sentences = {
        "marked": _("Accounts that would be marked as spammers: %d.")
        if dry_run
        else _("Accounts marked as spammers, and suspended: %d. The spam queue can undo that."),
        "unmarked": _("Accounts that the corrected labels no longer mark: %d."),
        "undecided": _("Accounts with spam that stay open, as staff or as mostly not spam: %d."),
        "settled": _("Accounts with spam that stay as was decided on the site: %d."),
    }
    return [text % outcome[name] for name, text in sentences.items() if outcome[name]]


def _export(domain: Domain) -> Iterator[Sequence[Any]]:
    """A verdict that was given on the site labels all that the person wrote."""
    given_here = Verdict.objects.filter(person__realm=domain.realm, imported=False)
    decided = dict(given_here.filter(spam__isnull=False).values_list("person__key", "spam"))
    rows = by_people(domain, posts_of(domain).rows(), "item", "text", "pk", "time", "spam")
    for user, item, text, _pk, time, spam in rows:
        label = spam or decided.get(user, spam)
        yield user, item, text, time, None if label is None else int(label)


POSTS = Kind(
    "posts",
    [
        USER,
        ITEM,
        Field(
            "text",
            read_text,
            required=True,
            synonyms=("content", "body", "comment", "message", "post"),
        ),
        TIME,
        Field("spam", _label, synonyms=("is spam",)),
    ],
    unique=("user", "item", "text", "time"),
    load=_load,
    export=_export,
    items=("item",),
    description=gettext_lazy("What people wrote, and which of it is spam."),
)
