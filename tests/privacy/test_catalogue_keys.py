"""A catalogue's key reaches nothing of a rival's or of the site's, and a read-only one reads."""

import json
from collections import ChainMap

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from recommender.builds.actions import rebuild_and_wait
from recommender.evaluation import actions as evaluations
from recommender.experiments import actions as experiments
from recommender.flexrecs import actions as workflows
from recommender.flexrecs.relations import Ask
from recommender.flexrecs.standard import relations_of
from recommender.importing import uploads
from recommender.importing.actions import import_file
from recommender.models import Build, Catalogue, Click, Event, Item, Profile, Viewer, domain_of
from recommender.serving import buffer
from recommender.tenants.keys import issue_key
from tests.privacy.walking import leaks, listed

OPERATOR, ABSENT = Viewer(None, True), 987654
OWN = "/api/v1/catalogues/<catalogue>/"
# These count the attempts of whoever calls, with a key or without, so they do write.
SIGNING_IN = ("/accounts/login/", "/accounts/signup/", "/accounts/password/reset/")
RIVALS = {
    f"rival’s {name}": f"zanzr{name}"
    for name in ("item", "title", "person", "attribute", "file", "experiment", "workflow", "tag")
}
WORKFLOW = """{"name": "%s", "title": "%s", "for": ["item", "person"], "steps":
  {"all": {"extend": "people", "with": "likes"},
   "list": {"recommend": "items", "against": "all", "compare": "identity", "aggregate": "sum"}}}"""
# What a form cannot send. Both catalogues have an item `same` and a person `ann`.
IN_JSON = [
    (method, OWN + route, query, json.dumps(body))
    for item, user in (("same", "ann"), ("{key}", "{person_key}"))
    for method, route, query, body in [
        ("post", "items/", "", [{"item": item, "title": "Mine", "hidden": True}]),
        ("post", "people/", "", [{"user": user, "name": "Mine"}]),
        ("post", "feedback/", "", [{"user": user, "item": item, "kind": "rating", "value": 1}]),
        ("post", "links/", "", [{"source": "wine", "target": item}]),
        ("post", "rankings/", "", {"user": user, "items": [item], "attributes": True}),
        ("put", "curation/", f"item={item}", {"pinned": [], "removed": ["wine"]}),
        ("put", "curation/", "item=wine", {"pinned": [item], "removed": []}),
        ("delete", "items/", f"item={item}", {}),
        ("delete", "people/", f"user={user}", {}),
        ("delete", "feedback/", f"user={user}", {}),
        ("delete", "links/", f"source={item}", {}),
        ("get", "related/", f"item={item}&attributes=true&build={{build}}", {}),
        ("get", "recommendations/", f"user={user}&build={{build}}&seen=1.2", {}),
        *(
            ("get", each, "cursor=0-0-0", {})
            for each in ("items/", "people/", "feedback/", "links/")
        ),
    ]
] + [
    ("post", OWN + route, "", json.dumps({"catalogue": "rival", **body}))
    for route, body in [
        ("workflows/", {"source": WORKFLOW % ("same", "Mine")}),
        ("workflows/", {"source": '{"catalogue": "rival", ' + (WORKFLOW % ("a", "A"))[1:]}),
        ("experiments/", {"arms": ["l2", "l1"]}),
        ("experiments/", {"arms": ["l2", "workflow:{workflow}"]}),
        ("evaluations/", {"methods": ["popular"]}),
    ]
]


def holder(catalogue, can_write=True):
    key = issue_key(OPERATOR, catalogue, "Walker", can_write=can_write)
    return Client(headers={"Authorization": f"Api-Key {key}"})


def fill(catalogue, item, title, person):
    chosen = [f"{who},{what}" for who in ("ann", "bob", person) for what in ("same", "wine", item)]
    for kind, *lines in [
        ("items", "item,title", *(f"{key},{title} wine" for key in ("same", "wine", item))),
        ("interactions", "user,item", *chosen),
        ("ratings", "user,item,value", *(f"{row},5" for row in chosen)),
        ("links", "source,target", f"same,{item}"),
    ]:
        import_file(catalogue, kind, "\n".join(lines).encode())
    rebuild_and_wait(catalogue, ["related"])


