"""Pinning, locking, deleting and reporting, and a community's queue of reports."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.moderation.forms import ReportForm
from commons.moderation.queue import page_of_cases
from communities.discussions import rules
from communities.discussions.actions import moderating
from communities.models import Topic
from communities.permissions import require_manager
from communities.views.lookup import find, header
from recommender.errors import Refused
from recommender.models import Viewer


@require_POST
@login_required
def mark(request: HttpRequest, topic_id: int) -> HttpResponse:
    marks = {
        name: request.POST[name] == "1" for name in ("pinned", "locked") if name in request.POST
    }
    return redirect(moderating.mark_topic(account_of(request), topic_id, **marks))


@require_POST
@login_required
def delete_topic(request: HttpRequest, topic_id: int) -> HttpResponse:
    community = moderating.delete_topic(account_of(request), topic_id)
    messages.success(request, _("The topic is deleted."))
    return redirect("topics", community.slug)


@require_POST
@login_required
def delete_post(request: HttpRequest, post_id: int) -> HttpResponse:
    post = moderating.delete_post(account_of(request), post_id)
    messages.success(request, _("The post is deleted."))
    if Topic.objects.shown().filter(pk=post.topic_id).exists():
        return redirect(post.place)
    return redirect("topics", post.topic.community.slug)


@login_required
def report(request: HttpRequest, post_id: int) -> HttpResponse:
    post = rules.find_post(Viewer.of(request.user), post_id)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            moderating.report(account_of(request), post_id, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Thank you. The moderators will look at it."))
            return redirect(post.place.partition("#")[0])
    context = {"post": post, "topic": post.topic, "community": post.topic.community, "form": form}
    return render(request, "discussions/report.html", context)


@login_required
@require_safe
def reports(request: HttpRequest, slug: str) -> HttpResponse:
    community = find(request, slug)
    require_manager(account_of(request), community)
    context = header(request, slug) | page_of_cases(request, community)
    return render(request, "discussions/reports.html", context)
