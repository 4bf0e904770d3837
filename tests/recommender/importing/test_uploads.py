import io
import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from commons.accounts.actions.own_data import delete_account
from communities.models import Community
from recommender.builds import jobs, schedule
from recommender.importing import uploads
from recommender.importing.actions import export, import_file
from recommender.importing.kinds import KINDS, Format, Kind
from recommender.importing.tables import BadFile
from recommender.models import Catalogue, Item, Job, Person, Upload

CLUBS = "item,title\nwine,Wine Tasting\nchess,Chess Club\n"
ODD = "Spring survey,draft\n\nWho,Club,Since,Shoe\nann,wine,2020-03-01,38\nbob,wine,2021-04-02,44\n"
API = "/api/v1/imports/"


@pytest.fixture
def desk(staff, signed_in):
    return signed_in(staff)


@pytest.fixture
def send(desk):
    def upload(kind, text, name="file.csv"):
        file = SimpleUploadedFile(name, text.encode())
        return desk.post("/staff/imports/send/", {"kind": kind, "file": file}, follow=True)

    return upload


@pytest.fixture
def post(desk):
    def upload(kind, text, **options):
        file = SimpleUploadedFile("file.csv", text.encode())
        return desk.post(API, {"kind": kind, "catalogue": "communities", "file": file, **options})

    return upload


@pytest.fixture
def stored(settings):
    return lambda: list(settings.MEDIA_ROOT.glob("imports/*"))


@pytest.fixture
def work(django_capture_on_commit_callbacks):
    def run_all():
        with django_capture_on_commit_callbacks(execute=True):
            while job := Job.objects.claimable().filter(part=None).first():
                jobs.run(job.pk)

    return run_all


def test_staff_map_unknown_headers_preview_and_import(desk, send, work, stored):
    page = send("communities/memberships", ODD)
    upload = Upload.objects.get()
    assert "Who — ann, bob" in page.text
    assert "there is no column for user" in page.text
    assert "--column" not in page.text

    form = {"column-user": "Who", "column-item": "Club", "column-time": "Since"}
    page = desk.post(f"/staff/imports/{upload.pk}/submit/", form, follow=True)
    assert "<td>ann</td><td>wine</td><td>2020-03-01 00:00 UTC</td>" in page.text
    assert "Ignored columns: Shoe" in page.text
    assert not Community.objects.exists()

    for _click in range(2):
        desk.post(f"/staff/imports/{upload.pk}/submit/", form | {"confirm": 1})
    assert Job.objects.imports().count() == 1
    work()
    assert "2 created, 0 updated" in desk.get("/staff/imports/").text
    first = next(iter(export("communities", "memberships")[1]))
    assert (*first[:2], f"{first[2]:%F}") == ("ann", "wine", "2020-03-01")
    assert b"wine" in desk.get("/staff/imports/export/?kind=communities/communities").getvalue()
    for private in ("communities/memberships", "communities/people", "courses/transcripts"):
        assert desk.get(f"/staff/imports/export/?kind={private}").status_code == 403
    assert not stored()
    assert "ann" not in str(list(Upload.objects.values_list()))


def test_choices_that_were_never_previewed_are_not_imported(desk, send, work):
    send("communities/communities", CLUBS)
    url = f"/staff/imports/{Upload.objects.get().pk}/submit/"
    without_titles = {"column-item": "item", "column-title": "", "confirm": 1}
    assert "The choices had changed" in desk.post(url, without_titles, follow=True).text
    work()
    assert not Community.objects.exists()
    desk.post(url, without_titles)
    work()
    assert Community.objects.get(key="wine").title == "wine"


def test_big_file_is_previewed_by_the_worker_and_holds_up_no_build(send, work, monkeypatch):
    monkeypatch.setattr(uploads, "SMALL_BYTES", 10)
    assert "Waiting for the worker" in send("communities/communities", CLUBS).text
    assert schedule.due_parts(Catalogue.objects.get(key="communities"))
    work()
    assert Upload.objects.get().state == "ready"
    assert schedule.due_parts(Catalogue.objects.get(key="communities"))


def test_imports_keep_their_order_though_the_first_worker_dies(post, work):
    post("communities", CLUBS)
    post("communities", "item,title\nwine,Fine Wine\n")
    first, second = Job.objects.imports().order_by("pk")
    held = Job.objects.filter(pk=first.pk)
    held.update(state="running", attempt=1, lease_until=timezone.now() + timedelta(hours=1))
    assert not jobs.run(second.pk)
    held.update(lease_until=timezone.now())
    work()
    assert dict(Item.objects.values_list("key", "title")) == {
        "wine": "Fine Wine",
        "chess": "Chess Club",
    }


