"""What a check finds, and how to say it."""

from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from courses.catalogue.prerequisites import Rule, to_text
from courses.catalogue.prerequisites.rules import all_of


class Kind(StrEnum):
    PREREQUISITE = "prerequisite"
    COREQUISITE = "corequisite"
    # Only a person can tell whether the prerequisites are met.
    CONDITION = "condition"
    EXCLUSION = "exclusion"
    TAKEN = "taken"
    TWICE = "twice"
    REPEAT_LIMIT = "repeat_limit"
    CREDITS = "credits"
    LOAD = "load"
    NOT_OFFERED = "not_offered"
    OFFERING_UNKNOWN = "offering_unknown"


_SENTENCES = {
    Kind.PREREQUISITE: gettext_noop("Needs %s first."),
    Kind.COREQUISITE: gettext_noop("Needs %s."),
    Kind.CONDITION: gettext_noop("Check by hand: %s."),
    Kind.EXCLUSION: gettext_noop("Credit is not given for both this and %s."),
    Kind.TAKEN: gettext_noop("%s is already in your record."),
    Kind.TWICE: gettext_noop("Already planned for %s."),
    Kind.REPEAT_LIMIT: gettext_noop("Earns at most %s credits in all."),
    Kind.CREDITS: gettext_noop("The catalogue gives it %s credits."),
    Kind.LOAD: gettext_noop("Over your limit of %s credits."),
    Kind.NOT_OFFERED: gettext_noop("Not offered in %s."),
    Kind.OFFERING_UNKNOWN: gettext_noop("It is not known whether it runs in %s."),
}


class Finding(NamedTuple):
    kind: Kind
    # A rank.
    term: int
    # None for a term's load.
    course: int | None
    # The code, term or number that the sentence names, unless it names `missing`.
    about: str = ""
    # What is left of the course's rule, the conditions in it, and its codes that are no course's.
    missing: Rule | None = None
    conditions: tuple[str, ...] = ()
    lacking: tuple[str, ...] = ()

    @property
    def blocks(self) -> bool:
        """A plan is valid if nothing blocks. The rest are warnings."""
        return self.kind not in (Kind.CONDITION, Kind.OFFERING_UNKNOWN)

    @property
    def has_choice(self) -> bool:
        """Whether less than all of `conditions` would do, or a course in place of them."""
        return self.missing != all_of({"check": words} for words in self.conditions)

    @property
    def text(self) -> str:
        said = _(_SENTENCES[self.kind]) % (to_text(self.missing) if self.missing else self.about)
        if self.lacking:
            said += " " + _("The catalogue has no %s.") % ", ".join(self.lacking)
        return said
