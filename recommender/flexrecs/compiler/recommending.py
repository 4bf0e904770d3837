"""recommend: the only way from people's rows to a table of items."""

from django.utils.translation import gettext as _

from recommender.flexrecs.compiler import comparisons, entries, neighbours, privacy
from recommender.flexrecs.compiler.comparisons import COMPARISONS
from recommender.flexrecs.compiler.entries import ENTRY
from recommender.flexrecs.compiler.relational import matching
from recommender.flexrecs.compiler.scope import Scope
from recommender.flexrecs.compiler.statement import real
from recommender.flexrecs.compiler.tables import SCORED, Extended, Table
from recommender.flexrecs.language import AVERAGED, Recommend, WorkflowError

# Of values `v` with weights `x`.
AGGREGATES = {
    "sum": "SUM(x * v)",
    "mean": "AVG(v)",
    "maximum": "MAX(v)",
    "weighted-mean": "SUM(x * v) / NULLIF(SUM(ABS(x)), 0)",
}
# What each form makes of its rows, before the best are kept.
_GROUPED = "item, score, count, value, label"
_NO_LABEL = "CAST(NULL AS TEXT)"


def recommend(scope: Scope, step: Recommend) -> Table:
    name = scope.word(step.compare, [*COMPARISONS, "identity"])
    aggregate = scope.word(step.aggregate, AGGREGATES)
    against = scope.input(step.other)
    if name == "identity":
        items = scope.items(step.recommend)
        if isinstance(against, Extended):
            grouped, inputs = _from_people(scope, step, aggregate, against), against.tables
        else:
            grouped, inputs = _from_items(scope, step, aggregate), [against]
    else:
        them = scope.input(step.recommend)
        if not isinstance(them, Extended) or not isinstance(against, Extended):
            raise WorkflowError(_("To compare by %s, extend both inputs first.") % name)
        if them.entries.column(them.key).type != against.entries.column(against.key).type:
            raise WorkflowError(_("The two inputs are extended with different kinds of thing."))
        if them.owner != against.owner:
            raise WorkflowError(_("Compare people with people, or items with items."))
        if them.base is None or them.owner == "person":
            return neighbours.of_people(scope, step, name, them, against)
        items, inputs = them.base, [them.entries, *against.tables]
        grouped = _from_likeness(scope, step, aggregate, name, them, against)
    top = comparisons.limit(scope, step)
    best = top and f" ORDER BY score DESC, count DESC, item{top}"
    rows = (
        f"SELECT {_GROUPED} FROM {grouped} b"
        f" WHERE score IS NOT NULL AND {matching(scope, items, ['item'])}{best}"
    )
    free = any(table.free for table in (items, *inputs)) or scope.argument(step.top).free
    return Table((scope.sql.table(_GROUPED, rows),), SCORED, free=free, unique=True, small=True)


def _from_items(scope: Scope, step: Recommend, aggregate: str) -> str:
    sql, table = scope.sql, scope.items(step.other)

    def cell(text: str, kind: str, otherwise: str) -> str:
        if not (name := scope.word(text)):
            return otherwise
        table.column(name, kind)
        return sql.column(name)

    value = cell(step.value or ("score" if "score" in table.columns else ""), "number", "1")
    weight, label = cell(step.weight, "number", "1"), cell(step.label, "text", _NO_LABEL)
    rows = (
        f"SELECT item, {real(value)} AS v, {real(weight)} AS x, {label} AS label"
        f" FROM {table.sql} WHERE {value} IS NOT NULL"
    )
    score = AGGREGATES[aggregate]
    return sql.table(
        _GROUPED,
        f"SELECT item, {score}, COUNT(*), {score}, MIN(label) FROM ({rows}) e"
        f" GROUP BY item HAVING COUNT(*) >= {step.least}",
    )


