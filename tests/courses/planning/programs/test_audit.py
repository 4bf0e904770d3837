import random
from itertools import product

import pytest

from courses.catalogue.identity.actions import merge
from courses.catalogue.models import Attribute
from courses.planning.programs import linear
from courses.planning.programs.format import files
from courses.planning.programs.models import Program
from courses.planning.programs.pieces import Held, held_by
from courses.planning.programs.progress import audit


@pytest.fixture
def c(make_course):
    made = (make_course(f"CS {number}") for number in (101, 102, 201, 301, 401, 402))
    return {int(course.number): course.pk for course in made}


def parts(program, *held):
    return audit([program], held).programs[0].root.parts


def test_a_course_goes_where_nothing_else_can(program, c):
    degree = program("one_of: [CS 101, CS 102]", "one_of: [CS 101, CS 201]")
    first, second = parts(degree, Held(c[101]), Held(c[102]))
    assert [part.pieces[0].traits.code for part in (first, second)] == ["CS 102", "CS 101"]


def test_a_course_counts_once_unless_a_requirement_overlaps(program, c):
    rules = "credits: 3, from: CS 1xx", "all: [CS 101]", "one_of: [CS 101], overlap: true"
    found = parts(program(*rules, "total_credits: 3"), Held(c[101]))
    assert [part.state for part in found] == ["missing", "done", "done", "done"]


def test_what_is_uncontested_needs_no_solver(program, c, monkeypatch, django_assert_num_queries):
    monkeypatch.delattr(linear.Model, "solve")
    degree = program("all: [CS 101, CS 401]", "credits: 3, from: CS 4xx", "total_credits: 9")
    with django_assert_num_queries(1):
        assert audit([degree], [Held(c[101]), Held(c[401]), Held(c[402], done=False)]).met


def test_a_cross_listed_course_counts_under_either_code_but_once(program, make_course, staff, take):
    one, other = make_course("CS 374"), make_course("ECE 374")
    take(staff, one, credits=3)
    take(staff, other, "Spring 2025", credits=3)
    merge(staff, other, one)
    degree = program("choose: 2, from: [CS 374, ece374]", "total_credits: 6")
    assert [part.done for part in parts(degree, *held_by(staff.person_id))] == [1, 3]
    assert audit([program("credits: 3, from: ECE 3xx")], held_by(staff.person_id)).met


def test_repeats_variable_credits_and_transfer_credit_add_up(program, make_course, c):
    topics = make_course("CS 498", least_credits=1, repeatable=True, repeat_limit=5).pk
    held = [Held(topics, 4), Held(topics, 4), Held(c[101]), Held(c[101]), Held(None, 2.5)]
    degree = program(
        "credits: 9, from: CS 4xx", "choose: 2, from: CS 4xx, overlap: true", "total_credits: 99"
    )
    assert [part.done for part in parts(degree, *held, Held(c[102], grade="F"))] == [5, 1, 10.5]


@pytest.mark.parametrize(
    ("sittings", "state"),
    [("D", "missing"), ("C", "done"), ("P", "done"), ("D B", "done"), ("D later", "planned")],
)
def test_a_lowest_grade_is_met_by_the_best_attempt(program, c, sittings, state):
    held = [Held(c[101], done=grade != "later", grade=grade) for grade in sittings.split()]
    assert parts(program("all: [CS 101]", min_grade="C"), *held)[0].state == state


def test_something_to_check_by_hand_is_never_a_silent_way_out(program, c):
    degree = program("one_of: [{check: Pass the exam}, {all: [CS 101]}]", "check: Ask")
    choice, ask = parts(degree)
    assert (choice.state, ask.state) == ("missing", "check")
    degree.ticked = frozenset([choice.parts[0].part.mark])
    assert [part.state for part in parts(degree)] == ["done", "check"]


