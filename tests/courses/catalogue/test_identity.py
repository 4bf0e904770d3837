from datetime import date
from itertools import permutations

import pytest
from django.db import transaction

from courses.catalogue.identity import actions, suspects
from courses.catalogue.models import Course, GradeRow, Listing
from courses.records.models import Taken
from courses.reviews.models import Review
from recommender.errors import Forbidden, Refused, Unknown
from recommender.importing.actions import export
from recommender.models import Feedback

TALES = (
    "Telling folk tales aloud: voice gesture memory audience myths legends fables riddles songs."
)
WEB = (
    "Building websites: markup browsers servers caching forms layout scripts cookies hosting logs."
)
BEES = "Keeping bees: hives queens swarms honey pollen mites frames smoke wintering meadows wax."
HEADER = "code,title,description"
OLD = (
    "courses", "Fall 2019", HEADER,
    f"LIB 409,Storytelling,{TALES}",
    f"BIO 110,Beekeeping,{BEES} Same as AGR 110 and ENT 110.",
    "AGR 110,Beekeeping,Same as BIO 110 and ENT 110. See BIO 110.",
)  # fmt: skip
NEW = (
    "courses", "Fall 2026", HEADER,
    "LIB 409,Web Design,Same as WEB 200. See WEB 200.",
    f"WEB 200,Web Design,{WEB} Same as LIB 409.",
    f"BIO 110,Bees and Beekeeping,{BEES}",
)  # fmt: skip
EARLY_GRADES = (
    "grades",
    "Fall 2018",
    "code,title,A,B",
    "LIB 409,Storytelling,20,20",
    "ENT 110,Bees,30,10",
)
LATE_GRADES = ("grades", "Fall 2025", "code,title,C,D", "LIB 409,Web Des,20,20")
EQUIVALENTS = ("equivalents", None, "code,equivalent", "AGR 110,ZOO 110", "WEB 200,LIB 409")
RETIRED = "LIB 409 (before Fall 2025)"


@pytest.fixture
def load(load_courses):
    def load_files(*files):
        return [load_courses(kind, *lines, term=term) for kind, term, *lines in files][-1]

    return load_files


@pytest.fixture
def review(take):
    def write(user, course, term):
        taken = take(user, course, term)
        return Review.objects.create(
            person=user.person, course=course, listing=taken.listing, term=taken.term,
            overall=5, comment="Worth it", written=date(2020, 1, 1),
        )  # fmt: skip

    return write


def grouping():
    return {c.key: sorted(each.code for each in c.listings.all()) for c in Course.objects.all()}


def test_every_order_of_import_gives_the_same_catalogue(load):
    results = []
    for first in permutations([OLD, NEW, LATE_GRADES]):
        for files in ([*first, EARLY_GRADES, EQUIVALENTS], [EQUIVALENTS, EARLY_GRADES, *first]):
            with transaction.atomic():
                load(*files)
                facts = Course.objects.values_list(
                    "key", "slug", "title", "as_of", "retired", "gpa"
                )
                exports = [list(export("courses", kind)[1]) for kind in ("courses", "grades")]
                results.append((grouping(), sorted(facts), exports))
                transaction.set_rollback(True)
    assert all(result == results[0] for result in results)
    assert results[0][0] == {
        "BIO 110": ["AGR 110", "BIO 110", "ENT 110", "ZOO 110"],
        "WEB 200": ["LIB 409", "WEB 200"],
        RETIRED: ["LIB 409"],
    }
    assert results[0][1] == [
        ("BIO 110", "BIO-110", "Bees and Beekeeping", "Fall 2026", False, 3.75),
        (RETIRED, "LIB-409--before-fall-2025", "Storytelling", "Fall 2019", True, 3.5),
        ("WEB 200", "WEB-200", "Web Design", "Fall 2026", False, 1.5),
    ]


def test_a_reused_number_inherits_no_reviews_or_edits(load, review, member, staff):
    load(OLD)
    tales = Course.objects.find("LIB 409")
    Course.objects.filter(pk=tales.pk).update(text="By the teacher", edited=["text"])
    review(member, tales, "Fall 2019")
    review(staff, tales, None)
    summary = load(("courses", "Fall 2026", HEADER, f"LIB 409,Web Design,{WEB}"))

    web, tales = Course.objects.find("lib409"), Course.objects.get(pk=tales.pk)
    assert "LIB 409" in summary.notes[-1]
    assert (web.slug, web.text, web.reviews.count()) == ("LIB-409", WEB, 0)
    assert (tales.retired, tales.text, tales.reviews.count()) == (True, "By the teacher", 2)


