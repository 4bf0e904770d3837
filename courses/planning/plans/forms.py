"""They only read what was typed. The actions hold the rules."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from commons.accounts.models import User
from courses.catalogue import terms
from courses.planning.checking import calendar
from courses.planning.plans.actions.plans import LIMITS, REACH
from courses.planning.plans.models import MAX_NAME, Plan
from courses.planning.programs.models import Program
from recommender.errors import Refused

_SEASONS = {"fall": _("Fall"), "winter": _("Winter"), "spring": _("Spring"), "summer": _("Summer")}


class ProgramsForm(forms.Form):
    programs = forms.TypedMultipleChoiceField(
        coerce=int, label=_("Programs"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, actor: User, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        programs = Program.objects.visible_to(actor).order_by("title")
        self.offer("programs", list(programs.values_list("pk", "title")))

    def offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]


class SettingsForm(ProgramsForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)
    seasons = forms.MultipleChoiceField(
        label=_("Terms in a year"), choices=_SEASONS, widget=forms.CheckboxSelectMultiple
    )
    first = forms.ChoiceField(label=_("First term"))
    last = forms.ChoiceField(label=_("Last term"))
    max_credits = forms.FloatField(
        label=_("Most credits in a term"), min_value=LIMITS[0], max_value=LIMITS[1]
    )

    def __init__(self, actor: User, plan: Plan, data: Any) -> None:
        initial = {
            "name": plan.name,
            "seasons": plan.seasons,
            "first": terms.name_of(plan.first),
            "last": terms.name_of(plan.last),
            "max_credits": f"{plan.max_credits:g}",
            "programs": list(plan.programs.values_list("pk", flat=True)),
        }
        super().__init__(actor, data, initial=initial)
        year = timezone.localdate().year
        since = min(plan.first // 100, year)
        span = calendar.following(since * 100, terms.SEASONS, (year + REACH - since + 1) * 4)
        for name in ("first", "last"):
            self.offer(name, [(term.name, term.name) for term in span])


def number_in(data: Any, name: str, field: type[forms.IntegerField] = forms.FloatField) -> Any:
    """None if it is absent or blank."""
    try:
        return field(required=False).clean(data.get(name))
    except forms.ValidationError as error:
        raise Refused(error.messages[0]) from None
