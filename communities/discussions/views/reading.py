"""The list of topics, a topic, and the ways into one."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from communities.discussions import listing, rules
from communities.discussions.actions import reading
from communities.discussions.for_you import own_vote
from communities.discussions.views.voting import picked
from communities.discussions.views.writing import editor
from communities.models import Post
from communities.models.discussion import POSTS_PER_PAGE
from communities.views.lookup import find, header
from recommender.models import Viewer

TOPICS_PER_PAGE = 25


@require_safe
def topics(request: HttpRequest, slug: str) -> HttpResponse:
    context = header(request, slug)
    if context["is_member"] and request.GET.get("order") == "for-you":
        context |= picked(request, context["card"]["id"])
        return render(request, "discussions/topics_for_you.html", context)
    found = listing.topics(Viewer.of(request.user)).filter(community=context["card"]["id"])
    page = UncountedPage(request, found, TOPICS_PER_PAGE)
    any_unread = context["is_member"] and any(topic.unread for topic in page)
    context |= {"page": page, "any_unread": any_unread}
    return render(request, "discussions/topics.html", context)


@require_safe
def topic(request: HttpRequest, topic_id: int) -> HttpResponse:
    viewer = Viewer.of(request.user)
    found = rules.find_topic(viewer, topic_id)
    numbers = Paginator(range(1, found.last_number + 1), POSTS_PER_PAGE)
    page = numbers.get_page(request.GET.get("page"))
    span = (page.start_index(), page.end_index())
    posts = list(listing.posts(viewer, found).filter(number__range=span))
    own = listing.reading(viewer, found)
    reading.note_shown(viewer, posts)
    unread = (p for p in posts if p.number > own.seen and p.author_id != viewer.person_id)
    context: dict[str, Any] = {
        "topic": found,
        "page": page,
        "page_numbers": list(numbers.get_elided_page_range(page.number, on_each_side=1, on_ends=1)),
        "slots": _slots(list(page), posts),
        "following": own.following,
        "useful": own_vote(viewer, found) if viewer.person_id else None,
        "first_unread": next(unread, None) if own.seen else None,
        "unread_later": 0 < own.seen < found.last_number and page.has_next(),
    }
    context |= header(request, found.community.slug) | editor(request, found.community, found)
    return render(request, "discussions/topic.html", context)


@require_safe
def post(request: HttpRequest, post_id: int) -> HttpResponse:
    return redirect(rules.find_post(Viewer.of(request.user), post_id).place)


@require_safe
def unread(request: HttpRequest, topic_id: int) -> HttpResponse:
    viewer = Viewer.of(request.user)
    found = rules.find_topic(viewer, topic_id)
    first = listing.first_unread(viewer, found)
    return redirect(first.place if first and not first.is_opening else found)


@require_POST
@login_required
def read_all(request: HttpRequest, slug: str) -> HttpResponse:
    reading.mark_all_read(account_of(request), find(request, slug))
    return redirect("topics", slug)


@require_POST
@login_required
def follow(request: HttpRequest, topic_id: int) -> HttpResponse:
    following = request.POST.get("following") == "1"
    reading.set_following(account_of(request), topic_id, following)
    said = _("You will hear of new replies.") if following else _("This topic is muted.")
    messages.success(request, said)
    return go_back(request)


def _slots(numbers: list[int], posts: list[Post]) -> list[Post | None]:
    """The page's posts, with one None for each run that is deleted or hidden."""
    shown = {post.number: post for post in posts}
    return [shown.get(n) for n in numbers if n in shown or n - 1 in shown or n == numbers[0]]
