import pytest
from django.template.loader import render_to_string
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.catalogue.codes import key_of
from courses.catalogue.prerequisites import State, evaluate, parse, to_text
from courses.catalogue.prerequisites.rules import all_of, any_of, at_least
from courses.catalogue.rule_tree import tree_of
from recommender.errors import Refused

CODES = ["ART 1", "BIO 2020L", "EL ENG C16", "OR 310", "15-213", "18.06"]
CHECKS = ['a "good" eye', "and \\ (or)"]
LEAVES = [*CODES, *({"concurrent": code} for code in CODES), *({"check": c} for c in CHECKS)]


def groups(parts):
    lists = st.lists(parts, min_size=2, max_size=4)
    return lists.map(all_of) | lists.map(any_of) | lists.map(lambda of: at_least(2, of))


RULES = st.recursive(st.sampled_from(LEAVES), groups, max_leaves=10)
HELD = st.sets(st.sampled_from([*map(key_of, CODES)]))


@settings(deadline=None, derandomize=True)
@given(RULES)
def test_a_written_rule_reads_back_the_same(rule):
    assert parse(to_text(rule), strict=True) == rule


def test_staff_may_type_codes_in_any_spelling_or_paste_clear_prose():
    expected = {"any": ["ART 101", {"check": "consent of instructor"}]}
    assert parse('art101 OR "consent of instructor"', strict=True) == expected
    assert parse("ART-101 or consent of instructor.", strict=True) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ART 1 and ART 2 or ART 3", "“or ART 3” cannot be read"),
        ("(ART 1 or ART 2", "ends too soon"),
        ("ART 1 or", "ends too soon"),
        ('ART 1 or "consent', "cannot be read"),
        ("ART 1 and luck", "double quotes"),
        ('ART 1 or advice "ART 2"', "cannot be read"),
        ("3 of (ART 1, ART 2)", "from 1 to 2"),
        ('""', "between the quotes"),
        ("(ART 1 and (ART 2 or " * 400 + "ART 3" + "))" * 400, "at most 10 deep"),
        ("ART 1 or " * 9000 + "ART 2", "at most 20000 characters"),
    ],
    ids=lambda value: value[:25],
)
def test_staff_are_told_what_cannot_be_read(text, message):
    with pytest.raises(Refused, match=message):
        parse(text, strict=True)


def holds(rule, before, alongside, settled):
    """The meaning of a rule, without short cuts."""
    if isinstance(rule, str):
        return key_of(rule) in before
    if "concurrent" in rule:
        return key_of(rule["concurrent"]) in before | alongside
    if "check" in rule:
        return rule["check"] in settled
    met = [
        holds(p, before, alongside, settled) for p in rule.get("of") or next(iter(rule.values()))
    ]
    return all(met) if "all" in rule else sum(met) >= rule.get("at_least", 1)


@settings(deadline=None, derandomize=True)
@given(RULES, HELD, HELD, st.sets(st.sampled_from(CHECKS)), HELD)
def test_an_outcome_says_what_is_left_to_do(rule, before, alongside, settled, more):
    outcome = evaluate(rule, before, alongside, settled)
    assert (outcome.state == State.MET) == holds(rule, before, alongside, settled)
    assert (outcome.state != State.UNMET) == holds(rule, before, alongside, CHECKS)
    if outcome.missing:
        later = before | more, alongside, settled | set(outcome.checks)
        assert holds(outcome.missing, *later) == holds(rule, *later)


def test_what_is_missing_leaves_out_what_is_held_and_advice():
    rule = parse('2 of (ART 1, ART 2, "consent") and BIO 1 concurrently and advice "BIO 9"')
    outcome = evaluate(rule, {key_of("ART 1")}, {key_of("BIO 1"), key_of("ART 2")})
    assert outcome == (State.CHECK, {"any": ["ART 2", {"check": "consent"}]}, ("consent",))


def test_the_tree_links_and_ticks_in_one_query(make_course, django_assert_num_queries):
    held, other = make_course("ART 1", "Ink"), make_course("ART 2", "Clay")
    rule = parse('(ART 1 or ART 9) and ART 2 concurrently and "<b>eye</b>" and advice "Sketch"')
    with django_assert_num_queries(1):
        page = render_to_string("courses/rule.html", {"tree": tree_of(rule, {held.pk})})
    assert f'href="{other.get_absolute_url()}"' in page
    said = ["All of", "One of", "Met", "Ink", "In your record", "ART 9", "Not in the catalogue"]
    said += ["Clay", "at the same time", "&lt;b&gt;eye", "Check by hand", "Sketch", "Not required"]
    assert sorted(said, key=page.index) == said
    assert page.count("In your record") == 1
