"""What one student keeps in the courses section, sought through every route by everyone else."""

from collections import defaultdict
from types import SimpleNamespace

import pytest
from django.test import Client

from courses.advice.models import Preset
from courses.catalogue.models import Course, Instructor, Section, Term
from courses.planning.plans.actions import placing, plans
from courses.planning.plans.models import Plan, Planned, PlanQuerySet
from courses.planning.programs.actions import declaring
from courses.planning.programs.actions import writing as programs
from courses.planning.programs.format import files
from courses.planning.programs.models import Declaration, Program
from courses.planning.schedule.actions import sharing, shopping
from courses.planning.schedule.models import Pick, Schedule, Shopped
from courses.records.actions import attempts, choices
from courses.records.entries import Entry
from courses.records.models import Student, Taken
from courses.reviews.actions import answering, writing
from courses.reviews.models import Review, ReviewQuerySet
from courses.teaching.actions import claiming, reporting
from courses.teaching.models import ErrorReport
from recommender.builds.actions import rebuild_and_wait
from recommender.explorer import profiles
from recommender.explorer.state import State
from recommender.importing.actions import import_file
from recommender.importing.kinds import KINDS
from recommender.models import Person, Profile
from recommender.people import ties
from tests.privacy.walking import changes, leaks

ABSENT = 987654
PAGES = (
    "course instructors/ staff/ explore/ answer-keys/ search/ people/<person_id>/ notifications/"
)
ENDPOINTS = """course me/ instructors/ programs/ terms/ catalogues/ workbench/ people/ reports/
    removed-reviews/ suspect-courses/ unread-rules/ notifications/"""
ROUTES = (*(f"/{each}" for each in PAGES.split()), *(f"/api/v1/{e}" for e in ENDPOINTS.split()))
EXPORTS = "/api/v1/catalogues/<catalogue>/exports/"
TEXTS = {
    "transfer credit": "Zanzatransfer",
    "plan": "Zanzaplan",
    "program": "Zanzaprogram",
    "requirement": "Zanzarequirement",
    "preset": "Zanzapreset",
    "profile": "Zanzaprofile",
    "error report": "Zanzaerror",
    "member": "Hildegard",
}
PROGRAM = "title: {program}\nrequirements: [{{name: {requirement}, all: [LUTE 301]}}]"
# By the field that names their owner.
OWNED = {
    "person": [Taken, Student, Review, ErrorReport, Plan, Declaration, Shopped, Pick, Schedule],
    "owner": [Program],
    "plan__person": [Planned],
}
OWNED["person"] += [Preset, Profile]
# Readers vote on a review, and its teacher settles a report.
OTHERS_MAY_SET = {Review: {"accurate", "inaccurate", "accuracy"}, ErrorReport: {"state", "reply"}}


@pytest.fixture
def campus(make_user, staff):
    """Hilda and her double have the same friend, major and year. The double has done nothing."""
    names = ["hilda", "double", "classmate", "friend", "teacher"]
    campus = SimpleNamespace(staff=staff, **{name: make_user(name) for name in names})
    listed = ["CS 101,Programs,3", "LUTE 301,Lute Making,3", "LUTE 302,Lute Mending,3"]
    sections = [
        f'{line.split(",")[0]},{n},MW,9:00,9:50,"Chen, Cy"' for n, line in enumerate(listed)
    ]
    for kind, lines in {
        "courses": ["code,title,credits", *listed],
        "sections": ["code,section_id,days,start_time,end_time,instructor", *sections],
    }.items():
        import_file("courses", kind, "\n".join(lines).encode(), given={"term": "Fall 2024"})
    campus.instructor = Instructor.objects.get()
    campus.claim = claiming.claim(campus.teacher, campus.instructor)
    claiming.approve(staff, campus.claim.pk)
    for user, name in ((campus.hilda, "Hildegard"), (campus.double, "Doubleday")):
        Person.objects.filter(pk=user.person_id).update(name=name)
        user.person.refresh_from_db()
        choices.set_studies(user, major="Music", year="Junior")
        ties.befriend(user.person_id, campus.friend.person_id)
    for user in (campus.classmate, campus.friend):
        choices.set_studies(user, major="Music", year="Junior")
        attempts.add(user, Entry("CS 101", "Fall 2024", "B"))
    return campus