def test_needed_courses_are_those_that_fill_a_gap(program, c, make_course):
    essay = make_course("ENG 105")
    essay.attributes.add(Attribute.objects.create(name="Writing"))
    degree = program(
        "name: Upper, credits: 9, from: {subject: cs, level: 300+, except: CS 402}",
        "name: Met, one_of: [CS 101, CS 102]",
        "name: Essay, choose: 1, from: {attribute: writing}",
        "total_credits: 120",
    )
    needed = audit([degree], [Held(c[101]), Held(c[301], done=False)]).needed()
    assert needed == {c[401]: "Upper (Program 0)", essay.pk: "Essay (Program 0)"}


def test_a_course_that_the_core_needs_is_not_offered_as_an_elective(program, c):
    degree = program(
        "name: Core, all: [CS 401]",
        "name: Elective, choose: 1, from: CS 4xx",
        "name: Writing, choose: 1, from: CS 4xx, overlap: true",
    )
    offered = {part.name: set(its) for part, its in audit([degree], []).fillers.items()}
    assert offered == {"Core": {c[401]}, "Elective": {c[402]}, "Writing": {c[401], c[402]}}


def _requirement(chance, codes, nested=True):
    some = chance.sample(codes, chance.randint(1, 3))
    kind = chance.choice(["all", "choose", "credits", "credits", *["tracks"] * nested])
    if kind == "tracks":
        return {"choose": 1, "requirements": [_requirement(chance, codes, False) for _ in "ab"]}
    if kind == "all":
        return {"all": some[:1]}
    return {kind: chance.randint(1, len(some) if kind == "choose" else 5), "from": some}


def _ways(requirements, credits):
    """Every set of courses with which some assignment meets all the requirements."""
    leaves = [leaf for each in requirements for leaf in each.get("requirements", [each])]
    homes = [
        [None, *(id(leaf) for leaf in leaves if code in leaf.get("from", leaf.get("all")))]
        for code in credits
    ]

    def met(rule, home):
        if "requirements" in rule:
            return any(met(track, home) for track in rule["requirements"])
        its = [code for code in credits if home[code] == id(rule)]
        if "credits" in rule:
            return sum(credits[code] for code in its) >= rule["credits"]
        return len(its) >= rule.get("choose", 1)

    assignments = (dict(zip(credits, each, strict=True)) for each in product(*homes))
    good = (home for home in assignments if all(met(rule, home) for rule in requirements))
    return {frozenset(code for code in home if home[code]) for home in good}


def test_programs_are_met_exactly_when_some_assignment_meets_them(c):
    chance, ids, outcomes = random.Random(6), {f"CS {n}": pk for n, pk in c.items()}, []
    for _ in range(200):
        credits = {code: chance.randint(2, 4) for code in ids}
        done = {code: amount for code, amount in credits.items() if chance.random() < 0.8}
        major, minor = (
            [_requirement(chance, [*ids]) | {"name": str(n)} for n in range(size)]
            for size in (3, 1)
        )
        word, most = chance.choice([("courses", 0), ("courses", 1), ("credits", 3), ("courses", 9)])
        programs = [Program(), Program()]
        programs[0].write(files.checked({"title": "A", "requirements": major}))
        limit = {"kind": "minor", f"max_shared_{word}": most}
        programs[1].write(files.checked({"title": "B", "requirements": minor} | limit))
        weight = credits if word == "credits" else dict.fromkeys(credits, 1)
        finished, possible = (
            any(
                sum(weight[code] for code in ours & theirs) <= most
                for ours, theirs in product(_ways(major, having), _ways(minor, having))
            )
            for having in (done, credits)
        )
        found = audit(programs, [Held(ids[code], credits[code], code in done) for code in ids])
        assert found.met == possible, (major, minor, limit, credits)
        assert found.programs[0].met == bool(_ways(major, credits))
        assert all(each.root.state == "done" for each in found.programs) == finished
        shared = [p for p, uses in found.toward() if len({u[0].key for u in uses}) == 2]
        assert sum(weight[piece.traits.code] for piece in shared) <= most
        outcomes.append((possible, finished))
    assert min(map(outcomes.count, [(True, True), (True, False), (False, False)])) > 15
