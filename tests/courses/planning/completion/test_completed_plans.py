from collections import Counter

from courses.planning.completion import complete
from courses.planning.completion.placing import Timetable


def rows(result):
    numbers = {term.rank: n for n, term in enumerate(result.draft.terms, 1)}
    return [(numbers[p.term], result.draft.facts[p.course].code) for p in result.draft.placements]


def codes(result):
    return sorted(code for _term, code in rows(result))


def test_a_chain_is_taken_without_gaps_and_a_lab_beside_its_lecture(course, draft):
    course("ART 101")
    course("ART 201", "ART 101")
    course("ART 202", "ART 201 concurrently", credits=1)
    last = course("ART 301", "ART 202")
    expected = [(1, "ART 101"), (2, "ART 201"), (2, "ART 202"), (3, "ART 301")]
    assert rows(complete(draft(), [], [last])) == expected


def test_mutual_corequisites_share_a_term(course, draft):
    course("ART 101", "ART 102 concurrently")
    wanted = course("ART 102", "ART 101 concurrently")
    assert rows(complete(draft(), [], [wanted])) == [(1, "ART 101"), (1, "ART 102")]


def test_consent_is_no_way_round_a_course_that_can_be_taken(course, draft):
    course("ART 101")
    course("ART 102", "ART 101")
    course("ART 201", "ART 102")
    wanted = course("ART 301", 'ART 201 or "consent of instructor"')
    result = complete(draft(), [], [wanted])
    assert (len(result.added), result.conditions) == (4, {})
    assert "chain of 4 terms" in complete(draft(terms=3), [], [wanted]).reason
    settled = draft(settled={wanted: {"consent of instructor"}})
    assert codes(complete(settled, [], [wanted])) == ["ART 301"]


def test_a_condition_is_listed_where_it_is_the_only_way(course, draft):
    course("ART 101", exclusions=["ART 111"])
    honours = course("ART 111")
    after = course("ART 201", 'ART 101 or "equivalent"')
    lost = course("ART 202", 'ART 999 or "consent of instructor"')
    for plan, also in ((draft(held=[honours]), []), (draft(), [honours])):
        result = complete(plan, [], [after, lost, *also])
        assert result.conditions == {after: ("equivalent",), lost: ("consent of instructor",)}


def test_fixed_courses_stay_and_others_move_only_if_they_must(course, draft):
    course("ART 101")
    early, late, loose = course("ART 201", "ART 101"), course("BIO 101"), course("LAW 101")
    result = complete(draft(4, placed=[(early, 1, False), (late, 4, True), (loose, 3, False)]), [])
    assert rows(result) == [(1, "ART 101"), (2, "ART 201"), (3, "LAW 101"), (4, "BIO 101")]
    assert [each.course for each in result.moved] == [early]


def test_ordinary_courses_come_before_projects_and_graduate_ones(course, draft, program):
    course("ART 290", repeatable=True, least_credits=1, most_credits=4)
    course("ART 291", credits=0)
    course("ART 292", '"consent of instructor"')
    course("ART 510")
    course("ART 410")
    art = program({"choose": 1, "from": {"subject": "ART"}})
    assert codes(complete(draft(), [art])) == ["ART 410"]


def test_a_liked_course_is_preferred(course, draft, program):
    ids = {code: course(code) for code in ("ART 101", "ART 102", "ART 103")}
    art = program({"choose": 1, "from": {"subject": "ART"}})
    for code, pk in ids.items():
        assert codes(complete(draft(), [art], liking=lambda _ids, pk=pk: {pk: 1})) == [code]


def test_a_course_goes_in_a_season_that_offers_it(course, draft):
    assert rows(complete(draft(), [], [course("ART 101", seasons=["spring"])])) == [(2, "ART 101")]


def test_a_repeatable_course_is_repeated_for_as_many_credits_as_are_needed(course, draft, program):
    course("ART 490", least_credits=1, most_credits=3, repeatable=True, repeat_limit=6)
    result = complete(draft(), [program({"credits": 6, "from": ["ART 490"]})])
    assert [each.credits for each in result.added] == [3, 3]


def test_electives_are_varied_and_terms_are_even(course, draft, program):
    for subject in ("ART", "BIO", "LAW", "MUS"):
        for number in (101, 102, 103, 201, 301):
            course(f"{subject} {number}")
    result = complete(draft(terms=2), [program(total_credits=24)])
    assert Counter(term for term, _code in rows(result)) == {1: 4, 2: 4}
    assert {code[:3] for code in codes(result)} == {"ART", "BIO", "LAW", "MUS"}


def test_the_least_promising_course_is_found_if_only_it_will_do(course, draft, program):
    for number in range(100, 180):
        course(f"ART {number}", seasons=["spring"])
    course("ART 590")
    art = program({"choose": 1, "from": {"subject": "ART"}})
    assert codes(complete(draft(terms=1), [art])) == ["ART 590"]


def test_a_plan_is_kept_if_time_runs_out_while_its_terms_are_evened(course, draft, monkeypatch):
    course("ART 101")
    wanted = course("ART 201", "ART 101")
    monkeypatch.setattr(Timetable, "solve", lambda *_arguments: (None, False))
    assert rows(complete(draft(2), [], [wanted])) == [(1, "ART 101"), (2, "ART 201")]
