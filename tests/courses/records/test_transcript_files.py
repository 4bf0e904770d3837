import io

import pytest

from commons.accounts.actions.own_data import delete_account, download
from commons.moderation.actions.suspending import lift, suspend
from courses.catalogue.identity.actions import merge, split
from courses.catalogue.models import Course
from courses.records.actions import attempts, choices
from courses.records.entries import Entry
from courses.records.models import Taken
from courses.records.overview import overview
from recommender.importing.actions import export
from recommender.importing.tables import BadFile, write_csv
from recommender.models import Build, Person

FILE = ("s1,CS 101,Fall 2023,B,", "s1,CS 102,Fall 2023,A-,3.7", "s2,CS 101,Fall 2023,C,")


def sizes():
    return dict(Course.objects.values_list("key", "size"))


def pooled():
    return sorted(Taken.objects.pooled().values_list("course__key", "points"))


def imported(user, code):
    return Taken.objects.get(person=user.person, listing__code=code, source="imported")


@pytest.fixture
def claimed(transcripts, claim, ann):
    transcripts(*FILE)
    claim(ann, "s1")


def test_opaque_codes_and_terms_import_and_export_as_they_are(transcripts, load_courses, exported):
    lines = "s1,unit7,T9,A-,3.66", "s1,unit7,T9,A-,3.66", "s1,unit8,,S,0", "s1,unit9,T9,AU,"
    assert transcripts(*lines, dry_run=True).tallies["transcripts"].created == 3
    assert not Taken.objects.exists()
    transcripts(*lines)
    assert exported() == [
        ("s1", "unit7", "T9", "A-", 3.66),
        ("s1", "unit8", "", "S", None),
        ("s1", "unit9", "T9", "AU", None),
    ]
    assert sizes() == {"unit7": 1, "unit8": 1, "unit9": 0}
    file = io.StringIO()
    write_csv(file, *export("courses", "transcripts"))
    again = load_courses("transcripts", file.getvalue()).tallies["transcripts"]
    assert (again.created, again.updated, again.unchanged) == (0, 0, 3)


def test_a_retake_is_another_row_and_only_the_latest_counts(transcripts):
    transcripts("s1,CS 101,Fall 2024,B,", "s1,cs101,Fall 2023,F,", "s1,CS 101,Fall 2025,W,")
    assert Taken.objects.count() == 3
    assert (pooled(), sizes()) == ([("CS 101", 3)], {"CS 101": 1})


def test_a_corrected_grade_replaces_the_points_and_a_blank_keeps_them(transcripts):
    transcripts(*FILE)
    summary = transcripts("s1,CS 101,Fall 2023,A,", "s1,CS 102,Fall 2023,,")
    assert summary.tallies["transcripts"].updated == 1
    assert pooled() == [("CS 101", 2), ("CS 101", 4), ("CS 102", 3.7)]


def test_absurd_points_refuse_the_whole_file(transcripts):
    with pytest.raises(BadFile, match="Line 3"):
        transcripts("s1,CS 101,,A,", "s1,CS 102,,A,1e300")
    assert not Taken.objects.exists()


def test_a_typed_letter_is_not_averaged_with_points_out_of_100(transcripts, claim, ann):
    transcripts("s1,CS 101,,gut,80", "s1,CS 102,,90,", "s2,CS 103,,,")
    claim(ann, "s1")
    attempts.add(ann, Entry("CS 103", grade="A"))
    assert overview(ann.person_id).totals.gpa == 85


@pytest.mark.usefixtures("claimed")
def test_an_import_undoes_no_removal_or_edit_and_the_export_has_nothing_typed(
    transcripts, exported, ann
):
    attempts.remove(ann, imported(ann, "CS 101").pk)
    attempts.edit(ann, imported(ann, "CS 102").pk, Entry("CS 102", "Spring 2024", "A+"))
    attempts.add(ann, Entry("CS 101", "Fall 2024", "D"))
    assert transcripts(*FILE).tallies["transcripts"].unchanged == 3
    shown = [(str(line.taken.term), line.taken.grade) for line in overview(ann.person_id).lines]
    assert shown == [("Spring 2024", "A+"), ("Fall 2024", "D")]
    assert sorted(row[1:4] for row in exported()) == [
        ("CS 101", "Fall 2023", "C"),
        ("CS 102", "Fall 2023", "A-"),
    ]
    assert pooled() == [("CS 101", 2)]


