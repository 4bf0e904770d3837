"""The one question that members are asked: are they glad that they joined?"""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, QuerySet
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.accounts.personal_data import Holding
from commons.site.models import SiteSettings
from commons.site.permissions import require_staff
from communities.models import Community, Membership, SurveyAnswer
from recommender.errors import Refused
from recommender.models import Person

ASKED_FROM, ASKED_UNTIL = timedelta(days=7), timedelta(days=30)
ANSWERS = {"yes": True, "no": False, "dismiss": None}


def to_ask_about(person_id: int | None) -> QuerySet[Membership]:
    """The memberships that someone may be asked about. None once they have been asked."""
    theirs = Membership.objects.current().made_here().filter(person=person_id, hidden=False)
    return theirs.filter(
        ~Exists(SurveyAnswer.objects.filter(person=person_id)),
        joined__range=(Now() - ASKED_UNTIL, Now() - ASKED_FROM),
    ).exclude(community__visibility=Community.Visibility.PRIVATE)


@transaction.atomic
def answer(actor: User, community: Community, choice: str) -> None:
    """The first answer stands, so a double click counts once."""
    if choice not in ANSWERS:
        raise Refused(_("Answer yes or no, or dismiss the question."))
    membership = to_ask_about(actor.person_id).filter(community=community).first()
    if membership and SiteSettings.current().survey:
        fields = {"prompted": membership.prompted, "glad": ANSWERS[choice]}
        SurveyAnswer.objects.get_or_create(fields, person_id=actor.person_id)
    elif not SurveyAnswer.objects.filter(person=actor.person_id).exists():
        raise Refused(_("This question is not open to you now. Reload the page."))


@transaction.atomic
def switch(actor: User, on: bool) -> None:
    require_staff(actor)
    site = SiteSettings.locked()
    site.survey = on
    site.save()


def _export(person: Person) -> list[Any]:
    return list(SurveyAnswer.objects.filter(person=person).values("prompted", "glad"))


HOLDING = Holding("survey", _export)
