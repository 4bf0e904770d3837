"""Grades as SVG. Positions are percentages, so a chart fills any width and its text keeps its size.

The markup is joined here, because a template's loop would cost more than the page's queries.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from courses.catalogue.marks import GRADES, POINTS

Counts = Mapping[str, int]
# In pixels from the top: where the tallest mark ends, and where marks stand.
CEILING, BASE = 18, 138
# These always have a bar, so that a gap reads as nobody.
LETTERS = frozenset("ABCDF")
# No more points than this carry their value.
LABELLED = 12


def bars(counts: Counts, beside: Iterable[Counts] = ()) -> SafeString:
    """Each grade's share. Charts drawn `beside` each other have the same bars and scale."""
    everyone = [each for each in (counts, *beside) if any(each.values())]
    grades = [
        grade
        for grade in GRADES
        if grade in LETTERS
        or any(each.get(grade) or (grade in POINTS and grade in each) for each in everyone)
    ]
    top = max((max(each.values()) / sum(each.values()) for each in everyone), default=1)
    total, step = sum(counts.values()) or 1, 100 / len(grades)
    marks = []
    for position, grade in enumerate(grades):
        count, middle = counts.get(grade, 0), f"{(position + 0.5) * step:.1f}%"
        marks.append(f'<text x="{middle}" y="{BASE + 16}">{grade}</text>')
        if count:
            height = max(round(count / total / top * (BASE - CEILING)), 2)
            marks.append(
                f'<rect class="grade-{grade[0] if grade in POINTS else "other"}" rx="2"'
                f' x="{(position + 0.1) * step:.1f}%" width="{0.8 * step:.1f}%"'
                f' y="{BASE - height}" height="{height}"><title>{grade}: {count}</title></rect>'
                f'<text class="share" x="{middle}" y="{BASE - height - 4}">'
                f"{percent(count, total)}</text>"
            )
    said = ", ".join(f"{counts[grade]} {grade}" for grade in grades if counts.get(grade))
    return _svg("grade-bars", _("Grades given: %(counts)s") % {"counts": said}, marks)


def strip(counts: Counts) -> SafeString:
    """The letters' shares in one thin bar, for a table's row."""
    letters = dict.fromkeys(sorted(LETTERS), 0)
    for grade in POINTS:
        letters[grade[0]] += counts.get(grade, 0)
    total, start, marks, said = sum(counts.values()), 0.0, [], []
    for letter, count in letters.items():
        if count:
            width = 100 * count / total
            marks.append(
                f'<rect class="grade-{letter}" x="{start:.1f}%" width="{width:.1f}%" height="10"/>'
            )
            said.append(f"{letter} {percent(count, total)}")
            start += width
    return SafeString(
        f'<svg class="grade-strip" role="img" aria-label="{", ".join(said) or "–"}">'
        f"{''.join(marks)}</svg>"
    )


def trend(averages: Sequence[tuple[str, float | None]]) -> SafeString:
    """A GPA for each term, oldest first. The line breaks at a term that has none."""
    known = [gpa for _term, gpa in averages if gpa is not None]
    # At least a whole point high, so that a small change looks small.
    high = ceil(max(known) * 2) / 2
    low = min(floor(min(known) * 2) / 2, high - 1)
    step, every = 100 / len(averages), ceil(len(averages) / LABELLED)
    marks, before = [], None
    for position, (term, gpa) in enumerate(averages):
        if gpa is None:
            before = None
            continue
        x = f"{(position + 0.5) * step:.1f}%"
        y = round(BASE - (gpa - low) / (high - low) * (BASE - CEILING))
        if before:
            marks.append(
                f'<line class="rise" x1="{before[0]}" y1="{before[1]}" x2="{x}" y2="{y}"/>'
            )
        marks.append(
            f'<circle cx="{x}" cy="{y}" r="4"><title>{escape(term)}: {gpa:.2f}</title></circle>'
        )
        if position % every == 0:
            marks.append(f'<text class="share" x="{x}" y="{y - 9}">{gpa:.2f}</text>')
        before = x, y
    marks.append(
        f'<text class="first" x="0" y="{BASE + 16}">{escape(averages[0][0])}</text>'
        f'<text class="last" x="100%" y="{BASE + 16}">{escape(averages[-1][0])}</text>'
    )
    said = ", ".join(f"{term} {gpa:.2f}" for term, gpa in averages if gpa is not None)
    return _svg("grade-trend", _("Average GPA by term: %(values)s") % {"values": said}, marks)


def percent(count: int, total: int) -> str:
    """As HTML. Never 0% for somebody."""
    return "&lt;1%" if 0 < count * 200 <= total else f"{count / total:.0%}"


def _svg(kind: str, alternative: str, marks: list[str]) -> SafeString:
    return SafeString(
        f'<svg class="grade-chart {kind}" role="img" width="100%" height="{BASE + 22}"'
        f' aria-label="{escape(alternative)}">'
        f'<line x1="0" x2="100%" y1="{BASE}" y2="{BASE}"/>{"".join(marks)}</svg>'
    )
