"""The programs that a student follows."""

from courses.planning.programs.models import Declaration, Program

MAX_DECLARED = 8


def of(person_id: int) -> list[Program]:
    """Majors first, each with what the student has ticked in it. One query."""
    rows = Declaration.objects.filter(person=person_id).select_related("program").order_by("pk")
    for row in rows:
        row.program.ticked = frozenset(row.ticked)
    return sorted((row.program for row in rows), key=lambda p: Program.Kind.values.index(p.kind))
