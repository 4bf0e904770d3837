"""A small site with one of everything, so that generated requests get past the 404s."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from commons.accounts.actions import friends, keys
from commons.moderation.models import Report
from communities.actions import curating, joining, ownership, ratings, suggesting
from communities.discussions.actions import moderating
from communities.discussions.actions import writing as posting
from courses.advice.models import Preset
from courses.catalogue.models import Course, Instructor, Section, Term
from courses.planning.plans.actions import placing, plans
from courses.planning.programs.actions import declaring
from courses.planning.programs.actions import writing as programs
from courses.planning.programs.format import files
from courses.planning.schedule.actions import shopping
from courses.records.actions import attempts
from courses.records.entries import Entry
from courses.reviews.actions import answering
from courses.reviews.actions import writing as reviewing
from courses.teaching.actions import claiming, reporting
from recommender.builds import jobs
from recommender.builds.actions import rebuild_and_wait
from recommender.evaluation import actions as evaluations
from recommender.experiments import actions as experiments
from recommender.explorer import profiles
from recommender.explorer.state import State
from recommender.flexrecs import actions as workflows
from recommender.importing import uploads
from recommender.importing.actions import import_file
from recommender.models import Build, Viewer
from recommender.tenants.keys import issue_key

OPERATOR = Viewer(None, True)
PROGRAM = "title: Lutes\nrequirements: [{name: Core, all: [LUTE 301]}]"
WORKFLOW = """{"name": "liked", "title": "Liked", "for": ["item", "person"], "steps":
  {"all": {"extend": "people", "with": "likes"},
   "list": {"recommend": "items", "against": "all", "compare": "identity", "aggregate": "sum"}}}"""


def fill(catalogue, **kinds):
    for kind, lines in kinds.items():
        import_file(catalogue, kind, "\n".join(lines).encode())


def engine_values(catalogue):
    workflows.publish(OPERATOR, WORKFLOW, catalogue)
    file = SimpleUploadedFile("ratings.csv", b"user,item,value\np1,wine,3\n")
    evaluation = evaluations.start(OPERATOR, catalogue, ["popular"], "random")
    jobs.run(evaluation.pk)
    return {
        "catalogue": catalogue,
        "build": Build.objects.filter(catalogue__key=catalogue).latest("pk").pk,
        "upload": uploads.receive(OPERATOR, catalogue, "ratings", file).pk,
        "experiment": experiments.start(OPERATOR, catalogue, ["l2", "idf"]).pk,
        "job": evaluation.pk,
        "workflow": "liked",
        "version": 1,
        **{part: {"source": WORKFLOW} for part in ("workflows", "try")},
        "kind": "ratings",
        "method": "popular",
        "methods": ["popular", "auto"],
        "surface": "personal",
        "arms": ["popular", "ease"],
        "q": "wine",
        "tag": "red",
        **dict.fromkeys(["item", "seed", "like", "basket"], "cheese"),
        **dict.fromkeys(["target", "items", "pinned"], "linux"),
        "removed": [],
        "links": {"source": "wine"},
        "predictions": {"method": "auto", "aspect": ""},
        "synonyms": {"into": "soft"},
    }


@pytest.fixture
def community_values(town, owner, member, load, rebuild):
    """The owner has wine. The member has asked, written and reported something of each kind."""
    wine = town["wine"]
    load("tags", "user,item,tag", "p1,wine,red", "p2,wine,red", "p2,cheese,red", "p3,cheese,soft")
    load("links", "source,target", "wine,cheese", "cheese,linux")
    for user in (owner, member):
        joining.join(user, wine)
        joining.join(user, town["opera"])
        ratings.rate(user, wine, 4)
    friends.ask(member, owner.person_id)
    topic = posting.start_topic(owner, wine, "Corks or caps", "Which keeps wine better?").topic
    post = posting.reply(owner, topic.pk, "Caps do")
    moderating.report(member, post.pk, "spam")
    suggesting.suggest(member, wine, town["chess"])
    curating.pin(owner, wine, town["bread"])
    rebuild("related", "links")
    return engine_values("communities") | {
        **dict.fromkeys(["slug", "community"], "wine"),
        **dict.fromkeys(["into", "related"], "opera"),
        "user": owner.username,
        "username": member.username,
        "person_id": member.person_id,
        "topic_id": topic.pk,
        "post_id": post.pk,
        "report_id": Report.objects.get().pk,
        "suggestion_id": wine.suggestions.get().pk,
        "edit_id": wine.edits.get().pk,
        "request_id": ownership.ask_to_own(member, town["opera"]).pk,
        "notification_id": owner.person.notifications.latest("pk").pk,
        "profile_id": profiles.save(owner, "communities", "Mine", State(("wine",))).pk,
        "question": "unjoined",
    }


@pytest.fixture
def course_values(owner, member, staff):
    """The owner studies, and also teaches the course that the member has reviewed."""
    codes = ["CS 101", "LUTE 301", "LUTE 302"]
    fill(
        "courses",
        courses=["code,title,credits,prerequisites", "CS 101,Programs,3,"]
        + [f"{code},Lutes,3,CS 101" for code in codes[1:]],
        sections=["code,term,section_id,days,start_time,end_time,instructor"]
        + [f"{code},Fall 2024,{n},MW,{n}:00,{n}:50,Cy Chen" for n, code in enumerate(codes, 9)],
        grades=["code,term,A,B,instructor", "CS 101,Fall 2024,20,15,Cy Chen"],
        evaluations=["code,term,question,mean,responses", "CS 101,Fall 2024,Overall,4,20"],
    )
    first, second, third = Course.objects.order_by("key")
    teacher, term = Instructor.objects.get(), Term.objects.get()
    claim = claiming.claim(owner, teacher)
    claiming.approve(staff, claim.pk)
    given = {"overall": 2, "comment": "Rushed", "instructor": teacher.pk}
    for user in (staff, member):
        attempts.add(user, Entry(first.key, term.name, "B"))
        review = reviewing.write(user, first, given)
    program = programs.create(owner, files.read_one(PROGRAM))
    declaring.declare(owner, program.pk)
    plan = plans.start(owner, "Mine")
    shopping.shop(owner, first, term.name)
    return {
        **dict.fromkeys(["code", "course"], "CS-101"),
        "following": "LUTE-301",
        "courses": {"into": "LUTE 302"},
        "term": term.name,
        "sections": Section.objects.get(listing__course=first).pk,
        "instructor_id": teacher.pk,
        "claim_id": claim.pk,
        "review_id": review.pk,
        "answer_id": answering.answer(owner, teacher, review.pk, "Noted").pk,
        "error_id": reporting.report(member, first, "Wrong room").pk,
        "taken_id": attempts.add(owner, Entry(second.key, term.name, "A")).pk,
        "program_id": program.pk,
        "programs": {"text": PROGRAM},
        "what-if": {"programs": program.pk},
        "plan_id": plan.pk,
        "planned_id": placing.add(owner, plan.pk, third.key).pk,
        "preset_id": Preset.objects.create(person=owner.person, name="Mine", query="").pk,
    }


@pytest.fixture
def shop_values(db):
    chosen = [f"p{n},{item}" for n in range(6) for item in ("wine", "cheese", "linux")[: n + 1]]
    fill(
        "shop",
        items=["item,title,category", "wine,Wine,Food", "cheese,Cheese,Food", "linux,Linux,"],
        interactions=["user,item", *chosen],
        ratings=["user,item,value", *(f"{row},{1 + n % 5}" for n, row in enumerate(chosen))],
        tags=["user,item,tag", "p1,wine,soft", *(f"{row},red" for row in chosen)],
        links=["source,target", "cheese,wine"],
        posts=["user,item,text,spam", "p1,wine,Buy pills,true", "p2,wine,Dry,false"],
    )
    rebuild_and_wait("shop")
    return engine_values("shop") | {"user": "p1", "users": "p1"}


@pytest.fixture
def callers(community_values, course_values, shop_values, owner, staff):
    """By name: the key that each shows, and the real values that it knows, by parameter.

    A dictionary holds those that differ below a part of the path.
    """
    own, owners_key = keys.create_key(owner, "Generated")
    site = community_values | course_values | {"prefix": own.prefix}
    return {
        "visitor": (None, site),
        "member": (owners_key, site),
        "staff": (keys.create_key(staff, "Generated")[1], site),
        "shop": (issue_key(OPERATOR, "shop", "Generated", can_write=True), shop_values),
    }
