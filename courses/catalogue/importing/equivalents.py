"""The `equivalents` kind: pairs of codes that are one course."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courses.catalogue import codes
from courses.catalogue.identity.evidence import Reader
from courses.catalogue.importing import resolving
from courses.catalogue.importing.columns import CODE, PARTS, with_codes
from courses.catalogue.importing.regrouping import regroup
from courses.catalogue.models import Equivalence, Listing
from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import Table
from recommender.importing.writer import Writer
from recommender.models import Domain

EQUIVALENT = replace(
    CODE,
    name="equivalent",
    required=True,
    synonyms=("equivalent code", "equivalent course", "same as", "cross listed", "cross listing"),
)


def _derive(table: Table, given: Mapping[str, str]) -> Table:
    table = with_codes(table)
    first = {code.key: code for code in table.columns["code"].values}

    def equivalent(text: str) -> codes.Code:
        code = codes.parse(text, trusted=True)
        if re.search(r"\d\s*[,;|]\s*\w", text):
            raise ValueError(_("it names several courses. Give each a row of its own"))
        return first.setdefault(code.key, code)

    return table.derived("equivalent", equivalent, "equivalent")


def _load(records: Records, writer: Writer) -> None:
    rows = zip(*(records.values(f, slice(None)) for f in ("code", "equivalent")), strict=True)
    pairs = [(one, other) for one, other in rows if one != other]
    writer.leave_out(_("both codes are the same"), records.count - len(pairs))
    named = [code for pair in pairs for code in pair]
    resolving.listings(writer, named)
    stored = set(Equivalence.objects.values_list("key", "equivalent"))
    for batch in writer.batches("equivalents", len(pairs), resolving.PER_BATCH):
        new = sorted({(one.key, other.key) for one, other in pairs[batch]} - stored)
        with writer.transaction():
            writer.insert(
                Equivalence, {"key": [p[0] for p in new], "equivalent": [p[1] for p in new]}
            )
        writer.count("equivalents", len(pairs[batch]), created=len(new))
    regroup(writer, named, Reader(), pairs=pairs)


def _export(domain: Domain) -> list[Sequence[Any]]:
    code = dict(Listing.objects.values_list("key", "code"))
    pairs = Equivalence.objects.values_list("key", "equivalent")
    return [*sorted((code[key], code[other]) for key, other in pairs)]


EQUIVALENTS = Kind(
    "equivalents",
    [CODE, EQUIVALENT],
    unique=("code", "equivalent"),
    load=_load,
    export=_export,
    description=gettext_lazy("Pairs of codes that are one course."),
    people=(),
    parts=[part for part in PARTS if part.name != "year"],
    derive=_derive,
)
