"""What “Complete my plan” prefers."""

from collections.abc import Sequence

from courses.advice.dismissed import dismissed_by
from courses.domain import DOMAIN
from courses.reviews.models import STARS
from recommender.serving import prediction


def liking(person_id: int, course_ids: Sequence[int]) -> dict[int, float]:
    """A half for a course that they would rate as they usually do, and 0 for a dismissed one."""
    found: dict[int, float] = {}
    if prediction.rating_part(DOMAIN):
        # The id 0 is no course's, and gets their usual rating.
        guess = prediction.predict(DOMAIN, [person_id] * (len(course_ids) + 1), [*course_ids, 0])
        # Rounded, or a plan could show what one new review adds.
        above = (guess.value - guess.value[-1]).round(1) / (STARS[-1] - STARS[0])
        rows = zip(course_ids, (0.5 + above).clip(0, 1).tolist(), guess.informed, strict=False)
        found = {pk: value for pk, value, informed in rows if informed}
    dismissed = set(dismissed_by(person_id).values_list("pk", flat=True))
    return found | dict.fromkeys(dismissed.intersection(course_ids), 0.0)
