"""A person's posts in the engine's table, and the verdict on them. Both go by cascade."""

from typing import Any

from recommender.models import Person, Post, Verdict


def export(person: Person) -> dict[str, Any]:
    """Not who judged them."""
    posts = Post.objects.filter(person=person).order_by("pk")
    return {
        "posts": list(posts.values("item__key", "text", "time", "spam")),
        "verdict": Verdict.objects.filter(person=person).values("spam", "time").first(),
    }


def move(history: Person, heir: Person) -> None:
    """The heir's own verdict stands. A spammer's history is suspended, so nobody claims it."""
    Post.objects.filter(person=history).update(person=heir)
    if not Verdict.objects.filter(person=heir).exists():
        Verdict.objects.filter(person=history).update(person=heir)