def test_api_previews_then_imports_and_a_retry_counts_once(desk, post, work, stored):
    options = {"columns": json.dumps({"user": "Who", "item": "Club"}), "dry_run": "true"}
    preview = post("memberships", ODD, **options).json()
    assert post("memberships", ODD, **options).json()["id"] == preview["id"]
    assert (preview["state"], len(stored())) == ("ready", 1)
    assert preview["first_rows"] == [["user", "item"], ["ann", "wine"], ["bob", "wine"]]
    assert desk.post(f"{API}{preview['id']}/confirm/").json()["state"] == "importing"
    assert desk.delete(f"{API}{preview['id']}/").status_code == 400
    work()
    counts = desk.get(f"{API}{preview['id']}/").json()["summary"]["counts"]
    assert counts[0] == {"kind": "memberships", "created": 2, "updated": 0, "unchanged": 0}


def test_bad_file_fails_once_names_its_line_and_changes_nothing(desk, post, work, stored):
    sent = post("memberships", "user,item,time\nann,wine,2020-01-01\nbob,wine,soon\n").json()
    work()
    found = desk.get(f"{API}{sent['id']}/").json()
    assert found["state"] == "failed"
    assert found["error"].startswith('Line 3, column "time"')
    assert not Person.objects.filter(key="ann").exists()
    assert not Job.objects.exists()
    assert not stored()


@pytest.mark.parametrize(
    "options",
    [
        {"columns": "[1]"},
        {"columns": '{"item": "a\\u0000"}'},
        {"columns": '{"\\ud800": "a"}'},
        {"given": '{"term": "Fall 2019"}'},
        {"catalogue": ""},
    ],
)
def test_bad_options_are_refused_and_store_nothing(post, stored, options):
    assert post("items", CLUBS, **options).status_code == 400
    assert not stored()


def test_limits_refuse_and_store_nothing_more(post, stored, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_FILE_BYTES", 50)
    monkeypatch.setattr(uploads, "MAX_WAITING", 1)
    assert "larger than" in post("communities", CLUBS * 2).text
    post("communities", CLUBS)
    assert "waiting" in post("items", CLUBS).text
    assert len(stored()) == 1


@pytest.mark.parametrize("ending", ["discarded", "stale", "erasure"])
def test_waiting_file_leaves_no_trace(
    ending, desk, send, member, stored, django_capture_on_commit_callbacks
):
    send("communities/memberships", "user,item\nzebulon,wine\n")
    uploads.discard_stale()
    assert stored()
    with django_capture_on_commit_callbacks(execute=True):
        if ending == "discarded":
            desk.post(f"/staff/imports/{Upload.objects.get().pk}/discard/")
        elif ending == "stale":
            Upload.objects.update(changed=timezone.now() - timedelta(hours=25))
            uploads.discard_stale()
        else:
            delete_account(member)
    assert not stored()
    assert "zebulon" not in str([*Upload.objects.values(), *Job.objects.values()])
    assert desk.post(f"{API}{Upload.objects.get().pk}/confirm/").status_code == 400


def test_members_can_neither_see_nor_send_nor_export(send, member, signed_in):
    send("communities/communities", CLUBS)
    client, one = signed_in(member), Upload.objects.get().pk
    pages = ["", f"{one}/", "export/?kind=communities/people"]
    reads = [API, f"{API}{one}/", "/api/v1/catalogues/communities/exports/people/"]
    answers = [client.get(url) for url in [*reads, *(f"/staff/imports/{p}" for p in pages)]]
    answers += [
        client.post(f"/staff/imports/{p}/") for p in ("send", f"{one}/submit", f"{one}/discard")
    ]
    assert {answer.status_code for answer in answers} == {403}


def test_history_takes_a_fixed_number_of_queries(desk, post, django_assert_max_num_queries):
    for number in range(8):
        post("communities", f"item\nclub{number}\n")
    with django_assert_max_num_queries(8):
        desk.get("/staff/imports/")


def test_kind_with_its_own_format_works_in_commands_and_pages(desk, send, work, monkeypatch):
    def read(data, domain):
        if not data.startswith(b"["):
            raise BadFile("Line 1: write a list.")
        return json.loads(data)

    kind = Kind(
        "names",
        fields=(),
        unique=(),
        load=lambda keys, writer: writer.items(keys),
        export=lambda domain: Item.objects.order_by("key").values_list("key", flat=True),
        format=Format("json", read, lambda keys: json.dumps(list(keys))),
    )
    monkeypatch.setitem(KINDS["communities"], "names", kind)
    import_file("communities", "names", b'["wine"]')
    assert "Line 1: write a list." in send("communities/names", "chess").text
    assert "Columns" not in send("communities/names", '["chess"]').text
    desk.post(f"/staff/imports/{Upload.objects.latest('pk').pk}/submit/", {"confirm": 1})
    work()
    call_command("export", "names", stdout=(printed := io.StringIO()))
    download = desk.get("/api/v1/catalogues/communities/exports/names/")
    assert printed.getvalue() == download.getvalue().decode() == '["chess", "wine"]'
    assert "communities-names.json" in download["Content-Disposition"]
