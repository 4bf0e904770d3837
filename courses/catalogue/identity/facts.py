"""A course's facts, from the editions of all its codes, and writing those that changed."""

from collections.abc import Mapping
from typing import Any

from courses.catalogue import codes, naming
from courses.catalogue.identity import wording
from courses.catalogue.identity.evidence import Reader, Said
from courses.catalogue.identity.grouping import Group
from courses.catalogue.identity.saving import save_columns, save_links
from courses.catalogue.models import Attribute, Course, Edition, Mention
from courses.catalogue.prerequisites import codes_in
from recommender import sql
from recommender.models import Item


def names_of(group: Group) -> dict[str, Any]:
    main = group[0]
    key, slug = naming.names_of(main.code.text, main.until)
    return {
        "key": key,
        "slug": slug,
        "subject": main.code.subject,
        "number": main.code.number,
        "level": codes.level_of(main.code.number),
        "retired": main.until is not None,
    }


def facts_of(group: Group, reader: Reader) -> dict[str, Any]:
    """Each is from the newest edition that gives it, and within a term from the main code's."""
    # The sort is stable, so the main code's editions stay first among equals.
    editions = [said for run in group for said in reversed(run.editions)]
    editions.sort(key=lambda said: (said.source == Edition.Source.TITLE, -said.rank))
    described = [said for said in editions if said.description]
    own = [said for said in described if not reader.see(said)]
    text = next(iter(own or described), Said(0, 0, "", group[0].code))
    # What a newer description came without has been dropped.
    recent = [said for said in editions if said.rank >= text.rank]
    beside = [s for s in recent if s.code == text.code or s.rank > text.rank or s not in own]

    def newest(field: str, among: list[Said]) -> str:
        return next(filter(None, (getattr(said, field) for said in among)), "")

    entry = reader.entry(text._replace(prerequisites=newest("prerequisites", beside)))
    least, most = wording.credits_in(newest("credits", editions))
    offered = wording.without_label(newest("offered", editions))
    keys = {run.code.key for run in group}
    return {
        "title": newest("title", editions) or group[0].code.text,
        "text": text.description,
        "as_of": text.term,
        "least_credits": least,
        "most_credits": most,
        "repeatable": entry.repeatable,
        "repeat_limit": entry.repeat_limit,
        "prerequisite_text": entry.prerequisite_text,
        "prerequisites": entry.rule,
        "rule_understood": entry.understood or not entry.prerequisite_text,
        "exclusions": [code for code in entry.exclusions if codes.key_of(code) not in keys],
        "offered": offered,
        "seasons": wording.seasons_in(offered),
        "attributes": wording.attributes_in(newest("attributes", recent)),
    }


def store(groups: Mapping[int, Group], reader: Reader, regrouped: set[int]) -> bool:
    """Describes the courses with these ids. Returns whether that changed anything."""
    rows = Course.objects.filter(pk__in=sql.Among(list(groups))).select_for_update()
    changes: dict[int, dict[str, Any]] = {}
    attributes, subjects, mentions = {}, {}, {}
    stored: Any
    for stored in rows.values():
        pk, edited = stored["item_id"], stored["edited"]
        group = groups[pk]
        wanted = names_of(group)
        if pk in regrouped or any(run.editions for run in group):
            wanted |= {k: v for k, v in facts_of(group, reader).items() if k not in edited}
        elif stored["title"] == stored["key"]:
            wanted["title"] = group[0].code.text
        if "attributes" in wanted:
            attributes[pk] = wanted.pop("attributes")
        subjects[pk] = {run.code.subject for run in group} - {""}
        changes[pk] = {name: value for name, value in wanted.items() if value != stored[name]}
        now = stored | wanted
        mentions[pk] = _mentions(
            codes_in(now["prerequisites"], advised=False), Mention.Role.PREREQUISITE
        )
        mentions[pk] |= _mentions(now["exclusions"], Mention.Role.EXCLUSION)

    sql.insert(Attribute, {"name": sorted(set().union(*attributes.values()))})
    attribute = dict(Attribute.objects.values_list("name", "pk"))
    category = naming.categories_for(set().union(*subjects.values()))
    return any(
        [
            save_columns(changes),
            save_links(Mention, ("course_id", "key", "role"), mentions),
            save_links(
                Course.attributes.through,
                ("course_id", "attribute_id"),
                {pk: {(attribute[name],) for name in names} for pk, names in attributes.items()},
            ),
            save_links(
                Item.categories.through,
                ("item_id", "category_id"),
                {pk: {(category[name],) for name in names} for pk, names in subjects.items()},
            ),
        ]
    )


def _mentions(named: list[str], role: Mention.Role) -> set[tuple[str, str]]:
    return {(codes.key_of(code)[: codes.MAX_CODE], role.value) for code in named}
