from allauth.account.views import signup
from django.urls import path

from commons.accounts.views import profiles

urlpatterns = [
    path("people/<int:person_id>/", profiles.profile, name="profile"),
    path("accounts/first/<slug:token>/", signup, name="first-administrator"),
]
