from csp.decorators import csp_update
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from commons.content import tiles
from commons.site.gate import MayRead
from socialsite import views

READ_AS_PAGES = {"permission_classes": [MayRead]}
# Swagger UI sets styles inline.
api_docs = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(
    SpectacularSwaggerSplitView.as_view(
        url_name="api-schema", template_name="socialsite/api_docs.html", **READ_AS_PAGES
    )
)

urlpatterns = [
    path("", views.home, name="home"),
    # Routes are tried in order, and trying hundreds would add a fifth to a recommendation's time.
    path("api/v1/", include("recommender.api.urls")),
    path("", include("socialsite.search.urls")),
    path("metrics", views.metrics),
    path("healthz", views.healthz, name="healthz"),
    path("", include("commons.accounts.urls")),
    path("", include("commons.moderation.urls")),
    path("", include("commons.notifications.urls")),
    path("", include("commons.site.urls")),
    path("", include("communities.urls")),
    path("", include("courses.urls")),
    path("", include("developers.urls")),
    path("", include("recommender.urls")),
    path("", include("socialsite.tags.urls")),
    path("tiles/<int:seed>/<symbol>.svg", tiles.tile, name="tile"),
    path("api/v1/schema/", SpectacularAPIView.as_view(**READ_AS_PAGES), name="api-schema"),
    path("api/docs/", api_docs, name="api-docs"),
    path("accounts/", include("allauth.urls")),
]
