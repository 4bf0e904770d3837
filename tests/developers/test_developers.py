import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from commons.accounts.actions.own_data import delete_account
from commons.moderation.actions.suspending import suspend
from developers.actions import approval, catalogues
from recommender.builds import jobs
from recommender.builds.actions import rebuild_and_wait
from recommender.errors import Refused
from recommender.models import Catalogue, Feedback, Item, Job, Person, Upload, Viewer
from recommender.tenants.keys import issue_key
from recommender.tenants.removal import clear_removed

PAGE, API = "/developers/catalogues/shop/", "/api/v1/catalogues/shop/"
SALES = [{"user": user, "item": item} for user in "ab" for item in ("kettle", "teapot")]


@pytest.fixture
def approved(make_user, staff):
    def make(name):
        user = make_user(name)
        approval.apply(user, "A shop")
        approval.decide(staff, user.person_id, approved=True)
        return user

    return make


@pytest.fixture
def dev(approved):
    user = approved("dev")
    catalogues.create(user, "shop")
    return user


@pytest.fixture
def api(dev):
    key = issue_key(Viewer(None, manages="shop"), "shop", "Server", can_write=True)
    client = Client(headers={"Authorization": f"Api-Key {key}"})
    assert client.post(f"{API}feedback/", SALES, "application/json").status_code < 300
    return client


def test_a_member_goes_from_asking_to_a_first_recommendation(member, staff, signed_in):
    page = signed_in(member)
    page.post("/developers/apply/", {"purpose": "A shop"})
    assert page.post("/developers/catalogues/", {"key": "shop"}).status_code == 403
    assert staff.person.notifications.get().url == "/staff/developers/"

    quotas = {"max_catalogues": 1, "max_items": 7, "max_signals": 9, "requests_per_minute": 60}
    signed_in(staff).post(f"/staff/developers/{member.person_id}/", quotas)
    assert page.post("/developers/catalogues/", {"key": "shop"}).url == PAGE
    assert "You can have 1 " in page.post("/developers/catalogues/", {"key": "two"}).text

    shown = page.post(f"{PAGE}keys/", {"name": "Server", "access": "write"}).text
    key = re.search(r'id="secret-link"[^>]* value="([^"]+)"', shown)[1]
    assert key not in page.get(f"{PAGE}keys/").text
    api = Client(headers={"Authorization": f"Api-Key {key}"})
    api.post(f"{API}feedback/", [*SALES, {"user": "c", "item": "kettle"}], "application/json")
    assert api.get(f"{API}recommendations/?user=c").json()["results"][0]["item"] == "teapot"
    assert "teapot" in page.get(f"{PAGE}try/?ask=recommendations&about=c").context["rows"][0]
    assert api.get(API).json()["max_items"] == 7

    page.post(f"{PAGE}keys/{key.partition('.')[0]}/revoke/")
    assert api.get(API).status_code == 401


def test_a_read_only_key_changes_nothing(dev, signed_in):
    shown = signed_in(dev).post(f"{PAGE}keys/", {"name": "Web", "access": "read"})
    api = Client(headers={"Authorization": f"Api-Key {shown.context['issued']}"})
    assert api.get(API).status_code == 200
    assert api.post(f"{API}feedback/", SALES, "application/json").status_code == 403


@pytest.mark.parametrize("name", ["shop", "courses", "Communities"])
def test_nobody_can_create_a_catalogue_that_is_not_theirs(dev, approved, name):
    with pytest.raises(Refused, match="taken"):
        catalogues.create(approved("rival"), name)


@pytest.mark.parametrize("tab", ["", "keys/", "files/", "try/", "settings/"])
def test_only_its_developer_sees_a_catalogues_pages(api, dev, approved, staff, signed_in, tab):
    assert signed_in(dev).get(PAGE + tab).status_code == 200
    assert signed_in(approved("rival")).get(PAGE + tab).status_code == 404
    assert signed_in(staff).get(PAGE + tab).status_code == 404


