from django.db import models
from rest_framework_api_key.models import AbstractAPIKey

from recommender.models.catalogue import Catalogue


class CatalogueKey(AbstractAPIKey):
    """Opens one catalogue that is not the site's own, and nothing else. Only its hash is kept."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, related_name="keys")
    can_write = models.BooleanField(default=False)
