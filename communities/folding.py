"""Folding two sets of rows into one: two communities' in a merge, or two people's in a claim."""

from typing import Any, Literal

from django.db import connection
from django.db.models import QuerySet

from communities.models import Membership, OwnershipRequest, Rating
from recommender import sql

State = Membership.State
Side = Literal["community", "person"]
Row = dict[str, Any]

_OTHER_SIDE = {"community": "person", "person": "community"}
_WEAKEST_FIRST = [State.LEFT, State.REQUESTED, State.INVITED, State.MEMBER, State.BANNED]
_COLUMNS = (
    "state",
    "role",
    "hidden",
    "chose_hidden",
    "joined",
    "left",
    "activity",
    "via_id",
    "prompted",
    "edited",
)


def fold(side: Side, source: int, target: int) -> None:
    """Give the memberships, ratings and requests for ownership of `source` to `target`."""
    _combine_memberships(side, source, target)
    for model in (Membership, Rating, OwnershipRequest):
        rows = model.objects.filter(**{side: source})
        _shared(model, side, source, target).delete()
        rows.update(**{side: target})


def _shared(model: Any, side: Side, one: int, other: int) -> QuerySet[Any]:
    """The rows of `one` that `other` has a counterpart of."""
    key = _OTHER_SIDE[side]
    counterparts = model.objects.filter(**{side: other}).values(key)
    return model.objects.filter(**{side: one, f"{key}__in": counterparts})


def _combine_memberships(side: Side, source: int, target: int) -> None:
    key = _OTHER_SIDE[side]
    going = {r[key]: r for r in _shared(Membership, side, source, target).values(key, *_COLUMNS)}
    changes: dict[str, dict[int, Any]] = {column: {} for column in _COLUMNS}
    for kept in _shared(Membership, side, target, source).values("pk", key, *_COLUMNS):
        for column, value in _combined(kept, going[kept[key]], side).items():
            if value != kept[column]:
                is_time = column in ("joined", "left")
                stored = connection.ops.adapt_datetimefield_value(value) if is_time else value
                changes[column][kept["pk"]] = stored
    for column, values in changes.items():
        sql.update(Membership, column, values)


def _combined(kept: Row, going: Row, side: Side) -> Row:
    """The stronger state wins, with the higher role and the earlier date. So does being hidden."""
    state = max(kept["state"], going["state"], key=_WEAKEST_FIRST.index)
    has_left = kept["state"] == State.LEFT and kept["joined"] is not None
    if side == "person" and has_left and state != State.BANNED:
        state = kept["state"]  # An imported history does not undo a leave.
    winners = [row for row in (kept, going) if row["state"] == state]
    return {
        "state": state,
        "role": max(row["role"] for row in winners),
        "hidden": kept["hidden"] or going["hidden"],
        "chose_hidden": kept["chose_hidden"] or going["chose_hidden"],
        "joined": min((row["joined"] for row in winners if row["joined"]), default=None),
        "left": max((row["left"] for row in winners if row["left"]), default=None),
        "activity": kept["activity"] + going["activity"],
        "via_id": winners[0]["via_id"],
        "prompted": winners[0]["prompted"],
        "edited": True,
    }
