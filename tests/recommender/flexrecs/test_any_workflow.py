"""Whatever is written as a workflow, it is refused with a sentence or it runs."""

import json
from contextlib import suppress
from pathlib import Path

import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import recommender.flexrecs
from recommender.errors import Refused
from recommender.flexrecs import drafts, running
from recommender.flexrecs.language import OPERATORS
from recommender.flexrecs.parsing import parse
from recommender.flexrecs.relations import Ask

FILES = sorted(Path(recommender.flexrecs.__file__).parent.rglob("*.yaml"))
TEXTS = [file.read_text(encoding="utf-8") for file in FILES]
QUICK = settings(
    deadline=None,
    derandomize=True,
    max_examples=100,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def places(tree):
    """Each list or mapping, with each of its keys."""
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from places(tree[key])


def tree_of(text):
    return yaml.load(text, yaml.CBaseLoader)


USED = {str(x) for text in TEXTS for at, key in places(tree_of(text)) for x in (key, at[key])}
ODD = ["", "$", "$x", "{", "{count}", "%s", "'", "-1", "0", "nan", "1e999", "9" * 30, "²", "\ud800"]
WORDS = st.sampled_from(sorted({*OPERATORS, *(word for word in USED if len(word) < 20)}))
WORDS |= st.sampled_from(ODD)
VALUES = WORDS | st.lists(WORDS, max_size=2) | st.dictionaries(WORDS, WORDS, max_size=2)
PIECES = st.sampled_from([*"\n\t :-[]{},\"'#&*!?|>%\0\ufeff", "---\n", '"\\U99999999"', "!!set "])


@QUICK
@given(st.sampled_from(TEXTS), st.integers(0, 999), st.integers(0, 5), st.lists(PIECES, max_size=4))
def test_a_slip_of_the_keys_is_read_or_refused(text, start, cut, typed):
    with suppress(Refused):
        start %= len(text)
        assert parse(text[:start] + "".join(typed) + text[start + cut :]).steps


def test_a_workflow_with_any_value_changed_runs_or_is_refused(shop):
    shop.rate(ann=[5, 1, 3], bo=[4, 2, 3, 5], cy=[5, 1, None, 4])
    ask = Ask(shop.person("ann"))

    @QUICK
    @given(st.sampled_from(TEXTS), st.data())
    def check(text, data):
        tree = tree_of(text)
        every = list(places(tree))
        at, key = every[data.draw(st.integers(0, len(every) - 1))]
        at[data.draw(st.just(key) | WORDS) if isinstance(at, dict) else key] = data.draw(VALUES)
        with suppress(Refused):
            workflow = parse(json.dumps(tree))
            drafts.check(shop.domain, workflow)
            running.run(shop.domain, workflow, ask, None)

    check()


@settings(QUICK, max_examples=50)
@given(st.text(min_size=1, max_size=20).filter(lambda title: "\0" not in title), st.data())
def test_a_workflow_means_the_same_in_any_style_of_yaml_or_json(title, data):
    tree = {"name": "a", "title": title, "steps": {"list": {"model": "no"}}}
    style = data.draw(st.sampled_from([None, '"', "'", "|"]))
    for text in (json.dumps(tree, indent="\t"), yaml.safe_dump(tree, default_style=style)):
        workflow = parse(text)
        assert (workflow.title, workflow.steps["list"].model) == (title, "no")