def test_a_reused_number_does_not_join_its_old_and_new_partners(load):
    load(
        ("courses", "Fall 2019", HEADER, "LIB 409,Storytelling,Same as ENG 409. See ENG 409."),
        ("courses", "Fall 2026", HEADER, "LIB 409,Web Design,Same as WEB 200. See WEB 200."),
    )
    assert grouping() == {"ENG 409": ["ENG 409", "LIB 409"], "WEB 200": ["LIB 409", "WEB 200"]}


def test_a_course_that_only_points_at_another_stays_its_own(load):
    essay = f"BIO 111,Writing on Bees,{BEES} Adds an essay. See BIO 110."
    load((*OLD, essay))
    assert grouping()["BIO 111"] == ["BIO 111"]


def test_a_merge_loses_nothing_that_people_wrote(load, review, member, staff):
    load(OLD)
    tales, bees = Course.objects.find("LIB 409"), Course.objects.find("BIO 110")
    for course, word in ((tales, "tales"), (bees, "bees")):
        changes = {"text": f"On {word}", "notes": f"Bring {word}", "edited": ["text"]}
        Course.objects.filter(pk=course.pk).update(**changes)
        review(member, course, "Fall 2019")
    Feedback.objects.create(person=staff.person, item=tales, kind="dismiss")
    actions.correct_rule(staff, tales, "ENG 100")

    merged = actions.merge(staff, tales, bees)
    load(OLD)
    merged.refresh_from_db()
    assert Course.objects.get() == merged == Course.objects.find("LIB 409")
    assert (merged.key, merged.text, merged.prerequisites) == ("BIO 110", "On bees", "ENG 100")
    assert merged.notes == "Bring bees\n\nBring tales\n\nAs LIB 409: On tales"
    assert (merged.reviews.count(), Feedback.objects.get().item_id) == (2, merged.pk)
    with pytest.raises(Unknown):
        actions.merge(staff, tales, bees)


def test_undoing_a_merge_takes_the_duplicates_codes_and_reviews_back(load, review, member, staff):
    load(OLD)
    before = grouping()
    written = review(member, Course.objects.find("BIO 110"), "Fall 2019")
    actions.merge(staff, Course.objects.find("BIO 110"), Course.objects.find("LIB 409"))
    assert list(grouping()) == ["LIB 409"]
    bees = actions.detach(staff, Listing.objects.get(code="BIO 110"))
    assert (grouping(), bees.title, bees.reviews.get()) == (before, "Beekeeping", written)


def test_a_detached_code_stays_apart_until_staff_merge_it(load, staff):
    load(OLD)
    alone = actions.detach(staff, Listing.objects.get(code="AGR 110"))
    load(OLD, ("equivalents", None, "code,equivalent", "ENT 110,AGR 110"))
    assert grouping()["AGR 110"] == ["AGR 110"]
    with pytest.raises(Refused):
        actions.detach(staff, alone.listings.get())
    actions.merge(staff, alone, Course.objects.find("BIO 110"))
    assert grouping()["BIO 110"] == ["AGR 110", "BIO 110", "ENT 110"]


def test_staff_merge_a_split_number_back_for_good(load, staff):
    reused = ("courses", "Fall 2026", HEADER, f"LIB 409,Web Design,{WEB}")
    load(OLD, reused, EARLY_GRADES)
    actions.merge(staff, Course.objects.get(retired=True), Course.objects.find("LIB 409"))
    load(OLD, reused, LATE_GRADES)
    assert grouping()["LIB 409"] == ["LIB 409"]
    assert GradeRow.objects.filter(listing__course__key="LIB 409").count() == 2
    assert (Course.objects.filter(retired=True).count(), suspects()) == (0, [])


