import pytest

from recommender.errors import Refused
from recommender.flexrecs import deadline, drafts
from recommender.flexrecs.language import WorkflowError
from recommender.flexrecs.parsing import parse
from recommender.flexrecs.relations import ITEM, NUMBER, TEXT, Ask, Relation
from recommender.models import Item

WORDS = {"words": {"type": "text", "label": "Words"}}


@pytest.fixture
def stocked(shop):
    shop.load("items", "item,title,category", "a,Apple,Fruit", "b,Bean,Greens", "c,Cherry,Fruit")
    a, b, c = map(shop.item, "abc")
    columns = {"item": ITEM, "score": NUMBER, "note": TEXT}
    shop.expose(
        fresh=Relation(columns, compute=lambda ask: [(a, 4, "picked {count}"), (b, 2, "today")]),
        cheap=Relation(columns, compute=lambda ask: [(b, 10, ""), (c, 9, ""), (c, 1, "")]),
        none=Relation({"item": ITEM}, lambda ask: Item.objects.none().values_list("pk")),
    )
    return shop


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("score", {"b": 0.5 + 2, "c": 1.8, "a": 1}),
        ("rank", {"b": 0.5 + 2, "a": 1, "c": 1}),
        ("occurrence", {"b": 3, "c": 2, "a": 1}),
    ],
)
def test_a_blend_weighs_its_inputs(stocked, by, expected):
    weight = {"type": "number", "label": "Price", "min": 0, "max": 5, "default": 1}
    steps = f"out: {{blend: {{fresh: 1, cheap: $w}}, by: {by}}}"
    scores = stocked.scores(steps, given={"w": "2.2"}, parameters={"w": weight})
    assert scores == pytest.approx(expected)
    assert list(scores) == list(expected)


def test_a_blend_gives_the_reason_of_the_input_that_gave_most(stocked):
    steps = """
        f: {recommend: items, against: fresh, compare: identity, label: note,
            reason: "{count:crate/crates}, {label}, {words} {words.__class__} {0}"}
        out: {blend: {f: 1, cheap: 1}}
    """
    result = stocked.run(steps, given={"words": "{score}"}, parameters=WORDS, reason="Cheap")
    reasons = [result.reason(row) for row in result.rows]
    assert reasons == ["Cheap", "1 crate, picked {count}, {score} {words.__class__} {0}", "Cheap"]


def test_relational_steps_narrow_and_reshape(stocked):
    steps = """
        fruit: {select: categories, where: [{column: category, in: [Fruit, Nuts]}]}
        both: {join: cheap, with: fruit, using: [item]}
        rest: {join: both, with: none, using: [item], unmatched: true}
        low: {select: rest, where: [{column: score, at-most: 5}, {column: item, is: c}]}
        kept: {project: low, columns: [item, score]}
        named: {rename: kept, columns: {score: "x-DROP"}}
        out: {recommend: items, against: named, compare: identity, value: x-DROP, top: 1}
    """
    assert stocked.scores(steps) == {"c": 1}
    assert "DROP" not in drafts.sql(stocked.domain, stocked.draft(steps))


def test_items_can_be_compared_by_their_categories(stocked):
    steps = """
        x: {extend: subject, with: categories, key: category}
        y: {extend: items, with: categories, key: category}
        out: {recommend: y, against: x, compare: jaccard}
    """
    assert stocked.scores(steps, ask=Ask(item=stocked.item("a"))) == {"c": 1}


@pytest.mark.parametrize(
    ("typed", "found"),
    [("RR", "c"), ("", "abc"), ("%", ""), ("' OR 1=1 --", ""), ("%s «0» w1", "")],
)
def test_typed_text_is_only_ever_a_value(stocked, typed, found):
    steps = """
        some: {select: items, where: [{column: title, contains: $words}]}
        out: {recommend: some, against: some, compare: identity}
    """
    assert "".join(stocked.scores(steps, given={"words": typed}, parameters=WORDS)) == found


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("{select: accounts_user}", "neither an earlier step"),
        ("{select: sqlite_master}", "neither an earlier step"),
        ("{select: bad}", "neither an earlier step"),
        ("{select: $words}", "must be a choice"),
        ("{project: people, columns: [person, email]}", "no column “email”"),
        ("{project: items, columns: ['1; SELECT 1']}", "no column"),
        ("{select: items, where: [{column: size, at-least: nan}]}", "not a number"),
        ("{recommend: items, against: fresh, compare: identity, top: '1; --'}", "not a number"),
        ("{recommend: items, against: fresh, compare: nearness}", "is not one of: jaccard"),
        ("{select: fresh, reason: '{password}'}", "cannot show"),
        ("{use: draft}", "in a circle"),
        ("{select: items, whre: []}", "`whre`: there is no such key"),
        ("{select: items}", "needs a `score`"),
    ],
)
def test_a_mistake_names_its_step_and_cause(stocked, step, cause):
    with pytest.raises(WorkflowError, match=cause) as caught:
        stocked.run(f"{{fine: {{select: items}}, bad: {step}}}", parameters=WORDS)
    assert caught.value.step == "bad"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: &a [x, x]\nb: [*a, *a]", "Line 2: aliases"),
        ("[" * 5000, "nested too deeply"),
        ("#" * 20_001, "at most 20000"),
        ("steps: {}\nsteps: {}", "given twice"),
        ("!!python/object/apply:print [x]", "needs a `name`"),
        ("name: \0", "not YAML"),
        ('{"name": "a", "title": "\\u0000", "steps": {"s": {"select": "items"}}}', "`title`"),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_a_bad_file_is_refused(text, cause):
    with pytest.raises(WorkflowError, match=cause):
        parse(text)


@pytest.mark.parametrize("given", [{"n": "nan"}, {"n": 11}, {"words": "\0"}, {"other": 1}])
def test_a_bad_parameter_is_refused(stocked, given):
    number = {"type": "number", "label": "N", "min": 0, "max": 10, "default": 1}
    with pytest.raises(Refused, match=next(iter(given))):
        stocked.run("out: {select: fresh}", given=given, parameters={**WORDS, "n": number})


def doubling(times):
    steps = ["s0: {select: pile}"]
    steps += [f"s{n + 1}: {{join: s{n}, with: s{n}, using: [item]}}" for n in range(times)]
    return "\n".join(steps)


def test_a_slow_workflow_is_stopped_and_the_database_still_answers(stocked, monkeypatch):
    rows = [(stocked.item("a"), n) for n in range(1000)]
    stocked.expose(pile=Relation({"item": ITEM, "score": NUMBER}, compute=lambda ask: rows))
    monkeypatch.setattr(deadline, "SECONDS", 0.1)
    with pytest.raises(WorkflowError, match="stopped after"):
        stocked.run(doubling(2))
    with pytest.raises(WorkflowError, match="stopped after"):
        drafts.preview(stocked.domain, stocked.draft(doubling(2)), "s2", Ask())
    # This one would take for ever to plan, which no database can interrupt.
    with pytest.raises(WorkflowError, match="too many other steps"):
        stocked.run(doubling(35))
    assert Item.objects.count() == 3
