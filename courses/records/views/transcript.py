import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from commons.accounts.models import account_of
from courses.catalogue.marks import GRADES
from courses.records.actions import attempts
from courses.records.api.serializers import RecordEntriesSerializer
from courses.records.pasting.files import sent
from courses.records.pasting.review import review
from courses.records.views.record import own_page
from recommender.errors import Refused


@own_page
def paste(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "records/paste.html")
    text = request.POST.get("text", "")
    try:
        found = review(account_of(request).person_id, sent(text, request.FILES.get("file")))
    except Refused as refusal:
        return render(request, "records/paste.html", {"text": text, "error": refusal}, status=400)
    new = [each for each in found.understood if each.effect != attempts.Effect.KNOWN]
    context = {
        "review": found,
        "new": [(each, json.dumps([n, each.entry._asdict()])) for n, each in enumerate(new)],
        "known": [each for each in found.understood if each.effect == attempts.Effect.KNOWN],
        "grades": GRADES,
        "text": text,
    }
    return render(request, "records/review.html", context)


@require_POST
@own_page
def confirm(request: HttpRequest) -> HttpResponse:
    """The page carries the entries, so that the transcript itself is stored nowhere."""
    damaged = Refused(_("That form was damaged. Paste your transcript again."))
    try:
        entries = [
            entry | {"grade": request.POST.get(f"grade-{number}", entry["grade"])}
            for number, entry in map(json.loads, request.POST.getlist("entry"))
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise damaged from None
    given = RecordEntriesSerializer(data={"entries": entries})
    if not given.is_valid():
        raise damaged
    if not entries:
        messages.info(request, _("No course was ticked, so nothing was added."))
        return redirect("record")
    attempts.add_all(account_of(request), given.read())
    added = ngettext("%s course is in your record.", "%s courses are in your record.", len(entries))
    messages.success(request, added % len(entries))
    return redirect("rate-courses")
