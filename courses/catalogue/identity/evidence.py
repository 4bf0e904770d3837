"""All that files and staff have said about some codes, and about every code tied to them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Q

from courses.catalogue import codes
from courses.catalogue.codes import Code
from courses.catalogue.identity.likeness import own_words
from courses.catalogue.models import Decision, Edition, Equivalence, Listing
from courses.catalogue.prerequisites import Entry, read_entry
from recommender.sql import Among

FACTS = ("title", "description", "credits", "prerequisites", "attributes", "offered")
# Later than any term.
TODAY = 10**7


class Said(NamedTuple):
    """An Edition. They sort from the oldest to the newest."""

    rank: int
    source: int
    # Its name, or empty.
    term: str
    code: Code
    title: str = ""
    description: str = ""
    credits: str = ""
    prerequisites: str = ""
    attributes: str = ""
    offered: str = ""

    @property
    def when(self) -> int:
        """An undated entry is about whatever its code means today."""
        return self.rank if self.term else TODAY


class Stored(NamedTuple):
    """A Listing."""

    since: int
    until: int | None
    pk: int
    course: int
    code: Code


def catalogued_subjects() -> frozenset[str]:
    listings = Listing.objects.filter(editions__source__gt=Edition.Source.TITLE).exclude(subject="")
    return frozenset(listings.values_list("subject", flat=True).distinct())


class Reader:
    """Reads each text once."""

    def __init__(self, subjects: Collection[str] | None = None) -> None:
        self._subjects = catalogued_subjects() if subjects is None else subjects
        self._entries: dict[tuple[Code, str, str], Entry] = {}

    def entry(self, said: Said) -> Entry:
        texts = said.code, said.description, said.prerequisites
        if texts not in self._entries:
            self._entries[texts] = read_entry(*texts, self._subjects)
        return self._entries[texts]

    def see(self, said: Said) -> str | None:
        """The key of the code that holds this entry's description.

        A course that describes itself and says “see also” is a course of its own.
        """
        entry = self.entry(said)
        if entry.see and (entry.see in entry.same_as or not own_words(said.description)):
            return codes.key_of(entry.see)
        return None

    def partners(self, said: Said) -> dict[str, Code]:
        """The codes that it is cross-listed with, by key."""
        if not said.description:
            return {}
        entry = self.entry(said)
        texts = [*entry.same_as, *([entry.see] if entry.see and self.see(said) else [])]
        named = (codes.parse(text, trusted=True) for text in texts if len(text) <= codes.MAX_CODE)
        return {code.key: code for code in named if code.key != said.code.key}


class Evidence:
    """`unsaved` and `pairs` are the editions and equivalences that a dry run would have stored."""

    def __init__(
        self,
        keys: Iterable[str],
        reader: Reader,
        unsaved: Iterable[Said] = (),
        pairs: Iterable[tuple[Code, Code]] = (),
    ) -> None:
        self.reader = reader
        self.codes: dict[str, Code] = {}
        self.listings: dict[str, list[Stored]] = defaultdict(list)
        self.editions: dict[str, list[Said]] = defaultdict(list)
        self.equivalences: set[tuple[str, str]] = set()
        self.decisions: set[Decision] = set()
        for said in unsaved:
            self.editions[said.code.key].append(said)
            self._meet(said.code)
        for one, other in pairs:
            self.equivalences.add((one.key, other.key))
            self._meet(one, other)
        seen: set[str] = set()
        wanted = set(keys)
        while wanted:
            seen |= wanted
            wanted = self._read(wanted) - seen

    def decided(self, kind: str) -> list[Decision]:
        return sorted((each for each in self.decisions if each.kind == kind), key=lambda d: d.pk)

    def _meet(self, *spellings: Code) -> None:
        """A subject and a number replace an opaque spelling, such as a transcript's `cs225`."""
        for code in spellings:
            if code.key not in self.codes or (code.subject and not self.codes[code.key].subject):
                self.codes[code.key] = code

    def _read(self, keys: set[str]) -> set[str]:
        """Returns the keys that these are tied to."""
        among = Among(list(keys), text=True)
        listings = Listing.objects.filter(key__in=among).order_by("since")
        columns = ("since", "until", "pk", "course", "code", "key", "subject", "number")
        for since, until, pk, course, *code in listings.values_list(*columns):
            stored = Stored(since, until, pk, course, Code(*code))
            self.listings[stored.code.key].append(stored)
            self._meet(stored.code)
        self._read_editions(keys)

        held = Among([stored.course for key in keys for stored in self.listings[key]])
        tied = set(Listing.objects.filter(course__in=held).values_list("key", flat=True))
        for said in (said for key in keys for said in self.editions[key]):
            partners = self.reader.partners(said)
            self._meet(*partners.values())
            tied.update(partners)
        equivalences = Equivalence.objects.filter(Q(key__in=among) | Q(equivalent__in=among))
        self.equivalences.update(equivalences.values_list("key", "equivalent"))
        self.decisions.update(Decision.objects.filter(Q(key__in=among) | Q(other_key__in=among)))
        return tied.union(*self.equivalences, *((d.key, d.other_key) for d in self.decisions))

    def _read_editions(self, keys: set[str]) -> None:
        code_of = {each.pk: self.codes[key] for key in keys for each in self.listings[key]}
        rows = Edition.objects.filter(listing__in=Among(list(code_of))).order_by()
        for rank, source, term, pk, *facts in rows.values_list(
            "rank", "source", "term__name", "listing", *FACTS
        ):
            known = self.editions[code_of[pk].key]
            if not any((said.term, said.source) == (term or "", source) for said in known):
                known.append(Said(rank, source, term or "", code_of[pk], *facts))
        for key in keys:
            self.editions[key].sort()
