import pytest

from courses.catalogue.models import Instructor
from courses.teaching import rights
from courses.teaching.actions import claiming
from courses.teaching.models import Claim
from recommender.errors import Forbidden, Refused
from recommender.models import Person, Viewer


def teaches(user, course):
    return rights.instructor_of(Viewer.of(user), course) is not None


def test_a_claim_gives_rights_only_between_approval_and_revocation(
    course, record, student, staff, signed_in, told
):
    own, office = signed_in(student), signed_in(staff)
    for _twice in range(2):
        own.post(f"/instructors/{record('Chen').pk}/claim/", {"note": "Room <12>"})
    claim = Claim.objects.get()
    assert told(staff) == ["Someone says that they are Chen, Cy"]
    assert "Room &lt;12&gt;" in office.get("/staff/teachers/").text
    assert own.put(f"/api/v1/instructors/claims/{claim.pk}/").status_code == 403
    assert own.get("/api/v1/instructors/claims/").status_code == 403
    assert not teaches(student, course)
    assert "My courses" not in own.get("/instructors/").text

    office.post(f"/staff/teachers/{claim.pk}/approve/")
    assert "My courses" in own.get("/instructors/").text
    assert "GEO 101" in own.get("/courses/teaching/").text
    assert told(staff) == []

    office.post(f"/staff/teachers/{claim.pk}/remove/")
    assert not teaches(student, course)
    assert [text.split()[1] for text in told(student)] == ["confirmed", "revoked"]


def test_those_who_taught_within_a_year_of_the_newest_term_are_its_teachers(course, approved):
    rights_of = {name: teaches(approved(name), course) for name in ("Ames", "Baker", "Chen")}
    assert rights_of == {"Ames": False, "Baker": True, "Chen": True}


def test_a_suspended_teacher_has_no_rights(course, teacher):
    Person.objects.filter(pk=teacher.person_id).update(suspended=True)
    assert not teaches(teacher, course)


def test_a_record_has_one_holder(teacher, student, staff, record):
    rival = claiming.claim(student, record("Chen"))
    with pytest.raises(Refused, match="Revoke"):
        claiming.approve(staff, rival.pk)
    with pytest.raises(Forbidden):
        claiming.remove(student, Claim.objects.get(approved=True).pk)


def test_nobody_can_flood_staff_with_claims(student, staff, told):
    *allowed, extra = (Instructor.objects.create(name=f"N{n}", key=f"n{n}") for n in range(6))
    for instructor in allowed:
        claiming.claim(student, instructor)
    with pytest.raises(Refused, match="Withdraw one"):
        claiming.claim(student, extra)
    claiming.give_up(student, allowed[0])
    assert len(told(staff)) == 4
