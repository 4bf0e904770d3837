from typing import Any
from uuid import uuid4

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction

from recommender.models import SITE_REALM, Person


class User(AbstractUser):
    """Someone who can sign in. Their name and history belong to their Person."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    person = models.OneToOneField(Person, models.PROTECT, related_name="account", editable=False)

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            if self.person_id is None:
                # A generated key, so that no import can land on an account by naming its username.
                self.person = Person.objects.create(
                    realm=SITE_REALM, key=uuid4().hex, name=self.username
                )
            super().save(*args, **kwargs)
