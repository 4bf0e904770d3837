from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path(
        "courses/record/", TemplateView.as_view(template_name="courses/layout.html"), name="record"
    ),
    path(
        "courses/record/add/",
        TemplateView.as_view(template_name="courses/layout.html"),
        name="add-taken",
    ),
]
