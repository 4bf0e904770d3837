"""The menus in which a student picks a course's sections."""

from itertools import combinations
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from commons.content.menus import options
from courses.catalogue.timetable import Slot, format_days, format_time
from courses.planning.schedule.clashes import Clash, worst
from courses.planning.schedule.components import Component, Option, components_of
from courses.planning.schedule.weeks import Entry, Week


class Menu(NamedTuple):
    name: str
    options: SafeString
    chosen: Option | None
    locked: bool
    needed: bool


def menus_of(entry: Entry, week: Week) -> list[Menu]:
    shown = [each for each in entry.options if not each.cancelled or each in entry.chosen]
    components = components_of(shown)
    if shown and all(one.rivals(other) for one, other in combinations(components, 2)):
        components = [Component(shown)]
    missing = {each for component in entry.missing for each in component.options}
    menus = []
    for component in components:
        typed = len({each.section.type for each in component.options}) > 1
        choices = [(str(o.section.id), _label(o, entry, week, typed)) for o in component.options]
        needed = not missing.isdisjoint(component.options)
        # A merge can leave two chosen in one component. Both show, until one is cleared.
        chosen: list[Option | None] = [each for each in component.options if each in entry.chosen]
        for one in chosen or [None]:
            blank = ("", _("Choose a section") if needed else _("None"))
            html = options([blank, *choices], str(one.section.id) if one else "")
            menus.append(
                Menu(component.name or _("Section"), html, one, one in entry.locked, needed)
            )
    return menus


def _label(option: Option, entry: Entry, week: Week, typed: bool) -> str:
    section = option.section
    words = [option.name, _when(option), section.type if typed else ""]
    words.append(section.part_of_term and _("Part %s") % section.part_of_term)
    words.append(section.instructors[0].name if section.instructors else "")
    words.append(_("cancelled") if option.cancelled else _("full") if option.full else "")
    others = (o for o in week.classes if o.entry is not entry or not o.option.rivals(option))
    verdicts = [(worst(option.times, other.option.times), other.entry.key) for other in others]
    verdict, key = max(verdicts, default=(Clash.NO, ""))
    if verdict:
        words.append(
            (_("clashes with %s") if verdict == Clash.YES else _("may clash with %s")) % key
        )
    return " · ".join(filter(None, words))


def _when(option: Option) -> str:
    return "; ".join(dict.fromkeys(map(_briefly, option.section.meetings))) or option.when


def _briefly(slot: Slot) -> str:
    """Such as “Mon Wed 9–9:50 AM”, which fits in a closed menu."""
    if not slot.days or slot.start is None or slot.end is None:
        return slot.when
    start, end = (format_time(at).replace(":00", "") for at in (slot.start, slot.end))
    start = start.removesuffix(end[end.index(" ") :])
    return f"{format_days(slot.days).replace(',', '')} {start}–{end}"
