from django.urls import path

from socialsite.tags import box, pages, synonyms

app_name = "tags"
urlpatterns = [
    path("tags/", pages.index, name="index"),
    path("tags/tag/", pages.tag, name="tag"),
    path("tags/of/<slug:catalogue>/", box.show, name="box"),
    path("tags/of/<slug:catalogue>/change/", box.change, name="change"),
    path("tags/of/<slug:catalogue>/suggestions/", box.suggestions, name="suggestions"),
    path("staff/tags/", synonyms.synonyms, name="synonyms"),
    path("staff/tags/merge/", synonyms.merge, name="merge"),
    path("staff/tags/separate/", synonyms.separate, name="separate"),
]