def test_staff_split_a_number_by_term_and_can_change_their_minds(load, take, member, staff):
    load(OLD, ("courses", "Fall 2022", HEADER, "LIB 409,Binding,Glue and thread."))
    (doubt,) = suspects()
    assert (doubt.kind, doubt.course.key, doubt.term) == ("reused", "LIB 409", "Fall 2022")
    take(member, doubt.course, "Fall 2019")
    take(member, doubt.course, "Fall 2023")

    new = actions.split(staff, doubt.course, doubt.term)
    load(OLD)
    assert dict(Taken.objects.values_list("term__name", "course__title")) == {
        "Fall 2019": "Storytelling",
        "Fall 2023": "Binding",
    }
    assert (new.key, suspects()) == ("LIB 409", [])
    with pytest.raises(Refused):
        actions.split(staff, new, "Fall 2022")

    whole = actions.merge(staff, Course.objects.get(retired=True), new)
    assert Taken.objects.filter(course=whole, listing=whole.listings.get()).count() == 2
    actions.split(staff, whole, "Spring 2021")
    assert Course.objects.get(retired=True).key == "LIB 409 (before Spring 2021)"


def test_a_course_that_reappears_under_another_number_is_a_suspect(load, staff):
    load(OLD, ("courses", "Fall 2026", HEADER, f"LIB 410,Storytelling,{TALES}"))
    (doubt,) = suspects()
    assert (doubt.kind, doubt.other.key, doubt.course.key) == ("renumbered", "LIB 409", "LIB 410")
    actions.merge(staff, doubt.other, doubt.course)
    assert suspects() == []


def test_a_corrected_rule_outlasts_imports_until_it_is_reset(load, staff):
    file = ("courses", "Fall 2019", "code,prerequisites", "BIO 200,BIO 110")
    load(file)
    course = actions.correct_rule(staff, Course.objects.get(), "BIO 110 or AGR 100")
    load(file)
    assert Course.objects.get().prerequisites == {"any": ["BIO 110", "AGR 100"]}
    assert sorted(each.key for each in course.mentions.all()) == ["AGR100", "BIO110"]
    assert actions.reset_rule(staff, course).prerequisites == "BIO 110"


def test_only_staff_decide(load, member):
    load(OLD)
    tales, bees = Course.objects.find("LIB 409"), Course.objects.find("BIO 110")
    for action, *arguments in (
        (actions.merge, tales, bees),
        (actions.detach, bees.listings.first()),
        (actions.split, tales, "Fall 2022"),
        (actions.correct_rule, tales, ""),
        (actions.reset_rule, tales),
    ):
        with pytest.raises(Forbidden):
            action(member, *arguments)


def test_a_misprinted_cross_listing_joins_nothing(load):
    misprint = "ENG 300,Fables,Same as ENG 301 and BIO 110. See ENG 301."
    summary = load((*OLD, misprint), ("equivalents", None, "code,equivalent", "ENG 300,BIO 110"))
    assert grouping()["ENG 301"] == ["ENG 300", "ENG 301"]
    assert "ENG 300 = BIO 110" in summary.notes[-1]


def test_a_new_cross_listing_does_not_take_in_a_numbers_old_course(load):
    load(OLD, ("courses", "Fall 2026", HEADER, "WEB 200,Web Design,Same as LIB 409. See LIB 409."))
    assert Course.objects.find("WEB 200") != Course.objects.find("LIB 409")


def test_a_cross_listing_ends_when_both_codes_drop_it(load):
    load(
        (
            "courses",
            "Fall 2019",
            HEADER,
            "BIO 101,Bees,Same as AGR 101.",
            "AGR 101,Bees,See BIO 101.",
        ),
        ("courses", "Fall 2026", HEADER, "BIO 101,Bees,Anatomy.", "AGR 101,Bees,Honey."),
    )
    assert grouping() == {"AGR 101": ["AGR 101"], "BIO 101": ["BIO 101"]}


def test_an_undated_entry_stays_with_the_current_course(load):
    undated = ("courses", None, "code,credits", "LIB 409,4")
    load(OLD, undated, ("courses", "Fall 2026", HEADER, f"LIB 409,Web Design,{WEB}"))
    assert load(undated).tallies["courses"].unchanged == 1
    assert Course.objects.get(most_credits=4).key == "LIB 409"


def test_splitting_a_cross_listed_course_retires_one_course(load, staff):
    load(NEW, ("grades", "Fall 2018", "code,A,B", "WEB 200,20,20", "LIB 409,5,6"))
    new = actions.split(staff, Course.objects.find("WEB 200"), "Fall 2025")
    load(NEW)
    both = ["LIB 409", "WEB 200"]
    assert grouping() == {
        "BIO 110": ["BIO 110"],
        "WEB 200": both,
        "WEB 200 (before Fall 2025)": both,
    }
    actions.merge(staff, Course.objects.get(retired=True), new)
    assert grouping() == {"BIO 110": ["BIO 110"], "WEB 200": both}