@pytest.fixture
def rival(db, staff, settings):
    """Another third party with one of everything. For each path parameter: its own, and a decoy."""
    settings.REQUESTS_PER_MINUTE = 10**6
    fill("rival", "zanzritem", "zanzrtitle", "zanzrperson")
    import_file("rival", "tags", b"user,item,tag\nann,same,zanzrtag\nbob,wine,zanzrtag")
    Item.objects.filter(catalogue__key="rival").update(facts={"cost": "zanzrattribute"})
    for name in ("same", "private"):
        workflows.publish(OPERATOR, WORKFLOW % (name, "zanzrworkflow"), "rival")
    file = SimpleUploadedFile("zanzrfile.csv", b"item\nzanzritem\n")
    catalogue = Catalogue.objects.get(key="rival")
    made = {
        "upload": uploads.receive(OPERATOR, "rival", "items", file),
        "experiment": experiments.start(OPERATOR, "rival", ["l2", "idf"], name="zanzrexperiment"),
        "job": evaluations.start(OPERATOR, "rival", ["popular"], "random"),
        "build": Build.objects.get(catalogue=catalogue),
        "profile_id": Profile.objects.create(
            person=staff.person, catalogue=catalogue, name="zanzrtitle", state={"like": ["same"]}
        ),
    }
    return {name: (row.pk, ABSENT) for name, row in made.items()} | {
        "key": ("zanzritem", "qyxqritem"),
        "slug": ("zanzritem", "qyxqritem"),
        "person_key": ("zanzrperson", "qyxqrperson"),
        "workflow": ("private", "unknown"),
        "word": ("zanzr", "qyxqr"),
        "kind": "interactions",
    }


def rows(leaving_out=None):
    """Every table's rows, but for those that name a catalogue as their own."""
    found = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(model._meta.db_table)}")
            names = [column[0] for column in cursor.description]
            table = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
            kept = (row for row in table if row.get("catalogue_id", 0) != leaving_out)
            found[model._meta.db_table] = set(map(repr, kept)), "catalogue_id" in names
    return found


@pytest.fixture
def shops_keys(secrets, rival):
    """The shop's two keys, each with a function that names what it must not have changed."""
    others = rows()
    fill("shop", "own", "Shop", "cat")
    reader, writer = holder("shop", can_write=False), holder("shop")
    everything, shop = rows(), Catalogue.objects.get(key="shop").pk

    def anything():
        return [table for table, now in rows().items() if now != everything[table]]

    def anothers():
        changed = ((table, others[table][0], *now) for table, now in rows(shop).items())
        return [t for t, was, now, owned in changed if was - now or (owned and now - was)]

    return (reader, anything), (writer, anothers)


def without_decoys(values):
    return {name: each[0] if isinstance(each, tuple) else each for name, each in values.items()}


def test_key_opens_nothing_on_any_route(shops_keys, secrets, values, rival):
    with_catalogue = tuple(route for route, _sent in listed() if "<catalogue>" in route)
    found = []
    for client, harm in shops_keys:
        for catalogue, theirs, only in [
            ("communities", values, ""),
            ("rival", values | rival, with_catalogue),
            ("shop", values, with_catalogue),
        ]:
            named = without_decoys(theirs) | {"catalogue": catalogue}
            found += leaks(client, secrets | RIVALS, named, only, SIGNING_IN, harm, more=IN_JSON)
        found += leaks(client, secrets | RIVALS, without_decoys(values), SIGNING_IN)
        own = ChainMap({"catalogue": "shop"}, rival, values)
        found += leaks(client, secrets | RIVALS, own, OWN, harm=harm, more=IN_JSON)
    if found:
        pytest.fail("\n".join(found))

    # The rival's own key does find all this, and what it does is noticed.
    named = without_decoys(values | rival) | {"catalogue": "rival", "key": "same", "slug": "same"}
    client, harm = holder("rival"), shops_keys[1][1]
    its_own = "\n".join(leaks(client, RIVALS, named, OWN, harm=harm, more=IN_JSON))
    assert [name for name in RIVALS if f"shows the {name}" not in its_own] == []
    for table in ("item", "feedback", "link", "experiment", "upload", "job", "workflowversion"):
        assert f"changes the recommender_{table}" in its_own


def test_rivals_token_counts_for_nothing(rival):
    fill("shop", "own", "Shop", "cat")
    asked = holder("rival").get("/api/v1/catalogues/rival/related/?item=same&user=ann")
    token = {"token": asked.json()["results"][0]["token"], "joined": True}

    def clicks_after_report_by(catalogue):
        holder(catalogue).post(f"/api/v1/catalogues/{catalogue}/clicks/", token)
        buffer.flush()
        return Click.objects.count() + Event.objects.filter(kind=Event.Kind.CLICK).count()

    assert (clicks_after_report_by("shop"), clicks_after_report_by("rival")) == (0, 2)


def test_own_workflow_can_count_no_other_catalogues_people(rival):
    fill("shop", "own", "Shop", "cat")
    known = relations_of(domain_of("shop"))

    assert [sum(map(len, known[name].rows(Ask()))) for name in ("likes", "ratings")] == [18, 9]
