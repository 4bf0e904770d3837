"""Which stored listing each run keeps, and which stored course each group."""

from collections import defaultdict
from dataclasses import dataclass, field

from courses.catalogue import naming, terms
from courses.catalogue.identity.evidence import TODAY, Evidence, Stored
from courses.catalogue.identity.grouping import groups_of
from courses.catalogue.identity.runs import Run, run_at
from courses.catalogue.models import Course
from recommender import sql


@dataclass
class Outcome:
    keys: set[str] = field(default_factory=set)
    # The codes that joined another course, that left one, and that now mean a new one.
    merged: list[str] = field(default_factory=list)
    parted: list[str] = field(default_factory=list)
    split: list[str] = field(default_factory=list)
    # Equivalences that the catalogue or staff contradict.
    overruled: list[str] = field(default_factory=list)


class Plan:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.groups = evidence, groups_of(evidence)
        self.runs: dict[str, list[Run]] = defaultdict(list)
        for run in sorted((run for group in self.groups for run in group), key=lambda r: r.since):
            self.runs[run.code.key].append(run)
        stored = [each for listings in evidence.listings.values() for each in listings]
        courses = Course.objects.filter(pk__in=sql.Among([each.course for each in stored]))
        self.shown = {row[0]: row[1:] for row in courses.values_list("pk", "key", "as_of")}
        # Newest first, so that of two listings that become one run, the newer stays.
        self.run_of = {each: self._run_for(each) for each in sorted(stored, key=lambda s: -s.since)}
        self.kept = {run: each for each, run in reversed(self.run_of.items())}

        # A course goes where its main listing goes, with its edits and all else that it has.
        self.place = place = {
            run: number for number, group in enumerate(self.groups) for run in group
        }
        mains = {each.course: run for each, run in self.run_of.items()}
        mains |= {each.course: run for each, run in self.run_of.items() if self._is_main(each)}
        # For each group, the course that it keeps, and then those that it absorbs.
        self.heirs: list[list[int]] = [[] for _group in self.groups]
        for course, run in sorted(
            mains.items(), key=lambda m: self.groups[place[m[1]]].index(m[1])
        ):
            self.heirs[place[run]].append(course)

    def report(self, outcome: Outcome) -> None:
        outcome.keys.update(self.runs)
        for group, heirs in zip(self.groups, self.heirs, strict=True):
            home = self.kept[group[0]].course if group[0] in self.kept else None
            for run in group:
                if run is not group[0] and (run not in self.kept or self.kept[run].course != home):
                    outcome.merged.append(run.code.text)
            reused = len(self.runs[group[0].code.key]) > 1
            if home and not heirs and not reused:
                outcome.parted.append(group[0].code.text)
        for keys in self.evidence.equivalences:
            one, other = ({self.place[run] for run in self.runs[key]} for key in keys)
            if not one & other:
                outcome.overruled.append(" = ".join(self.evidence.codes[key].text for key in keys))
        for key, runs in self.runs.items():
            if len(runs) > max(len(self.evidence.listings[key]), 1):
                outcome.split.append(runs[0].code.text)

    def _run_for(self, stored: Stored) -> Run:
        """A divided listing stays with the course that people saw when they wrote about it."""
        runs = self.runs[stored.code.key]
        if len(runs) == 1:
            return runs[0]
        last = (stored.until or TODAY) - 1
        seen = terms.parse(self.shown[stored.course][1]).rank
        return run_at(runs, seen if seen and stored.since <= seen <= last else last)

    def _is_main(self, stored: Stored) -> bool:
        return naming.names_of(stored.code.text, stored.until)[0] == self.shown[stored.course][0]
