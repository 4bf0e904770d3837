"""A term's dates as one student knows them: the site's, and their own where it has none."""

from dataclasses import dataclass
from datetime import date

from courses.catalogue.models import Term, TermPart
from courses.catalogue.timetable import Offering, Slot
from courses.planning.schedule.clashes import DAY, Time, part_key
from courses.planning.schedule.models import Schedule

Span = tuple[date, date]


@dataclass(frozen=True)
class Dates:
    # By `part_key`.
    official: dict[str, Span]
    own: dict[str, Span]
    holidays: dict[str, set[date]]

    @classmethod
    def of(cls, schedule: Schedule) -> "Dates":
        read = date.fromisoformat
        parts = TermPart.objects.filter(term=schedule.term_id)
        holidays = {"": set(map(read, schedule.holidays))}
        for part in parts:
            holidays.setdefault(part_key(part.name), set()).update(map(read, part.holidays))
        return cls(
            {part_key(part.name): (part.start, part.end) for part in parts},
            {part_key(name): (read(a), read(b)) for name, (a, b) in schedule.dates.items()},
            holidays,
        )

    def time_of(self, section: Offering, slot: Slot) -> Time | None:
        """None for one that is arranged. A part of term never borrows the whole term's dates."""
        if not slot.days or slot.start is None or slot.end is None:
            return None
        key = part_key(section.part_of_term)
        first, last = self.official.get(key) or self.own.get(key) or (None, None)
        first, last = slot.start_date or first, slot.end_date or last
        part = key or (None if slot.start_date and slot.end_date else "")
        # One that runs past midnight holds the rest of its day.
        end = slot.end if slot.start <= slot.end <= DAY else DAY
        return Time(slot.days, slot.start, end, part, *((first, last) if first and last else ()))

    def days_off(self, time: Time) -> set[date]:
        return self.holidays[""] | self.holidays.get(time.part or "", set())


def parts_in(term: Term) -> dict[str, str]:
    """The names of the whole term and of its parts, by `part_key`."""
    names = {*term.sections.values_list("part_of_term", flat=True).distinct()}
    names.update(term.parts.values_list("name", flat=True))
    return {"": ""} | {key: name for name in sorted(names) if (key := part_key(name))}
