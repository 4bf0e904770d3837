from django.urls import URLPattern, URLResolver, include, path

from developers.views import catalogue, home, staff, trying
from recommender.views import imports

one_catalogue: list[URLPattern | URLResolver] = [
    path("", catalogue.overview, name="own-catalogue"),
    path("rebuild/", catalogue.rebuild, name="rebuild-own-catalogue"),
    path("keys/", catalogue.keys, name="own-catalogue-keys"),
    path("keys/<slug:prefix>/revoke/", catalogue.revoke, name="revoke-catalogue-key"),
    path("files/", include(imports.pages(catalogue.desk, "own-catalogue-files"))),
    path("try/", trying.trial, name="try-own-catalogue"),
    path("settings/", catalogue.settings),
    path("delete/", catalogue.delete, name="delete-own-catalogue"),
]

urlpatterns = [
    path("developers/", home.home, name="developers"),
    path("developers/apply/", home.apply, name="apply-as-developer"),
    path("developers/catalogues/", home.create, name="create-catalogue"),
    path("developers/catalogues/<slug:key>/", include(one_catalogue)),
    path("staff/developers/", staff.developers, name="staff-developers"),
    path("staff/developers/<int:person_id>/", staff.decide, name="decide-developer"),
]
