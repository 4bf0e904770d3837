import io
from datetime import timedelta
from functools import partial

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from commons.accounts.actions import claiming, edit_profile, friends, invite
from commons.accounts.actions.keys import create_key
from commons.accounts.actions.own_data import delete_account
from commons.accounts.models import User, active_staff
from commons.accounts.personal_data import HOLDINGS
from communities.actions.joining import join
from communities.discussions.actions import moderating, voting, writing
from communities.domain import DOMAIN
from communities.models import Community
from recommender.builds.published import serving
from recommender.builds.related import RELATED
from recommender.errors import Refused
from recommender.models import SITE_REALM, Build, Job, Person
from recommender.search import upkeep
from tests.commons.conftest import PASSWORD

# Too long to turn up by chance.
PERSON_ID, USER_ID = 918273645, 546372819
DELETE, CONFIRMED = "/accounts/data/delete/", {"password": PASSWORD, "understood": "on"}

# Every model that refers to a person or an account, by the Holding that answers for it.
HELD = {
    "profile": ["recommender.Alias"],
    "people": ["recommender.Friendship", "recommender.FriendRequest", "recommender.Block"],
    "memberships": ["communities.Membership"],
    "community_ratings": ["communities.Rating"],
    "ownership_requests": ["communities.OwnershipRequest"],
    "taste": ["recommender.Feedback", "recommender.Rating", "recommender.Taste"],
    "tags": ["recommender.Tagging"],
    "searches": ["recommender.SearchClick"],
    "links": ["recommender.Link", "recommender.Answer"],
    "explorer_profiles": ["recommender.Profile"],
    "grids": ["communities.Suggestion", "recommender.Edit"],
    "survey": ["communities.SurveyAnswer"],
    "discussions": ["communities.Topic", "communities.Post", "communities.Reading"],
    "topic_ratings": ["communities.Vote"],
    "course_record": ["records.Student", "records.Taken"],
    "programs": ["programs.Program", "programs.Declaration"],
    "course_reviews": ["reviews.Review", "reviews.Answer", "reviews.Vote", "reviews.Removal"],
    "schedule": ["schedule.Shopped", "schedule.Pick", "schedule.Schedule"],
    "plans": ["plans.Plan"],
    "developer": ["developers.Developer", "recommender.Catalogue"],
    "advice": ["advice.Sharing", "advice.Preset"],
    "teaching": ["teaching.Claim", "teaching.ErrorReport"],
    "reports": ["moderation.Report", "moderation.Suspension"],
    "spam": ["recommender.Post", "recommender.Verdict", "communities.WithdrawnPost"],
    "notifications": ["notifications.Notification", "notifications.Subscription"],
}
# The account itself, and what goes with it by cascade.
OF_THE_ACCOUNT = [
    "account.EmailAddress",
    "accounts.ClaimLink",
    "accounts.Invitation",
    "accounts.PersonalKey",
    "accounts.ResetLink",
    "accounts.User",
]


def test_every_model_that_refers_to_a_person_is_accounted_for():
    referring = {
        model._meta.label
        for model in apps.get_models()
        for field in (*model._meta.local_fields, *model._meta.local_many_to_many)
        if field.related_model in (Person, User)
    }
    assert referring == {*OF_THE_ACCOUNT, *(label for held in HELD.values() for label in held)}
    assert HELD.keys() <= {holding.name for holding in HOLDINGS}


@pytest.fixture
def zelda(town, ada, bob, staff, make_account, load, person, verify, befriend, rebuild):
    """Someone who has left traces all over the site."""
    invite(staff, "zelda@example.org")
    own = Person.objects.create(pk=PERSON_ID, realm=SITE_REALM, key="zelda-key", name="Zelda Q")
    user = make_account("zelda", id=USER_ID, person=own)
    verify(user)
    load("people", "user,email,major", "zelda-old,zelda@example.org,Zeldology")
    load("communities", "item,owner", "opera,zelda-old")
    claiming.claim_offered(user, person("zelda-old").pk)
    edit_profile(user, country="EE")
    create_key(user, "zelda’s script")
    for member in (user, ada):
        join(member, town["wine"])
    opening = writing.start_topic(user, town["wine"], "Zelda’s cellar", "Zelda says hello")
    answer = writing.reply(ada, opening.topic_id, "Welcome")
    writing.reply(user, opening.topic_id, "Zelda says thanks")
    moderating.report(user, answer.pk, "spam", "Zelda objects")
    moderating.report(ada, opening.pk, "spam")
    voting.vote(user, writing.start_topic(ada, town["wine"], "Corks", "Or caps?").topic_id, True)
    befriend(ada, user)
    friends.ask(user, staff.person_id)
    friends.block(bob, PERSON_ID)
    return User.objects.get(pk=USER_ID)


