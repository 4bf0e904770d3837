"""Recognises a signed-in request with two prepared queries and no write.

Sessions stay in the database, so signing out or losing a right holds at once in every process.
"""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.db.models.functions import Now

from commons.accounts.models import User
from recommender.sql import Among, compiled

# In the model's order, as `from_db` expects. Any other field is read when it is first used.
FIELDS = (
    "id",
    "password",
    "is_superuser",
    "username",
    "email",
    "is_staff",
    "is_active",
    "person_id",
)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        if rows := _session_data(key=self.session_key):
            return self.decode(rows[0][0])
        self._session_key = None
        return {}

    def create(self) -> None:
        # A new session is a write already, and this spares the site a scheduled clean-up.
        self.clear_expired()
        super().create()


class Backend(AuthenticationBackend):
    def get_user(self, user_id: Any) -> User | None:
        rows = _active_account(pk=user_id)
        return User.from_db(DEFAULT_DB_ALIAS, FIELDS, rows[0]) if rows else None


def end_sessions(*users: User) -> None:
    """Delete the accounts' sessions, and any that is halfway through signing in to one.

    It reads every session, so call it outside a transaction.
    """
    signed_in, pending = {str(user.pk) for user in users}, set(map(user_pk_to_url_str, users))

    def is_theirs(data: dict[str, Any]) -> bool:
        halfway = data.get("account_login", {}).get("user_pk")
        return data.get(SESSION_KEY) in signed_in or halfway in pending

    keys = [each.pk for each in Session.objects.iterator() if is_theirs(each.get_decoded())]
    Session.objects.filter(pk__in=Among(keys, text=True)).delete()


@compiled
def _session_data(*, key: str) -> QuerySet:
    live = Session.objects.filter(expire_date__gt=Now())
    return live.filter(session_key=key).values_list("session_data")


@compiled
def _active_account(*, pk: int) -> QuerySet:
    return User.objects.filter(pk=pk, is_active=True).values_list(*FIELDS)
