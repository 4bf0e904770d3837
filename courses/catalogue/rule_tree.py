"""A rule as templates/courses/rule.html draws it."""

from collections.abc import Container
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from courses.catalogue.codes import key_of
from courses.catalogue.links import Link, links_to
from courses.catalogue.prerequisites import Rule, State, codes_in, evaluate
from courses.catalogue.prerequisites.rules import all_of, parts_of


@dataclass(frozen=True)
class Node:
    # "course", or the key of the rule: "concurrent", "check", "advice", "all", "any", "at_least".
    kind: str
    met: bool
    text: str = ""
    courses: list[Link] = field(default_factory=list)
    parts: list["Node"] = field(default_factory=list)


@dataclass(frozen=True)
class Tree:
    required: Node | None
    advice: list[Node]


def tree_of(rule: Rule | None, held_course_ids: Container[int] = ()) -> Tree | None:
    """Takes one query. A course is held under any of its codes."""
    if rule is None:
        return None
    links = {link.code: link for link in links_to(codes_in(rule))}
    held = {key_of(code) for code, link in links.items() if link.id and link.id in held_course_ids}

    def node(part: Rule) -> Node:
        kind = "course" if isinstance(part, str) else next(k for k in part if k != "of")
        met = evaluate(part, held, ()).state is State.MET
        if parts := parts_of(part):
            return Node(kind, met, _heading(part), parts=[node(each) for each in parts])
        courses = [links[code] for code in codes_in(part)]
        return Node(kind, met, "" if isinstance(part, str) else part[kind], courses)

    needs = parts_of(rule) if isinstance(rule, dict) and "all" in rule else [rule]
    advice = [need for need in needs if isinstance(need, dict) and "advice" in need]
    required = [need for need in needs if need not in advice]
    return Tree(node(all_of(required)) if required else None, [*map(node, advice)])


def _heading(group: Rule) -> str:
    if isinstance(group, dict) and "at_least" in group:
        return _("At least %(at_least)d of") % group
    return _("All of") if "all" in group else _("One of")
