"""What the Degree page counts as planned."""

from courses.planning.plans.models import Plan
from courses.planning.plans.sheets import Sheet
from courses.planning.programs.pieces import Held


def planned(person_id: int) -> list[Held]:
    """The courses still ahead in a student's main plan."""
    plan = Plan.objects.of(person_id).first()
    return [Held(row.course, row.credits, done=False) for row in Sheet(plan).rows] if plan else []
