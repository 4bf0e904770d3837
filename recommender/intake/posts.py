"""Adding what a third party's people wrote, so that it can be scored for spam."""

from typing import Any

from recommender.importing.posts import POSTS, read_text
from recommender.intake import rows
from recommender.intake.batches import Outcome, as_records, without_erased, writing
from recommender.models import Domain, Viewer
from recommender.models.domain import require_manager


def _text(value: Any) -> str:
    if text := read_text(rows.text(value)):
        return text
    raise ValueError("is blank")


READERS: dict[str, rows.Reader] = {
    "user": rows.key,
    "item": rows.key,
    "text": _text,
    "time": rows.moment,
    "spam": rows.flag,
}


def put_posts(actor: Viewer, domain: Domain, batch: Any) -> Outcome:
    """Unknown people and items are created, and labels count as they do in a file."""
    require_manager(actor, domain.key)
    sent = rows.read(batch, READERS, ["user", "item", "text"])
    with writing(domain) as writer:
        if kept := without_erased(domain, sent):
            POSTS.load(as_records(rows.combined(kept, *POSTS.unique), list(READERS)), writer)
    return Outcome.of(writer, [POSTS.name], len(kept), len(sent))
