from django.urls import path

from courses.planning.schedule.views import button

urlpatterns = [path("course/<str:code>/shop/", button.shop, name="shop")]
