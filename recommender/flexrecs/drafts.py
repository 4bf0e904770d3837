"""Looking into a workflow, published or not: its faults, its graph, its SQL and its steps' rows."""

import time
from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from recommender.errors import Forbidden, Unknown
from recommender.flexrecs import library, running
from recommender.flexrecs.compiler.program import compile_step
from recommender.flexrecs.language import Workflow
from recommender.flexrecs.parameters import Boolean, Choice, Text
from recommender.flexrecs.relations import Ask
from recommender.models import SITE_REALM, Domain

# Beyond each option by itself, this many combinations of them are checked.
COMBINATIONS = 64
# People are counted as at least one of these.
ROUGH_COUNTS = (0, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)


class Node(NamedTuple):
    name: str
    # Or "relation".
    operator: str
    inputs: list[str]


class Preview(NamedTuple):
    # A step about people has neither.
    columns: list[str]
    rows: list[tuple[Any, ...]]
    # All its rows or, if `rough`, a round number that its people reach: 0 is fewer than 10.
    count: int  # type: ignore[assignment]
    rough: bool
    seconds: float


def check(domain: Domain, workflow: Workflow, others: Mapping[str, Workflow] | None = None) -> None:
    """Raises WorkflowError for a fault in any step, or under any option."""
    others = others or library.workflows(domain)
    for step in workflow.steps:
        compile_step(domain, workflow, others, workflow.values(), Ask(), step)
    for given in _settings(workflow):
        compile_step(domain, workflow, others, workflow.values(given), Ask())


def _settings(workflow: Workflow) -> Iterator[dict[str, Any]]:
    options: dict[str, list[Any]] = {}
    for name, parameter in workflow.parameters.items():
        if isinstance(parameter, Choice):
            options[name] = list(parameter.options)
        elif isinstance(parameter, Boolean):
            options[name] = [False, True]
        elif isinstance(parameter, Text):
            options[name] = ["", "text"]
    yield from ({name: value} for name, values in options.items() for value in values)
    for values in islice(product(*options.values()), COMBINATIONS):
        yield dict(zip(options, values, strict=True))


def graph(workflow: Workflow) -> list[Node]:
    """Each node comes after its inputs. A choice of steps leads to all of them, and one of
    relations is a single node.
    """
    nodes: dict[str, Node] = {}
    for name, step in workflow.steps.items():
        inputs: list[str] = []
        for text in step.inputs():
            parameter = workflow.parameters.get(text[1:]) if text.startswith("$") else None
            options = parameter.options if isinstance(parameter, Choice) else {}
            inputs += options if options.keys() & workflow.steps.keys() else [text]
        for source in inputs:
            nodes.setdefault(source, Node(source, "relation", []))
        # A step may take the name of a relation that it narrows.
        nodes.pop(name, None)
        nodes[name] = Node(name, step.operator, [n for n in dict.fromkeys(inputs) if n != name])
    return list(nodes.values())


def sql(domain: Domain, workflow: Workflow, parameters: Mapping[str, Any] | None = None) -> str:
    """With `%s` where a value is bound."""
    values = workflow.values(parameters)
    return compile_step(domain, workflow, library.workflows(domain), values, Ask()).sql


def preview(
    domain: Domain,
    workflow: Workflow,
    step: str,
    ask: Ask,
    parameters: Mapping[str, Any] | None = None,
) -> Preview:
    """A step's first rows, with items by their keys."""
    if step not in workflow.steps:
        raise Unknown(_("There is no step “%s”.") % step[:50])
    if domain.realm == SITE_REALM and ask.person not in (0, ask.viewer):
        raise Forbidden(_("A preview shows the asker’s own rows, so run it as yourself."))
    values = workflow.values(parameters)
    # Holding out chosen pairs would tell, by the difference, what they held.
    ask = ask._replace(held_out=None)
    program = compile_step(domain, workflow, library.workflows(domain), values, ask, step)
    start = time.perf_counter()
    rows = running.execute(domain, program, values, ask)
    seconds, count = time.perf_counter() - start, rows[0][0] if rows else 0
    if program.columns:
        return Preview(program.columns, [row[1:] for row in rows], count, False, seconds)
    return Preview([], [], max(n for n in ROUGH_COUNTS if n <= count), True, seconds)