@pytest.fixture(autouse=True)
def prompt_purge(monkeypatch):
    monkeypatch.setattr("recommender.search.sqlite.PURGE_AFTER_SECONDS", 0)


def tables_that_mention(*traces):
    """Once the schedule has rewritten the search index, which keeps deleted words until then."""
    upkeep.purge()
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            text = repr(cursor.fetchall()).lower()
            found |= {table for trace in traces if str(trace) in text}
    return found


def test_deleting_an_account_leaves_no_trace_in_any_table(zelda, signed_in):
    here, _elsewhere = signed_in(zelda), signed_in(zelda)
    assert len(tables_that_mention("zelda", PERSON_ID, USER_ID)) > 10
    assert "are deleted" in here.post(DELETE, CONFIRMED, follow=True).text
    assert tables_that_mention("zelda", PERSON_ID, USER_ID) == set()
    assert not Session.objects.exists()
    assert Community.objects.get(key="wine").size == 11


def test_erasure_queues_a_build_that_lacks_the_person(town, ada, rebuild):
    join(ada, town["wine"])
    rebuild()
    assert ada.person_id in serving("communities", RELATED).arrays["people"]
    delete_account(ada)
    assert Build.objects.latest("pk").trigger == Build.Trigger.PRIVACY
    rebuild()
    assert ada.person_id not in serving("communities", RELATED).arrays["people"]


@pytest.mark.parametrize("key", ["zelda-key", "zelda-old"])
def test_no_import_brings_an_erased_person_back(zelda, load, key, tmp_path):
    delete_account(zelda)
    for kind, *lines in (
        ("people", "user,name", f"{key},Zelda", "new,Neve"),
        ("friends", "user,friend", f"p1,{key}", "p1,p2"),
        ("memberships", "user,item,activity", f"{key},zelda-club,1", "p1,chess,2"),
        ("communities", "item,owner", f"bread,{key}", "bread,p1"),
    ):
        summary = load(kind, *lines)
        assert summary.left_out == {"the person was erased": 1}
        assert summary.tallies[kind].created + summary.tallies[kind].updated == 1
    assert tables_that_mention("zelda") == set()

    (file := tmp_path / "people.csv").write_text(f"user\n{key}")
    call_command(
        "import_file", "people", file, stdout=io.StringIO(), stderr=(notes := io.StringIO())
    )
    assert "Rows left out because the person was erased: 1" in notes.getvalue()


@pytest.mark.parametrize("form", [CONFIRMED | {"password": "wrong"}, {"password": PASSWORD}])
def test_deleting_needs_the_password_and_a_confirmation(ada, signed_in, form):
    assert "is-invalid" in signed_in(ada).post(DELETE, form).text
    assert User.objects.exists()


def test_the_api_deletes_an_account_only_with_its_password(ada, signed_in):
    assert signed_in(ada).post("/api/v1/me/erasure/", {"password": "wrong"}).status_code == 400
    assert signed_in(ada).post("/api/v1/me/erasure/", {"password": PASSWORD}).status_code == 204
    assert not Person.objects.exists()


def test_the_last_two_of_the_staff_cannot_both_leave(at_once, make_account, signed_in):
    both = [make_account(name, is_staff=True) for name in ("one", "two")]
    assert at_once(*(partial(delete_account, user) for user in both)) == 1
    assert "needs staff" in signed_in(active_staff().get()).post(DELETE, CONFIRMED).text


def test_erasure_waits_for_a_running_import(ada):
    lease = timezone.now() + timedelta(minutes=1)
    Job.objects.create(
        catalogue=DOMAIN.catalogue(), kind="import", state="running", lease_until=lease
    )
    with pytest.raises(Refused, match="importing"):
        delete_account(ada)
    assert User.objects.exists()


def test_the_download_has_every_holding_and_nobody_elses_secrets(zelda, ada, signed_in):
    answer = signed_in(zelda).get("/accounts/data/download/")
    data = answer.json()
    assert answer["Content-Disposition"].startswith("attachment")
    assert data.keys() == {"exported", "account", *(holding.name for holding in HOLDINGS)}
    assert data["account"]["email"] == "zelda@example.org"
    assert data["profile"]["attributes"] == {"major": "Zeldology", "country": "EE"}
    assert data["people"]["friends"] == [{"id": ada.person_id, "name": "ada"}]
    assert "Zelda says hello" in answer.text
    secrets = ada.email, ada.person.key, "bob", zelda.password, zelda.keys.get().hashed_key
    assert not [secret for secret in secrets if secret in answer.text]
    assert signed_in(zelda).get("/api/v1/me/data/").json()["profile"] == data["profile"]
