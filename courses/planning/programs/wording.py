"""A requirement in words."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courses.planning.programs.format.schema import CourseSet, Definition, Requirement

_SHOWN_CODES = 12


def courses(amount: float) -> str:
    return ngettext("%s course", "%s courses", int(amount)) % f"{amount:g}"


def credits(amount: float) -> str:
    return ngettext("%s credit", "%s credits", 1 if amount == 1 else 2) % f"{amount:g}"


def rule_of(given: Requirement) -> str:
    if given.check:
        return given.check
    if given.all:
        return _("All of these") if len(given.all) > 1 else ""
    if given.requirements:
        return _("%s of these") % given.choose if given.choose else _("All of these")
    if given.total_credits:
        return _but(_("%s in all") % credits(given.total_credits), given.but)
    amount = courses(given.choose) if given.choose else credits(given.credits or 0)
    sets = "; ".join(map(_set, given.among))
    return _but(_("%(amount)s from %(sets)s") % {"amount": amount, "sets": sets}, given.but)


def name_of(given: Requirement) -> str:
    """For a requirement that was given none."""
    if given.total_credits:
        return _("Total credits")
    return Truncator(", ".join(given.all) or rule_of(given)).chars(80)


def sharing(definition: Definition) -> str:
    limits = (definition.max_shared_courses, courses), (definition.max_shared_credits, credits)
    if not (most := [words(limit) for limit, words in limits if limit is not None]):
        return ""
    others = {"major": _("another major"), "minor": _("a minor"), "general": _("general education")}
    if definition.kind != "major":
        others["major"] = _("a major")
    if definition.kind == "minor":
        others["minor"] = _("another minor")
    return _("At most %(amount)s may also count toward %(others)s.") % {
        "amount": _(" and ").join(most),
        "others": _(" or ").join(others[kind] for kind in definition.shared_with),
    }


def _set(given: CourseSet) -> str:
    said = []
    if len(given.courses) > _SHOWN_CODES:
        said.append(_("a list of %s") % len(given.courses))
    elif given.courses:
        said.append(", ".join(given.courses))
    if given.subject or given.level or given.attribute or not given.courses:
        words = _("%s courses") % ", ".join(given.subject) if given.subject else _("any courses")
        if given.level:
            words += _(" at level %s") % given.level.replace("-", "–")
        if given.attribute:
            words += _(" marked %s") % _(" or ").join(f"“{name}”" for name in given.attribute)
        said.append(words)
    return _but("; ".join(said), given.but)


def _but(words: str, exceptions: list[CourseSet]) -> str:
    if not exceptions:
        return words
    return _("%(set)s, except %(but)s") % {"set": words, "but": "; ".join(map(_set, exceptions))}