@pytest.fixture
def values(campus):
    """Hilda uses everything. Each id of hers goes with a decoy that names nothing."""
    hilda, term = campus.hilda, Term.objects.get()
    common, rare, wanted = Course.objects.order_by("key")
    choices.set_sharing(hilda, pools_grades=True)
    attempts.add(hilda, Entry(common.key, "Fall 2024", "D"))
    taken = attempts.add(hilda, Entry(rare.key, "Fall 2024", "D"))
    attempts.add(hilda, Entry(credits=3, source="transfer", title=TEXTS["transfer credit"]))
    given = {"overall": 2, "comment": "Rushed", "instructor": campus.instructor.pk}
    review = writing.write(hilda, common, given)
    answer = answering.answer(campus.teacher, campus.instructor, review.pk, "Noted")
    error = reporting.report(hilda, common, TEXTS["error report"])
    program = programs.create(hilda, files.read_one(PROGRAM.format(**TEXTS)))
    declaring.declare(hilda, program.pk)
    plan = plans.start(hilda, TEXTS["plan"])
    planned = placing.add(hilda, plan.pk, wanted.key)
    shopping.shop(hilda, wanted, term.name)
    shopping.use(hilda, term, [Section.objects.get(listing__course=wanted).pk])
    sharing.share(hilda, term)
    revoked = Schedule.objects.get().token
    sharing.revoke(hilda, term)
    preset = Preset.objects.create(
        person=hilda.person, name=TEXTS["preset"], query="workflow=blend"
    )
    profile = profiles.save(hilda, "courses", TEXTS["profile"], State((rare.key,)))
    rebuild_and_wait("courses", ["related"])

    own = {"taken": taken, "error": error, "program": program, "plan": plan, "planned": planned}
    own |= {"preset": preset, "profile": profile}
    return defaultdict(lambda: ABSENT) | {
        **{f"{name}_id": (row.pk, ABSENT) for name, row in own.items()},
        "token": (revoked, "0" * 32),
        "person_id": (hilda.person_id, campus.double.person_id),
        "person_key": (hilda.person.key, campus.double.person.key),
        **dict.fromkeys(["code", "slug"], "CS-101"),
        "key": rare.key,
        "following": "LUTE-301",
        "category": "LUTE",
        "word": "zanz",
        "review_id": review.pk,
        "answer_id": answer.pk,
        "claim_id": campus.claim.pk,
        "instructor_id": campus.instructor.pk,
        "place": 0,
        "catalogue": "courses",
        "workflow": "blend",
        "version": 1,
        "kind": "courses",
    }


def rows_of(user):
    def rows(model, owner):
        fields = {each.attname for each in model._meta.fields} - OTHERS_MAY_SET.get(model, set())
        return list(model.objects.filter(**{owner: user.person_id}).order_by("pk").values(*fields))

    return {model: rows(model, owner) for owner, models in OWNED.items() for model in models}


def harm_to(user):
    before = rows_of(user)
    assert all(before.values())
    return lambda: [
        model.__name__ for model, rows in rows_of(user).items() if rows != before[model]
    ]


def hand_over(campus):
    """It was the double all along, and with other grades."""
    Taken.objects.filter(grade="D").update(grade="A", points=4)
    for owner in ("person", "owner"):
        for model in OWNED[owner]:
            if model is Student:
                model.objects.filter(pk=campus.double.person_id).delete()
            hers = model.objects.filter(**{owner: campus.hilda.person_id})
            hers.update(**{owner: campus.double.person_id})


@pytest.mark.parametrize("who", ["visitor", "classmate", "friend", "teacher", "staff"])
def test_nobody_reads_changes_or_traces_what_a_student_keeps(who, campus, values, signed_in):
    client = Client() if who == "visitor" else signed_in(getattr(campus, who))
    client.raise_request_exception = False
    secrets, seen = dict(TEXTS), []
    if who in ("teacher", "staff"):  # the report is for them, though its sender's name is not
        del secrets["error report"]
        values["error_id"] = values["error_id"][0]
    # Among those who are not staff, the teacher stands the best chance with their pages.
    skip = ("/staff/", "/api/v1/workbench/") if who in ("classmate", "friend") else ()

    found = list(leaks(client, secrets, values, ROUTES, skip, harm_to(campus.hilda), seen))
    for kind in KINDS["courses"] if who == "staff" else ():
        found += leaks(client, secrets, values | {"kind": kind}, EXPORTS, seen=seen)
    hand_over(campus)
    found += changes(client, seen)

    if found:
        pytest.fail("\n".join(found))
    assert any("Rushed" in answer for _request, answer in seen)


def test_walk_finds_every_secret_as_the_student_herself(campus, values, signed_in):
    found = list(leaks(signed_in(campus.hilda), TEXTS, values, "/api/v1/me/data/"))

    assert {line.partition(" shows the ")[2] for line in found} == set(TEXTS)


def test_walk_notices_a_plan_that_opens_to_anyone(campus, values, signed_in, monkeypatch):
    find, hilda = PlanQuerySet.find, campus.hilda
    monkeypatch.setattr(PlanQuerySet, "find", lambda self, _, pk: find(self, hilda.person_id, pk))
    client, only = signed_in(campus.friend), "/api/v1/me/plans/<plan_id>/courses/<planned_id>/"

    found = "\n".join(leaks(client, TEXTS, values, only, harm=harm_to(hilda)))

    for fault in ("shows the plan", "changes the Planned", "differs from its decoy"):
        assert fault in found


def test_walk_notices_a_page_that_depends_on_who_wrote_a_review(
    campus, values, client, monkeypatch
):
    hers = {"person": campus.hilda.person_id}
    monkeypatch.setattr(
        ReviewQuerySet, "commented", lambda self: self.filter(**hers).order_by("pk")
    )
    seen = []

    assert list(leaks(client, TEXTS, values, "/api/v1/courses/<code>/reviews/", seen=seen)) == []
    assert list(changes(client, seen)) == []
    hand_over(campus)
    assert "has changed: -200 +404" in "\n".join(changes(client, seen))
