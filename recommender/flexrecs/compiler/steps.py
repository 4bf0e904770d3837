"""Walking a workflow from its output back to its relations, skipping steps that are not needed."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.flexrecs import reasons
from recommender.flexrecs.compiler import blending, entries, recommending, relational, sources
from recommender.flexrecs.compiler.scope import Argument, Compilation, Label, Scope
from recommender.flexrecs.compiler.tables import WHY, Extended, Table
from recommender.flexrecs.language import Choose, Use, Workflow, WorkflowError
from recommender.flexrecs.parameters import Choice, Parameter
from recommender.flexrecs.relations import NUMBER

MAX_NESTING, MAX_USES = 3, 20


def fixed(parameter: Parameter, value: Any) -> Argument:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    label = parameter.options[value] if isinstance(parameter, Choice) else text.removesuffix(".0")
    return Argument(text, label, parameter.type)


@contextmanager
def blaming(step: str) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        if isinstance(error, WorkflowError) and error.step:
            raise
        raise WorkflowError(str(error), step) from None


class Walk:
    def __init__(
        self,
        shared: Compilation,
        workflow: Workflow,
        arguments: Mapping[str, Argument],
        parent: "Walk | None" = None,
    ) -> None:
        self.shared, self.workflow, self.arguments = shared, workflow, arguments
        self.depth: int = parent.depth + 1 if parent else 0
        self.used: list[str] = parent.used if parent else []
        self._done: dict[str, Table | Extended] = {}
        self._operators: dict[str, Callable[[Scope, Any], Table | Extended]] = {
            "select": relational.select,
            "project": relational.project,
            "rename": relational.rename,
            "join": relational.join,
            "extend": entries.extend,
            "recommend": recommending.recommend,
            "blend": blending.blend,
            "model": sources.model,
            "choose": _choose,
            "use": self._use,
        }

    def scope(self, before: str | None = None) -> Scope:
        """A step sees those before it, so there can be no cycle."""
        names = list(self.workflow.steps)
        earlier = names[: names.index(before)] if before else names

        def resolve(name: str) -> Table | Extended:
            return self.step(name) if name in earlier else sources.relation(self.shared, name)

        return Scope(self.shared, self.arguments, resolve)

    def step(self, name: str) -> Table | Extended:
        if name not in self._done:
            step = self.workflow.steps[name]
            with blaming(name):
                if name == "me":
                    raise WorkflowError(_("“me” is the asker. Give the step another name."))
                self._done[name] = self._operators[step.operator](self.scope(name), step)
                if step.reason:
                    self._done[name] = self._explained(name, step.reason, "{}")
        return self._done[name]

    def output(self) -> Table:
        """With the workflow's reason wherever no step gave one."""
        name = self.workflow.output
        with blaming(name):
            table = self.scope().items(name)
            if "score" not in table.columns:
                raise WorkflowError(
                    _("The last step needs a `score`. End with `recommend`, or `rename` a number.")
                )
            table.column("score", "number")
        why = "COALESCE(why, {})" if WHY in table.columns else "{}"
        return self._explained(name, self.workflow.reason or self.workflow.title, why)

    def _explained(self, name: str, template: str, why: str) -> Table:
        table, sql = self.scope().items(name), self.shared.sql
        labels = {name: self._label(argument) for name, argument in self.arguments.items()}
        for field in reasons.FIELD.finditer(template):
            if field[1] not in (*reasons.ROW_FIELDS, *labels):
                raise WorkflowError(_("The reason cannot show “%s”.") % field[1])
        self.shared.reasons.append((template, labels))
        names, number = sql.columns(table.names), len(self.shared.reasons) - 1
        rows = sql.view(f"{names}, why", f"SELECT {names}, {why.format(number)} FROM {table.sql}")
        return replace(table, branches=(rows,), columns={**table.columns, WHY: NUMBER})

    def _label(self, argument: Argument) -> Label:
        named = None if argument.free else self.shared.relations.get(str(argument.value))
        return (named and named.called) or argument.label

    def _use(self, scope: Scope, step: Use) -> Table:
        other = self.shared.library[scope.word(step.use, self.shared.library)]
        self.used.append(other.name)
        if self.depth >= MAX_NESTING or len(self.used) > MAX_USES:
            raise WorkflowError(_("Workflows use each other in a circle, or too many times."))
        given = {name: scope.argument(text) for name, text in step.parameters.items()}
        values = other.values({n: None if its.free else its.value for n, its in given.items()})
        arguments = {name: fixed(its, values[name]) for name, its in other.parameters.items()}
        for name, argument in given.items():
            if argument.free and argument.type != other.parameters[name].type:
                raise WorkflowError(_("“%s” is given a parameter of another type.") % name)
            if argument.free:
                arguments[name] = argument
        try:
            return Walk(self.shared, other, arguments, self).output()
        except WorkflowError as error:
            words = {"name": other.name, "error": error}
            raise WorkflowError(_("In “%(name)s”: %(error)s") % words) from None


def _choose(scope: Scope, step: Choose) -> Table | Extended:
    return scope.input(step.cases[scope.word(step.choose, step.cases)])
