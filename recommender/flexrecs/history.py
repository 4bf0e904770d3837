"""Where each of a catalogue's workflows comes from, and how its versions differ."""

import difflib
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from recommender.errors import Unknown
from recommender.flexrecs import library
from recommender.flexrecs.language import Workflow
from recommender.flexrecs.parsing import parse
from recommender.models import Domain, WorkflowVersion

MOST_VERSIONS = 50


class Standing(NamedTuple):
    workflow: Workflow
    # None for a file.
    version: WorkflowVersion | None
    withdrawn: bool = False


class Change(NamedTuple):
    version: WorkflowVersion
    # From the version before it or, for the first, from the file that it replaced.
    lines: list[str]


def standings(domain: Domain) -> list[Standing]:
    """Those that serve, by name, and then those that were withdrawn."""
    stored = WorkflowVersion.objects.filter(catalogue__in=["", domain.key])
    latest = {version.name: version for version in stored.order_by("published", "catalogue", "pk")}
    served = library.workflows(domain)
    published = {name: version for name, version in latest.items() if version.published}
    return [Standing(served[name], published.get(name)) for name in sorted(served)] + [
        Standing(parse(latest[name].source), latest[name], True)
        for name in sorted(latest.keys() - served.keys())
    ]


def standing(domain: Domain, name: str) -> Standing:
    for each in standings(domain):
        if each.workflow.name == name:
            return each
    raise Unknown(_("There is no workflow “%s”.") % name[:50])


def changes(domain: Domain, name: str) -> Iterator[Change]:
    """Newest first."""
    versions = list(library.versions(domain, name)[: MOST_VERSIONS + 1])
    file = library.files(domain).get(name)
    before = [*(version.source for version in versions[1:]), file.source if file else ""]
    for version, old in zip(versions[:MOST_VERSIONS], before, strict=False):
        yield Change(version, difference(old, version.source))


def difference(old: str, new: str) -> list[str]:
    """The lines of a unified diff, without the names of files."""
    return list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=2))[2:]