def _from_likeness(
    scope: Scope, step: Recommend, aggregate: str, name: str, them: Extended, these: Extended
) -> str:
    sql, scored = scope.sql, neighbours.of_items(scope, step, name, them, these)
    rows = f"SELECT o, n, score AS v, 1 AS x FROM {scored}"
    if aggregate == "weighted-mean":
        assert these.base
        these.base.column(value := scope.word(step.value) or "score", "number")
        rows = (
            f"SELECT s.o, s.n, b.{sql.column(value)} AS v, s.score AS x"
            f" FROM {scored} s JOIN {these.base.sql} b ON b.item = s.xo"
        )
    score = AGGREGATES[aggregate]
    return sql.table(
        _GROUPED, f"SELECT o, {score}, MAX(n), {score}, {_NO_LABEL} FROM ({rows}) e GROUP BY o"
    )


def _from_people(scope: Scope, step: Recommend, aggregate: str, people: Extended) -> str:
    if people.base is None or people.owner != "person":
        raise WorkflowError(_("`identity` reads other people, extended, or a table of items."))
    if step.value or step.weight or step.label:
        raise WorkflowError(
            _("For people, name the `value` in `extend`. It has no weight or label.")
        )
    sql, shared = scope.sql, scope.shared
    guarded, centre = shared.guarded(*people.tables), scope.flag(step.centre)
    scale = people.entries.column(people.value).scale if people.value else None
    if guarded and aggregate == "maximum":
        raise WorkflowError(_("The maximum is one person’s value. Use a mean."))
    if guarded and people.value and not scale:
        raise WorkflowError(_("“%s” has no scale, so it cannot be rounded.") % people.value)
    if guarded and centre and people.entries.partial:
        raise WorkflowError(_("A mean of a few chosen items could show one. Centre on all rows."))
    if centre and (not people.value or aggregate == "sum"):
        raise WorkflowError(_("`centre` is for a mean of values."))

    sample = step.sample or AVERAGED
    if guarded and people.value:
        privacy.check_whole(*people.tables)
        sample += -sample % privacy.SAMPLE_STEP
    group = entries.sampled(scope, people.base, sample)
    if guarded:
        group = entries.leader(scope, f"SELECT id, xo, {privacy.evened('x')} FROM {group}")
    if centre:
        listed = entries.look_up(scope, people, group, "person", shared.listed("b.item"))
        means = f"SELECT o, AVG(v), MAX(x) FROM {sql.view(ENTRY, listed)} GROUP BY o"
        group = entries.leader(scope, means)
    given = sql.view(ENTRY, entries.look_up(scope, people, group, "person"))
    usual = real(sql.bind(scale[2])) if scale else f"(SELECT AVG(v) FROM {given})"
    figure = AGGREGATES["weighted-mean" if guarded and aggregate == "sum" else aggregate]
    if centre:
        # Staff read offline scores, which must not turn on one person's mean. Order hardly does.
        if not (guarded and shared.held_out):
            own = f"SELECT COALESCE(AVG(v), {usual}) FROM {entries.own(scope, people)}"
            usual = f"(SELECT mean FROM {sql.table('mean', own)})"
        given = sql.view("k, v, x", f"SELECT k, v - xo, x FROM {given}")
        figure = f"{usual} + {figure}"
    if guarded and not people.value:
        figure = "AVG(x)"
    # `look_up` gives a person one row for an item, so this counts different people.
    least = max(step.least, shared.domain.min_raters if guarded else 1)
    exact = sql.table(
        "k, n, figure",
        f"SELECT k, COUNT(*), {figure} FROM {given} GROUP BY k HAVING COUNT(*) >= {least}",
    )
    shared.groups.append(exact)

    value = "figure"
    if guarded and scale:
        value = privacy.blurred(sql, value, "n", usual, step.shrink, scale[:2])
    elif guarded:
        value = privacy.rounded(value, "0.1")
    elif step.shrink and aggregate != "sum":
        value = privacy.shrunk(value, "n", usual, step.shrink)
    score = f"n * ({value})" if guarded and aggregate == "sum" else value
    return sql.view(_GROUPED, f"SELECT k, {score}, n, {value}, {_NO_LABEL} FROM {exact}")
