"""Where a catalogue's posts are: with its client, or else in the engine's table."""

from collections.abc import Sequence

from django.db.models import Value

from recommender.models import Domain, Post
from recommender.models.domain import NewPost, Posts
from recommender.people.identity import domains_of


def posts_of(domain: Domain) -> Posts:
    own = Post.objects.filter(item__catalogue__key=domain.key)
    return domain.posts or Posts(lambda: own.annotate(heading=Value("")), _add)


def posts_in_realm(domain: Domain) -> list[Posts]:
    """A verdict is on a person, so it holds in every catalogue that shares them."""
    return [posts_of(each) for each in domains_of(domain.realm) or [domain]]


def _add(posts: Sequence[NewPost]) -> None:
    Post.objects.bulk_create(Post(**post._asdict()) for post in posts)
