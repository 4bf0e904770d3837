import random
from collections import Counter
from itertools import combinations

import numpy as np

from courses.catalogue.distributions import Row, publish, published, published_for
from courses.catalogue.models import Course, Listing

HEADER = "code,term,section_id,instructor,A,B,F,W"


def shown(code="CS 225"):
    return published(Course.objects.find(code))


def test_withdrawals_and_passes_are_counted_and_never_averaged(load_courses):
    load_courses("grades", "code,term,A,B,P,W,AU", "CS 225,Fall 2019,6,6,20,7,2")
    assert shown().overall[1:4] == ({"A": 6, "B": 6, "P": 20, "W": 7, "AU": 2}, 41, 3.5)
    assert Course.objects.get().gpa == 3.5


def test_a_small_or_unanimous_term_is_in_no_figure(load_courses):
    load_courses(
        "grades",
        HEADER,
        "CS 225,Fall 2019,1,Ann Lee,5,5,0,0",
        "CS 225,Fall 2020,1,Ann Lee,0,4,5,3",
        "CS 225,Fall 2021,1,Ann Lee,0,30,0,1",
        "CS 225,Fall 2022,1,Ann Lee,N/A,N/A,N/A,N/A",
    )
    found = shown()
    assert (found.overall.total, found.instructors[0].total) == (10, 10)
    assert Course.objects.get().gpa == 3.5
    assert found.withheld == [
        ("Fall 2022", "registrar"),
        ("Fall 2021", "small"),
        ("Fall 2020", "small"),
    ]


def test_a_term_stays_whole_and_a_second_instructor_hides_a_small_one(load_courses):
    load_courses(
        "grades",
        HEADER,
        "CS 225,Fall 2019,1,Ann Lee,20,20,0,0",
        "CS 225,Fall 2019,2,Bo Chan,10,5,0,0",
        "CS 225,Fall 2019,3,Cy Diaz,0,0,1,0",
    )
    found = shown()
    assert [(each.label, each.total) for each in found.terms] == [("Fall 2019", 56)]
    assert [(each.label, each.total) for each in found.instructors] == [("Ann Lee", 40)]
    assert found.withheld == [("Fall 2019", "instructors")]


def test_codes_of_one_course_add_up_but_repeated_counts_do_not(
    load_courses, django_assert_num_queries
):
    load_courses(
        "grades",
        HEADER,
        "CS 225,Fall 2019,1,Ann Lee,8,4,0,0",
        "CS 225,Fall 2019,2,Ann Lee,8,4,0,0",
        "ECE 225,Fall 2019,3,Ann Lee,8,4,0,0",
        "ECE 225,Fall 2019,4,Ann Lee,1,2,0,0",
    )
    ids = [Course.objects.find(code).pk for code in ("CS 225", "ECE 225")]
    Listing.objects.update(course=ids[0])
    with django_assert_num_queries(1):
        found = published_for(ids)
    assert found[ids[0]].overall.counts == {"A": 17, "B": 10, "F": 0, "W": 0}
    assert found[ids[1]].overall is None


def test_no_sum_or_difference_of_figures_isolates_a_small_or_unanimous_group():
    """A group can be worked out if it is a linear combination of the published ones."""
    chance, partly_hidden = random.Random(5), 0
    places = [(term, teacher) for term in "XY" for teacher in (1, 2, 3, None)]
    for _trial in range(150):
        rows = []
        for term, teacher in chance.sample(places, 6):
            grades = chance.choices(chance.choice(["A", "AB", "ABF"]), k=chance.randint(1, 22))
            rows.append(Row(1, term, teacher, str(teacher), Counter(grades)))
        found = publish(rows)
        if not found.overall:
            continue
        terms = {each.term for each in found.terms}
        cells = {(each.term, each.instructor_id) for each in found.cells}
        partly_hidden += any(each.reason == "instructors" for each in found.withheld)
        figures = []
        for figure in [found.overall, *found.terms, *found.instructors, *found.cells]:
            within = [
                row.term in terms
                and figure.term in (None, row.term)
                and figure.instructor_id in (None, row.instructor_id)
                and (not figure.instructor_id or (row.term, row.instructor_id) in cells)
                for row in rows
            ]
            assert figure.counts == summed(rows, np.flatnonzero(within))
            figures.append(within)
        known = np.linalg.pinv(np.array(figures, float)) @ figures
        for group in (each for size in range(1, 7) for each in combinations(range(6), size)):
            counts, members = summed(rows, group), np.isin(range(6), group)
            if counts.total() < 10 or len(counts) == 1:
                assert not np.allclose(known @ members, members)
    assert partly_hidden > 50


def summed(rows, places):
    return sum((rows[place].counts for place in places), Counter())
