"""Who may be singled out, which is nobody, and how a figure about a group is blurred."""

from django.utils.translation import gettext as _

from recommender.flexrecs.compiler.scope import Compilation
from recommender.flexrecs.compiler.statement import Statement, real
from recommender.flexrecs.compiler.tables import Table
from recommender.flexrecs.language import WorkflowError

# Every average takes in at least this many made-up people who gave the usual value.
SHRINK = 2
# An average is rounded to one of this many steps of its scale, or half as many below FEW people.
STEPS, FEW = 40, 10
# Samples for an average grow by this many, or two of them could differ by one person.
SAMPLE_STEP = 50


def check_choice(shared: Compilation, table: Table, name: str, *, free: bool) -> None:
    """Whether rows may be chosen by this column."""
    column, guarded = table.column(name), shared.guarded(table)
    if column.type == "person" or (column.private and guarded):
        raise WorkflowError(_("Choosing rows by “%s” could single out a person.") % name)
    if free and guarded:
        raise _not_from_a_menu()


def check_join(
    shared: Compilation, left: Table, right: Table, using: list[str], unmatched: bool
) -> None:
    """`left` already carries the marks of both."""
    if right.personal and "person" not in using:
        raise WorkflowError(
            _("People’s rows can be joined only to people’s rows, using `person`. Put them first.")
        )
    if shared.guarded(left) and unmatched:
        raise WorkflowError(_("Leaving some people out of a group could single them out."))
    if shared.guarded(left) and left.free:
        raise _not_from_a_menu()
    for name in using:
        if name != "person":
            check_choice(shared, left, name, free=False)
            check_choice(shared, right, name, free=False)


def check_menus(*tables: Table) -> None:
    if any(table.free for table in tables):
        raise _not_from_a_menu()


def check_whole(*tables: Table) -> None:
    """Two groups that an author picks may differ by one person, whose value would then show."""
    if any(table.picked for table in tables):
        raise WorkflowError(
            _(
                "Ratings and grades cannot come from people picked by a condition. "
                "Use a whole relation of people, or count them without a `value`."
            )
        )


def _not_from_a_menu() -> WorkflowError:
    return WorkflowError(
        _("People are chosen from fixed menus: not by text, a number, an item or a model.")
    )


def evened(weight: str) -> str:
    """A similarity as a weight between a half and one, with its sign."""
    return f"(({weight}) + CASE WHEN {weight} < 0 THEN -1 ELSE 1 END) / 2"


def rounded(value: str, step: str) -> str:
    # The excess settles ties alike on both databases.
    return f"FLOOR(({value}) / ({step}) + 0.500001) * ({step})"


def shrunk(mean: str, count: str, usual: str, strength: int) -> str:
    return f"(({mean}) * {count} + {usual} * {strength}) / ({count} + {strength})"


def blurred(
    sql: Statement, mean: str, count: str, usual: str, strength: int, scale: tuple[float, float]
) -> str:
    """As if one of the group were at least half the scale from its end; shrunk; and rounded."""
    low, high, width = (real(sql.bind(n)) for n in (*scale, scale[1] - scale[0]))
    margin = f"{width} / (2 * {count})"
    inside = sql.clamp(mean, f"{low} + {margin}", f"{high} - {margin}")
    step = f"{width} / CASE WHEN {count} < {FEW} THEN {STEPS // 2} ELSE {STEPS} END"
    figure = rounded(shrunk(inside, count, usual, SHRINK), step)
    if strength <= SHRINK:
        return figure
    # From the rounded figure, or trying one strength after another would undo the rounding.
    return rounded(shrunk(figure, f"({count} + {SHRINK})", usual, strength - SHRINK), step)
