"""The editor. Whatever is refused, the answer holds the text that was typed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from commons.accounts.models import account_of
from commons.content.markdown import to_html
from communities.discussions import rules
from communities.discussions.actions import writing
from communities.models import Community, Post, Topic
from communities.models.discussion import MAX_TITLE
from communities.permissions import standing
from communities.views.lookup import find
from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import Viewer
from recommender.models.spam import MAX_POST

View = Callable[..., HttpResponse]


def editor(request: HttpRequest, community: Community, topic: Topic | None) -> dict[str, Any]:
    """The context of discussions/editor.html, or the `obstacle` that takes its place."""
    context = {"community": community, "max_post": MAX_POST, "max_title": MAX_TITLE}
    try:
        rules.require_writer(account_of(request), community, topic)
    except Refused as refusal:
        return context | {"obstacle": str(refusal)}
    return context | {"unmasks": standing(account_of(request), community).hidden}


def keeps_text(view: View) -> View:
    """Hand the text back even when its topic, or the sign-in, has gone meanwhile."""

    @wraps(view)
    def kept(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not request.POST.get("text"):
            return login_required(view)(request, **kwargs)
        try:
            account_of(request)
            return view(request, **kwargs)
        except Refused as refusal:
            context = {"refusal": refusal, "typed": request.POST}
            return render(request, "discussions/kept.html", context, status=_status(refusal))

    return kept


@keeps_text
def start(request: HttpRequest, slug: str) -> HttpResponse:
    actor, community = account_of(request), find(request, slug)
    context = editor(request, community, None) | {"heading": _("New topic"), "has_title": True}
    return _compose(
        request, context, lambda title, text: writing.start_topic(actor, community, title, text)
    )


@keeps_text
def reply(request: HttpRequest, topic_id: int) -> HttpResponse:
    actor = account_of(request)
    topic = rules.find_topic(Viewer.of(actor), topic_id)
    context = editor(request, topic.community, topic) | {"heading": _("Reply"), "topic": topic}
    return _compose(request, context, lambda title, text: writing.reply(actor, topic_id, text))


@keeps_text
def edit(request: HttpRequest, post_id: int) -> HttpResponse:
    actor = account_of(request)
    post = rules.find_post(Viewer.of(actor), post_id)
    rules.require_author(actor, post)
    context = editor(request, post.topic.community, post.topic) | {
        "heading": _("Edit your post"),
        "topic": post.topic,
        "post": post,
        "has_title": post.is_opening,
        "typed": {"title": post.topic.title, "text": post.text},
    }
    return _compose(request, context, lambda title, text: writing.edit(actor, post_id, text, title))


@require_POST
@login_required
def preview(request: HttpRequest) -> HttpResponse:
    return render(request, "discussions/editor.html#preview", _previewed(request))


def _previewed(request: HttpRequest) -> dict[str, str]:
    try:
        return {"previewed": to_html(writing.clean_text(request.POST.get("text", "")))}
    except Refused as refusal:
        return {"previewed": str(refusal)}


def _compose(
    request: HttpRequest, context: dict[str, Any], save: Callable[[str, str], Post]
) -> HttpResponse:
    status = 200
    if request.method == "POST":
        context["typed"] = typed = request.POST
        if "preview" in typed:
            context |= _previewed(request)
        else:
            try:
                post = save(typed.get("title", ""), typed.get("text", ""))
                return redirect(post.topic if post.is_opening else post.place)
            except Refused as refusal:
                context["refusal"], status = refusal, _status(refusal)
    return render(request, "discussions/compose.html", context, status=status)


def _status(refusal: Refused) -> int:
    return 404 if isinstance(refusal, Unknown) else 403 if isinstance(refusal, Forbidden) else 400