def test_a_developer_imports_and_exports_their_own_catalogue_alone(dev, town, signed_in):
    page = signed_in(dev)

    def send(catalogue):
        file = SimpleUploadedFile("sales.csv", b"user,item\na,kettle\n")
        form = {"kind": "/interactions", "catalogue": catalogue, "file": file}
        return page.post(f"{PAGE}files/send/", form)

    assert send("communities").status_code == 403
    assert page.get(f"{PAGE}files/export/?kind=communities/items").status_code == 403
    form = {"confirm": "1", "column-user": "user", "column-item": "item"}
    page.post(f"{send('shop').url}submit/", form)
    jobs.run(Upload.objects.get().job_id)
    exported = page.get(f"{PAGE}files/export/?kind=shop/interactions")
    assert b"a,kettle" in b"".join(exported.streaming_content)


def test_keys_stop_with_withdrawn_access_or_a_suspension_and_the_data_stays(api, dev, staff):
    approval.decide(staff, dev.person_id, approved=False)
    assert api.get(API).status_code == 401
    approval.decide(staff, dev.person_id, approved=True)
    assert len(api.get(f"{API}items/").json()["results"]) == 2
    suspend(staff, dev.person_id)
    assert api.get(API).status_code == 401


def test_weights_decide_which_feedback_counts(api, dev, signed_in):
    views = [
        {"user": user, "item": item, "kind": "view"} for user in "ab" for item in ("jug", "mug")
    ]
    api.post(f"{API}feedback/", views, "application/json")

    def related():
        rebuild_and_wait("shop", ["related"])
        results = api.get(f"{API}related/?item=kettle").json()["results"]
        return {each["item"] for each in results if each["source"] == "computed"}

    assert related() == {"teapot", "jug", "mug"}
    signed_in(dev).post(f"{PAGE}settings/", {"kinds": "View = 0\r\n\r\nbuy 3"})
    assert api.get(API).json()["kinds"] == {"view": 0, "buy": 3}
    assert related() == {"teapot"}


@pytest.mark.parametrize(
    "change", [{"scale": [5, 1]}, {"scale": [1, 3]}, {"scale": [1, "inf"]}, {"kinds": {"a": "nan"}}]
)
def test_a_scale_or_weight_that_cannot_work_is_refused(api, change):
    rating = {"user": "a", "item": "kettle", "kind": "rating", "value": 4}
    api.post(f"{API}feedback/", [rating], "application/json")
    assert api.patch(API, change, "application/json").status_code == 400
    assert api.patch(API, {"scale": [1, 5]}, "application/json").json()["scale"] == [1, 5]


def test_a_deleted_catalogue_leaves_nothing_for_the_next_of_that_name(
    api, dev, approved, signed_in, settings
):
    api.delete(f"{API}people/?user=b")
    source = (
        "{name: ours, title: Ours, for: [item],"
        " steps: {list: {recommend: items, against: items, compare: identity}}}"
    )
    assert api.post(f"{API}workflows/", {"source": source}).status_code == 201
    rebuild_and_wait("shop", ["related"])
    page = signed_in(dev)
    page.post(f"{PAGE}delete/", {"name": "shoop"})
    assert api.get(API).status_code == 200
    page.post(f"{PAGE}delete/", {"name": "shop"})
    assert api.get(API).status_code == 401
    clear_removed()
    assert not Person.objects.filter(realm="catalogue:shop").exists()
    assert not any(model.objects.exists() for model in (Item, Feedback, Job))
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]

    catalogues.create(approved("heir"), "shop")
    key = issue_key(Viewer(None, manages="shop"), "shop", "Server", can_write=True)
    headers = {"Authorization": f"Api-Key {key}"}
    Client().post(f"{API}feedback/", SALES, "application/json", headers=headers)
    assert Feedback.objects.count() == len(SALES)
    assert Client().get(f"{API}workflows/ours/", headers=headers).status_code == 404


def test_deleting_the_account_deletes_its_catalogues(api, dev):
    delete_account(dev)
    assert api.get(API).status_code == 401
    clear_removed()
    assert not Catalogue.objects.filter(key="shop").exists()
