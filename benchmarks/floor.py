"""The site's web process with one more route: the least that an endpoint can do."""

from socialsite.wsgi import application  # isort: skip  (sets Django up)

from django.urls import clear_url_caches, path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recommender.models import Catalogue
from socialsite.urls import urlpatterns

__all__ = ["application"]


class Floor(APIView):
    def get(self, request: Request) -> Response:
        return Response({"key": Catalogue.objects.get(pk=1).key})


urlpatterns.insert(0, path("floor/", Floor.as_view()))
clear_url_caches()
