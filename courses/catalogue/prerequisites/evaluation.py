"""Whether a student's courses meet a rule."""

from collections.abc import Container
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from courses.catalogue.codes import key_of
from courses.catalogue.prerequisites.rules import Rule, at_least, needed_of, parts_of


class State(StrEnum):
    MET = "met"
    CHECK = "check"
    UNMET = "unmet"


class Outcome(NamedTuple):
    state: State
    # What is left to do: meeting it meets the whole rule.
    missing: Rule | None = None
    # The conditions in `missing` that only a person can judge.
    checks: tuple[str, ...] = ()


_MET = Outcome(State.MET)
# A plan asks about the same few hundred codes thousands of times.
_key_of = lru_cache(maxsize=16_384)(key_of)


def evaluate(
    rule: Rule | None,
    before: Container[str],
    alongside: Container[str],
    settled: Container[str] = (),
) -> Outcome:
    """`before` and `alongside` hold the `key_of` the courses of earlier terms and of the same one.

    `settled` holds the words of the checks that are met or waived. The state is CHECK if settling
    more of them would be enough.
    """
    if rule is None:
        return _MET
    if isinstance(rule, str):
        return _MET if _key_of(rule) in before else Outcome(State.UNMET, rule)
    if "concurrent" in rule:
        key = _key_of(rule["concurrent"])
        return _MET if key in before or key in alongside else Outcome(State.UNMET, rule)
    if "check" in rule:
        return _MET if rule["check"] in settled else Outcome(State.CHECK, rule, (rule["check"],))
    if "advice" in rule:
        return _MET

    needed, within_reach = needed_of(rule), 0
    missing: list[Rule] = []
    checks: tuple[str, ...] = ()
    for part in parts_of(rule):
        outcome = evaluate(part, before, alongside, settled)
        if outcome.missing is None:
            needed -= 1
            if not needed:
                return _MET
        else:
            missing.append(outcome.missing)
            checks += outcome.checks
            within_reach += outcome.state is State.CHECK
    state = State.CHECK if within_reach >= needed else State.UNMET
    return Outcome(state, at_least(needed, missing), tuple(dict.fromkeys(checks)))