def test_what_a_student_typed_stands_until_they_choose_the_registrars(transcripts, claim, ann):
    transcripts(*FILE)
    attempts.add(ann, Entry("CS 101", "Fall 2023", "A"))
    claim(ann, "s1")
    assert [line.taken.grade for line in overview(ann.person_id).lines] == ["A", "A-"]
    assert sizes() == {"CS 101": 2, "CS 102": 1}
    attempts.restore(ann, imported(ann, "CS 101").pk)
    assert [line.taken.grade for line in overview(ann.person_id).lines] == ["B", "A-"]


@pytest.mark.usefixtures("claimed")
def test_a_withdrawn_transcript_counts_only_for_its_student_whatever_is_imported(
    transcripts, exported, ann
):
    choices.set_sharing(ann, withdrawn=True)
    assert Build.objects.filter(catalogue__key="courses", trigger=Build.Trigger.PRIVACY).exists()
    transcripts(*FILE, "s1,CS 103,Fall 2024,A,")
    attempts.edit(ann, imported(ann, "CS 102").pk, Entry("CS 102", "Fall 2023", "A"))
    assert sizes() == {"CS 101": 1, "CS 102": 0, "CS 103": 0}
    assert [row[0] for row in exported()] == ["s2"]
    assert len(overview(ann.person_id).lines) == 3


def test_typed_grades_are_pooled_only_with_consent(make_course, ann):
    make_course("CS 101"), make_course("CS 102")
    attempts.add(ann, Entry("CS 101", grade="B"))
    attempts.add(ann, Entry("CS 102", grade="A", source="transfer"))
    assert (pooled(), sizes()) == ([], {"CS 101": 1, "CS 102": 0})
    choices.set_sharing(ann, pools_grades=True)
    assert pooled() == [("CS 101", 3)]
    assert not Build.objects.exists()
    choices.set_sharing(ann, pools_grades=False)
    assert pooled() == []
    assert Build.objects.get().trigger == Build.Trigger.PRIVACY


@pytest.mark.usefixtures("claimed")
def test_sizes_follow_suspension_and_erasure_and_no_import_brings_one_back(transcripts, staff, ann):
    other = Person.objects.get(key="s2").pk
    suspend(staff, other)
    assert sizes()["CS 101"] == 1
    lift(staff, other)
    assert sizes()["CS 101"] == 2
    assert [row["grade"] for row in download(ann)["course_record"]["courses"]] == ["B", "A-"]
    delete_account(ann)
    transcripts(*FILE)
    assert sizes() == {"CS 101": 1, "CS 102": 0}


def test_a_student_of_both_merged_courses_counts_once(transcripts, staff):
    transcripts(*FILE)
    merge(staff, Course.objects.find("CS 102"), Course.objects.find("CS 101"))
    assert sizes() == {"CS 101": 2}
    assert transcripts(*FILE).tallies["transcripts"].unchanged == 3


def test_a_split_number_leaves_each_student_with_the_course_of_their_term(
    transcripts, load_courses, staff
):
    for term in ("Fall 2020", "Fall 2024"):
        load_courses("courses", "code,title", "CS 101,Computing", term=term)
    transcripts("s1,CS 101,Fall 2020,A,", "s1,CS 101,Fall 2024,B,", "s2,CS 101,Fall 2020,C,")
    split(staff, Course.objects.find("CS 101"), "Fall 2024")
    assert dict(Course.objects.values_list("retired", "size")) == {True: 2, False: 1}


def test_a_row_without_a_term_is_not_added_again_after_a_split(transcripts, load_courses):
    tales = "Telling folk tales aloud: voice gesture memory audience myths legends fables riddles."
    web = "Building websites: markup browsers servers caching forms layout scripts cookies hosting."
    load_courses("courses", "code,title,description", f"CS 101,Tales,{tales}", term="Fall 2020")
    transcripts("s1,CS 101,,A,")
    load_courses("courses", "code,title,description", f"CS 101,Web,{web}", term="Fall 2024")
    assert transcripts("s1,CS 101,,A,").tallies["transcripts"].unchanged == 1
    assert dict(Course.objects.values_list("title", "size")) == {"Tales": 1, "Web": 0}
