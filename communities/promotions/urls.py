from django.urls import path

from communities.promotions import api, views

urlpatterns = [
    path("c/<slug:slug>/sponsored/", views.follow),
    path("c/<slug:slug>/manage/promotions/", views.manage, name="manage-promotions"),
    path("staff/promotions/", views.overview, name="staff-promotions"),
    path("staff/promotions/switch/", views.switch, name="switch-promotions"),
    path("api/v1/promotions/", api.PromotionsView.as_view()),
    path("api/v1/search/sponsored/", api.PlacementsView.as_view()),
    path("api/v1/communities/<slug:slug>/bids/", api.BidsView.as_view()),
    path("api/v1/communities/<slug:slug>/credits/", api.CreditsView.as_view()),
]
