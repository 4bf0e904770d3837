from django.db import models
from rest_framework_api_key.models import AbstractAPIKey

from commons.accounts.models.user import User


class PersonalKey(AbstractAPIKey):
    """Lets a program act as its user. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="keys")
