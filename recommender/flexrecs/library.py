"""A catalogue's workflows: the shipped files, its client's, and those that staff have published."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.errors import Unknown
from recommender.flexrecs.language import Workflow
from recommender.flexrecs.parsing import parse
from recommender.flexrecs.relations import FOLDERS
from recommender.models import Domain, WorkflowVersion
from recommender.sql import compiled

SHIPPED = Path(__file__).parent / "workflows"


def workflows(domain: Domain) -> dict[str, Workflow]:
    """By name. Of two with one name, the later in the list above stands."""
    stored = (parse(source) for (source,) in _published(catalogue=domain.key))
    return files(domain) | {workflow.name: workflow for workflow in stored}


def files(domain: Domain) -> dict[str, Workflow]:
    own = _files(FOLDERS[domain.key]) if domain.key in FOLDERS else []
    return {w.name: w for w in (*_files(SHIPPED), *own) if w.catalogue in ("", domain.key)}


def revision(domain: Domain, name: str) -> str:
    """Of the text that serves under this name. Blank if none does."""
    served = workflows(domain).get(name)
    return served.revision if served else ""


def find(domain: Domain, name: str) -> Workflow:
    return among(workflows(domain), name)


def among(known: Mapping[str, Workflow], name: str) -> Workflow:
    if name not in known:
        raise Unknown(
            _("There is no workflow “%(name)s”. Choose from: %(known)s.")
            % {"name": name[:50], "known": ", ".join(known)}
        )
    return known[name]


def versions(domain: Domain, name: str) -> QuerySet[WorkflowVersion]:
    """Newest first. They include those for every catalogue, whose `catalogue` is blank."""
    return WorkflowVersion.objects.filter(catalogue__in=["", domain.key], name=name).order_by("-pk")


@cache
def _files(folder: Path) -> list[Workflow]:
    paths = (path for path in sorted(folder.iterdir()) if path.suffix in (".yaml", ".yml", ".json"))
    return [parse(path.read_text(encoding="utf-8")) for path in paths]


@compiled
def _published(*, catalogue: str) -> QuerySet[Any, Any]:
    rows = WorkflowVersion.objects.filter(published=True, catalogue__in=["", catalogue])
    return rows.order_by("catalogue", "name").values_list("source")
