"""What workflows may read about courses and students."""

from functools import partial
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.lookups import Exact
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from courses.advice import groups
from courses.advice.sharing import allowing
from courses.catalogue.models import Course
from courses.records.grading import TOP_POINTS
from courses.records.models import Taken
from recommender.flexrecs.relations import ITEM, NUMBER, PERSON, TEXT, Ask, Relation, private
from recommender.models.people import friends_of

Rows = QuerySet[Any, Any]

# What the average grade of a small group is drawn towards.
USUAL_POINTS = 3.0
# General education can take in thousands. The page's fallback lists the rest.
MOST_NEEDED = 200
_FIGURES = {"level": "level", "credits": "least_credits", "gpa": "gpa", "stars": "stars"}
_FIGURES |= {"reviews": "review_count", "difficulty": "difficulty", "hours": "hours"}


def _group(description: str, *names: str) -> Relation:
    rows, called = partial(groups.peers, names), partial(groups.called, names)
    return Relation({"person": PERSON}, rows, unique=True, description=description, called=called)


def _grades(ask: Ask) -> Rows:
    """The asker's own count for them without being pooled, and never in a list for a friend."""
    asker = Q(person=ask.person)
    own_list = Q(Exact(ask.viewer, ask.person)) | Q(Exact(ask.viewer, 0))
    usable = (Q(pools=True) & ~asker) | (asker & own_list)
    graded = Taken.objects.counted().filter(usable, points__lte=TOP_POINTS)
    return graded.values_list("person", "course", "points")


def _friends_courses(shared: bool, ask: Ask) -> Rows:
    """The two kinds of friend are counted apart, so that one count does not undo the other."""
    sharers = Q(person__in=allowing("courses", ask.person).values("person"))
    whose = sharers if shared else Q(person__in=friends_of(ask.person)) & ~sharers
    return Taken.objects.counted().filter(whose).values_list("person", "course")


def _needed(ask: Ask) -> list[Any]:
    from courses.advice.needs import needs_of

    graded = ask.viewer in (0, ask.person) and not ask.held_out
    hidden = frozenset(ask.held_out.items if ask.held_out else ())
    return needs_of(ask.person, graded=graded, without=hidden)[:MOST_NEEDED]


RELATIONS = {
    "courses": Relation(
        {"item": ITEM, "subject": TEXT, **dict.fromkeys(_FIGURES, NUMBER)},
        lambda ask: Course.objects.values_list("pk", "subject", *_FIGURES.values()),
        unique=True,
        summaries=("stars", "reviews", "difficulty", "hours"),
        description=gettext_noop("Each course’s published figures. `gpa` is the official one."),
    ),
    "attributes": Relation(
        {"item": ITEM, "attribute": TEXT},
        lambda ask: Course.attributes.through.objects.values_list("course", "attribute__name"),
        unique=True,
        description=gettext_noop("The campus requirements that each course meets."),
    ),
    "needed": Relation(
        {"item": ITEM, "requirement": TEXT, "urgency": NUMBER},
        compute=_needed,
        unique=True,
        description=gettext_noop("What would advance the asker’s programs."),
    ),
    "grades": Relation(
        {"person": PERSON, "item": ITEM, "grade": private(0, TOP_POINTS, USUAL_POINTS)},
        _grades,
        unique=True,
        description=gettext_noop("Pooled grade points, and the asker’s own."),
    ),
    "students": _group(gettext_noop("Everyone.")),
    "same_major": _group(gettext_noop("The students of the asker’s major."), "major"),
    "same_year": _group(gettext_noop("The students of the asker’s year."), "year"),
    "same_major_and_year": _group(
        gettext_noop("The students of the asker’s major and year."), "major", "year"
    ),
    # A student picks their friends one by one, and could read one's stars off an average.
    "friends": Relation(
        {"person": PERSON},
        lambda ask: allowing("opinions", ask.person).values_list("person"),
        description=gettext_noop("The friends who let their stars and grades be averaged."),
        called=lambda ask: _("friends"),
    ),
    "shared_courses": Relation(
        {"person": PERSON, "item": ITEM},
        partial(_friends_courses, True),
        shared=True,
        unique=True,
        description=gettext_noop("What the friends took who share their courses."),
    ),
    "unshared_courses": Relation(
        {"person": PERSON, "item": ITEM},
        partial(_friends_courses, False),
        unique=True,
        description=gettext_noop("What the other friends took."),
    ),
}
