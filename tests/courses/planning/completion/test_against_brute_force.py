from dataclasses import replace
from itertools import combinations, product

from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from courses.catalogue.models import Course
from courses.planning.checking import Placement, check
from courses.planning.completion import Completion, complete
from courses.planning.programs.pieces import Held
from courses.planning.programs.progress import audit

CODES = ["ART 101", "ART 102", "ART 201", "BIO 101", "BIO 201"]
code = st.sampled_from(CODES)
some = st.lists(code, min_size=2, max_size=4, unique=True)
leaf = (
    code | code.map(lambda c: {"concurrent": c}) | st.sampled_from(["ZOO 1", {"check": "a folio"}])
)


def groups(parts):
    parts = st.lists(parts, min_size=2, max_size=3)
    return st.one_of(
        parts.map(lambda each: {"any": each}),
        parts.map(lambda each: {"all": each}),
        parts.map(lambda each: {"at_least": 2, "of": each}),
    )


def rarely(values, otherwise):
    return st.integers(0, 4).flatmap(lambda n: values if n == 4 else st.just(otherwise))


entry = st.fixed_dictionaries(
    {
        "prerequisites": st.none() | st.recursive(leaf, groups, max_leaves=4),
        "least_credits": st.integers(2, 4),
        "exclusions": rarely(st.lists(code, max_size=1), []),
        "seasons": rarely(st.sampled_from([["fall"], ["spring"]]), []),
    }
)
requirement = st.one_of(
    code,
    st.fixed_dictionaries({"choose": st.integers(1, 2), "from": some}),
    st.fixed_dictionaries({"credits": st.integers(2, 6), "from": st.just({"subject": "ART"})}),
    st.fixed_dictionaries({"total_credits": st.integers(3, 10)}),
)


def meets(programs, plan, courses):
    planned = [Held(pk, credits, done=False) for pk, credits in courses]
    return audit(programs, [*(Held(*each) for each in plan.held), *planned]).met


def valid(plan):
    return not any(finding.blocks for finding in check(plan))


def exists(programs, plan):
    """Tries every set of courses, in every arrangement."""
    kept = {each.course: each for each in plan.placements}
    others = sorted(plan.facts.keys() - kept.keys() - {each.course for each in plan.held})
    ranks = [term.rank for term in plan.terms]
    for size in range(len(others) + 1):
        for added in combinations(others, size):
            courses = [(pk, plan.facts[pk].credits) for pk in (*kept, *added)]
            terms = [
                [kept[pk].term] if pk in kept and kept[pk].fixed else ranks for pk, _ in courses
            ]
            arrangements = (
                [Placement(pk, rank, n) for (pk, n), rank in zip(courses, its, strict=True)]
                for its in product(*terms)
            )
            fits = any(valid(replace(plan, placements=each)) for each in arrangements)
            if fits and meets(programs, plan, courses):
                return True
    return False


@settings(
    max_examples=50,
    phases=[Phase.generate],
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
@given(
    entries=st.lists(entry, min_size=5, max_size=5),
    wishes=st.lists(
        st.lists(requirement, min_size=1, max_size=2, unique_by=lambda each: tuple(sorted(each))),
        min_size=1,
        max_size=2,
    ),
    shared=st.none() | st.integers(0, 1),
    terms=st.integers(2, 3),
    limit=st.integers(4, 9),
    order=st.permutations(range(5)),
    held=st.integers(0, 1),
    flexible=rarely(st.integers(0, 4), None),
    placed=rarely(st.tuples(st.integers(1, 2), st.booleans()), None),
)
def test_a_valid_plan_is_found_whenever_one_exists(
    course, draft, program, entries, wishes, shared, terms, limit, order, held, flexible, placed
):
    with transaction.atomic():
        ids = [course(each) for each in CODES]
        for pk, fields in zip(ids, entries, strict=True):
            Course.objects.filter(pk=pk).update(most_credits=fields["least_credits"], **fields)
        if flexible is not None:
            wide = {"most_credits": 5, "repeatable": True, "repeat_limit": 7}
            Course.objects.filter(pk=ids[flexible]).update(**wide)
        programs = [
            program(*each, title=f"Major {n}", max_shared_courses=shared)
            for n, each in enumerate(wishes)
        ]
        mine = [(ids[order[1]], *placed)] if placed else []
        plan = draft(terms, limit, [ids[order[0]]] * held, mine)

        result = complete(plan, programs)

        if isinstance(result, Completion):
            placements = result.draft.placements
            assert valid(result.draft)
            assert meets(programs, plan, [(each.course, each.credits) for each in placements])
            assert {p.course for p in plan.placements} <= {p.course for p in placements}
            assert {p for p in plan.placements if p.fixed} <= set(placements)
        else:
            assert result.proven
            assert not exists(programs, plan)
        transaction.set_rollback(True)
