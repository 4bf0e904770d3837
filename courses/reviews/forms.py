from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.reviews.models import MAX_HOURS, STARS

TEACHING = (_("Poor"), _("Fair"), _("Good"), _("Very good"), _("Excellent"))
DIFFICULTY = (_("Very easy"), _("Easy"), _("Moderate"), _("Hard"), _("Very hard"))
# The context of reviews/ratings.html.
SCALES = {
    "stars": STARS,
    "teaching": list(zip(STARS, TEACHING, strict=True)),
    "difficulty": list(zip(STARS, DIFFICULTY, strict=True)),
    "max_hours": MAX_HOURS,
}


def _scale(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=STARS[0], max_value=STARS[-1], **options)


class RatingForm(forms.Form):
    """It only reads what was sent: reviews/ratings.html draws the fields."""

    overall = _scale(error_messages={"required": _("Choose the overall stars first.")})
    teaching = _scale(required=False)
    difficulty = _scale(required=False)
    hours = forms.IntegerField(min_value=0, max_value=MAX_HOURS, required=False)

    def first_error(self) -> str:
        return str(next(iter(self.errors.values()))[0])


class ReviewForm(RatingForm):
    instructor = forms.IntegerField(required=False)
    comment = forms.CharField(required=False)
